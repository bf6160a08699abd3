"""From an SVM to its proved outcome."""

from derive.model.kernels import Rbf
from derive.model.outcome import Outcome
from derive.model.svm import Svm
from derive.solver import active_set, rbf


def solve(svm: Svm) -> Outcome:
    if isinstance(svm.kernel, Rbf):
        return rbf.solve(svm, svm.kernel)
    return active_set.solve(svm)
