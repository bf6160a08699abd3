"""Floating-point geometry, for drawing only."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from contourpy import contour_generator

from derive.exact import ratio, to_float
from derive.exact.polynomial import Polynomial, Variable
from derive.svm.kernels import FeatureMap, Poly, Rbf
from derive.svm.outcome import Optimum


def floats(values: Any) -> Any:
    return np.array([to_float(value) for value in values])


def polynomial_at(polynomial: Polynomial, values: dict[Variable, Any]) -> Any:
    total = np.zeros(np.shape(next(iter(values.values()))))
    for monomial, c in polynomial.terms.items():
        total = total + to_float(c) * np.prod([values[v] for v in monomial], axis=0)
    return total


def scores_at(optimum: Optimum, x: Any) -> Any:
    """g at each row of x."""
    svm, kernel, b = optimum.svm, optimum.svm.kernel, to_float(optimum.b)
    if isinstance(kernel, Poly | Rbf):
        support = optimum.alpha.support
        z, gamma = svm.points.floats[support], to_float(kernel.gamma)
        if isinstance(kernel, Poly):
            values = (gamma * x @ z.T + to_float(kernel.coef0)) ** kernel.degree
        else:
            values = np.exp(-gamma * ((x[:, None] - z) ** 2).sum(axis=2))
        return values @ floats(optimum.scores.weights[i] for i in support) + b
    if isinstance(kernel, FeatureMap):
        named = {("coordinate", k + 1): column for k, column in enumerate(x.T)}
        x = np.column_stack([polynomial_at(part, named) for part in kernel.components])
    return x @ floats(optimum.w) + b


def hull(points: Any) -> Any:
    """The corners of the convex hull of points in the plane, in order."""
    ordered = np.unique(points, axis=0).tolist()
    halves = []
    for sweep in (ordered, ordered[::-1]):
        kept: list[list[float]] = []
        for x, y in sweep:
            while len(kept) > 1 and _turn(kept[-2], kept[-1], [x, y]) <= 0:
                kept.pop()
            kept.append([x, y])
        halves += kept[:-1] or kept
    return np.array(halves)


def _turn(a: list[float], b: list[float], c: list[float]) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def window(points: Any, padding: float) -> tuple[Any, Any]:
    """The lower and upper corner of a box around the points, with room at every side."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = padding * ((high - low).max() or max(np.abs(high).max(), 1))
    return low - room, high + room


def clipped(polygon: Any, normal: Any, offset: float) -> Any:
    """The part of a convex polygon where normal·x + offset ⩾ 0."""
    values, kept = polygon @ normal + offset, []
    for k in range(len(polygon)):
        if values[k - 1] * values[k] < 0:
            share = values[k - 1] / (values[k - 1] - values[k])
            kept.append(polygon[k - 1] + share * (polygon[k] - polygon[k - 1]))
        if values[k] >= 0:
            kept.append(polygon[k])
    return np.reshape(kept, (-1, 2))


def corners(low: Any, high: Any) -> Any:
    return np.array([low, [high[0], low[1]], high, [low[0], high[1]]])


def level_line(normal: Any, offset: float, low: Any, high: Any) -> Any:
    """The ends of the line normal·x + offset = 0, which lie outside the window."""
    centre, length = (low + high) / 2, np.hypot(*normal)
    foot = centre - (normal @ centre + offset) / length * normal / length
    reach = np.array([-normal[1], normal[0]]) / length * np.hypot(*(high - low))
    return np.array([foot - reach, foot + reach])


def touching(optimum: Optimum) -> dict[int, set[tuple[float, float, float]]]:
    """Straight edges of the margin that g meets without crossing, so that no contour finds them.

    Each is (u, v, c) for u·x + v·y + c = 0, through a point of the data. There the gradient is 0,
    and a row of the Hessian is normal to the line.
    """
    found: dict[int, set[tuple[float, float, float]]] = defaultdict(set)
    if (g := optimum.expanded) is None:
        return found
    axes = [("coordinate", 1), ("coordinate", 2)]
    slopes, t = [g.derivative(axis) for axis in axes], Polynomial.variable("t", 0)
    for i in optimum.sides.on:
        (x, y), level = optimum.svm.points[i], optimum.svm.y[i]
        at = dict(zip(axes, (x, y), strict=True))
        if any(slope.substitute(at) for slope in slopes):
            continue
        for u, v in ([s.derivative(a).substitute(at).constant for a in axes] for s in slopes):
            along = dict(zip(axes, (t * -v + x, t * u + y), strict=True))
            if (size := u or v) and not any(f.substitute(along) for f in (g - level, *slopes)):
                found[level].add(tuple(floats(ratio(a, size) for a in (u, v, -u * x - v * y))))
    return found


def contours(
    function: Callable[[Any], Any], low: Any, high: Any, levels: Iterable[int]
) -> dict[int, list[Any]]:
    """The curves in a window on which a function of rows (x, y) takes each level."""
    u, v = np.meshgrid(*np.linspace(low, high, 160).T)
    values = function(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)
    return {level: list(contour_generator(u, v, values).lines(level)) for level in levels}
