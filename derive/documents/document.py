"""A document in any format: its options, its text or bytes, and the files that go beside it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from derive import resources
from derive.documents import saving
from derive.documents.formats import FORMATS
from derive.documents.style import Style, default_style
from derive.documents.writer import Writer
from derive.model.errors import DeriveError, one_of

FORMAT_NAMES = ("text", "md", "tex", "json")
_EXTENSIONS = {".txt": "text", ".markdown": "md"} | {f".{name}": name for name in FORMAT_NAMES}

Pathish = str | PathLike[str]
# Fills a writer's page, giving its title and body.
Content = Callable[[Writer], tuple[str, str]]


@dataclass(frozen=True)
class Output:
    format: str = "text"
    lang: str = "en"
    style: Style = field(default_factory=default_style)
    fragment: bool = False

    def __post_init__(self) -> None:
        one_of("format", self.format, FORMAT_NAMES)
        one_of("lang", self.lang, resources.languages())
        if self.fragment and self.format != "tex":
            raise DeriveError("fragment_needs_tex")


def format_of(path: Path) -> str:
    if path.suffix and path.suffix.lower() not in _EXTENSIONS:
        raise DeriveError("unknown_extension", path=str(path), known=", ".join(FORMAT_NAMES))
    return _EXTENSIONS.get(path.suffix.lower(), "text")


def render(content: Content, output: Output) -> str:
    writer = Writer(FORMATS[output.format], output.lang, output.style)
    title, body = content(writer)
    return body + "\n" if output.fragment else writer.page(title, body)


def save(text: str, path: Path, inputs: Iterable[Path] = ()) -> None:
    saving.check_target(path, inputs)
    saving.write(path, text.encode())
