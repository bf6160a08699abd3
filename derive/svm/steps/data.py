"""Every solution opens with the data as they were read, and the problem to be solved."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import TypeVar

from derive.exact.points import Points
from derive.formula.build import (
    chain,
    series,
    vector,
)
from derive.formula.claims import Claim, decided, fact, require, value_of
from derive.formula.evaluation import Scope
from derive.formula.findings import Members, count, numbered_at
from derive.formula.steps import (
    TABULATED,
    Items,
    Listed,
    Piece,
    Quoted,
    Table,
    Words,
    aside,
    display,
    heading,
    say,
    step,
    subheading,
)
from derive.formula.tree import Chain, Node
from derive.svm import laws
from derive.svm.machine import Svm
from derive.svm.models import model_of
from derive.svm.models.model import Model
from derive.svm.scope import SvmScope
from derive.svm.space import Space
from derive.svm.steps.penalties import penalties, penalty, regularised
from derive.svm.steps.writeup import point_node
from derive.svm.symbols import PHI, W_LONG, B, W, X, Y
from derive.svm.task import Pair, Task

Thing = TypeVar("Thing")

_SAMPLE = 5
_IN_A_SENTENCE = 24  # coordinates in all


def points_of(svm: Svm, indices: Iterable[int]) -> list[Claim]:
    """`xᵢ = (…)` for some of the points."""
    return [fact(SvmScope(svm), X[i], point_node(svm.points[i])) for i in indices]


def labelled(svm: Svm, y: int) -> Members:
    """The positive points for a `y` of 1, and the negative ones for −1."""
    test = laws.label(model_of(svm), y).relation
    return Members(SvmScope(svm), test, [i for i, own in enumerate(svm.y) if own == y])


def sides(svm: Svm) -> dict[str, Members]:
    """The points of each class, under the word for it."""
    found = [labelled(svm, y) for y in (1, -1)]
    return _by_side((each.test.right, each) for each in found)


def side_tests(value: Node) -> dict[str, Chain]:
    return {
        "positive": chain(value, ">", 0),
        "negative": chain(value, "<", 0),
        "boundary": chain(value, 0),
    }


def side_of(scope: Scope, value: Node) -> str:
    """The class that a label or a score stands for."""
    return decided(scope, side_tests(value))


def label_tests(model: Model) -> dict[str, Claim]:
    """`yᵢ = 1` and `yᵢ = −1`, under the word for each class."""
    found = [laws.label(model, y) for y in (1, -1)]
    return _by_side((each.relation.right, each) for each in found)


def _by_side(labelled: Iterable[tuple[Node, Thing]]) -> dict[str, Thing]:
    found = {side_of(Scope(), label): thing for label, thing in labelled}
    require(list(found) == ["positive", "negative"], "a label for each class")
    return found


@step
def data(task: Task, states_problem: bool = True) -> Items:
    size, source = len(task.points), task.source
    in_a_sentence = _is_short(task.points) and task.is_binary and not source.row_names
    yield subheading("data.title")
    if in_a_sentence:
        yield from _in_a_sentence(task.pairs[0].svm)
    else:
        yield aside(
            *_counts(task), briefly=_counts(task) if size > TABULATED else [say("brief.data")]
        )
    yield from _how_it_was_read(task)
    if not in_a_sentence:
        yield from _table(task)
    yield from _repeats(task.machine) if size <= TABULATED else ()
    if in_a_sentence:
        yield aside(say("data.labels", **label_tests(model_of(task.machine))))
    yield from problem(task.machine) if states_problem else ()


def _is_short(points: Points) -> bool:
    return len(points) * max(points.dimension, 2) <= _IN_A_SENTENCE and points.dimension <= 3


def _in_a_sentence(svm: Svm) -> Items:
    for side, members in sides(svm).items():
        yield say(f"data.points.{side}", points=points_of(svm, members.indices))


def _counts(task: Task) -> Items:
    first = next(iter(task.points))
    shape = {"size": count(task.points), "dimension": count(first)}
    if task.is_binary:
        (pair,) = task.pairs
        yield say("data.two_classes", **shape, **{k: count(v) for k, v in sides(pair.svm).items()})
        return
    members = defaultdict(list)
    for i, code in enumerate(task.classes.codes):
        members[code].append(i)
    classes = [
        say("data.of_class", size=count(members[code]), name=Quoted(name))
        for code, name in enumerate(task.classes.names)
    ]
    yield say("data.more_classes", **shape, classes=Listed(classes, "clauses"))


def class_names(task: Task, pair: Pair) -> dict[str, Quoted]:
    """What the user calls the positive class and the negative one."""
    own = task.classes.names
    return {"positive": Quoted(own[pair.positive]), "negative": Quoted(own[pair.negative])}


def _how_it_was_read(task: Task) -> Items:
    source, columns = task.source, Listed([Quoted(name) for name in task.source.columns])
    if source.columns and source.label_column:
        yield say("data.columns_and_label", columns=columns, label=Quoted(source.label_column))
    elif source.columns:
        yield say("data.columns", columns=columns)
    if task.is_binary and not task.classes.is_signed:
        (pair,) = task.pairs
        yield say(
            {"order": "data.by_order"}.get(task.classes.choice, "data.named"),
            **class_names(task, pair),
        )
    yield from source.notes


def _table(task: Task) -> Items:
    size, classes, row_names = len(task.points), task.classes, task.source.row_names
    shown = range(size if size <= TABULATED else _SAMPLE)
    svm = next(iter(task.pairs)).svm if task.is_binary else task.machine
    if size > TABULATED:
        yield say("data.first", count=count(shown))
    head: list[Piece] = [
        say("data.head.name") if row_names else None,
        say("svm.point"),
        None if classes.is_signed else say("data.head.class"),
        Y["i"] if task.is_binary else None,
    ]
    rows = [
        (
            Quoted(name),
            point,
            Quoted(classes.names[code]),
            value_of(SvmScope(svm), point.about(Y).shown, 2 * code - 1) if task.is_binary else None,
        )
        for point, code, name in zip(
            points_of(svm, shown), classes.codes, row_names or cycle([""]), strict=False
        )
    ]
    yield Table(head, rows)


def _repeats(svm: Svm) -> Items:
    places = defaultdict(list)
    for i, point in enumerate(svm.points):
        places[point].append(i)
    for point, (first, *others) in places.items():
        if others:
            same = Members(SvmScope(svm), chain(X["i"], vector(point)), [first, *others])
            yield say("data.same", points=same.named(X))


def problem(svm: Svm, is_change: bool = False) -> Items:
    """In brief a margin is hard unless more is said, or it `is_change` from another machine."""
    model = model_of(svm)
    space, (objective, constraints, bounds) = model.space, laws.primal(model)
    parameters = {"penalty": penalty(svm)} if model.is_soft else {}
    stated = Listed([*constraints, *bounds])
    short = parameters | ({"objective": objective} if svm.loss == "squared" else {})
    is_plain = svm.loss != "squared" and (
        svm.lambda_ is not None or not (model.is_soft or is_change)
    )
    kind = [] if is_plain else [say(f"brief.primal.{model.name}", **short)]
    yield from regularised(svm)
    yield aside(
        say(f"data.primal.{model.name}", objective=objective, constraints=stated, **parameters),
        unknowns(space),
        briefly=[*kind, *without_bias(space)],
    )
    yield from penalties(svm)


def without_bias(space: Space) -> list[Words]:
    return [say("brief.no_bias")] * (not space.has_bias)


def unknowns(space: Space) -> Words:
    symbols = {"free": {"b": B}, "none": {}, "augmented": {"b": B, "long": W_LONG}}[space.bias]
    mapped = None if space.is_linear else say("data.map", phi=PHI)
    return say(f"data.unknowns.{space.bias}", w=W, map=mapped, **symbols)


@step
def one_against_one(task: Task) -> Items:
    yield aside(say("data.pairs", count=count(task.pairs)), briefly=[say("brief.pairs")])


@step
def pair_of_classes(task: Task, pair: Pair) -> Items:
    yield heading("data.pair.title", True, **class_names(task, pair))
    usual = list(_renumbered(task, pair))
    short = (
        [say("brief.pair", **class_names(task, pair)), *_in_a_sentence(pair.svm)]
        if _is_short(pair.svm.points)
        else usual
    )
    yield aside(*usual, briefly=short)


def _renumbered(task: Task, pair: Pair) -> Items:
    svm, spans = pair.svm, _spans(pair.rows)
    yield say("data.pair.roles", **class_names(task, pair))
    rows = say("data.pair.rows", spans=Listed(spans)) if len(spans) <= TABULATED else None
    is_listed = svm.size <= TABULATED
    yield say(
        "data.pair.listed" if is_listed else "data.pair.unlisted",
        size=count(svm.y),
        rows=rows,
        first=numbered_at(min(range(svm.size))),
    )
    yield display(series(points_of(svm, range(svm.size))) if is_listed else None)


def _spans(rows: Sequence[int]) -> list[Piece]:
    """The numbers of some rows, such as 1–50 and 53."""
    members = set(rows)
    starts, ends = ([i for i in rows if i + turn not in members] for turn in (-1, 1))
    spans = [range(a, z + 1) for a, z in zip(starts, ends, strict=True)]
    require([i for span in spans for i in span] == list(rows), "the rows of a pair")
    return [
        say("data.pair.span", first=numbered_at(min(s)), last=numbered_at(max(s)))
        if s[1:]
        else numbered_at(min(s))
        for s in spans
    ]
