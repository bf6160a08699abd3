"""The data with their classifier: in the plane, on a line, or by distance from the boundary."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from derive.documents.figures import geometry
from derive.documents.figures.hulls import draw_hulls
from derive.documents.figures.labels import Lettering, Placer
from derive.documents.figures.marks import (
    ACCENT,
    LEVELS,
    canvas,
    draw_points,
    draw_slacks,
    name_points,
)
from derive.exact import to_float
from derive.formula.tree import Norm, Sym
from derive.marking.steps import AnswerPicture
from derive.svm import laws
from derive.svm.kernels import Linear
from derive.svm.models import model_of
from derive.svm.outcome import Optimum
from derive.svm.steps.pictures import DataPicture
from derive.svm.symbols import COORDINATE, W


def draw_data(picture: DataPicture, lettering: Lettering) -> Figure:
    drawer = {"plane": _plane, "line": _line, "distances": _distances}[picture.view]
    figure, placer, xy = drawer(picture, lettering)
    axes = figure.axes[0]
    draw_points(axes, placer, picture.outcome, xy, has_rings=not picture.is_bare)
    if picture.has_hulls:
        draw_hulls(axes, placer, picture.outcome, xy)
    name_points(placer, picture.outcome, xy)
    return figure


def plane_axes(low: Any, high: Any, lettering: Lettering) -> tuple[Figure, Any, Any, Any]:
    """Equal axes over the window, widened where it would be too thin."""
    span = np.maximum(high - low, (high - low)[::-1] * [0.8, 0.5])
    low, high = (low + high - span) / 2, (low + high + span) / 2
    figure, axes = canvas(*(span * min(4.2 / span[0], 2.5 / span[1])))
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    axes.set(xlabel=lettering(COORDINATE[0]), ylabel=lettering(COORDINATE[1]))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True, min_n_ticks=3))
    return figure, axes, low, high


def _extent(picture: DataPicture) -> Any:
    """What must be in view: the points, the origin if it matters, and where the slacks end."""
    outcome, x = picture.outcome, picture.outcome.svm.points.floats
    shown = [x]
    if outcome.svm.bias == "none":
        shown += [0 * x[:1], *([-x[outcome.svm.dual.float_signs < 0]] if picture.has_hulls else [])]
    if (
        picture.has_boundary
        and isinstance(outcome, Optimum)
        and isinstance(outcome.svm.kernel, Linear)
    ):
        w, centre = geometry.floats(outcome.w), x.mean(axis=0, keepdims=True)
        score, reach = geometry.scores_at(outcome, centre), 1.2 * np.ptp(x, axis=0).max()
        for level in LEVELS:
            foot = centre + (level - score) * w / (w @ w)
            is_shown = np.abs(foot - centre).max() <= reach if level else not picture.is_far
            shown += [foot] * bool(is_shown)
    return np.vstack(shown)


def _slack_ends(optimum: Optimum) -> tuple[list[int], Any]:
    """The points inside the margin, and the nearest point of each one's own margin plane."""
    inside, w = sorted(optimum.sides.inside), geometry.floats(optimum.w)
    x = optimum.svm.points.floats[inside]
    shortfall = optimum.svm.dual.float_signs[inside] - geometry.scores_at(optimum, x)
    return inside, x + shortfall[:, None] * w / (w @ w)


def _plane(picture: DataPicture, lettering: Lettering) -> tuple[Figure, Placer, Any]:
    outcome, x = picture.outcome, picture.outcome.svm.points.floats
    figure, axes, low, high = plane_axes(*geometry.window(_extent(picture), 0.22), lettering)
    placer = Placer(axes, lettering)
    if picture.has_boundary and isinstance(outcome, Optimum):
        draw_levels(axes, placer, outcome, low, high)
        if picture.has_slacks:
            inside, ends = _slack_ends(outcome)
            draw_slacks(axes, placer, x[inside], ends)
    return figure, placer, x


def draw_levels(axes: Any, placer: Placer, optimum: Optimum, low: Any, high: Any) -> None:
    for level, lines in level_curves(optimum, low, high).items():
        for line in lines:
            axes.plot(*line.T, **LEVELS[level])
            placer.avoid_line(line)


def level_curves(optimum: Optimum, low: Any, high: Any) -> dict[int, list[Any]]:
    """Where g is 0, 1 and −1 in a window of the plane."""
    if isinstance(optimum.svm.kernel, Linear):
        w, b = geometry.floats(optimum.w), to_float(optimum.b)
        return {level: [geometry.level_line(w, b - level, low, high)] for level in LEVELS}
    curves = geometry.contours(lambda x: geometry.scores_at(optimum, x), low, high, LEVELS)
    for level, lines in geometry.touching(optimum).items():
        for *normal, c in sorted(lines):
            # Rounding may have left specks of a contour along it.
            apart = [
                each for each in curves[level] if not np.allclose(each @ normal, -c, atol=1e-6)
            ]
            curves[level] = [*apart, geometry.level_line(np.array(normal), c, low, high)]
    return curves


def _line(picture: DataPicture, lettering: Lettering) -> tuple[Figure, Placer, Any]:
    outcome, x = picture.outcome, picture.outcome.svm.points.floats
    (low,), (high,) = geometry.window(_extent(picture), 0.15)
    is_curved = picture.has_boundary and not isinstance(outcome.svm.kernel, Linear)
    figure, axes = canvas(4.6, 2.0 if is_curved else 1.1, left=0.65 if is_curved else 0.25)
    axes.set(xlim=(low, high), ylim=(-3, 3), xlabel=lettering(COORDINATE[0]))
    axes.axhline(0, color="0.6", linewidth=0.6)
    placer, xy = Placer(axes, lettering), np.column_stack([x, 0 * x])
    placer.avoid_line([(low, 0), (high, 0)])
    if not is_curved:
        axes.yaxis.set_visible(False)
        axes.spines["left"].set_visible(False)
    if picture.has_boundary and isinstance(outcome, Optimum):
        along = np.linspace(low, high, 1600)
        g = geometry.scores_at(outcome, along[:, None])
        _verticals(axes, placer, {level: _places(outcome, along, g, level) for level in LEVELS})
        if is_curved:
            axes.plot(along, g, color=ACCENT, linewidth=1, gid="score")
            axes.set(ylabel=lettering(_score(outcome)), yticks=[-1, 0, 1])
            placer.avoid_line(np.column_stack([along, np.clip(g, -4, 4)]))
        elif picture.has_slacks:
            inside, ends = _slack_ends(outcome)
            depth = -np.linspace(0.9, 2.6, len(inside))[:, None]
            draw_slacks(axes, placer, np.hstack([x[inside], depth]), np.hstack([ends, depth]))
    return figure, placer, xy


def _score(optimum: Optimum) -> Any:
    return laws.score(model_of(optimum.svm), True)


def _places(optimum: Optimum, x: Any, g: Any, level: int) -> list[float]:
    """Where g crosses a level; and the points on the margin, where it may only touch."""
    crossings, svm = list(_crossings(x, g - level)), optimum.svm
    on = {svm.points.floats[i, 0] for i in optimum.sides.on if svm.y[i] == level}
    return crossings + [a for a in sorted(on) if all(abs(a - c) > x[1] - x[0] for c in crossings)]


def _crossings(x: Any, value: Any) -> Any:
    k = np.flatnonzero((value[:-1] < 0) != (value[1:] < 0))
    return x[k] + (x[k + 1] - x[k]) * value[k] / (value[k] - value[k + 1])


def _verticals(axes: Any, placer: Placer, places: dict[int, Any]) -> None:
    for level, xs in places.items():
        for x in xs:
            axes.axvline(x, **LEVELS[level])
            placer.avoid_line([(x, end) for end in axes.get_ylim()])


def _distances(picture: DataPicture, lettering: Lettering) -> tuple[Figure, Placer, Any]:
    optimum = picture.outcome
    assert isinstance(optimum, Optimum)
    svm, half = optimum.svm, to_float(optimum.norm_squared) ** -0.5
    distance = geometry.scores_at(optimum, svm.points.floats) * half
    xy = np.column_stack([distance, np.arange(1, svm.size + 1)])
    (low,), (high,) = geometry.window(np.append(distance, [-half, half])[:, None], 0.12)
    figure, axes = canvas(4.4, min(2.8, 0.9 + 0.2 * svm.size), left=0.75)
    room = max(0.8, svm.size / 25)
    axes.set(xlim=(low, high), ylim=(svm.size + room, 1 - room))
    axes.set(xlabel=lettering(_score(optimum) / Norm(W.best)), ylabel=lettering(Sym("index", "i")))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    placer = Placer(axes, lettering)
    _verticals(axes, placer, {level: [level * half] for level in LEVELS})
    if picture.has_slacks:
        inside = sorted(optimum.sides.inside)
        ends = np.column_stack([svm.dual.float_signs[inside] * half, xy[inside, 1]])
        draw_slacks(axes, placer, xy[inside], ends)
    return figure, placer, xy


def draw_answer(picture: AnswerPicture, lettering: Lettering) -> Figure:
    figure = draw_data(picture.data, lettering)
    axes = figure.axes[0]
    low, high = np.transpose([axes.get_xlim(), axes.get_ylim()])

    def function(x: Any) -> Any:
        return geometry.polynomial_at(
            picture.boundary, {("coordinate", 1): x[:, 0], ("coordinate", 2): x[:, 1]}
        )

    for line in geometry.contours(function, low, high, [0])[0]:
        axes.plot(*line.T, color="#c2700a", linestyle="-.", linewidth=1.6, gid="answer")
    return figure
