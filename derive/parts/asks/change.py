"""Remove, add or move points, and see what becomes of the boundary."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from derive.exact.linear import Vector
from derive.exact.points import Points
from derive.formula.build import chain, times
from derive.formula.claims import Claim, decided, fact
from derive.formula.evaluation import Scope
from derive.formula.findings import count
from derive.formula.steps import LISTED, Items, Listed, display, say, step
from derive.formula.tree import Group
from derive.parts.asks.solve import overlap, recalled, results
from derive.parts.blackboard import SOLVED, Blackboard
from derive.parts.question import Ask, DataProblem, Reply, Subquestion
from derive.qp.symbols import ALPHA
from derive.svm import laws
from derive.svm.models import model_of
from derive.svm.outcome import Optimum, Outcome
from derive.svm.solving.comparison import change
from derive.svm.steps.closing_check import score_numbers
from derive.svm.steps.data import points_of, sides
from derive.svm.steps.writeup import Writeup, point_node
from derive.svm.symbols import X, Y
from derive.svm.task import Task


@dataclass(frozen=True)
class Change(Ask):
    """Each point that is `added` has the code of its class."""

    removed: tuple[int, ...] = ()
    added: tuple[tuple[Vector, int], ...] = ()
    moved: Mapping[int, Vector] = field(default_factory=dict)

    @property
    def word(self) -> str:  # type: ignore[override]
        return "remove" if self.removed else "add" if self.added else "move"

    def leaves(self, posed: DataProblem) -> Task:
        assert isinstance(posed, Task)
        kept = [i for i in range(len(posed.points)) if i not in self.removed]
        rows = [*(self.moved.get(i, posed.points[i]) for i in kept), *(x for x, _ in self.added)]
        codes = (*(posed.classes.codes[i] for i in kept), *(code for _, code in self.added))
        machine = replace(posed.machine.select(kept), points=Points.of(rows, posed.points.decimal))
        names = posed.source.row_names
        names = (*(names[i] for i in kept), *[""] * len(self.added)) if names else ()
        source = posed.source._replace(row_names=names, notes=(), ids=())
        return Task(machine, posed.classes._replace(codes=codes), posed.title, source)

    def answer(self, board: Blackboard, part: Subquestion) -> Reply:
        new = part._replace(posed=self.leaves(part.posed), method=None)
        if len(set(new.task.classes.codes)) < (1 if part.svm.bias == "none" else 2):
            return Reply([verdict("undefined")], {"changed": None})
        before, after = (board.record(each.svm).outcome for each in (part, new))
        effect = _effect(before, after)
        if isinstance(before, Optimum):
            steps = board.reach(part, SOLVED)
            gone, come = (
                self._departures(writeup := board.writeup(part.svm)),
                self._arrivals(writeup),
            )
            is_idle = not any(matters for _, matters in [*gone, *come]) and effect == "none"
            steps.append(reasons(self, part, gone, come, is_idle))
        else:
            steps, is_idle = overlap(board, part), False
        if is_idle:
            steps += [] if writeup.is_brief else [recalled(writeup, None, ["w", "b"])]
        else:
            steps.append(new_data(self, new))
            board.go_on_with(new)
            steps += [
                *results(board, new, [*part.require, "w", "b", "hyperplane"]),
                verdict(effect),
            ]
        is_changed = effect not in ("none", "scale", "not_separable")
        return Reply(steps, {"changed": is_changed}, board.writeup(new.svm))

    def _departures(self, writeup: Writeup) -> list[tuple[Claim, bool]]:
        """The multiplier of each point that leaves its place, and whether it matters."""
        values = {ALPHA[i]: writeup.optimum.alpha[i] for i in (*self.removed, *self.moved)}
        return [
            (writeup.fact(alpha, a, ">", 0), True) if a else (writeup.fact(alpha, 0), False)
            for alpha, a in values.items()
        ]

    def _arrivals(self, writeup: Writeup) -> list[tuple[Claim, bool]]:
        """y·g(x) at each new place, and whether it falls short of 1."""
        places = [(x, writeup.svm.y[i]) for i, x in self.moved.items()]
        found = []
        for x, y in [*places, *((x, 2 * code - 1) for x, code in self.added)]:
            scope, value = writeup.scope.where({X: x, Y: y}), y * writeup.optimum.decide(x)
            side = decided(scope, {sign: chain(value, sign, 1) for sign in "<≥"})
            general, numbers = laws.score(writeup.model, True).shown, score_numbers(writeup, x)
            worked = numbers and times(y, Group(numbers))
            found.append((fact(scope, Y * Group(general), worked, value, side, 1), side == "<"))
        return found


def _effect(before: Outcome, after: Outcome) -> str:
    if not isinstance(before, Optimum):
        return "separable" if isinstance(after, Optimum) else "not_separable"
    return change(before, after) if isinstance(after, Optimum) else "overlaps"


@step
def reasons(
    ask: Change,
    part: Subquestion,
    gone: list[tuple[Claim, bool]],
    come: list[tuple[Claim, bool]],
    is_idle: bool,
) -> Items:
    if gone:
        points = points_of(part.svm, [*ask.removed, *ask.moved])
        values = Listed([claim for claim, _ in gone], "statements")
        yield say("part.change.gone", points=points, values=values)
    places = [*ask.moved.values(), *(x for x, _ in ask.added)]
    for x, (claim, _) in zip(places, come, strict=True):
        yield say("part.change.at", point=fact(Scope().where({X: x}), X, point_node(x)))
        yield display(claim)
    if is_idle:
        zero = laws.multiplier_is(model_of(part.svm), "zero").value
        yield say(f"part.change.idle.{ask.word}", zero=zero)
    else:
        is_of_weights = any(matters for _, matters in [*gone, *come])
        yield say("part.change.again" if is_of_weights else "part.change.only_bias")


@step
def new_data(ask: Change, part: Subquestion) -> Items:
    svm = part.svm
    is_renumbered = bool(ask.removed) and min(ask.removed) < svm.size
    yield say("part.change.renumbered" if is_renumbered else "part.change.data", size=count(svm.y))
    for side, members in sides(svm).items() if svm.size <= LISTED else ():
        if members:
            yield say(f"data.points.{side}", points=points_of(svm, members.indices))


@step
def verdict(effect: str) -> Items:
    yield say(f"part.change.effect.{effect}")
