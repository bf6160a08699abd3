"""The nearest points of the two convex hulls, their perpendicular bisector, and the scale."""

from derive.exact import Number
from derive.formula.build import HALF, chain, combination, polynomial, times, vector
from derive.formula.claims import Claim, condition, fact, value_of
from derive.formula.evaluation import Scope, entries, evaluate
from derive.formula.steps import Items, Step, Table, aside, display, heading, say, step
from derive.formula.tree import Dot, Group, Node, Norm, Num, Sym
from derive.qp.symbols import ALPHA, T
from derive.svm import specimen
from derive.svm.hulls import centre, shares
from derive.svm.models import model_in
from derive.svm.scope import SvmScope
from derive.svm.space import Space
from derive.svm.steps.data import sides
from derive.svm.steps.recovery import alpha_line, named
from derive.svm.steps.writeup import Convention, Route, Writeup, where
from derive.svm.symbols import WIDTH, B, G, N, P, Q, W, X, Y

_GAP = Group(P - Q)


def geometric(writeup: Writeup) -> Route:
    # These formulas are no laws, so they are first tried where no wrong term would vanish.
    _steps(Writeup(specimen.optimum_of(model_in(Space("linear", "free"))), Convention()))
    yield from _steps(writeup)
    return writeup.optimum


def _steps(writeup: Writeup) -> list[Step]:
    svm, optimum = writeup.svm, writeup.optimum
    weights = {name: shares(svm, optimum.alpha, label) for name, label in ((P, 1), (Q, -1))}
    scope = writeup.scope.where({name: centre(svm, each) for name, each in weights.items()})
    return [nearest_points(writeup, scope, weights), bisector(writeup, scope, weights)]


def _worked(scope: Scope, formula: Node) -> Claim:
    return fact(scope, formula, vector(entries(evaluate(formula, scope))))


@step
def nearest_points(
    writeup: Writeup, scope: SvmScope, weights: dict[Sym, dict[int, Number]]
) -> Items:
    svm, space = writeup.svm, writeup.space
    yield heading("geometric.nearest")
    yield aside(say("geometric.hulls", where=where(space)))
    yield aside(
        say("geometric.look", p=P, q=Q),
        briefly=[say("brief.nearest", p=P, q=Q, where=where(space))],
    )
    if foot := _foot(writeup, list(weights.values())):
        yield aside(say("geometric.foot"), briefly=[say("brief.geometric.foot")])
        yield display(foot)
    yield say("geometric.points")
    yield display(
        fact(
            scope,
            name,
            combination((share, space.image(X[i])) for i, share in each.items()),
            vector(scope.value(name)),
        )
        for name, each in weights.items()
    )
    gap, height = _worked(scope, P - Q), Dot(_GAP, space.image(X["i"]))
    fact(scope, Norm(gap.relation.left) ** 2 * W.best, Num(2) * _GAP)
    yield say("geometric.measure", gap=gap)
    heights = [_worked(scope, height.at(i=i)) for i in scope.indices]
    rows = [(h.about(X), value_of(scope, Y[i], svm.y[i]), h.value) for i, h in enumerate(heights)]
    yield Table(
        [
            say("svm.point"),
            Y["i"],
            value_of(scope, HALF * Norm(P - Q) ** 2 * Dot(W.best, space.image(X["i"])), height),
        ],
        rows,
    )
    low, high = (_worked(scope, Dot(_GAP, name)) for name in weights)
    classes = sides(svm)
    fact(scope.among(list(classes["positive"].indices)), height, "≥", low.relation.right)
    fact(scope.among(list(classes["negative"].indices)), height, "≤", high.relation.right)
    yield say("geometric.levels", low=low, high=high)
    yield aside(say("geometric.band", width=value_of(scope, WIDTH.best, Norm(P - Q))))


def _foot(writeup: Writeup, weights: list[dict[int, Number]]) -> Claim | None:
    """Where a perpendicular from one point meets an edge of the other hull."""
    alone, edge = sorted(weights, key=len)
    if (len(alone), len(edge)) != (1, 2):
        return None
    apex, start, end = (writeup.space.image(X[i]) for i in (*alone, *edge))
    share = edge[max(edge)]
    formula = Dot(Group(apex - start), Group(end - start)) / Norm(end - start) ** 2
    return fact(writeup.scope.where({T: share}), T, formula, share)


@step
def bisector(writeup: Writeup, scope: SvmScope, weights: dict[Sym, dict[int, Number]]) -> Items:
    optimum, middle = writeup.optimum, HALF * Group(P + Q)
    gap, square = _worked(scope, P - Q), _worked(scope, Norm(P - Q) ** 2)
    plane = Dot(_GAP, Group(writeup.space.image(X) - middle))
    yield heading("geometric.bisector")
    normal = value_of(scope, HALF * square.relation.left * W.best, gap.relation.left)
    yield aside(
        say("geometric.middle", normal=normal, middle=_worked(scope, middle)),
        display(condition(scope, chain(G(X), 0), plane, polynomial(evaluate(plane, scope)), 0)),
    )
    at_p, at_q = (_worked(scope, Dot(W.best, name) + B.best).value for name in weights)
    fact(scope, at_p.shown, -at_q.shown, 1)
    ends = {"at_p": at_p, "p": P, "at_q": at_q, "q": Q}
    yield aside(
        say("geometric.scale", square=square, **ends),
        briefly=[say("brief.geometric.scale", **ends)],
    )
    numbers = times(Num(2) / square.relation.right, gap.relation.right)
    yield display(
        fact(scope, W.best, Num(2) * _GAP / Norm(P - Q) ** 2, numbers, vector(optimum.w or ())),
        fact(scope, B.best, -Dot(W.best, Group(middle)), optimum.b),
    )
    usual = say("geometric.support", p=P, q=Q, points=writeup.support.named(X))
    yield aside(usual, briefly=[named(writeup)])
    i, share = next(iter(weights[P].items()))
    factor = value_of(scope, ALPHA.best[i] / share, Num(2) / Norm(P - Q) ** 2)
    usual = say("geometric.multipliers", factor=factor, size=writeup.fact(N, writeup.svm.size))
    yield aside(usual, briefly=[say("brief.geometric.multipliers", p=P, q=Q, factor=factor)])
    yield display(alpha_line(writeup))
