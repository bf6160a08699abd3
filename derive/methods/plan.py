"""The order of a solution, from the data to the closing check."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from derive.formulas.claims import Fact, audit, fact
from derive.formulas.scope import Scope
from derive.formulas.symbols import X
from derive.methods import prediction
from derive.methods.answer import answer
from derive.methods.choice import METHODS
from derive.methods.classifier import Classifier, classifier, margin, standard_plane
from derive.methods.closing_check import closing_check
from derive.methods.data import data
from derive.methods.features import feature_space, gram, needs_gram
from derive.methods.lesson import TABULATED, Convention, Lesson, Step, point_node
from derive.methods.offsets import offset
from derive.methods.overlap import not_separable
from derive.methods.pictures import data_figure
from derive.methods.recovery import optimal_family, support_vectors, weights
from derive.model import progress
from derive.model.outcome import Overlap
from derive.model.points import Points
from derive.reading.task import Pair
from derive.solver import family
from derive.solver.fitted import Fitted


class TestSet(NamedTuple):
    points: Points
    codes: Sequence[int]


class Request(NamedTuple):
    method: str = "auto"
    detail: str = "textbook"
    predict: Points | None = None
    test: TestSet | None = None


class Worked(NamedTuple):
    """The steps, and the solution that they reach. Where α is not unique it depends on the method."""

    steps: tuple[Step, ...]
    fitted: Fitted


@dataclass(frozen=True)
class OneAgainstOne(Step):
    count: int


@dataclass(frozen=True)
class PairOfClasses(Step):
    negative: Any
    positive: Any
    size: int
    points: tuple[Fact, ...]
    spans: tuple[str, ...]  # their numbers in the whole data, such as 1–50, where these are few


def work(fitted: Fitted, request: Request, convention: Convention) -> Worked:
    progress.report("writing")
    steps: list[Step] = []
    plan = _plan(fitted, request, convention)
    while True:
        try:
            steps.append(next(plan))
        except StopIteration as end:
            return Worked(tuple(steps), end.value)
        audit(steps[-1])


def _plan(
    fitted: Fitted, request: Request, convention: Convention
) -> Generator[Step, None, Fitted]:
    task, lessons = fitted.task, []
    yield data(task)
    if not task.is_binary:
        yield OneAgainstOne(len(task.pairs))
    for pair, outcome in zip(task.pairs, fitted.outcomes, strict=True):
        if not task.is_binary:
            names = task.classes.names
            yield _pair(names[pair.negative], names[pair.positive], pair)
        lessons.append((yield from _lesson(Lesson(outcome, convention, request.detail), request)))
    fitted = Fitted(task, tuple(lesson.outcome for lesson in lessons))
    yield from _uses(fitted, lessons, request)
    return fitted


def _pair(negative: Any, positive: Any, pair: Pair) -> PairOfClasses:
    rows, members, scope = pair.rows, set(pair.rows), Scope(pair.svm)
    listed = list(pair.svm.points) if len(rows) <= TABULATED else []
    points = tuple(fact(scope, X[i], point_node(x)) for i, x in enumerate(listed))
    starts = [i + 1 for i in rows if i - 1 not in members]
    ends = [i + 1 for i in rows if i + 1 not in members]
    spans = [f"{a}–{z}" if a < z else str(a) for a, z in zip(starts, ends, strict=True)]
    return PairOfClasses(
        negative, positive, len(rows), points, tuple(spans if len(spans) <= TABULATED else ())
    )


def _lesson(lesson: Lesson, request: Request) -> Generator[Step, None, Lesson]:
    yield from feature_space(lesson)
    if isinstance(lesson.outcome, Overlap):
        if not lesson.variant.explicit and needs_gram(lesson):
            yield gram(lesson)
        yield not_separable(lesson)
        yield from data_figure(lesson, has_boundary=False)
        return lesson
    is_unique = family.is_unique(lesson.optimum)
    if lesson.detail == "answer":
        yield (results := answer(lesson, is_unique))
        yield from data_figure(lesson, has_boundary=results.decision is not None)
        return lesson
    lesson = lesson.ending_at((yield from METHODS[request.method](lesson)))
    yield from _conclusion(lesson, is_unique)
    return lesson


def _conclusion(lesson: Lesson, is_unique: bool) -> Iterator[Step]:
    yield support_vectors(lesson)
    if not is_unique:
        yield optimal_family(lesson)
    yield weights(lesson)
    if lesson.svm.balanced:
        yield offset(lesson)
    yield (found := classifier(lesson))
    yield from data_figure(lesson, has_boundary=isinstance(found, Classifier))
    if isinstance(found, Classifier):
        yield margin(lesson)
    if lesson.variant.augmented and (standard := standard_plane(lesson)):
        yield standard
    yield closing_check(lesson)


def _uses(fitted: Fitted, lessons: list[Lesson], request: Request) -> Iterator[Step]:
    classes = fitted.task.classes
    if request.predict is not None:
        fitted.classify_all(request.predict)
        if fitted.task.is_binary:
            names = None if classes.is_signed else classes.names
            yield prediction.predictions(lessons[0], request.predict, names)
        else:
            yield prediction.votes(fitted, lessons, request.predict)
    if request.test is not None:
        predicted = fitted.classify_all(request.test.points)
        yield prediction.accuracy(fitted, predicted, request.test.codes)
