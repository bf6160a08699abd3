"""A problem from a file, standard input or a built-in name."""

import sys
from pathlib import Path

from derive import examples
from derive.model import limits
from derive.model.errors import DeriveError, within
from derive.reading.dataset import Dataset, Layout


def read_bytes(name: str) -> bytes:
    try:
        if name == "-":
            content = sys.stdin.buffer.read(limits.FILE_BYTES.most + 1)
        else:
            with Path(name).open("rb") as file:
                content = file.read(limits.FILE_BYTES.most + 1)
    except FileNotFoundError:
        raise DeriveError("no_file") from None
    except (OSError, ValueError) as error:
        raise DeriveError(
            "cannot_read", why=getattr(error, "strerror", None) or str(error)
        ) from None
    limits.FILE_BYTES.check(len(content))
    return content


def decode(content: bytes) -> str:
    import chardet

    try:
        return content.decode(chardet.detect(content)["encoding"] or "utf-8")
    except (UnicodeError, LookupError):
        raise DeriveError("not_text") from None


def read_dataset(name: str, layout: Layout) -> Dataset:
    if name in examples.names() and not Path(name).is_file():
        return parse_text(examples.text(name), ".toml", layout)
    with within(name):
        return parse_text(decode(read_bytes(name)), Path(name).suffix.lower(), layout)


def parse_text(text: str, suffix: str, layout: Layout) -> Dataset:
    if suffix in (".toml", ".json"):
        from derive.reading.problem_files import read_problem_file

        if layout.needs_table:
            raise DeriveError("layout_needs_table")
        return read_problem_file(text, suffix)
    import csv

    rows = [row for row in csv.reader(text.splitlines()) if row]
    rows = rows[1:] if rows and rows[0][0][:1].isalpha() else rows
    return Dataset([row[:-1] for row in rows], [row[-1] for row in rows])
