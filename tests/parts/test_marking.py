"""Answers to questions in parts, on Example 7.2."""

import json

import pytest

import derive
from tests.support import case


def marked(parts, answer):
    report = derive.check(case("lihang-example-7.2", parts=parts), answer)
    assert report.render("md", "zh", figures=False)
    return json.loads(report.render("json"))


@pytest.mark.parametrize(
    ("ask", "right", "wrong", "unsure"),
    [
        ("solve", "w = (1/2, 1/2), b = -2", "w = (1/2, 1/2), b = 2", "b = 2 or -2"),
        ("claim b = 2", "False: b = -2.", "True", "It depends."),
        ("separable", "是线性可分的。", "No.", "I think so"),
        ("remove 2", "It does not change, since α2 = 0.", "Yes.", "Only a little."),
        ("remove 1", "w = (6/13, 4/13), b = -23/13", "Unchanged.", "w = (1/2, 1/2), b = -2"),
        ("predict (4,1) (0,0)", "(0,0): negative\n(4,1): positive", "-1, +1", "positive"),
        ("plane x1 + x2 - 5", "It is not optimal.", "It is optimal.", "Its margin is 3."),
        (
            "alpha (1, 0, 1)",
            "Feasible, but not optimal.",
            "Not feasible, so not optimal.",
            "w = (2, 2)",
        ),
        ("kernel (x·z - 1)^2", "No, it is not a kernel.", "Valid.", "K(0,0) = 1"),
        (
            "gram",
            "K = [[18,21,6],[21,25,7],[6,7,2]]",
            "K = [[18,21,6],[21,25,7],[6,7,3]]",
            "K11 = 18",
        ),
        ("range C", "C ≥ 1/4", "w = (1, 1) for C ≥ 1/4", "for large C"),
    ],
)
def test_each_kind_of_part(ask, right, wrong, unsure):
    found = [marked([{"ask": ask, "marks": 3}], f"(a) {text}") for text in (right, wrong, unsure)]
    assert [each["parts"][0]["verdict"] for each in found] == ["correct", "incorrect", "incomplete"]
    assert [each["marks"]["earned"] == "3" for each in found] == [True, False, False]


PARTS = [
    {"ask": "solve", "require": "alpha", "marks": 4},
    {"ask": "solve", "require": "w", "marks": 2},
    {"ask": "solve", "require": "w", "marks": 3, "C": "1/10"},
]


def earned(record):
    return [part["marks"]["earned"] for part in record["parts"]]


def test_each_part_has_its_own_problem_and_a_slip_follows_through():
    record = marked(PARTS, "a) α = (1/2, 0, 1/2)\nb) w = (1, 1)\nc) w = (0.2, 0.2)")
    assert (earned(record), record["marks"]) == (["0", "2", "3"], {"earned": "5", "of": "9"})
    assert [line["status"] for line in record["lines"]] == ["false", "follows", "true"]
    assert earned(marked(PARTS, "(c) w = (1/2, 1/2)\n(a) α = (1/4, 0, 1/4)")) == ["4", "0", "0"]


def test_an_answer_with_no_labels_is_that_of_the_first_problem():
    record = marked(PARTS, "α = (1/4, 0, 1/4), w = (1/2, 1/2)")
    assert (earned(record), record["verdict"]) == (["4", "2", "0"], "incomplete")


def test_marks_may_be_kept_for_the_working():
    part = [{"ask": "solve", "require": "b", "marks": 4, "working": True}]
    assert [earned(marked(part, text)) for text in ("b = -2", "b = 1 - 3 = -2")] == [["2"], ["4"]]


@pytest.mark.parametrize(
    ("ask", "answer", "marks", "verdict"),
    [
        ("remove 2", "No.", "1", "correct"),
        ("remove 2", "No, the boundary does not move.", "1", "correct"),
        ("remove 2", "No, since x2 is not a support vector.", "2", "correct"),
        ("remove 2", "不变，因为 α2 = 0", "2", "correct"),
        ("remove 2", "No, because I say so.", "2", "incomplete"),
        ("plane x1 + x2 - 5", "No", "1", "correct"),
        ("plane x1 + x2 - 5", "No, it lies nearer to one class.", "2", "incomplete"),
        ("predict (5,5) (0,1)", "+1, -1", "1", "correct"),
    ],
)
def test_a_bare_answer_is_no_reason(ask, answer, marks, verdict):
    """A reason that cannot be checked keeps its marks until a person has looked."""
    record = marked([{"ask": ask, "marks": 2, "working": True}], f"(a) {answer}")
    assert (earned(record), record["verdict"]) == ([marks], verdict)


@pytest.mark.parametrize(
    "part", [{"ask": "sketch"}, {"text": "Discuss."}, {"ask": "solve", "require": "dual"}]
)
def test_what_cannot_be_marked_goes_to_a_person(part):
    record = marked([part], "(a) See the attached sheet.")
    assert (record["verdict"], record["lines"][0]["status"]) == ("incomplete", "unchecked")


@pytest.mark.parametrize(
    ("part", "answer", "verdict"),
    [
        ({"ask": "remove 1", "text": "Does the boundary change?"}, "Yes", "correct"),
        ({"ask": "remove 1", "text": "Is the boundary the same?"}, "Yes", "incomplete"),
        ({"ask": "separable", "text": "Are the data linearly separable?"}, "Yes", "correct"),
        ({"ask": "separable", "text": "Do we need a kernel to separate them?"}, "No", "incomplete"),
        ({"ask": "separable", "text": "Is it impossible to separate them?"}, "No", "incomplete"),
        ({"ask": "alpha (1/4,0,1/4)", "text": "Is {ask} suboptimal?"}, "No", "incomplete"),
        ({"ask": "claim b = -2", "text": "Is the claim {ask} wrong?"}, "No", "incomplete"),
        ({"ask": "claim b = -2", "text": "True or false? {ask}"}, "True", "correct"),
        ({"ask": "remove 2", "text": "Would it be wrong to say it moves?"}, "Yes", "incomplete"),
        ({"ask": "separable", "text": "Are the data non-separable?"}, "Yes", "incomplete"),
        ({"ask": "kernel (x·z - 1)^2"}, "No. Actually yes.", "incomplete"),
        ({"ask": "remove 1"}, "It changes. The support vectors are x2 and x3.", "incomplete"),
        ({"ask": "solve", "pair": "2,3", "rounds": 1}, "α = (0, 2/13, 2/13)", "incomplete"),
    ],
)
def test_an_answer_that_may_mean_something_else_is_not_judged(part, answer, verdict):
    assert marked([part], f"(a) {answer}")["verdict"] == verdict


def test_a_point_on_the_boundary_is_left_to_a_person():
    """(2, 2) is on x₁ + x₂ = 4, and books differ on sign(0)."""
    assert marked([{"ask": "predict (2,2)"}], "(a) positive")["verdict"] == "incomplete"
