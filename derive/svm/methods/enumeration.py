"""The book's way: the stationary point and, if that fails, every part of the boundary."""

from derive import limits
from derive.errors import DeriveError
from derive.formula.claims import require
from derive.formula.steps import Items, aside, say, step
from derive.qp.box import active_sets
from derive.qp.steps.boundary import boundary_of, compare
from derive.qp.steps.elimination import eliminate
from derive.qp.steps.picture import can_be_drawn, objective_figure
from derive.qp.steps.stationary import ends, feasible_stationary_point, stationary
from derive.qp.symbols import ALPHA, S
from derive.svm.outcome import Optimum
from derive.svm.steps.dual import state_dual
from derive.svm.steps.writeup import Route, Writeup


def enumerate_faces(writeup: Writeup, shows_all: bool = True) -> Route:
    svm, scope, face = writeup.svm, writeup.scope, writeup.face
    if svm.points.is_large:
        raise DeriveError("limit_active_sets", most=limits.ACTIVE_SETS.most)
    limits.ACTIVE_SETS.check(active_sets.count_boundary(svm.dual))
    yield from state_dual(writeup)
    yield eliminate(scope, face, writeup.is_full)
    is_shown = shows_all or writeup.is_full or face.stationary.point is not None
    yield stationary(scope, face) if is_shown else beyond_reach(writeup)
    if (alpha := feasible_stationary_point(face)) is None:
        boundary = boundary_of(face)
        yield compare(scope, face, boundary, writeup.is_full)
        alpha = boundary.best
    if can_be_drawn(face):
        yield objective_figure(scope, face)
    return Optimum.at(svm, alpha)


@step
def beyond_reach(writeup: Writeup, is_needed: bool = True) -> Items:
    """The derivative in each multiplier vanishes just where its point is on the margin."""
    require(writeup.face.stationary.point is None, "no stationary point")
    where = say("stationary.boundary", alpha=ALPHA["i"], ends=ends(writeup.scope))
    reason = say("stationary.beyond_reach", s=S)
    yield aside(reason, where, briefly=[say("brief.stationary.none")] * is_needed)
