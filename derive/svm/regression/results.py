"""From the multipliers to the fitted function, and the check that proves it."""

from collections.abc import Sequence
from dataclasses import dataclass

from derive.exact import Number
from derive.exact.points import Points
from derive.formula.build import chain, polynomial, series, vector
from derive.formula.claims import (
    Claim,
    condition,
    decided,
    fact,
    point_by_point,
    require,
    spliced,
    value_of,
)
from derive.formula.evaluation import evaluate, variable
from derive.formula.findings import Members, count
from derive.formula.relations import is_true
from derive.formula.steps import (
    LISTED,
    TABULATED,
    Break,
    Figure,
    Items,
    Piece,
    Table,
    aside,
    display,
    heading,
    result,
    say,
    step,
    subheading,
)
from derive.formula.substitution import Substitution
from derive.formula.tree import Chain, Group, Node, Norm, Num, Total
from derive.qp.symbols import ALPHA
from derive.svm.outcome import Optimum
from derive.svm.questions.scikit import ATTRIBUTES, code
from derive.svm.regression import laws
from derive.svm.regression.conditions import demand, edge, offset_bound, rules
from derive.svm.space import starred
from derive.svm.steps.classifier import kernel_terms, probed
from derive.svm.steps.closing_check import last_sum
from derive.svm.steps.offsets import midpoint, only_bounded
from derive.svm.steps.penalties import minimum_as_posed
from derive.svm.steps.recovery import worked_out
from derive.svm.steps.writeup import WORKED_DIMENSION, Writeup, point_node
from derive.svm.symbols import ALPHA_TILDE, BETA, EPSILON, MINIMUM, B, C, F, W, X, Y


@dataclass(frozen=True)
class TubePicture:
    optimum: Optimum


def beta_line(writeup: Writeup) -> Node | None:
    """β as one vector, or only its entries that are not 0, or nothing if even those are many."""
    beta, points = writeup.optimum.beta, writeup.scope.indices
    if len(points) <= LISTED:
        return writeup.fact(BETA, vector(beta.get(i, 0) for i in points))
    return (
        series(writeup.fact(BETA[i], c) for i, c in beta.items())
        if len(beta) <= TABULATED
        else None
    )


@step
def support_vectors(writeup: Writeup) -> Items:
    support = Members(writeup.scope, chain(BETA.best["i"], "≠", 0), writeup.optimum.beta)
    yield subheading("support.title")
    if not support:
        yield say("tube.support.none", beta=writeup.fact(BETA["i"], 0))
        return
    if (line := beta_line(writeup)) is not None:
        yield say("tube.support.are" if isinstance(line, Claim) else "tube.support.nonzero")
        yield display(line)
    if len(support) <= TABULATED:
        usual = say("tube.support.named", beta=BETA.best["i"], points=support.named(X))
        yield aside(usual, briefly=[say("answer.support", points=support.named(X))])
    else:
        yield say("tube.support.counted", beta=BETA.best["i"], count=count(support))
    if not writeup.is_unique:
        yield aside(say("tube.support.not_unique"), briefly=[say("brief.support.others")])


@step
def fitted(writeup: Writeup) -> Items:
    optimum, space = writeup.optimum, writeup.space
    yield heading("tube.fitted.title")
    if space.is_explicit:
        law, weights = laws.weights(writeup.model, True), optimum.scores.weights
        is_short = 0 < len(optimum.beta) <= LISTED and len(weights) <= WORKED_DIMENSION
        numbers = (
            Substitution(writeup.scope, over=list(optimum.beta))(law.value.shown)
            if is_short
            else None
        )
        yield aside(say("weights.support_only"), briefly=[say("brief.then")])
        yield worked_out(writeup.worked(law, numbers, vector(weights)))
    if space.is_augmented:
        yield say("tube.fitted.appended", b=writeup.fact(B, optimum.b))
    elif space.is_balanced:
        yield from _offset(writeup) if optimum.alpha.free else _offset_range(writeup)
    yield say("tube.fitted.function")
    yield result(function_line(writeup))


def _offset(writeup: Writeup) -> Items:
    optimum, k = writeup.optimum, min(writeup.optimum.alpha.free)
    (side, j), alpha = divmod(k, writeup.svm.data.size), optimum.alpha
    reason = writeup.fact(*laws.held(writeup.model, side, "free").at(i=j).links)
    usual = say("offset.since", reason=reason, on_margin=writeup.fact(*demand(alpha, k).links))
    yield aside(usual, briefly=[say("brief.offset.since", reason=reason)])
    formula = starred(edge(alpha, k) - laws.pull(writeup.space, j))
    is_short = len(optimum.w or optimum.beta) <= WORKED_DIMENSION
    numbers = Substitution(writeup.scope, [writeup.space.inner("i", j)], list(optimum.beta))
    yield display(writeup.fact(B, formula, numbers(formula) if is_short else None, optimum.b))


def offset_interval(writeup: Writeup) -> Claim | None:
    optimum, (low, high) = writeup.optimum, writeup.optimum.b_range
    if low == high:
        return None
    scope = writeup.scope.at(optimum.alpha).where(dict.fromkeys([B, B.best], variable(B)))
    meaning = [demand(optimum.alpha, k) for k in optimum.scores.tightest()]
    return condition(scope, meaning, low, "≤", B.best, "≤", high)


def _offset_range(writeup: Writeup) -> Items:
    optimum = writeup.optimum
    bounds = [offset_bound(writeup, optimum.scores, k) for k in optimum.scores.tightest()]
    yield aside(
        say("tube.fitted.no_free", b=B),
        say("offset.tightest_are", points=[bound.about(X) for bound in bounds]),
        display(bounds),
        briefly=only_bounded(bounds),
    )
    yield midpoint(writeup, offset_interval(writeup))


def function_line(writeup: Writeup) -> Claim:
    optimum, general = writeup.optimum, laws.function(writeup.model, True).relation.right
    written = None if optimum.expanded is None else polynomial(optimum.expanded)
    terms = None if writeup.space.is_explicit else kernel_terms(optimum)
    return fact(probed(writeup), F(X), general, terms, written)


@step
def answer(writeup: Writeup) -> Items:
    optimum = writeup.optimum
    yield heading("tube.fitted.title")
    found = [] if optimum.w is None else [writeup.fact(W, vector(optimum.w))]
    if found := found + [writeup.fact(B, optimum.b)] * writeup.space.has_bias:
        yield from (say("tube.fitted.answer"), display(series(found)))
    if interval := offset_interval(writeup):
        yield say("answer.interval", interval=interval)
    yield from (say("tube.fitted.function"), display(function_line(writeup)))


@step
def figure(writeup: Writeup) -> Items:
    view = "line" if writeup.svm.points.dimension == 1 else "against"
    caption = [say(f"tube.figure.{view}", f=laws.function(writeup.model).subject, epsilon=EPSILON)]
    caption += [say("tube.figure.ringed")] * bool(writeup.optimum.beta)
    caption += [say("tube.figure.slacks")] * bool(writeup.optimum.sides.inside)
    yield Figure(TubePicture(writeup.optimum), caption)


def _positions(miss: Node) -> dict[str, Chain]:
    return {
        name: chain(Group(miss) ** 2, relation, EPSILON**2)
        for name, relation in (("inside", "<"), ("on", "="), ("outside", ">"))
    }


@step
def closing_check(writeup: Writeup) -> Items:
    yield aside(*_in_a_table(writeup), briefly=[Break(), *_in_a_line(writeup)])


def _in_a_line(writeup: Writeup) -> Items:
    scope, miss = writeup.scope, laws.miss(0, "i")
    if len(scope.indices) > TABULATED:
        yield say("brief.check.counted", size=count(scope.indices))
        return
    misses = [evaluate(miss.at(i=i), scope) for i in scope.indices]
    yield from (say("brief.check.each"), display(point_by_point(scope, miss, misses)))


def _in_a_table(writeup: Writeup) -> Items:
    optimum, points = writeup.optimum, writeup.scope.indices
    above, below = rules(writeup.model, True)
    shown = points if len(points) <= TABULATED else list(optimum.beta)[:TABULATED]
    yield heading("check.title")
    yield from (say("check.convex"), say("tube.rules", above=above, below=below))
    if len(shown) < len(points):
        yield say("check.some_shown", shown=count(shown), all=count(optimum.beta))
    value = value_of(writeup.scope, Y["i"] + laws.miss(1, "i"), F(X["i"]))
    miss = value_of(writeup.scope, -laws.miss(1, "i"), laws.miss(0, "i"))
    head: list[Piece] = [say("svm.point"), Y["i"], value, miss]
    if shown:
        multipliers = [each.best["i"] for each in laws.SIDES]
        yield Table([*head, *multipliers, say("check.position")], [_row(writeup, i) for i in shown])
    if len(shown) < len(points):
        yield say("check.exactly" if optimum.exact else "check.checked", size=count(points))
    elif writeup.space.is_balanced:
        yield say("check.met_and", balance=writeup.fact(Total("i", BETA["i"]), 0))
    else:
        yield say("check.met")
    yield Break()
    yield from _objectives(writeup)


def _row(writeup: Writeup, i: int) -> Sequence[Piece]:
    scope, optimum = writeup.scope, writeup.optimum
    own = (i, i + len(scope.indices))
    require(all(is_true(demand(optimum.alpha, k), scope) for k in own), "the KKT conditions")
    target, value = scope.value(Y[i]), optimum.scores[i] + optimum.offset
    return [
        writeup.fact(X[i], point_node(writeup.svm.points[i])).subject,
        value_of(scope, Y[i], target),
        value_of(scope, F(X[i]), value),
        value_of(scope, laws.miss(0, i), target - value),
        *(
            value_of(scope, a.best[i], optimum.alpha[k])
            for a, k in zip(laws.SIDES, own, strict=True)
        ),
        say(f"tube.position.{decided(scope, _positions(Num(target - value)))}"),
    ]


def _objectives(writeup: Writeup) -> Items:
    optimum, formulas = writeup.optimum, laws.minimum(writeup.model)
    there = writeup.scope.at(optimum.alpha, optimum.offset)
    sums: dict[Node, Number] = {
        Norm(writeup.space.weights.best) ** 2: optimum.scores.norm_squared,
        starred(Total("i", Group(ALPHA["i"] + ALPHA_TILDE["i"]))): optimum.alpha.total,
    }
    for law in formulas:
        sums |= last_sum(law.relation.right, there, sums, optimum.objective)
    if len(there.indices) <= TABULATED:
        require(all(is_true(chain(part, value), there) for part, value in sums.items()), "the sums")
    numbers = Substitution(there, known={part: Num(value) for part, value in sums.items()})
    primal, dual = (
        spliced(law, fact(there, MINIMUM.best, numbers(law.relation.right), optimum.objective))
        for law in formulas
    )
    yield from (say("check.equal.plain"), result(primal), result(dual))
    yield from minimum_as_posed(there, primal)


@step
def predictions(writeup: Writeup, points: Points) -> Items:
    yield heading("predict.title")
    scopes = ((x, writeup.scope.where({X: x})) for x in list(points)[:TABULATED])
    rows = [
        (value_of(scope, X, point_node(x)), value_of(scope, F(X), writeup.optimum.decide(x)))
        for x, scope in scopes
    ]
    yield Table([X, laws.function(writeup.model).subject], rows)
    if rest := range(TABULATED, len(points)):
        yield say("predict.omitted", count=count(rest))


@step
def scikit_call(writeup: Writeup) -> Items:
    space = writeup.space
    yield heading("scikit.title")
    if not space.is_balanced and not space.is_explicit:
        yield say("scikit.none")
        return
    yield from code(writeup.optimum)
    if space.is_balanced:
        yield say("tube.scikit.attributes", beta=BETA.best["i"], b=B.best, **ATTRIBUTES)
    else:
        yield from (say("tube.scikit.mirror"), say("scikit.halved", C=C))
    yield say("scikit.floats")
    if not writeup.is_unique and space.is_balanced:
        yield say("scikit.other_alpha")
    if offset_interval(writeup):
        yield say("scikit.other_b")
