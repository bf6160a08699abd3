"""A generated set as a bank of Moodle's cloze questions."""

import base64
from math import floor, log10
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from derive.api.derivation import explain
from derive.api.exams import Exam, reporting
from derive.api.problem import problem_of
from derive.documents.document import Output
from derive.documents.formats import FORMATS
from derive.documents.gallery import Gallery
from derive.documents.papers import run_on
from derive.documents.suiting import suited
from derive.documents.writer import Writer
from derive.errors import DeriveError, Phrase, phrase
from derive.exact import to_float
from derive.exams import papers
from derive.exams.questions import Question
from derive.exams.quiz import Gap, QuizPart, as_asked, quiz_parts
from derive.formula.steps import Quoted, say

_PLACES = 3


def write_quiz(exam: Exam, folder: Path, output: Output) -> list[Phrase]:
    """The variants of each question share a category, from which a quiz draws one at random."""
    quiz, left_out = Element("quiz"), dict[str, None]()
    for k in range(len(exam.copies[0].variants)):
        category = _writer(output).text(
            say("quiz.category", seed=Quoted(exam.seed), number=Quoted(k + 1))
        )
        _text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{category}")
        for number, copy in enumerate(reporting(exam), start=1):
            parts = quiz_parts(question := copy.questions[k])
            if not any(each.gaps for each in parts):
                raise DeriveError("no_gaps", number=k + 1)
            left_out |= {f"{k + 1}({each.part.label})": None for each in parts if not each.gaps}
            cloze = SubElement(quiz, "question", type="cloze")
            _text(cloze, "name", f"{category} #{number:03}")
            _text(cloze, "questiontext", _asking(_writer(output), question, parts), format="html")
            _feedback(cloze, question, exam.detail, output)
    indent(quiz)
    (folder / "quiz.xml").write_bytes(tostring(quiz, "UTF-8", xml_declaration=True) + b"\n")
    return [phrase("not_in_quiz", parts=", ".join(left_out))] if left_out else []


def _writer(output: Output, gallery: Gallery | None = None) -> Writer:
    return Writer(FORMATS["moodle"], output.lang, output.style, output.templates, gallery)


def _text(parent: Element, tag: str, text: str, **attributes: Any) -> Element:
    SubElement(element := SubElement(parent, tag, **attributes), "text").text = text
    return element


def _feedback(cloze: Element, question: Question, detail: str, output: Output) -> None:
    has_sketch = any(part.has_sketch for part in question.parts)
    gallery = Gallery("png", "@@PLUGINFILE@@") if output.figures or has_sketch else None
    worked = explain(problem_of(question.posed, question.parts), detail=detail)
    feedback = _text(
        cloze, "generalfeedback", worked._content(_writer(output, gallery))[1], format="html"
    )
    for path, image in gallery.files.items() if gallery else ():
        file = SubElement(feedback, "file", name=Path(path).name, path="/", encoding="base64")
        file.text = base64.b64encode(image).decode()


def _asking(writer: Writer, question: Question, parts: list[QuizPart]) -> str:
    writer.style, asked = suited(writer.style, question.posed), as_asked(question, parts)
    sizes = [abs(to_float(gap.value)) for each in parts for gap in each.gaps if not gap.choices]
    places = max([_PLACES, *(1 - floor(log10(size)) for size in sizes if size > 1e-9)])
    blocks, paragraph = [run_on(writer, papers.stem(asked))], writer.macros.paragraph
    blocks += [paragraph(writer.text(say("quiz.decimals", places=Quoted(places))))] * bool(sizes)
    for prompt, (_, gaps, weight) in zip(papers.parts(asked), parts, strict=True):
        if gaps:
            lines = (
                f"{writer.text(say('quiz.gap', label=g.label))} {_gap(writer, g, weight, places)}"
                for g in gaps
            )
            blocks += [writer.macros.heading(writer.escaped(f"({prompt.label})"), 1)] * bool(
                prompt.label
            )
            blocks += [run_on(writer, prompt.words), paragraph("<br>\n".join(lines))]
    return "\n".join(blocks)


def _gap(writer: Writer, gap: Gap, weight: int, places: int) -> str:
    """It holds no fraction. The tolerance lets a decimal be rounded or cut at its last place."""
    if gap.choices:
        words = ("=" * (c in gap.value) + writer.text(say(f"quiz.choice.{c}")) for c in gap.choices)
        return f"{{{weight}:MULTICHOICE:{'~'.join(words)}}}"
    value = f"{round(to_float(gap.value), places + 7) + 0.0:.{places + 7}f}".rstrip("0").rstrip(".")
    return f"{{{weight}:NUMERICAL:={value}:{10**-places:.{places}f}}}"
