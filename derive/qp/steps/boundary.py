"""Try every way to hold multipliers at their bounds, and compare the values."""

from typing import NamedTuple

from derive.formula.build import polynomial, series, vector
from derive.formula.claims import Claim, broken, fact, own, require, tight, value_of
from derive.formula.findings import least, names, recount
from derive.formula.relations import is_true
from derive.formula.steps import (
    Items,
    Piece,
    Step,
    Table,
    Words,
    aside,
    display,
    numbered,
    say,
    step,
    subheading,
)
from derive.formula.tree import Num
from derive.qp.box import active_sets, faces
from derive.qp.box.active_sets import Candidate
from derive.qp.box.algebra import Face
from derive.qp.box.gradient import Gradient
from derive.qp.box.multipliers import Multipliers
from derive.qp.box.scope import BoxScope
from derive.qp.steps.stationary import breaches, derivatives, ends
from derive.qp.symbols import ALPHA, S

IN_PROSE = 4
_ALL_IN_A_TABLE = 40


class Boundary(NamedTuple):
    """The active sets to try. Those with over `most_free` free have no single stationary point."""

    candidates: list[Candidate]
    most_free: int | None
    best: Multipliers


def boundary_of(face: Face) -> Boundary:
    program, most_free = face.program, None
    if face.stationary.directions and active_sets.count_boundary(program) > _ALL_IN_A_TABLE:
        most_free = program.size - len(face.stationary.directions)
    sets = active_sets.boundary(program, program.size if most_free is None else most_free)
    candidates = [active_sets.candidate(program, active) for active in sets]
    return Boundary(candidates, most_free, active_sets.lowest(program, candidates))


def compare(scope: BoxScope, face: Face, boundary: Boundary, is_full: bool) -> Step:
    """A few cases in prose, and more in a table."""
    scope, candidates = scope.on(face.reduction), boundary.candidates
    is_long = len(candidates) > IN_PROSE or face.program.gains is not None
    # Prose names a case by the variables that are kept, so it cannot hold the eliminated one.
    is_held = any(c.active[0] and face.eliminated not in (None, *c.active[0]) for c in candidates)
    if is_long or is_held or any(c.verdict != "feasible" for c in candidates):
        return boundary_table(scope, face, boundary)
    return boundary_cases(scope, face, boundary, is_full)


def _value(scope: BoxScope, alpha: Multipliers) -> Claim:
    return fact(scope.at(alpha), S, scope.sense * Gradient(scope.program, alpha).objective)


@step
def boundary_cases(scope: BoxScope, face: Face, boundary: Boundary, is_full: bool) -> Items:
    yield subheading("boundary.title")
    values = []
    for candidate in boundary.candidates:
        alpha = candidate.alpha
        assert alpha is not None
        place = S(*(alpha[i] for i in face.kept))
        values.append(fact(scope.at(alpha), place, _value(scope, alpha).relation.right))
        is_again = any(each.active[0] for each in boundary.candidates[: len(values) - 1])
        key = f"brief.edge{'_again' * is_again}" if candidate.active[0] else "boundary.corner"
        short = say(key, held=_held(scope, face, candidate))
        yield aside(*_edge(scope, face, candidate, is_full), briefly=[short])
        yield display(values[-1])
    yield aside(*_comparison(scope, face, boundary, values))


def _comparison(scope: BoxScope, face: Face, boundary: Boundary, values: list[Claim]) -> Items:
    k, origin = face.eliminated, _value(scope, face.program.multipliers({}))
    if face.program.caps:
        yield say("boundary.origin", zero=origin.value, s=S)
    elif k is not None:
        require(all(c > 0 for c in face.substitute.terms.values()), "an implied bound")
        (floor,) = scope.bounds(ALPHA[k])
        case = tight(scope.at(face.program.multipliers({})), floor)
        yield say("boundary.implied", case=case, zero=case.value)
    best = _value(scope, boundary.best)
    ranking = least(values, scope.sense, best)
    require(boundary.candidates[ranking.first].alpha == boundary.best, "the winning case")
    if len(ranking.places) == len(values):
        fact(scope, *(value.relation.right for value in values), best.relation.right)
        yield say("boundary.alike", len(values))
    else:
        yield say("boundary.winner", len(values) - len(ranking.places), place=ranking.ordinal)
    if k is not None:
        yield say("boundary.there", value=fact(scope.at(boundary.best), ALPHA[k], boundary.best[k]))


def _held(scope: BoxScope, face: Face, candidate: Candidate) -> list[Claim]:
    (free, capped), alpha = candidate.active, candidate.alpha
    assert alpha is not None
    return [
        fact(scope.at(alpha), ALPHA[i], scope.cap_of(ALPHA[i]) if i in capped else 0)
        for i in face.kept
        if i not in free
    ]


def _edge(scope: BoxScope, face: Face, candidate: Candidate, is_full: bool) -> Items:
    """A part of the boundary with at most one variable left on it."""
    (free, capped), alpha = candidate.active, candidate.alpha
    assert alpha is not None
    there = scope.at(alpha)
    require(there.is_stationary(free) and not breaches(there, free), alpha)
    held = _held(scope, face, candidate)
    if not free:
        yield say("boundary.corner", held=held)
        return
    edge = Face(face.program, face.sense, tuple(sorted(free)), capped, face.eliminated)
    (moving,) = edge.kept
    arguments = [ALPHA[i] if i in free else Num(alpha[i]) for i in face.kept]
    yield say(
        "boundary.edge", held=held, objective=fact(scope, S(*arguments), polynomial(edge.objective))
    )
    solution = fact(there, ALPHA[moving], alpha[moving])
    if is_full:
        yield say("boundary.setting", derivative=derivatives(scope, edge), solution=solution)
    else:
        yield say("boundary.vanishes", solution=solution)


@step
def boundary_table(scope: BoxScope, face: Face, boundary: Boundary) -> Items:
    program, (candidates, most_free, best) = face.program, boundary
    floor, *cap = (own(bound).value for bound in scope.bounds(ALPHA["i"]))
    yield subheading("boundary.title")
    yield aside(say("boundary.plan", ends=ends(scope), s=S), briefly=[say("brief.cases")])
    if program.balanced or program.gains is None:
        yield aside(_left_out(scope))
    for pair in active_sets.rivals(program)[:1]:
        yield say("boundary.rivals", pair=names(ALPHA, pair), s=S)
    if most_free:
        flat = faces.stationary(program, face.free, frozenset()).flat
        yield say("boundary.too_free", most=recount(most_free, program.size - len(flat)))
    values = [_feasible_value(scope, candidate) for candidate in candidates]
    head = [
        say("boundary.head.case"),
        say("boundary.head.at", bound=floor),
        say("boundary.head.at", bound=cap) if cap else None,
        say("boundary.head.point", alpha=ALPHA),
        say("boundary.head.value", s=S),
    ]
    yield Table(head, numbered(_row(scope, *each) for each in zip(candidates, values, strict=True)))
    if most_free or any(candidate.verdict == "many" for candidate in candidates):
        yield say("boundary.not_unique", s=S)
    value = _value(scope, best)
    ranking = least(values, scope.sense, value)
    require(candidates[ranking.first].alpha == best, "the winning case")
    yield say("boundary.winners", value=value, cases=[*ranking.numbers])


def _left_out(scope: BoxScope) -> Words:
    program = scope.program
    origin = program.multipliers({})
    if program.gains is not None:
        return say("boundary.left_out.unequal")
    key = "unbalanced" if not program.balanced else "capped" if program.caps else "uncapped"
    return say(
        f"boundary.left_out.{key}",
        origin=fact(scope.at(origin), ALPHA, 0),
        value=_value(scope, origin),
    )


def _feasible_value(scope: BoxScope, candidate: Candidate) -> Claim | None:
    alpha = candidate.alpha
    if alpha is None or breaches(scope.at(alpha), alpha.free):
        return None
    return _value(scope, alpha).value


def _row(scope: BoxScope, candidate: Candidate, value: Claim | None) -> list[Piece]:
    (free, capped), verdict, alpha = candidate
    zero = [i for i in scope.indices if i not in free and i not in capped]
    require(sorted([*zero, *free, *capped]) == list(scope.indices), "a place for each multiplier")
    held = [series(names(ALPHA, sorted(each))) if each else None for each in (zero, capped)]
    if alpha is None:
        return [*held, say(f"boundary.point.{verdict}"), None]
    there = scope.at(alpha)
    is_held = not any(alpha[i] for i in zero) and capped <= alpha.capped
    require(is_held and there.is_stationary(free), alpha)
    point = value_of(there, ALPHA, vector(alpha, column=False))
    return [*held, point, value or say("boundary.breach", breach=_bare_breach(there, alpha))]


def _bare_breach(there: BoxScope, alpha: Multipliers) -> Claim:
    """The first bound that is broken, without the value, which the row has already."""
    bounds = (bound for i in alpha.free for bound in there.bounds(ALPHA[i]))
    return broken(there, next(bound for bound in bounds if not is_true(bound, there)))
