from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.text import Text

import derive
from derive.documents.figures import DRAWERS
from derive.documents.figures.labels import Lettering
from derive.documents.style import default_style
from derive.formula.steps import Figure
from tests.support import VARIANTS, case, crowded


def figures(problem, **options):
    steps = derive.explain(problem, **options).steps
    pictures = [item.picture for step in steps for item in step.items if isinstance(item, Figure)]
    return [DRAWERS[type(each)](each, Lettering(default_style())) for each in pictures]


def drawn(axes, gid):
    return np.vstack([line.get_xydata() for line in axes.lines if line.get_gid() == gid])


def named(artists, gid):
    return [artist for artist in artists if artist.get_gid() == gid]


def test_the_data_of_example_7_2():
    (axes,) = figures(case("lihang-example-7.2"))[1].axes
    assert drawn(axes, "positive").tolist() == [[3, 3], [4, 3]]
    assert drawn(axes, "negative").tolist() == [[1, 1]]
    assert drawn(axes, "support").tolist() == [[3, 3], [1, 1]]
    for gid, total in (("boundary", 4), ("margin+1", 6), ("margin-1", 2)):
        assert drawn(axes, gid).sum(axis=1) == pytest.approx(total)
    assert [(text.get_text(), text.xy) for text in axes.texts][1] == ("$x_2$", (4, 3))
    assert axes.get_aspect() == 1


def test_the_objective_of_example_7_2():
    figure = figures(case("lihang-example-7.2"))[0]
    surface, contours = figure.axes
    expected = np.array([(0, 2 / 13, -2 / 13), (1 / 4, 0, -1 / 4), (3 / 2, -1, -1 / 2)])
    marks = [np.ravel(line.get_data_3d()) for line in named(surface.lines, "mark")]
    assert marks == pytest.approx(expected)
    assert drawn(contours, "mark") == pytest.approx(expected[:, :2])
    FigureCanvasAgg(figure).draw()
    for axes in figure.axes:
        assert axes.texts[0].get_text() == r"$(0,\,2/13,\,{-}2/13)$"
        boxes = [Text.get_window_extent(text) for text in axes.texts]
        assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_a_parabola_for_one_multiplier():
    (axes,) = figures(case("1-D, two points"))[0].axes
    alpha, s = drawn(axes, "objective").T
    assert s == pytest.approx(alpha**2 / 2 - 2 * alpha)
    assert drawn(axes, "mark").tolist() == [[2, -2]]


def test_slacks_end_on_their_own_margin():
    (axes,) = figures(case("soft-outlier"))[-1].axes
    starts, ends = np.swapaxes(named(axes.collections, "slacks")[0].get_segments(), 0, 1)
    assert starts.tolist() == [[2, 2], [2.5, 2.5]]
    assert ends @ [2 / 3, 1 / 3] - 2 == pytest.approx([1, -1])


def test_a_curved_boundary():
    (axes,) = figures(derive.load("feature-map"))[-1].axes
    assert (drawn(axes, "boundary") ** 2).sum(axis=1) == pytest.approx(5 / 2, abs=0.01)


def test_a_number_line_and_distances():
    (line,) = figures(case("one-d-three-points"))[-1].axes
    assert drawn(line, "boundary")[:, 0] == pytest.approx(1.5)
    (axes,) = figures(case("most negative alpha is a true support vector"))[-1].axes
    assert drawn(axes, "positive")[:, 0] == pytest.approx(np.array([3, 2, 2]) / 2**0.5)


def test_hulls_and_their_common_point():
    (axes,) = figures(case("XOR hard"))[0].axes
    hulls = [{*map(tuple, patch.get_xy())} for patch in named(axes.patches, "hull")]
    assert hulls == [{(0, 0), (1, 1)}, {(0, 1), (1, 0)}]
    assert drawn(axes, "common").tolist() == [[0.5, 0.5]]


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=5)
@given(data=crowded(most=4))
def test_any_small_problem_can_be_drawn(variant, data):
    for figure in figures(derive.Problem(*data, **VARIANTS[variant])):
        assert all(np.isfinite([*axes.get_xlim(), *axes.get_ylim()]).all() for axes in figure.axes)


@pytest.mark.parametrize("names", [("red", "Blue team"), ("红色", "蓝点")])
def test_a_class_has_the_colour_of_its_name(names):
    problem = derive.Problem([[0, 0], [2, 1]], names, positive_class=names[0])
    (axes,) = figures(problem, detail="brief")[0].axes
    (red,), (blue,) = (named(axes.lines, gid) for gid in ("positive", "negative"))
    assert [np.argmax(to_rgb(each.get_color())) for each in (red, blue)] == [0, 2]


@pytest.mark.parametrize("points", [[[0, 0], [4, 0], [2, 4]], [[0], [4], [2]]])
def test_three_classes_are_drawn_with_their_regions(points):
    (axes,) = figures(derive.Problem(points, ["a", "b", "c"]), detail="answer")[0].axes
    regions = [each.get_paths()[0] for each in axes.collections if each.filled]
    inside = [[region.contains_point([*x, 0][:2]) for x in points] for region in regions]
    assert np.array_equal(inside, np.eye(3))


@pytest.mark.parametrize(
    ("points", "normal"),
    [
        ([[1, 0], [-1, 0], [0, 0], [0, 1]], [1, 0]),  # g = 2x² − 1
        ([[1, 1], [-1, -1], [1, -1], [0, 0]], [1, 1]),  # g = (x + y)²/2 − 1
        ([[1], [-1], [0], [0]], [1, 0]),
    ],
)
def test_an_edge_that_the_score_only_touches_is_drawn(points, normal):
    (axes,) = figures(derive.Problem(points, [1, 1, -1, -1], kernel="poly"), detail="brief")[0].axes
    (edge,) = named(axes.lines, "margin-1")
    assert edge.get_xydata() @ normal == pytest.approx(0)


@pytest.mark.parametrize(("C", "is_in_view"), [("1/20", True), ("1/1000", False)])
def test_the_boundary_is_in_view_or_the_caption_says_where_it_is(C, is_in_view):
    """Only 2 and 3 have weight, so w = C, b = −1 − 3C/2, and the boundary is at 1/C + 3/2."""
    problem = derive.Problem([-6, 1, 2, 3], [-1, -1, -1, 1], C=C)
    (axes,) = figures(problem, detail="brief")[0].axes
    low, high = axes.get_xlim()
    assert (
        any(low < line.get_xdata()[0] < high for line in named(axes.lines, "boundary"))
        == is_in_view
    )
    steps = derive.explain(problem, detail="brief").steps
    (figure,) = (item for step in steps for item in step.items if isinstance(item, Figure))
    assert ("figure.far" in [words.key for words in figure.caption]) != is_in_view
