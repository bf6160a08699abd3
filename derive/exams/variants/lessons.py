"""What a question teaches, apart from its numbers; and how large those are."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from derive.exact import Number, sign
from derive.exams.questions import Question
from derive.formula.steps import Display, Step, Words, told
from derive.formula.tree import Num
from derive.parts.plan import answer_all
from derive.parts.question import DataProblem, data_of
from derive.qp.exercise.exercise import Exercise
from derive.reading.parts import asked_of
from derive.svm import solving
from derive.svm.outcome import Optimum, Outcome
from derive.svm.solving.removal import Removal
from derive.svm.steps.plan import Request
from derive.svm.steps.writeup import Convention
from derive.svm.task import Task
from derive.svm.varying.parameter import Varied
from derive.svm.varying.path import path_of

_SMALL = 30  # a numerator up to this is small, whatever the model's are


class Height(NamedTuple):
    """The greatest numerator and denominator among some results."""

    numerator: int
    denominator: int

    def is_within(self, model: "Height", denominator: int) -> bool:
        """A model that has larger numbers than are asked for allows as large again."""
        most = denominator if model.denominator <= denominator else 2 * model.denominator
        return self.numerator <= max(_SMALL, 2 * model.numerator) and self.denominator <= most


class Glance(NamedTuple):
    """What is quickly found of the first problem that is solved."""

    shape: Hashable
    answer: Hashable
    alpha: Hashable
    height: Height

    def agrees(self, model: "Glance", denominator: int) -> bool:
        return self.shape == model.shape and self.height.is_within(model.height, denominator)


class Lesson(NamedTuple):
    """`story` has the sentences of its key, and for each part the shape of what it finds.

    `toil` is the greatest numerator or denominator anywhere in the key.
    """

    story: Hashable
    height: Height
    toil: int

    def agrees(self, model: "Lesson", denominator: int, toil: int) -> bool:
        """Its working may have numbers up to `toil` times the model's."""
        is_fair = self.toil <= toil * max(model.toil, _SMALL // 2)
        return (
            is_fair
            and self.story == model.story
            and self.height.is_within(model.height, denominator)
        )


def glance(question: Question) -> Glance:
    posed = question.first_solved or question.posed
    assert not isinstance(posed, Exercise)
    outcomes = _outcomes(posed)
    optima = [each for each in outcomes if isinstance(each, Optimum)]
    data = tuple(map(str, data_of(posed).points))
    answer = tuple(str((each.w or each.expanded or data, each.b)) for each in optima)
    alpha = tuple(str(each.beta) for each in optima)
    height = _height(optima[-1:] if isinstance(posed, Varied) else optima)
    return Glance(tuple(map(_shape, outcomes)), answer or data, alpha or data, height)


def lesson(question: Question) -> Lesson:
    posed = question.posed
    assert not isinstance(posed, Exercise)
    parts = question.parts or asked_of(posed, ["solve"], ())
    steps, answers = answer_all(posed, parts, Request(detail="brief"), Convention())
    sentences = [
        (s.name, *sorted({w.key for w in told(s.items) if isinstance(w, Words)})) for s in steps
    ]
    found = [
        (key, _kind(key, v))
        for _, replies in answers
        for r in replies
        for key, v in r.values.items()
    ]
    outcomes = [
        outcome
        for part, replies in answers
        if any(reply.solved for reply in replies)
        for outcome in _outcomes(part.outcome)
    ]
    optima = [each for each in outcomes if isinstance(each, Optimum)]
    story = tuple(sentences), tuple(found), tuple(map(_shape, outcomes))
    return Lesson(story, _height(optima), _toil(steps))


def _toil(steps: Iterable[Step]) -> int:
    shown = (
        f
        for s in steps
        for each in told(s.items)
        if isinstance(each, Display)
        for f in each.formulas
    )
    values = (part.value for formula in shown for part in formula.walk() if isinstance(part, Num))
    exact = (Fraction(each) for each in values if isinstance(each, int | Fraction))
    return max((max(abs(each.numerator), each.denominator) for each in exact), default=0)


def _outcomes(posed: DataProblem) -> list[Outcome]:
    if isinstance(posed, Varied):
        return [phase.sample for phase in path_of(posed).phases]
    machines = [pair.svm for pair in posed.pairs] if isinstance(posed, Task) else [posed.machine]
    return list(map(solving.solve, machines))


def _shape(outcome: Outcome) -> Hashable:
    """Which points matter, and where each one lies."""
    if not isinstance(outcome, Optimum):
        return None
    alpha, sides = outcome.alpha, outcome.sides
    wrong = tuple(sign(outcome.margin(i)) for i in sorted(sides.inside))
    groups = alpha.free, alpha.capped, sides.on, sides.inside
    return tuple(map(frozenset, groups)), wrong


def _kind(key: str, value: Any) -> Hashable:
    match value:
        case list():
            return tuple(_kind(key, each) for each in value)
        case Num() if key in ("scores", "slack"):
            return sign(value.value)
        case Removal():
            return value.effect
    return value if isinstance(value, int) else None


def _height(optima: Iterable[Optimum]) -> Height:
    results = [
        Fraction(each) for o in optima for each in _results(o) if isinstance(each, int | Fraction)
    ]
    return Height(
        max((abs(each.numerator) for each in results), default=0),
        max((each.denominator for each in results), default=1),
    )


def _results(optimum: Optimum) -> Iterator[Number]:
    yield from (*optimum.beta.values(), *(optimum.w or ()), optimum.b)
