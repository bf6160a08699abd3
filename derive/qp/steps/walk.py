"""One move of the active-set walk: try a face, and slide along it as far as the bounds allow."""

from collections.abc import Mapping, Sequence

from derive.exact import Number, sign
from derive.formula.build import chain, combination, polynomial, series, vector
from derive.formula.claims import Claim, fact, own, require, tight, value_of
from derive.formula.findings import count, names
from derive.formula.relations import is_true
from derive.formula.steps import EXPANDED, Break, Items, Listed, Strong, aside, display, say, step
from derive.formula.tree import Group, Node, Num, Sym
from derive.qp.box.algebra import Face
from derive.qp.box.descent import Move, fall
from derive.qp.box.multipliers import Multipliers
from derive.qp.box.scope import BoxScope
from derive.qp.steps.elimination import substitution
from derive.qp.steps.stationary import breaches, derivatives
from derive.qp.symbols import ALPHA, S


def face_of(scope: BoxScope, move: Move) -> Face:
    return Face(
        scope.program, scope.sense, tuple(move.direction), move.start.capped - {*move.joined}
    )


@step
def try_face(scope: BoxScope, moves: Sequence[Move], is_full: bool, is_last: bool) -> Items:
    """The last of the moves so far: let some multipliers vary, and find their stationary point."""
    *earlier, move = moves
    face = face_of(scope, move)
    title = Break(), say("walk.trial", title=Strong(say("walk.number", number=count(moves))))
    yield from title if earlier or not is_last else [aside(*title)]
    yield aside(*_who_varies(scope, face), briefly=_who_joins(scope, face, earlier))
    is_written, solved = len(face.kept) <= EXPANDED, substitution(scope, face)
    if solved:
        usual = say("walk.equality_and" if is_written else "walk.equality", solved=solved)
        short = say("brief.with_again" if earlier else "brief.with", solved=solved)
        yield aside(usual, briefly=[short if is_written else usual])
    elif is_written:
        yield say("walk.then")
    if is_written:
        yield display(fact(scope.on(face.reduction), S, polynomial(face.objective)))
    if is_written and is_full:
        yield say("walk.equations")
        yield display(derivatives(scope, face))
    if (point := move.face.point) is None or move.face.flat:
        require(face.stationary.point is None, "no stationary point")
        yield say("walk.no_point", s=S)
        return
    there = scope.at(move.start.updated(point))
    require(there.is_stationary(face.free), point)
    order = sorted(face.free, key=lambda i: i == face.eliminated)
    usual = say("walk.point" if face.kept else "walk.fixed")
    yield aside(usual, briefly=[say("brief.stationary.at") if face.kept and is_written else usual])
    values, found = [fact(there, ALPHA[i], point[i]) for i in order], breaches(there, face.free)
    # The whole of α follows the last trial.
    needed = values[: len(face.kept)] if is_last and face.kept and not found else values
    yield aside(display(series(values)), briefly=[display(series(needed))])
    if found:
        yield aside(say("walk.infeasible", breaches=Listed(found, "statements")))


def _who_joins(scope: BoxScope, face: Face, earlier: Sequence[Move]) -> Items:
    """Where a trial only adds to the one before it, the rest go without saying."""
    if earlier and {*face.free} > (before := {*earlier[-1].direction}):
        yield say("brief.joins", alphas=names(ALPHA, sorted({*face.free} - before)))
    else:
        yield from _who_varies(scope, face)


def _who_varies(scope: BoxScope, face: Face) -> Items:
    floor, *cap = (own(bound).value for bound in scope.bounds(ALPHA["i"]))
    if len(face.capped) == 1:  # where each has a cap of its own, it is named
        _, *cap = (own(bound).value for bound in scope.bounds(ALPHA[min(face.capped)]))
    free, capped = names(ALPHA, face.free), names(ALPHA, sorted(face.capped))
    rest = set(scope.indices) - {*face.free, *face.capped}
    if capped and rest:
        yield say("walk.vary.both", free=free, capped=capped, cap=cap, floor=floor)
    elif capped:
        yield say("walk.vary.capped", free=free, capped=capped, cap=cap)
    elif rest:
        yield say("walk.vary.rest", free=free, floor=floor)
    else:
        yield say("walk.vary.all", free=free)


@step
def slide(scope: BoxScope, move: Move, unchanged: Sym) -> Items:
    """Go along a line until a bound is reached. `unchanged` names what a flat line leaves alone."""
    face, goal = face_of(scope, move), None if move.face.flat else move.face.point
    scope = scope.on(face.reduction)
    there, stopped = scope.at(move.end), Listed(_stopped(scope, move), "statements")
    moving, start, end = (
        vector((values[i] for i in face.free), column=False)
        for values in (ALPHA, move.start, move.end)
    )
    assert move.length is not None
    if goal is not None and len(face.kept) == 1:
        yield aside(
            say("walk.stops", stopped=stopped), briefly=[say("brief.stops", stopped=stopped)]
        )
        if len(stopped.items) < len(face.free):
            yield from (say("walk.there"), display(fact(there, moving, end)))
        return
    if goal is None:
        require(fall(scope.program, move.direction) > 0, "a direction of descent")
        key = "walk.flat.balanced" if scope.program.balanced else "walk.flat.unbalanced"
        way: Node = vector((move.direction[i] for i in face.free), column=False)
        yield say(key, unchanged=unchanged, s=S)
        yield say("walk.follow", stopped=stopped)
    else:
        share = _share(there, move, goal)
        usual = say("walk.towards", stopped=stopped, share=share)
        yield aside(usual, briefly=[say("brief.towards", stopped=stopped, share=share)])
        way = Group(vector((goal[i] for i in face.free), column=False) - start)
    yield say("walk.takes", free=names(ALPHA, face.free))
    reached = value_of(there, moving, end).shown
    yield display(fact(there, combination([(1, start), (move.length, way)]), reached))


def _share(there: BoxScope, move: Move, goal: Mapping[int, Number]) -> Claim:
    """How much of the way a multiplier has gone when it reaches its bound."""
    i = next(i for i, d in move.direction.items() if d and i not in move.end.free)
    start = move.start[i]
    done, whole = (Num(to) - Num(start) if start else Num(to) for to in (move.end[i], goal[i]))
    return fact(there, done / whole, move.length or 0)


def _stopped(scope: BoxScope, move: Move) -> list[Claim]:
    """A bound is first reached where going on would break it."""
    there, free = scope.at(move.end), list(move.direction)
    require(not breaches(there, free), move.end)
    beyond = scope.at(move.end.updated({i: move.end[i] + d for i, d in move.direction.items()}))
    bounds = [bound for i in free for bound in scope.bounds(ALPHA[i]) if not is_true(bound, beyond)]
    stopped = [tight(there, bound) for bound in bounds if is_true(chain(*bound.parts), there)]
    # Counted again from the move itself, since a true list may still be a short one.
    ends = ((i, scope.program.cap(i) if sign(d) > 0 else 0) for i, d in move.direction.items() if d)
    held = [i for i, end in ends if move.end[i] == end]
    require(stopped and len(stopped) == len(held), "the bounds that stop the move")
    return stopped


@step
def candidate(scope: BoxScope, alpha: Multipliers) -> Items:
    """The last trial. Its classifier is worked out once, after the search."""
    require(not breaches(scope.at(alpha), alpha.support), alpha)
    yield aside(say("walk.candidate"))
