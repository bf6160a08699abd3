"""Plain text laid out in columns, where a Chinese character is two wide."""

import re
import unicodedata
from collections.abc import Sequence

_WIDTH = 88
# A Chinese character may begin a line, unless it is closing punctuation.
_UNIT = re.compile(r" *[（“]*(?:[一-鿿]|[^ 一-鿿（“，。；：、）”]+|.)[，。；：、）”]*")


def width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def wrap(text: str) -> str:
    """A no-break space holds an inline formula together, and ends as an ordinary space."""
    lines = [""]
    for unit in _UNIT.findall(text):
        if lines[-1] and width(lines[-1] + unit) > _WIDTH:
            lines.append(unit.lstrip(" "))
        else:
            lines[-1] += unit
    return "\n".join(lines).replace("\xa0", " ")


def columns(rows: Sequence[Sequence[str]], ruled: bool = True) -> str:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "    " + "   ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True))
        for row in rows
    ]
    if ruled:
        lines.insert(1, "    " + "   ".join("─" * w for w in widths))
    return "\n".join(line.rstrip() for line in lines).replace("\xa0", " ")
