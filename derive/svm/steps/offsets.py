"""b: from a free support vector, or the interval that is left when there is none."""

from collections.abc import Sequence

from derive.formula.build import (
    HALF,
    add,
)
from derive.formula.claims import Claim, condition, require, value_of
from derive.formula.evaluation import variable
from derive.formula.relations import are_equivalent
from derive.formula.steps import (
    LISTED,
    TABULATED,
    Aside,
    Break,
    Items,
    Listed,
    Step,
    Table,
    aside,
    display,
    result,
    say,
    step,
)
from derive.formula.substitution import Substitution
from derive.formula.tree import Chain, Dot, Group
from derive.qp.box.multipliers import Multipliers
from derive.qp.symbols import ALPHA
from derive.svm import laws
from derive.svm.models.model import Model
from derive.svm.scope import SvmScope
from derive.svm.scores import Scores
from derive.svm.steps.writeup import Writeup
from derive.svm.symbols import B, W, X


def bias(writeup: Writeup) -> Step:
    """The step that finds b."""
    return offset(writeup) if writeup.optimum.alpha.free else offset_range(writeup)


@step
def offset(writeup: Writeup) -> Items:
    model, optimum = writeup.model, writeup.optimum
    alpha, j = optimum.alpha, min(optimum.alpha.free)
    reason, on_margin = (
        writeup.fact(*law(model, "free", True).instance(i=j).relation.links)
        for law in (laws.multiplier_is, laws.kkt_demand)
    )
    has_w, is_many = optimum.w is not None, len(alpha.support) > LISTED
    short = say("brief.and" if has_w else "brief.then")
    short = say("brief.offset.since", reason=reason) if model.is_capped else short
    yield aside(
        say("offset.since", reason=reason, on_margin=on_margin),
        result(_offset_lines(writeup, j, has_w and is_many)),
        briefly=[short, result(_offset_lines(writeup, j, has_w, is_brief=True))],
    )


def _offset_lines(
    writeup: Writeup, j: int, is_through_w: bool, is_brief: bool = False
) -> list[Claim]:
    optimum = writeup.optimum
    law = laws.offset(writeup.model, True, is_through_w).instance(j=j)
    products = [writeup.space.inner("i", j), *[Dot(W.best, writeup.space.image(X[j]))] * is_brief]
    numbers = Substitution(writeup.scope, products, optimum.alpha.support)
    is_short = (
        is_brief or len(optimum.w or ()) <= 3
        if is_through_w
        else len(optimum.alpha.support) <= LISTED
    )
    return writeup.worked(law, numbers(law.relation.right) if is_short else None, optimum.b)


def _demand(model: Model, alpha: Multipliers, i: int) -> Chain:
    """What the KKT conditions ask of a point whose multiplier is at a bound."""
    return laws.kkt_demand(model, "capped" if i in alpha.capped else "zero").instance(i=i).relation


def _open(scope: SvmScope, alpha: Multipliers) -> SvmScope:
    """α is known, and b is still to be found."""
    return scope.at(alpha).where(dict.fromkeys([B, B.best], variable(B)))


def offset_bound(writeup: Writeup, scores: Scores, i: int, star: bool = False) -> Claim:
    """What one point's KKT condition asks of b, where no multiplier is free."""
    alpha, threshold = (
        scores.alpha,
        laws.offset(writeup.model, star, True).value.instance(j=i).shown,
    )
    relation = "≥" if (writeup.svm.y[i] > 0) != (i in alpha.capped) else "≤"
    meaning = _demand(writeup.model, alpha, i)
    return condition(
        _open(writeup.scope, alpha), meaning, B, relation, threshold, scores.threshold(i)
    )


def tightest_bounds(writeup: Writeup, scores: Scores, star: bool = False) -> list[Claim]:
    """The highest lower bound on b, and the lowest upper one."""
    found = [offset_bound(writeup, scores, i, star) for i in scores.tightest()]
    scope = _open(writeup.scope, scores.alpha)
    every = [
        _demand(writeup.model, scores.alpha, i)
        for i in {*scope.indices[:TABULATED], *scores.tightest()}
    ]
    require(
        are_equivalent([claim.relation for claim in found], every, scope), "the tightest bounds"
    )
    return found


def offset_interval(writeup: Writeup) -> Claim | None:
    """All the optimal b, where there is more than one."""
    optimum, (low, high) = writeup.optimum, writeup.optimum.b_range
    if low == high:
        return None
    require(len({low, high}) > 1, "more than one optimal bias")
    meaning = [claim.relation for claim in tightest_bounds(writeup, optimum.scores)]
    return condition(_open(writeup.scope, optimum.alpha), meaning, low, "≤", B.best, "≤", high)


@step
def offset_range(writeup: Writeup) -> Items:
    svm, model, scope, optimum = writeup.svm, writeup.model, writeup.scope, writeup.optimum
    zero, capped = (laws.multiplier_is(model, how, True) for how in ("zero", "capped"))
    require(not writeup.holding("free", optimum.alpha.free), "no free multiplier")
    yield aside(
        say("offset.no_free", floor=zero.value, cap=capped.value, b=B.best),
        say("offset.each", demands=demands(model, ["zero", "capped"], mixed=True)),
    )
    bounds, is_listed = tightest_bounds(writeup, optimum.scores, True), svm.size <= LISTED
    if is_listed:
        rows = [
            (
                bound.about(X),
                value_of(
                    scope,
                    ALPHA.best[i],
                    (capped if i in optimum.alpha.capped else zero).instance(i=i).relation.right,
                ),
                bound,
            )
            for i in scope.indices
            for bound in [offset_bound(writeup, optimum.scores, i, True)]
        ]
        yield aside(Table([say("svm.point"), ALPHA.best["i"], say("offset.bound")], rows))
    points = [bound.about(X) for bound in bounds]
    shown = say("offset.tightest_are", points=points), display(bounds)
    named = say("offset.tightest", points=points), Break()
    yield aside(*(named if is_listed else shown), briefly=only_bounded(bounds))
    yield midpoint(writeup, offset_interval(writeup))


def only_bounded(bounds: Sequence[Claim]) -> Items:
    yield from (say("brief.offset.bounded", b=B), display(bounds))


def midpoint(writeup: Writeup, interval: Claim | None) -> Aside:
    """The b that is taken, from an `interval` or from bounds that meet."""
    low, high = writeup.optimum.b_range
    require(interval or not high - low, "a single bias")
    b = writeup.fact(B, writeup.optimum.b)
    if interval is None:
        return aside(say("offset.single"), display(b), briefly=[say("brief.hence"), display(b)])
    mean = writeup.fact(B, HALF * Group(add([low, high])), writeup.optimum.b)
    return aside(
        say("offset.midpoint", interval=interval),
        display(mean),
        briefly=[say("brief.offset.midpoint", b=B), display(b)],
    )


def demands(model: Model, ways: Sequence[str], star: bool = False, mixed: bool = False) -> Listed:
    """The KKT conditions, as "this where that". If `mixed`, only α is at its optimum."""
    return Listed(
        [
            say(
                "svm.demand",
                demand=laws.kkt_demand(model, how, star),
                held=laws.multiplier_is(model, how, star or mixed),
            )
            for how in ways
        ],
        "cases" if ways[2:] else "clauses",
    )
