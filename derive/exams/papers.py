"""What a question paper says: all that is given, what is asked, and nothing of the answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from derive.exact.linear import Vector
from derive.exact.points import Points
from derive.exams.questions import Question, is_yes_or_no
from derive.formula.build import chain, polynomial, vector
from derive.formula.claims import condition, fact
from derive.formula.lengths import at_length
from derive.formula.steps import Items, Quoted, Step, Words, say, step
from derive.parts.asks.letter import Range
from derive.parts.asks.plane import PredictBy
from derive.parts.asks.simple import Sketch
from derive.parts.prompts import prompts, results_named, usual_results
from derive.parts.question import DataProblem, Subquestion, data_of
from derive.qp.exercise.conditions import as_given
from derive.qp.exercise.exercise import Exercise
from derive.svm import laws, specimen
from derive.svm.kernels import FeatureMap
from derive.svm.machine import Svm
from derive.svm.models import model_of
from derive.svm.regression import posing
from derive.svm.regression.task import Regression
from derive.svm.scope import SvmScope
from derive.svm.steps.data import class_names, data
from derive.svm.steps.features import appended_one, kernel_definition
from derive.svm.steps.penalties import in_lambda, penalties, penalty
from derive.svm.symbols import PHI, REGULARISER, G, X
from derive.svm.task import Source, Task
from derive.svm.varying.parameter import Varied
from derive.svm.varying.path import path_of
from derive.svm.varying.ranges import Ends

# The least room to write, in centimetres. It follows what is asked, and so gives no hint.
_ROOM = {
    "solve": 11,
    "range": 14,
    "sketch": 0,
    "add": 6,
    "move": 6,
    "loo": 8,
    "plane": 4,
    "remove": 4,
    "alpha": 5,
    "gram": 4,
    "kernel": 6,
}
_USUAL_ROOM, _LATER_SOLVE = 3, 6
_NEED_ONLY_THE_SPACE = {"separable", "gram"}


@dataclass(frozen=True)
class GridPicture:
    """Blank axes on which these points fit."""

    points: tuple[Vector, ...]


class Prompt(NamedTuple):
    """One part as it is set. A whole question has no label."""

    label: str
    words: list[Step]
    marks: Words
    room: int
    grid: GridPicture | None = None


def marks(worth: Fraction) -> Words:
    return say("paper.marks", 1 + (worth != 1), marks=Quoted(f"{round(float(worth), 2):g}"))


def titled(number: int, question: Question) -> Words:
    title = question.posed.title
    own = say("paper.titled", title=Quoted(title)) if title else None
    return say("paper.question", number=Quoted(number), title=own, marks=marks(question.worth))


def stem(question: Question) -> list[Step]:
    """The data and, if all the parts agree on it, the machine."""
    if isinstance(posed := question.posed, Exercise):
        return [Step("program", (say("paper.program"), as_given(posed)))]
    common = _common_machine(question)
    return [*_data(posed), *([machine(common)] if common else [])]


def parts(question: Question) -> Iterator[Prompt]:
    if not question.parts:
        yield Prompt("", [whole(question)], marks(question.worth), _ROOM["solve"])
        return
    assert not isinstance(question.posed, Exercise)
    is_stated, solved = _common_machine(question) is not None, []
    for part, share in zip(question.parts, question.scheme, strict=True):
        svm, words = data_of(part.posed).machine, [ask.word for ask in part.asks]
        is_new = part.asks and _given(part.posed) != _given(question.posed)
        steps = [Step("own", (say("paper.own_data"),)), *_data(part.posed)] if is_new else []
        steps += [] if is_stated else _own_machine(part)
        room = max((_ROOM.get(word, _USUAL_ROOM) for word in words), default=_LATER_SOLVE)
        room = _LATER_SOLVE if "solve" in words and svm in solved else room
        solved += [svm] * ("solve" in words and not {*part.require} & {"primal", "dual"})
        grid = _grid(svm.points) if part.has_sketch else None
        yield Prompt(part.label, [*steps, asked(part)], marks(share.worth), room, grid)


def _given(posed: DataProblem) -> object:
    """What `_data` says."""
    own = data_of(posed)
    return own.machine if isinstance(own, Regression) else (own.points, own.classes.codes)


def _data(posed: DataProblem) -> list[Step]:
    """Without our notes on how a file was read."""
    own = data_of(posed)
    bare = Source(row_names=own.source.row_names)
    if isinstance(own, Regression):
        return at_length([posing.data(replace(own, source=bare))], "brief")
    named = replace(own, source=bare, classes=own.classes._replace(choice="user"))
    return at_length([data(named, states_problem=False)], "textbook")


def _needs(part: Subquestion) -> str | None:
    """Whether it is about the whole "machine", only its "space", or neither."""
    asks = [
        ask.word
        for ask in part.asks
        if not isinstance(ask, PredictBy) and ask != Sketch(is_bare=True) and ask.word != "kernel"
    ]
    return "machine" if {*asks} - _NEED_ONLY_THE_SPACE else "space" if asks else None


def _machine_of(part: Subquestion) -> Svm:
    """A part that asks for the range of C has no C of its own."""
    varied = (ask.varied for ask in part.asks if isinstance(ask, Range))
    return data_of(next(varied, part.posed)).machine


def _common_machine(question: Question) -> Svm | None:
    assert not isinstance(question.posed, Exercise)
    own = data_of(question.posed).machine
    used = [_machine_of(part) for part in question.parts if _needs(part) == "machine"]
    spaces = [_machine_of(part).kernel for part in question.parts if _needs(part) == "space"]
    first = next(iter(used), None) if question.parts else own
    is_common = first and all(replace(each, points=first.points) == first for each in used)
    return first if first and is_common and all(k == first.kernel for k in spaces) else None


def _own_machine(part: Subquestion) -> list[Step]:
    if (needs := _needs(part)) == "space":
        return [Step("space", tuple(_space(_machine_of(part))))]
    return [machine(_machine_of(part))] if needs else []


@step
def machine(svm: Svm) -> Items:
    model = model_of(svm)
    if not svm.tube:  # its data have said so much
        yield from _margin(svm)
    yield from _space(svm)
    if svm.balanced and model.space.is_linear and not svm.tube:  # some books subtract b
        plane = condition(specimen.solved(model), chain(G(X), 0), model.space.score(X), 0)
        yield say("paper.convention", plane=plane)
    elif svm.bias == "augmented":
        yield say("paper.augmented", one=appended_one(model))
    elif svm.bias == "none" and not svm.tube:
        yield say("paper.no_bias")


def _margin(svm: Svm) -> Items:
    model = model_of(svm)
    if svm.lambda_ is not None:
        given = fact(SvmScope(svm), REGULARISER, svm.lambda_)
        yield say("paper.machine.lambda", objective=in_lambda(svm)[0], given=given)
    elif model.is_soft:
        objective = laws.primal(model).objective
        yield say("paper.machine.soft", objective=objective, penalty=penalty(svm))
    else:
        yield say("paper.machine.hard")
    yield from penalties(svm)


def _space(svm: Svm) -> Items:
    if kernel := kernel_definition(svm.data):
        yield say("paper.kernel", kernel=kernel)
    elif isinstance(svm.kernel, FeatureMap):
        features = vector(map(polynomial, svm.kernel.components))
        yield say("paper.map", map=fact(SvmScope(svm.data), PHI(X), features))


@step
def asked(part: Subquestion) -> Items:
    yield from (say("part.text", text=each) for each in prompts(part))
    yield from [say("paper.reason" if is_yes_or_no(part) else "paper.working")] * part.working


@step
def whole(question: Question) -> Items:
    """It does not say whether there is a solution."""
    if isinstance(posed := question.posed, Exercise):
        yield say("paper.solve_program")
        return
    svm = data_of(posed).machine
    yield say("part.ask.find", results=results_named(question.require or usual_results(svm)))
    if isinstance(posed, Varied):
        ends = Ends(path_of(posed))
        yield say("paper.in_letter", letter=ends.letter, range=ends.within(posed.range))
    elif isinstance(posed, Task) and not posed.is_binary:
        names = class_names(posed, next(iter(posed.pairs)))
        yield say("paper.each_pair", **names)
    if svm.C is None:
        yield say("paper.or_none")


def _grid(points: Points) -> GridPicture | None:
    return GridPicture(tuple(points)) if points.dimension <= 2 else None
