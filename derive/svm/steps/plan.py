"""The order of a solution, from the data to the closing check."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from derive import progress
from derive.exact.points import Points
from derive.formula.lengths import at_length
from derive.formula.steps import Step
from derive.svm.methods.choice import METHODS
from derive.svm.outcome import Outcome, Overlap
from derive.svm.questions import prediction
from derive.svm.questions.choice import answered
from derive.svm.solving import family as families
from derive.svm.solving.smo import Opening
from derive.svm.solving.tasks import SolvedTask
from derive.svm.steps.answer import answer
from derive.svm.steps.classifier import (
    classifier,
    constant_classifier,
    has_boundary,
    standard_plane,
)
from derive.svm.steps.closing_check import closing_check
from derive.svm.steps.data import data, one_against_one, pair_of_classes
from derive.svm.steps.features import features, gram, needs_gram
from derive.svm.steps.margin import margin
from derive.svm.steps.offsets import bias
from derive.svm.steps.overlap import not_separable
from derive.svm.steps.pictures import data_figure, regions_figure
from derive.svm.steps.recovery import comes_with_b, family, support_vectors, weights
from derive.svm.steps.writeup import Convention, Writeup

End = TypeVar("End")


class TestSet(NamedTuple):
    points: Points
    codes: Sequence[int]


class Request(NamedTuple):
    """How a task is to be worked, and what is asked beside its solution."""

    method: str = "auto"
    detail: str = "textbook"
    predict: Points | None = None
    test: TestSet | None = None
    ask: tuple[str, ...] = ()
    opening: Opening = Opening()
    asks_dual: bool = False


class WorkedTask(NamedTuple):
    """The steps, and the solution that they reach. Where α is not unique that depends on the method."""

    steps: tuple[Step, ...]
    request: Request
    solved: SolvedTask
    writeups: list[Writeup]


def work(solved: SolvedTask, request: Request, convention: Convention) -> WorkedTask:
    """Write a solved task up, one pair of classes after another."""
    task = solved.task
    steps = [
        data(task),
        *([] if task.is_binary else [one_against_one(task), regions_figure(solved)]),
    ]
    writeups = []
    for pair, outcome in zip(task.pairs, solved.outcomes, strict=True):
        progress.report("writing")
        if not task.is_binary:
            steps.append(pair_of_classes(task, pair))
        own, writeup = solution(outcome, request, convention)
        given = {each.name for each in own} & {gram.__name__}
        left_out = unneeded(own, writeup) | (
            {margin.__name__} if "margin" in request.ask else set()
        )
        own = [each for each in own if each.name not in left_out]
        steps += [*own, *(answered(writeup, q) for q in request.ask if q not in given)]
        writeups.append(writeup)
    solved = SolvedTask(task, tuple(writeup.outcome for writeup in writeups))
    if request.predict is not None:
        steps.append(prediction.new_points(solved, writeups, request.predict))
    if request.test is not None:
        steps.append(prediction.accuracy(solved, *request.test))
    return WorkedTask(tuple(at_length(steps, request.detail)), request, solved, writeups)


def is_guessed(steps: Sequence[Step]) -> bool:
    """Whether the route leaves its proof to the closing check."""
    return any(each.name in ("active_set", "candidate", "tight_constraints") for each in steps)


def unneeded(steps: Sequence[Step], writeup: Writeup) -> set[str]:
    """A brief solution ends at the classifier, unless it has a guess to prove or slacks to give."""
    if not writeup.is_brief:
        return set()
    is_checked = is_guessed(steps) or writeup.model.is_soft
    return {margin.__name__, *[closing_check.__name__] * (not is_checked)}


def unworked(outcome: Outcome, request: Request, convention: Convention) -> Writeup:
    is_unique = isinstance(outcome, Overlap) or families.is_unique(outcome)
    is_dual = METHODS[request.method].is_dual
    return Writeup(
        outcome, convention, request.detail, is_unique, is_dual, request.opening, request.asks_dual
    )


def solution(
    outcome: Outcome, request: Request, convention: Convention
) -> tuple[list[Step], Writeup]:
    """The steps for one machine, and the outcome that they reach."""
    return collected(_solution(unworked(outcome, request, convention), request))


def collected(route: Generator[Step, None, End]) -> tuple[list[Step], End]:
    steps = []
    try:
        while True:
            steps.append(next(route))
    except StopIteration as end:
        return steps, end.value


def _solution(writeup: Writeup, request: Request) -> Generator[Step, None, Writeup]:
    space, method = writeup.space, METHODS[request.method]
    if not space.is_linear or space.is_augmented:
        yield features(writeup.svm)
    if isinstance(writeup.outcome, Overlap):
        if not space.is_explicit and needs_gram(writeup):
            yield gram(writeup.svm, writeup.is_full)
        yield from (not_separable(writeup, writeup.outcome), data_figure(writeup))
    elif writeup.detail == "answer":
        yield from (answer(writeup), data_figure(writeup))
    else:
        route, outcome = collected(method.work(writeup))
        writeup = replace(writeup, outcome=outcome)
        yield from (*route, *_conclusion(writeup, route, method.shows_hulls))
    return writeup


def _conclusion(writeup: Writeup, route: Sequence[Step], shows_hulls: bool) -> Iterator[Step]:
    optimum = writeup.optimum
    has_guess = any(each.name == "active_set" for each in route)
    with_b = writeup.is_brief and has_guess and comes_with_b(writeup)
    if writeup.is_dual:
        yield support_vectors(writeup, has_guess)
    if not writeup.is_unique:
        yield family(writeup)
    if writeup.is_dual:
        yield weights(writeup)
    if writeup.svm.balanced and not with_b and (writeup.is_dual or not optimum.alpha.free):
        yield bias(writeup)
    has_g = sum(each.name == "try_face" for each in route) > 1
    plane = classifier(writeup, has_g) if has_boundary(optimum) else constant_classifier(writeup)
    figure, check = data_figure(writeup, shows_hulls), closing_check(writeup, is_guessed(route))
    beside = [margin(writeup)] if has_boundary(optimum) else []
    beside += [standard_plane(writeup)] if writeup.space.is_augmented else []
    if not writeup.is_brief:
        yield from (plane, figure, *beside, check)
    else:  # it ends on the answer, unless the check needs g from there
        ending = (check, plane) if writeup.space.is_explicit else (plane, check)
        yield from (*ending, *beside, figure)
