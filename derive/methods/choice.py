"""The methods by name, and the one that reads best for a problem."""

from collections.abc import Callable

from derive.methods import active_sets
from derive.methods.dual import whole
from derive.methods.enumeration import IN_PROSE, enumerate_faces
from derive.methods.lesson import EXPANDED, TABULATED, Lesson, Working
from derive.methods.stationary import analyse
from derive.methods.verify import verify
from derive.methods.walk import moves, walk

Method = Callable[[Lesson], Working]

_SHORT_WALK = 6


def auto(lesson: Lesson) -> Working:
    return METHODS[best_method(lesson)](lesson)


def best_method(lesson: Lesson) -> str:
    svm = lesson.svm
    if lesson.variant.kernel == "rbf" or svm.size > TABULATED:
        return "verify"  # arithmetic by pen is out of reach either way
    if svm.size <= EXPANDED and (
        active_sets.count_boundary(svm) <= IN_PROSE
        or analyse(lesson, whole(lesson)).feasible is not None
    ):
        return "enumerate"
    return "walk" if len(moves(svm, _SHORT_WALK)) <= _SHORT_WALK else "verify"


METHODS: dict[str, Method] = {
    "auto": auto,
    "enumerate": enumerate_faces,
    "walk": walk,
    "verify": verify,
}
