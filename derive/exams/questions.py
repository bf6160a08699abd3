"""A question of an exam, and how the marker shares out its marks."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from derive.marking.kinds import Marker
from derive.marking.marker import Rubric, requirements
from derive.marking.report import MarkedPart, Marking
from derive.parts.marking import marker_for
from derive.parts.question import Subquestion
from derive.reading.dataset import Dataset
from derive.reading.task import AnyProblem, read_with_parts

_VERDICTS = {"separable", "claim", "remove", "add", "move", "plane", "alpha", "kernel"}


def is_yes_or_no(part: Subquestion) -> bool:
    """Then its working is a reason."""
    return (
        bool(part.asks)
        and all(a.word in _VERDICTS for a in part.asks)
        and {*part.require} <= {"optimal"}
    )


class Share(NamedTuple):
    """What a part is `worth`, in equal shares for its `results`. A whole question has no label."""

    label: str
    worth: Fraction
    results: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    """`require` is what must be given, where there are no parts."""

    posed: AnyProblem
    parts: tuple[Subquestion, ...] = ()
    require: tuple[str, ...] = ()

    @staticmethod
    def of(dataset: Dataset) -> "Question":
        return Question(*read_with_parts(dataset), requirements(dataset.options.get("require")))

    @property
    def first_solved(self) -> AnyProblem | None:
        solves = (p.posed for p in self.parts if any(ask.word == "solve" for ask in p.asks))
        return next(solves, None) if self.parts else self.posed

    @property
    def copyable(self) -> list[str]:
        """The parts whose marks are all for an answer that every variant shares."""
        shared = {*_VERDICTS, "predict", "loo"}
        return [
            p.label for p in self.parts if not p.working and any(a.word in shared for a in p.asks)
        ]

    @cached_property
    def marker(self) -> Marker:
        return marker_for(self.posed, self.parts)

    def mark(self, text: str, rubric: Rubric) -> Marking:
        return self.marker(text, rubric._replace(require=rubric.require or self.require))

    @cached_property
    def scheme(self) -> list[Share]:
        """It is read off a blank answer, so that a paper cannot disagree with the marker."""
        return [
            Share(
                part.label, part.worth, tuple(q for s in part.marking.sections for q in s.results)
            )
            for part in parts_of(self.mark("", Rubric()))
        ]

    @property
    def worth(self) -> Fraction:
        return sum((share.worth for share in self.scheme), Fraction())


class Variant(NamedTuple):
    """One student's question, and its problem file."""

    question: Question
    file: str


def parts_of(marking: Marking) -> tuple[MarkedPart, ...]:
    """A question that has none is its own one part."""
    earned, worth = map(Fraction, marking.marks)
    return marking.parts or (MarkedPart("", marking, earned, worth),)
