"""One piece of a solution as a case on the board: its active set, its formulas, and what ends it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from derive.exact import Number
from derive.exact.functions import RationalFunction, at_end, moved
from derive.exact.roots import End
from derive.formula.build import series, vector
from derive.formula.claims import Claim, fact, met, point_by_point, require
from derive.formula.evaluation import evaluate
from derive.formula.findings import names, numbered_at
from derive.formula.relations import is_true
from derive.formula.steps import (
    EXPANDED,
    LISTED,
    Break,
    Items,
    Listed,
    Strong,
    aside,
    display,
    say,
    step,
)
from derive.formula.tree import Chain, Node
from derive.qp.symbols import ALPHA
from derive.svm import laws
from derive.svm.methods import verify
from derive.svm.outcome import Optimum, Overlap
from derive.svm.regression import conditions, results
from derive.svm.regression import laws as tube_laws
from derive.svm.space import starred
from derive.svm.steps import offsets
from derive.svm.steps.writeup import Convention, Writeup
from derive.svm.symbols import BETA, B, W, X
from derive.svm.varying.path import Phase
from derive.svm.varying.ranges import Ends


class Board(NamedTuple):
    ends: Ends
    convention: Convention
    is_full: bool

    def writeup(self, phase: Phase) -> Writeup:
        return Writeup(phase.outcome, self.convention)


@step
def case(board: Board, k: int) -> Items:
    phases = board.ends.path.phases
    phase, writeup = phases[k], board.writeup(phases[k])
    title = say("vary.case", number=numbered_at(k), range=board.ends.within(phase.range))
    yield Break()
    yield say("vary.title", title=Strong(title))
    if isinstance(phase.outcome, Overlap):
        yield from _overlap(board, phase)
        return
    last = phases[k - 1].outcome if k else None
    if isinstance(last, Optimum) and list(last.alpha) == list(writeup.optimum.alpha):
        yield say("vary.same")
    else:
        yield from _solved(writeup)
    yield from [say("vary.not_unique")] * (not phase.is_unique)
    yield from _offset(writeup) if writeup.svm.balanced and not writeup.optimum.alpha.free else ()
    if writeup.svm.data.size <= LISTED:
        yield from _each_point(writeup)
    if phase.inside.is_open:
        yield from _ending(board, phase, is_last=k + 1 == len(phases))


def _solved(writeup: Writeup) -> Items:
    alpha, is_tube = writeup.optimum.alpha, writeup.svm.tube is not None
    there = writeup.box.at(alpha)
    for i in alpha.capped:
        fact(there, ALPHA[i], there.cap_of(ALPHA[i]))
    free, capped = names(ALPHA, list(alpha.free)), names(ALPHA, sorted(alpha.capped))
    held = [
        *[say("vary.held.capped", alphas=capped, cap=there.cap)] * bool(capped),
        *[say("vary.held.free", alphas=free)] * bool(free),
        *[say("vary.held.rest" if alpha.support else "vary.held.all")]
        * (len(alpha.support) < alpha.size),
    ]
    yield say("vary.held.take", held=Listed(held, "cases" if held[2:] else "clauses"))
    if is_shown := 0 < len(alpha.free) <= EXPANDED:
        system = conditions.equations(writeup, alpha) if is_tube else verify.equations(writeup)
        solution = writeup.scope.at(alpha, writeup.optimum.offset)
        require(all(is_true(equation.relation, solution) for equation in system), "the solution")
        kind = "balanced" if writeup.svm.balanced else "unbalanced"
        yield aside(say(f"vary.equations.{kind}"), briefly=[say("brief.equations")])
        yield display(system)
    usual = say("vary.solving" if alpha.free else "vary.then")
    yield aside(usual, briefly=[say("brief.hence") if is_shown else usual])
    yield display(multipliers(writeup))
    yield display(
        series(filter(None, [weights(writeup), bias(writeup) if _is_fixed(writeup) else None]))
    )


def _is_fixed(writeup: Writeup) -> bool:
    return bool(writeup.optimum.alpha.free) or not writeup.svm.balanced


def multipliers(writeup: Writeup) -> Node:
    """α, or a regression's β. Of many, those that are not 0."""
    optimum, points = writeup.optimum, writeup.scope.indices
    name, values = (
        (BETA, optimum.beta) if writeup.svm.tube else (ALPHA, dict(enumerate(optimum.alpha)))
    )
    if len(points) <= LISTED or not any(values.values()):
        return writeup.fact(name, vector(values.get(i, 0) for i in points))
    return series(writeup.fact(name[i], value) for i, value in values.items() if value)


def weights(writeup: Writeup) -> Claim | None:
    w = writeup.optimum.w
    return None if w is None else writeup.fact(W, vector(w))


def bias(writeup: Writeup) -> Claim | None:
    """Its value, or all of them."""
    if not writeup.space.has_bias:
        return None
    interval = (
        results.offset_interval(writeup) if writeup.svm.tube else offsets.offset_interval(writeup)
    )
    return interval or writeup.fact(B, writeup.optimum.b)


def _bounds(writeup: Writeup) -> list[Claim]:
    scores = writeup.optimum.scores
    if writeup.svm.tube:
        return [conditions.offset_bound(writeup, scores, k) for k in scores.tightest()]
    return offsets.tightest_bounds(writeup, scores, True)


def _offset(writeup: Writeup) -> Items:
    bounds, (low, high) = _bounds(writeup), writeup.optimum.b_range
    usual = say("vary.bounded", b=B.best, points=[bound.about(X) for bound in bounds])
    yield aside(usual, briefly=[say("brief.vary.bounded", b=B)])
    yield display(series(bounds))
    yield aside(say("vary.any", b=B.best)) if low != high else display(bias(writeup))


def _each_point(writeup: Writeup) -> Items:
    """What the KKT conditions speak of. Where b is an interval, its bounds have said it all."""
    low, high = writeup.optimum.b_range
    if low == high:
        formula = (
            tube_laws.miss(0, "i")
            if writeup.svm.tube
            else laws.functional_margin(writeup.model, True).shown
        )
        values = [evaluate(formula.at(i=i), writeup.scope) for i in writeup.scope.indices]
        yield say("vary.each")
        yield display(point_by_point(writeup.scope, formula, values))


def _conditions(writeup: Writeup) -> Iterator[Chain]:
    """The inequalities of this case: a free multiplier's bounds, and the others' demands."""
    alpha = writeup.optimum.alpha
    for k in range(alpha.size):
        if k in alpha.free:
            yield from map(starred, writeup.box.bounds(ALPHA[k]))
        elif writeup.svm.tube:
            yield conditions.demand(alpha, k)
        else:
            how = conditions.state_of(alpha, k)
            yield laws.kkt_demand(writeup.model, how, True).instance(i=k).relation


def _vanishes(number: Number, end: End) -> bool:
    """Whether a function of the letter does so at an end. A constant does not."""
    with suppress(ZeroDivisionError):
        return isinstance(number, RationalFunction) and not moved(
            number, at_end(number.locus.letter, end)
        )
    return False


def _has_pole(number: Number, end: End) -> bool:
    return isinstance(number, RationalFunction) and _vanishes(1 / number, end)


def _ending(board: Board, phase: Phase, is_last: bool) -> Items:
    writeup, end = board.writeup(phase), phase.range.high
    scope, optimum, (low, high) = writeup.scope, writeup.optimum, writeup.optimum.b_range
    if is_last:
        yield say("vary.end.none")
        return
    at = board.ends.at(end)
    if _has_pole(optimum.scores.norm_squared, end):
        yield say("vary.end.pole", at=at)
    elif low != high:
        key = "meet" if _vanishes(high - low, end) else "other"
        yield say(f"vary.end.{key}", at=at)
    elif tight := [
        met(scope, each, evaluate(each.left, scope))
        for each in _conditions(writeup)
        if _vanishes(evaluate(each.left - each.right, scope), end)
    ]:
        yield aside(say("vary.end.tight", len(tight), at=at), briefly=[say("brief.vary.until")])
        yield display(tight)
    else:
        yield say("vary.end.changes", at=at)


def _overlap(board: Board, phase: Phase) -> Items:
    """Multipliers under which the constraints add up to something false."""
    parts = phase.witnesses
    yield aside(say("vary.overlap.take"), briefly=[say("brief.vary.take")])
    for part in parts:
        writeup = board.writeup(part)
        assert isinstance(writeup.outcome, Overlap)
        witness, space = writeup.outcome.witness, writeup.space
        there = writeup.scope.at(witness)
        shown = (
            [fact(there, ALPHA, vector(witness))]
            if witness.size <= LISTED
            else [fact(there, ALPHA[i], witness[i]) for i in witness.support]
        )
        where = board.ends.within(part.range) if parts[1:] else None
        yield display(series([*shown, *([where] if isinstance(where, Node) else [])]))
    sums = [fact(there, space.weight_sum if space.is_explicit else space.quadratic, 0)]
    sums += [fact(there, space.balance, 0)] if space.is_balanced else []
    (constraint,) = laws.primal(writeup.model).constraints
    usual = say("vary.overlap.absurd", sums=sums, constraint=constraint)
    yield aside(usual, briefly=[say("brief.vary.absurd", sums=sums, constraint=constraint)])
