"""Look for the support vectors: let the worst violator join, drop whatever reaches a bound."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from derive import limits
from derive.formula.build import approximately, chain, series, vector
from derive.formula.claims import Claim, abridged, broken, decided, fact, point_by_point, require
from derive.formula.findings import names
from derive.formula.steps import (
    EXPANDED,
    LISTED,
    Aside,
    Items,
    aside,
    display,
    say,
    step,
    subheading,
)
from derive.formula.tree import Num
from derive.qp.box import descent
from derive.qp.box.certificate import breaches
from derive.qp.box.descent import Move
from derive.qp.box.multipliers import Multipliers
from derive.qp.box.scope import BoxScope
from derive.qp.steps.elimination import eliminate
from derive.qp.steps.picture import can_be_drawn, objective_figure
from derive.qp.steps.stationary import ends, feasible_stationary_point, stationary
from derive.qp.steps.walk import candidate, slide, try_face
from derive.qp.symbols import S
from derive.svm import laws
from derive.svm.methods.enumeration import beyond_reach
from derive.svm.outcome import Optimum
from derive.svm.scope import SvmScope
from derive.svm.scores import Scores
from derive.svm.steps.closing_check import positions
from derive.svm.steps.dual import state_dual
from derive.svm.steps.offsets import demands, tightest_bounds
from derive.svm.steps.writeup import Route, Writeup, where
from derive.svm.symbols import MARGIN, B, X


def walk(writeup: Writeup) -> Route:
    svm, scope, face = writeup.svm, writeup.scope, writeup.face
    limits.WALK_POINTS.check(svm.size)
    path = descent.first_moves(svm.dual, limits.WALK_MOVES.most)
    limits.WALK_MOVES.check(len(path))
    yield from state_dual(writeup)
    if svm.size <= EXPANDED and feasible_stationary_point(face) is None:
        # The book's recipe, as far as it goes, shows why a search is needed.
        if writeup.is_full:
            yield from (eliminate(scope, face, is_full=True), stationary(scope, face))
        elif face.stationary.point is None:
            yield beyond_reach(writeup, is_needed=False)
    yield search(writeup, path)
    done: list[Move] = []
    for move, following in zip_longest(path, path[1:]):
        done.append(move)
        yield try_face(scope, done, writeup.is_full, is_last=following is None)
        if not move.arrived:
            yield slide(scope, move, writeup.space.weights)
        if following is None and not writeup.is_full:
            yield candidate(scope, move.end)
        elif move.settled:
            test = check_corner if svm.balanced and not move.end.free else check_face
            yield test(writeup, move, following.joined if following else ())
    if svm.size <= 3 and can_be_drawn(face):
        yield objective_figure(scope, face)
    return Optimum.at(svm, move.end)


@step
def search(writeup: Writeup, path: Sequence[Move]) -> Items:
    """The plan of the search, said before its first trial."""
    space, closest = writeup.space, descent.closest(writeup.svm.dual)
    first, *later = path
    require(first.joined in closest, "the first trial")
    yield subheading("search.title")
    kind = "pair" if space.is_balanced else "point"
    start = say(f"search.{kind}", len(closest), where=where(space), points=names(X, first.joined))
    short = [say(f"brief.{'search' if later else 'only'}.{kind}", len(closest), where=where(space))]
    if later and not space.is_explicit:  # a trial is tested through g
        short.append(say("vary.score", score=laws.recovery(writeup.model)))
    yield aside(*_plan(writeup), start, briefly=short)


def _plan(writeup: Writeup) -> Items:
    model, space = writeup.model, writeup.space
    yield say("search.only", test=laws.multiplier_is(model, "positive"))
    yield say("search.plan", s=S)
    if model.is_soft:
        yield say("search.soft", demands=demands(model, ["zero", *["capped"] * model.is_capped]))
    else:
        yield say("search.hard", demand=laws.kkt_demand(model, "zero"))
    key = "search.free_fixes" if space.is_balanced else "search.free"
    yield say(key, held=laws.multiplier_is(model, "free"), demand=laws.kkt_demand(model, "free"))
    yield say("search.joins")
    yield display(laws.recovery(model))


def _weights(writeup: Writeup, there: SvmScope, scores: Scores) -> list[Claim]:
    space = writeup.space
    if not space.is_explicit:
        return []
    return [abridged(there, space.weight_sum, space.weights, vector(scores.weights))]


@step
def check_corner(writeup: Writeup, move: Move, joining: Sequence[int]) -> Items:
    """With no free multiplier, b is only bounded. If its bounds clash, both points join."""
    scores, there = Scores(writeup.svm, move.end), writeup.scope.at(move.end)
    if weights := _weights(writeup, there, scores):
        yield say("search.gives")
        yield display(weights)
    yield cornered(there, tightest_bounds(writeup, scores), scores.tightest(), joining)


def cornered(
    there: BoxScope, bounds: Sequence[Claim], bounding: Iterable[int], joining: Sequence[int]
) -> Aside:
    """The two `bounds` on b, which come from the `bounding` multipliers, and whether they clash."""
    low, high = (bound.relation.right for bound in bounds)
    verdict = decided(there, {"clash": chain(low, ">", high), "fits": chain(low, "≤", high)})
    require(set(joining) == {"clash": set(bounding), "fits": set()}[verdict], "who joins")
    return aside(
        say("search.corner", ends=ends(there), b=B),
        say("offset.tightest_are", points=[bound.about(X) for bound in bounds]),
        display(bounds),
        say(f"search.{verdict}", b=B),
        briefly=[say("brief.corner"), display(bounds), say(f"brief.{verdict}", b=B)],
    )


@step
def check_face(writeup: Writeup, move: Move, joining: Sequence[int]) -> Items:
    """The classifier that α gives, and the point that breaks the KKT conditions most."""
    svm, alpha = writeup.svm, move.end
    scores, b = Scores(svm, alpha), move.face.offset if alpha.free else 0
    there = writeup.scope.at(alpha, b)
    if found := [*_weights(writeup, there, scores), *_offset(writeup, there, alpha)]:
        yield say("search.gives")
        yield display(series(found))
    if svm.size <= LISTED:
        values = [scores.margin(i, b) for i in there.indices]
        each = point_by_point(there, laws.functional_margin(writeup.model).shown, values)
        yield aside(say("search.and_each" if found else "search.each"), display(each))
    if not joining:
        require(not breaches(svm.dual, alpha, b), "the KKT conditions")
        yield say("search.optimal")
    for i in joining:
        yield _violator(writeup, there, alpha, i)


def _offset(writeup: Writeup, there: SvmScope, alpha: Multipliers) -> list[Claim]:
    space = writeup.space
    if space.is_augmented and not space.is_explicit:
        return [fact(there, B, space.balance, there.value(B))]
    if not space.is_balanced:
        return []
    return [
        fact(
            there,
            B,
            laws.offset(writeup.model, False, True).value.instance(j=min(alpha.free)).shown,
            there.value(B),
        )
    ]


def _violator(writeup: Writeup, there: SvmScope, alpha: Multipliers, i: int) -> Aside:
    model, value = writeup.model, there.value(MARGIN[i])
    how = "capped" if i in alpha.capped else "zero"
    held = fact(there, *laws.multiplier_is(model, how).instance(i=i).relation.links)
    breach = broken(
        there, laws.kkt_demand(model, how).instance(i=i).relation, value, approximately(value)
    )
    who = {"breach": breach, "point": breach.about(X), "alpha": held.subject}
    position = say(f"search.position.{decided(there, positions(Num(value)))}")
    usual = say("search.violator", position=position, held=held, **who)
    return aside(usual, briefly=[say("brief.violator", breach=breach)])
