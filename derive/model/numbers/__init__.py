"""An ordered field: the rationals, and three kinds of irrational that mix with them."""

from derive.model.numbers.arithmetic import (
    clear,
    dot,
    is_exact,
    ratio,
    sign,
    square_root,
    to_float,
    to_sympy,
)
from derive.model.numbers.balls import Ball, UndecidedError
from derive.model.numbers.real import Number, Real

__all__ = [
    "Ball",
    "Number",
    "Real",
    "UndecidedError",
    "clear",
    "dot",
    "is_exact",
    "ratio",
    "sign",
    "square_root",
    "to_float",
    "to_sympy",
]
