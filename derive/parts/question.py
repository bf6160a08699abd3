"""A part of a question, and the form of its answer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from derive.errors import DeriveError
from derive.formula.steps import Step
from derive.svm.machine import Svm
from derive.svm.regression.task import Regression
from derive.svm.solving.smo import Opening
from derive.svm.task import Task
from derive.svm.varying.parameter import Varied

if TYPE_CHECKING:
    from derive.parts.blackboard import Blackboard
    from derive.svm.steps.plan import WorkedTask
    from derive.svm.steps.writeup import Writeup
    from derive.svm.varying.path import Path

DataProblem: TypeAlias = Task | Regression | Varied


def data_of(posed: DataProblem) -> Task | Regression:
    return posed.posed if isinstance(posed, Varied) else posed


class Reply(NamedTuple):
    """The steps for one ask, the `values` that JSON gives, and the solution that it rests on."""

    steps: list[Step]
    values: Mapping[str, Any] = {}
    solved: Writeup | WorkedTask | Path | None = None


class Ask(ABC):
    word: ClassVar[str]
    # What `require` may name, where that is not the results of a solution.
    topics: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def answer(self, board: Blackboard, part: Subquestion) -> Reply: ...

    def leaves(self, posed: DataProblem) -> DataProblem:
        """The problem for what is asked next in the same part."""
        return posed


class Subquestion(NamedTuple):
    """`posed` is the problem as this part sees it. With no `asks` it is not worked.

    `why` is the reason for that, if there is a plain one. It `is_partial` if it also asks
    something else. With `working`, some of its marks are for the method.
    """

    label: str
    posed: DataProblem
    asks: tuple[Ask, ...] = ()
    marks: Fraction | None = None
    text: str | None = None
    require: tuple[str, ...] = ()
    method: str | None = None
    opening: Opening = Opening()
    working: bool = False
    is_partial: bool = False
    is_pasted: bool = False  # so what it requires is our own reading of its words
    why: DeriveError | None = None
    spelt: tuple[str, ...] = ()  # each ask as it was typed

    @property
    def task(self) -> Task:
        assert isinstance(self.posed, Task)
        return self.posed

    @property
    def svm(self) -> Svm:
        (pair,) = self.task.pairs
        return pair.svm

    @property
    def is_plain(self) -> bool:
        """Whether it is about one classifier, whose data are all numbers."""
        return isinstance(self.posed, Task) and self.posed.is_binary

    @property
    def has_sketch(self) -> bool:
        return any(ask.word == "sketch" for ask in self.asks)

    @property
    def is_for_a_person(self) -> bool:
        """Whether no typed answer could earn all its marks."""
        return not self.asks or self.is_partial or self.has_sketch

    @property
    def outcome(self) -> DataProblem:
        """The problem once this part has changed its data."""
        posed = self.posed
        for ask in self.asks:
            posed = ask.leaves(posed)
        return posed
