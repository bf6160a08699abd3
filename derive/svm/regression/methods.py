"""The three ways to the multipliers of a regression."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from derive import limits
from derive.formula.build import approximately, chain, series, vector
from derive.formula.claims import abridged, broken, fact, point_by_point, require
from derive.formula.evaluation import evaluate
from derive.formula.findings import count, names
from derive.formula.relations import is_true
from derive.formula.steps import (
    EXPANDED,
    LISTED,
    TABULATED,
    Break,
    Items,
    aside,
    display,
    say,
    step,
    subheading,
)
from derive.qp.box import active_sets, descent
from derive.qp.box.certificate import breaches
from derive.qp.box.gradient import Gradient
from derive.qp.box.multipliers import Multipliers
from derive.qp.steps.boundary import boundary_of, compare
from derive.qp.steps.elimination import eliminate
from derive.qp.steps.stationary import feasible_stationary_point, stationary
from derive.qp.steps.walk import candidate, slide, try_face
from derive.qp.symbols import ALPHA, S
from derive.svm.kernels import Rbf
from derive.svm.methods.walk import cornered
from derive.svm.outcome import Optimum
from derive.svm.regression import laws
from derive.svm.regression.conditions import demand, edge, equations, offset_bound, rules
from derive.svm.regression.posing import as_one_vector
from derive.svm.steps.writeup import Route, Writeup
from derive.svm.symbols import B

_SHORT_WALK = 4


def enumerate_faces(writeup: Writeup) -> Route:
    box, face = writeup.box, writeup.face
    limits.ACTIVE_SETS.check(
        limits.ACTIVE_SETS.most + 1
        if writeup.svm.size > TABULATED
        else active_sets.count_boundary(face.program)
    )
    yield as_one_vector(writeup)
    yield from (eliminate(box, face, writeup.is_full), stationary(box, face))
    if (alpha := feasible_stationary_point(face)) is None:
        yield compare(box, face, boundary := boundary_of(face), writeup.is_full)
        alpha = boundary.best
    return Optimum.at(writeup.svm, alpha)


def walk(writeup: Writeup) -> Route:
    svm, box = writeup.svm, writeup.box
    limits.WALK_POINTS.check(svm.data.size)
    path = descent.first_moves(svm.dual, limits.WALK_MOVES.most)
    limits.WALK_MOVES.check(len(path))
    alpha = svm.dual.multipliers({})
    yield from (search(writeup), check(writeup, alpha, path[0].joined if path else ()))
    for k, (move, following) in enumerate(zip_longest(path, path[1:])):
        yield try_face(box, path[: k + 1], writeup.is_full, is_last=following is None)
        if not move.arrived:
            yield slide(box, move, writeup.space.weights)
        alpha = move.end
        if following is None and not writeup.is_full:
            yield candidate(box, alpha)
        elif move.settled:
            yield check(writeup, alpha, following.joined if following else ())
    return Optimum.at(svm, alpha)


@step
def search(writeup: Writeup) -> Items:
    above, below = rules(writeup.model)
    yield subheading("search.title")
    plan = say("tube.search.plan", s=S), say("tube.rules", above=above, below=below)
    start = say("tube.search.joins"), Break(), say("tube.search.start")
    yield aside(*plan, *start, briefly=[say("brief.search.zero")])


@step
def check(writeup: Writeup, alpha: Multipliers, joining: Sequence[int]) -> Items:
    """The function that α gives, and the condition that it breaks most."""
    svm, space, gradient = writeup.svm, writeup.space, Gradient(writeup.svm.dual, alpha)
    b, _ = gradient.offset_range()
    there = writeup.scope.at(alpha, b)
    law = laws.weights(writeup.model).relation
    found = (
        [abridged(there, law.right, law.left, vector(gradient.weights))]
        if space.is_explicit
        else []
    )
    if alpha.free and svm.balanced:
        k = min(alpha.free)
        found.append(fact(there, B, edge(alpha, k) - laws.pull(space, k % svm.data.size), b))
    if found:
        yield from (say("search.gives"), display(series(found)))
    if svm.balanced and not alpha.free:
        yield from _corner(writeup, gradient, joining)
        return
    if svm.data.size <= LISTED:
        misses = [evaluate(laws.miss(0, i), there) for i in there.indices]
        each = display(point_by_point(there, laws.miss(0, "i"), misses))
        yield aside(say("search.and_each" if found else "search.each"), each)
    if not joining:
        require(not breaches(svm.dual, alpha, b), "the KKT conditions")
        yield say("search.optimal")
    for k in joining:
        value = evaluate((asked := demand(alpha, k)).left, there)
        breach, held = (
            broken(there, asked, value, approximately(value)),
            fact(there, ALPHA[k], alpha[k]),
        )
        usual = say("tube.search.violator", breach=breach, held=held, alpha=held.subject)
        yield aside(usual, briefly=[say("brief.violator", breach=breach)])


def _corner(writeup: Writeup, gradient: Gradient, joining: Sequence[int]) -> Items:
    there = writeup.box.at(gradient.alpha)
    bounds = [offset_bound(writeup, gradient, k) for k in gradient.tightest()]
    yield cornered(there, bounds, gradient.tightest(), joining)


def verify(writeup: Writeup) -> Route:
    yield active_set(writeup)
    return writeup.optimum


@step
def active_set(writeup: Writeup) -> Items:
    optimum, alpha = writeup.optimum, writeup.optimum.alpha
    yield subheading("active.title")
    yield aside(say("active.search"), briefly=[say("brief.guess.tube")])
    yield from holding(writeup, alpha)
    if not alpha.free:
        yield aside(say("active.nothing"))
        return
    yield say("tube.on_edge")
    if len(alpha.free) > EXPANDED or writeup.svm.data.size > TABULATED:
        yield say("tube.solved")
        return
    yield say("tube.numbers", equality=say("active.equality") if optimum.svm.balanced else None)
    yield display(system := equations(writeup, alpha))
    there = writeup.scope.at(alpha, optimum.offset)
    require(all(is_true(equation.relation, there) for equation in system), "the solution")
    solution = [fact(there, ALPHA[k], value) for k, value in alpha.free.items()]
    yield aside(say("active.solution"))
    yield aside(display(series(solution)))


def holding(writeup: Writeup, alpha: Multipliers) -> Items:
    """Which multipliers are at their caps, and which are free."""
    there, cap = writeup.box.at(alpha), writeup.box.cap
    require(
        all(is_true(chain(ALPHA[k], there.cap_of(ALPHA[k])), there) for k in alpha.capped), alpha
    )
    if writeup.svm.data.size > TABULATED:
        yield say("tube.held.counts", capped=count(alpha.capped), cap=cap, free=count(alpha.free))
        return
    if alpha.capped:
        yield say("active.set", alphas=names(ALPHA, sorted(alpha.capped)), value=cap)
    if alpha.free:
        yield say("tube.held.free", free=names(ALPHA, list(alpha.free)))
    yield say("tube.held.rest" if alpha.support else "tube.held.all")


def auto(writeup: Writeup) -> Route:
    svm = writeup.svm
    is_by_pen = not isinstance(svm.kernel, Rbf) and svm.data.size <= LISTED
    is_short = is_by_pen and len(descent.first_moves(svm.dual, _SHORT_WALK)) <= _SHORT_WALK
    return (walk if is_short else verify)(writeup)


METHODS: dict[str, Callable[[Writeup], Route]] = {
    "auto": auto,
    "enumerate": enumerate_faces,
    "walk": walk,
    "verify": verify,
}
