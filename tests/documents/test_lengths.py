"""The three lengths, and the rules of style that hold in all of them."""

import re

import pytest

import derive
from derive import examples
from tests.documents.test_pdf import pages, rendered
from tests.support import assert_in_order, case


def text(problem, **options):
    return derive.explain(problem, **options).render("text", "en")


def brief(problem, **options):
    return " ".join(text(problem, detail="brief", **options).split())


def test_brief_is_the_books_own_solution():
    short = text(case("lihang-example-7.2"), detail="brief")
    assert_in_order(
        short,
        "18α₁² + 25α₂² + 2α₃² + 42α₁α₂ − 12α₁α₃ − 14α₂α₃",
        "α₃ = α₁ + α₂", "4α₁² + (13/2)α₂² + 10α₁α₂ − 2α₁ − 2α₂", "(3/2, −1)ᵀ",
        "s(0, 2/13) = −2/13", "s(1/4, 0) = −1/4", "α* = (1/4, 0, 1/4)ᵀ", "(1/2, 1/2)ᵀ", "= −2",
        "f(x) = sign((1/2)x⁽¹⁾ + (1/2)x⁽²⁾ − 2)",
    )  # fmt: skip
    assert "─" not in short and len(short.splitlines()) < 25


def test_a_textbook_has_three_steps_and_a_check():
    assert len(re.findall(r"(?m)^\d+\. ", text(case("lihang-example-7.2")))) == 4


@pytest.mark.parametrize(("name", "lang"), [("typst", "en"), ("xelatex", "zh")])
def test_example_7_2_takes_one_page_or_two(name, lang):
    worked = (derive.explain(case("lihang-example-7.2"), detail=d) for d in ("brief", "textbook"))
    assert [len(pages(rendered(each, name, lang))) for each in worked] == [1, 2]


def test_a_brief_guess_is_still_proved():
    assert "yᵢ(w*·xᵢ + b*) = 1, 2, 1, 2, 1" in brief(case("lihang-exercise-7.2"))


@pytest.mark.parametrize(
    ("name", "once"),
    [
        ("lihang-exercise-7.2", "= 5/2|, 5/2"),  # α₅, in the last trial and again in α
        ("haykin-xor", "−x⁽¹⁾x⁽²⁾"),
        ("soft-outlier", "= −2"),
        ("through-the-origin", r"\(2, 3\)"),
    ],
)
def test_a_brief_result_is_said_once(name, once):
    assert len(re.findall(once, brief(case(name)))) == 1


def test_a_brief_dual_is_expanded_only_where_it_is_used_or_asked_for():
    """The equations of a guess come from the points, and so do a trial's among many."""
    assert "18α₂²" not in brief(case("soft-outlier")) and "─" not in brief(case("islr-9-3"))
    points = [[2, 2], [3, 3], [4, 1], [0, 0], [1, 1], ["5/2", "5/2"]]
    asked = [{"ask": "solve", "require": ["dual", "alpha"]}]
    assert "18α₂²" in brief(derive.Problem(points, [1, 1, 1, -1, -1, -1], C=1, parts=asked))


def test_a_brief_program_stops_at_the_case_that_succeeds():
    problem = derive.Problem(minimize="(x-4)^2 + (y-4)^2", subject_to=["x+y <= 4", "x+3y <= 9"])
    assert re.findall(r"Case \d", brief(problem)) == ["Case 1", "Case 2"]


def test_the_data_and_c_choose_fractions_or_decimals():
    points, labels = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    assert not re.search(r"= −?\d+\.\d", text(derive.Problem(points, labels, C="1/10")))
    assert "α* = (0.1, 0, 0.1)" in text(derive.Problem(points, labels, C="0.1")).replace(
        "\xa0", " "
    )


def test_nothing_is_said_twice_or_times_one():
    worked = text(case("soft-outlier"), ask="margin", method="walk")
    assert not re.search(r"× 1(?![\d./])|(?<!\.)\bt\b", worked)
    assert worked.count("2/‖w*‖") == 1


@pytest.mark.parametrize("name", [each for each in examples.names() if each != "iris"])
def test_every_kind_is_shorter_in_brief(name):
    short, textbook = (derive.explain(derive.load(name), detail=d) for d in ("brief", "textbook"))
    assert len(short.render("text", "zh")) < len(textbook.render("text", "zh"))


def test_a_regression_walks_in_brief():
    problem = derive.Problem([1, 2, 3, 4], targets=[1, 2, 5, 4], epsilon="1/2", C=1)
    assert "breaks the KKT conditions" in brief(problem, method="walk")
