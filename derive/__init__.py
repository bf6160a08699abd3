"""Exact, worked solutions of support vector machines.

>>> import derive
>>> derive.solve(derive.Problem([(3, 3), (4, 3), (1, 1)], [1, 1, -1])).b
-2

The names in `__all__` are the whole public API.
"""

from derive.api.derivation import Derivation, explain
from derive.api.problem import Problem, load
from derive.api.solution import Solution, solve
from derive.model.errors import DeriveError

__version__ = "0.1.0"

__all__ = ["Derivation", "DeriveError", "Problem", "Solution", "explain", "load", "solve"]
