"""The methods by name, the problems that each one fits, and the one that reads best."""

from collections.abc import Callable
from typing import NamedTuple

from derive import limits
from derive.errors import DeriveError, phrase
from derive.formula.steps import EXPANDED, LISTED, TABULATED
from derive.qp.box import active_sets, descent
from derive.qp.steps.boundary import IN_PROSE
from derive.qp.steps.stationary import feasible_stationary_point
from derive.svm.kernels import Rbf
from derive.svm.machine import Svm
from derive.svm.methods.enumeration import enumerate_faces
from derive.svm.methods.geometric import geometric
from derive.svm.methods.primal import through_the_primal
from derive.svm.methods.smo import smo
from derive.svm.methods.verify import verify
from derive.svm.methods.walk import walk
from derive.svm.steps.writeup import (
    Route,
    Writeup,
)

_SHORT_WALK, _BRIEF_WALK = 6, 3  # trials


class Method(NamedTuple):
    """A method that does not go through the dual finds w and b itself."""

    work: Callable[[Writeup], Route]
    fits: Callable[[Svm], bool] = lambda svm: True
    is_dual: bool = True
    shows_hulls: bool = False


def auto(writeup: Writeup) -> Route:
    if (name := best_method(writeup)) == "enumerate":
        return enumerate_faces(writeup, shows_all=False)
    return METHODS[name].work(writeup)


def best_method(writeup: Writeup) -> str:
    """The name of the method that is easiest to follow with a pen on this problem."""
    svm = writeup.svm
    if isinstance(svm.kernel, Rbf) or svm.size > TABULATED:
        return "verify"  # arithmetic by pen is out of reach either way
    if svm.size <= EXPANDED and (
        active_sets.count_boundary(svm.dual) <= IN_PROSE
        or feasible_stationary_point(writeup.face) is not None
    ):
        return "enumerate"
    most = _BRIEF_WALK if writeup.is_brief else _SHORT_WALK
    return "walk" if len(descent.first_moves(svm.dual, most)) <= most else "verify"


def _is_written_out(svm: Svm) -> bool:
    return svm.size <= TABULATED and svm.features is not None and svm.features.dimension <= LISTED


METHODS = {
    "auto": Method(auto),
    "enumerate": Method(enumerate_faces),
    "walk": Method(walk),
    "verify": Method(verify),
    "primal": Method(
        through_the_primal, lambda svm: svm.is_plain and _is_written_out(svm), is_dual=False
    ),
    "geometric": Method(
        geometric,
        lambda svm: _is_written_out(svm) and svm.C is None and svm.balanced,
        is_dual=False,
        shows_hulls=True,
    ),
    "smo": Method(
        smo, lambda svm: svm.is_plain and svm.balanced and svm.size <= limits.WALK_POINTS.most
    ),
}


def check_fit(name: str, svm: Svm) -> None:
    """Refuse a method that cannot work this machine, and name those that can."""
    if not METHODS[name].fits(svm):
        most = limits.ACTIVE_SETS.most
        is_small = svm.size <= TABULATED and active_sets.count_boundary(svm.dual) <= most
        too_long = {"enumerate": not is_small, "walk": svm.size > limits.WALK_POINTS.most}
        others = [
            other
            for other, method in METHODS.items()
            if method.fits(svm) and not too_long.get(other)
        ]
        raise DeriveError(
            "method_unfit", method=name, needs=phrase(f"needs_{name}"), others=", ".join(others)
        )
