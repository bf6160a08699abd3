"""What each format needs from Python: its script for formulas, and how text stays text in it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from derive.documents.notation.scripts import Latex, MarkdownLatex, Text

_TEX_ESCAPES = {
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "−": "$-$",
}


def escape_tex(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", "".join(_TEX_ESCAPES.get(letter, letter) for letter in text))


def escape_markdown(text: str) -> str:
    # A backslash does not stop GitHub from pairing dollar signs; an entity in a span does.
    escaped = re.sub(r"[\\`*_\[\]<>|#~&^@{}]|^[-+=:]|(?<=^\d)[.)](?= )", r"\\\g<0>", text)
    return escaped.replace("$", r"\$")


class Format(NamedTuple):
    """`name` is also the folder of its macros in `templates/formats`."""

    name: str
    inline: Text
    display: Text
    escape: Callable[[str], str]


FORMATS = {
    "text": Format("text", Text(), Text(), str),
    "md": Format("md", MarkdownLatex(False), MarkdownLatex(True), escape_markdown),
    "tex": Format("tex", Latex(False), Latex(True), escape_tex),
}
