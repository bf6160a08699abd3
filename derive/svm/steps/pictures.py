"""What the figures of the data show. `documents/figures` draws them."""

from collections.abc import Iterator
from dataclasses import dataclass

from derive.exact import dot, ratio
from derive.formula.claims import value_of
from derive.formula.steps import (
    Figure,
    Items,
    Quoted,
    Words,
    say,
    step,
)
from derive.formula.tree import Norm
from derive.svm import laws, specimen
from derive.svm.kernels import Linear
from derive.svm.outcome import Optimum, Outcome, Overlap
from derive.svm.solving.tasks import SolvedTask
from derive.svm.steps.classifier import has_boundary
from derive.svm.steps.overlap import signed_point
from derive.svm.steps.writeup import Writeup, where
from derive.svm.symbols import (
    DISTANCE,
    XI,
    P,
    W,
)

_FAR = 3  # widths of the data
_VIEWS = {1: "line", 2: "plane"}
MARKERS = {
    "dots": "o", "crosses": "x", "triangles": "^", "squares": "s", "diamonds": "D", "pluses": "+",
    "stars": "*", "wedges": "v", "pentagons": "p", "hexagons": "h",
}  # fmt: skip


@dataclass(frozen=True)
class DataPicture:
    """The points of an outcome, with whatever else `has_…` says."""

    outcome: Outcome
    has_hulls: bool = False
    has_slacks: bool = False
    is_bare: bool = False  # the points alone, with nothing of the outcome

    @property
    def view(self) -> str:
        """A "line", a "plane" or, above two dimensions, the "distances" from the hyperplane."""
        return _VIEWS.get(self.outcome.svm.points.dimension, "distances")

    @property
    def has_boundary(self) -> bool:
        return not self.is_bare and isinstance(self.outcome, Optimum) and has_boundary(self.outcome)

    @property
    def is_far(self) -> bool:
        """Whether the hyperplane lies so far off that, with it in view, the points would run together."""
        outcome = self.outcome
        if (
            not isinstance(outcome, Optimum)
            or outcome.svm.kernel != Linear()
            or self.view == "distances"
        ):
            return False
        # Without NumPy: every solution gets a caption, even one whose figure is never drawn.
        points, w = outcome.svm.points, outcome.w or ()
        columns = list(zip(*points.rows(range(len(points))), strict=True))
        centre = [ratio(sum(column), len(points) * points.denominator) for column in columns]
        width = ratio(max(max(column) - min(column) for column in columns), points.denominator)
        score = dot(w, centre) + outcome.b
        return bool(score * score > (_FAR * width) ** 2 * dot(w, w))


@dataclass(frozen=True)
class RegionsPicture:
    solved: SolvedTask


@step
def regions_figure(solved: SolvedTask) -> Items:
    task = solved.task
    if task.points.dimension in _VIEWS and all(isinstance(o, Optimum) for o in solved.outcomes):
        legend = [
            say("regions.class", marks=say(f"regions.marks.{marker}"), name=Quoted(name))
            for marker, name in zip(MARKERS, task.classes.names, strict=False)
        ]
        yield Figure(RegionsPicture(solved), [say("regions.caption", legend=legend)])


@step
def data_figure(writeup: Writeup, hulls: bool = False) -> Items:
    outcome, is_linear = writeup.outcome, writeup.space.is_linear
    plain, is_projected = DataPicture(outcome), outcome.svm.points.dimension not in _VIEWS
    if is_projected and not plain.has_boundary:
        return
    picture = DataPicture(
        outcome,
        has_hulls=is_linear and not is_projected and (hulls or isinstance(outcome, Overlap)),
        has_slacks=plain.has_boundary
        and (is_linear or is_projected)
        and bool(writeup.optimum.sides.inside),
    )
    yield Figure(picture, list(_caption(writeup, picture, is_projected)))


def _caption(writeup: Writeup, picture: DataPicture, is_projected: bool) -> Iterator[Words]:
    model, space, is_solved = writeup.model, writeup.space, isinstance(writeup.outcome, Optimum)
    yield say("figure.ringed" if is_solved else "figure.points")
    if is_projected:
        yield say("figure.distances", where=where(space))
    if picture.has_boundary and picture.is_far:
        yield say("figure.far")
    elif picture.has_boundary:
        yield say("figure.plane" if space.is_linear or is_projected else "figure.curve")
    if picture.has_boundary and not space.is_linear and picture.view == "line":
        yield say("figure.graph", score=laws.score(model, True))
    if picture.has_slacks:
        length = value_of(
            specimen.solved(model), XI.best["i"] * DISTANCE, XI.best["i"] / Norm(W.best)
        )
        yield say("figure.slacks", length=length)
    if picture.has_hulls and not space.has_bias:
        yield say("figure.origin", vectors=signed_point(model))
    elif picture.has_hulls:
        yield say("figure.nearest") if is_solved else say("figure.common", p=P)
