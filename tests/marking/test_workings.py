"""Whole workings, line by line. Unless it says otherwise, each is on Example 7.2."""

import json

import pytest

import derive
from tests.marking.batches import BATCHES, tally
from tests.support import LANGUAGES, assert_in_order, case, run

EXAMPLE = "lihang-example-7.2"
REDUCED = "s = 4α1² + 13/2 α2² + 10α1α2 − 2α1 − 2α2"


def check(answer, name=EXAMPLE, **options):
    return derive.check(case(name), answer, **options)


def statuses(answer, name=EXAMPLE):
    return " ".join(line.status for line in check(answer, name).lines)


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_a_batch_of_workings(path):
    found = tally(path)
    assert found.accepted == found.blamed == []
    assert len(found.missed) <= len(found.wrong) / 10
    assert len(found.doubted) <= len(found.right) / 8


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("x1.x2 = 21\nx1.x3 = 18", "true false"),
        ("∂s/∂α1 = 8α1 + 10α2 − 2\n∂s/∂α2 = 10α1 + 13α2 − 1", "true false"),
        ("18α1 − 6α3 + b = 1", "true"),
        ("3w1 + 3w2 + b ≥ 1\nw1 + w2 + b ≤ 1", "true false"),
        # α₂ is 0 at the optimum, so this wrong coefficient does not show in any value.
        (REDUCED.replace("10α", "12α"), "false"),
        ("If α1 = 0 then α2 = 2/13.\nα = (1/4, 0, 1/4)", "true true"),
        ("α = (1/2, 0, 1/2)\nw = (1, 1)\nb = 1 − 6 = −5", "false follows follows"),
        ("w = (1/2, 1/2)\nb = 1 + 3 = −2", "true false"),
        ("W = (1/2, 1/2), B = 5", "false"),
        ("b = 2\nno, wait: b = −2", "withdrawn true"),
        ("b = \\cancel{2} -2", "true"),
        ("w = \\binom{1/2}{1/2}", "true"),
        ("w = (0,5; 0,5)\nb = -2,0", "true true"),
        ("I use f(x) = w·x − b.\nb = 2", "true true"),
        ("(a) w = (1/2, 1/2)\n\n(b) b = −2", "true true"),
        ("Student ID = 20231234\nNow substitute.", "prose prose"),
        ("x2 is a support vector", "false"),
        ("Classify as +1 if x + y > 4.", "true"),
        ("Classify as +1 if x + y < 4.", "false"),
        ("The data are not separable.", "false"),
        ("The midpoint of x1 and x3 is (2, 2).\nThey are 2√3 apart.", "true unchecked"),
        ("The distance between the two margin lines is 1/‖w‖ = √2.", "false"),
        ("| i | α_i |\n|---|---|\n| 1 | 1/4 |\n| 2 | 1/4 |", "prose prose true false"),
        ("coef_ = [[0.5 0.5]]\nintercept_ = [-2.]\ndual_coef_ = [[-0.25 0.25]]", "true true true"),
        ("dual_coef_ = [[-0.5 0.5]]", "false"),
        ("α1 = 1/4 (positive, good)", "true"),
        (">>> clf.intercept_\narray([-2.])", "true true"),
        (">>> clf.coef_\narray([[0.5, 1. ]])", "true false"),
        ("Squared distances: d(1,3) = 8, d(2,3) = 13\nd(1,3) = 8", "true false"),
        ("The support vectors:\n1. $-6α_3+18α_1+b=1$\n2. $6α_1-2α_3+b=-1$", "prose true true"),
        ("b = 1 − w·x1\n  = 1 − 3\n  = 2", "true true false"),
        ("α = (1/4,\n     1/2,\n     1/4)", "true false true"),
        ("w 1 = 1 2 w_1=\\frac{1}{2} w1=21", "true"),
        ("dot(x1, x2) = 21\ndot(x1, x3) = 7", "true false"),
        ("x1.dot(x2) = 21", "true"),
        ("min 1/2 α^T Q α - 1^T α\ns.t. y^T α = 0", "true true"),
        ("min 1/2 α^T Q α + 1^T α", "false"),
        ("w = Σαiyixi", "true"),
        ("norm_w = sqrt(1/4 + 1/4)\nmargin = 2/norm_w = 2.83", "true true"),
        ("norm_w = sqrt(1/4 + 1/4)\nmargin = 2/norm_w = 3.83", "true false"),
        ("w = c(1, 1)\nc = 1/2", "true true"),
        ("w = c(0.5, 0.5)", "true"),
        ("margin = (2 √2)", "true"),
        ("X = [[3,3],[4,3],[1,1]]", "true"),
        ("X = [[3,3],[4,4],[1,1]]", "false"),
        ("d = x1 - x3 = (2, 2)\nw = (1/4) d = (1/2, 1/2)", "true true"),
        ("Θ(α) = 4α1^2 + 13/2 α2^2 + 10α1α2 - 2α1 - 2α2", "true"),
        ("b = 3qwerty", "unchecked"),
        ("i | α_i | y_i\n1 |  1/4 | 1\n2 |  1/4 | 1", "prose true false"),
        ("The boundary is x1 + z = 4", "unchecked"),
        ("The maximum is at α1 = 1/2", "false"),
        ("x2 lies strictly inside the margin.", "false"),
        ("Scale by 7.", "prose"),
        ("w1 = 3(1/4) - 1(1/4) + 4 α2 = 1/2", "true"),
        ("max sum(α_i) - 1/2 sum(α_i α_j y_i y_j <x_i, x_j>)", "true"),
        ("A(3,3), B(4,3), C(1,1)\nB and C are the support vectors.", "true false"),
        ("Class +1 is (3, 3) and (4, 3); class -1 is (1, 1).", "true"),
        ("w1 + w2 + b = -1 ........ (1)\ns(1/4, 0) = -1/4  <-- best", "true true"),
        ("y = +, +, -\nVoilà: b = -2", "true true"),
        ("正类一侧：x + y = 5\n分离超平面 x + y = 4", "false true"),
        ("L(a) = 2a - 4a^2\nThe second derivative is -8", "true true"),
        ("A(3,3), B(4,3), C(1,1)\nAC = 2√2\nAB = 2", "true true false"),
        ("Gram matrix\n[18 21 6]\n[21 25 7]\n[6 7 2]", "prose true true true"),
        ("y: 1 1 -1", "true"),
        # Each of these happens to hold in some other case.
        (f"{REDUCED}\nSet the derivatives to 0: 8α1 + 11α2 − 2 = 0", "true false"),
        (f"{REDUCED}\n∂s/∂α1 = 8α1 + 10α2 − 2 = 0\nIf α1 = 0: α2 = 1/5", "true true false"),
        # A step is not taken back by a right result of another form, or by one drawn from it.
        ("Boundary: x + 0.5y − 2 = 0, i.e. x + y = 4", "false"),
        ("Positive if x + y > 5, and negative if x + y < 4.", "false"),
        (f"min {REDUCED[4:].replace('10α', '12α')}, whose stationary point is infeasible", "false"),
        ("If α2 = 0: s = -1/4  <- lower", "true"),
        ("So f(x) = x1 + x2 - 3.\nRescaling, f(x) = x1/2 + x2/2 - 2", "false true"),
        ("Draw the line x + y = 9.\nThe boundary is x + y = 4.", "unchecked true"),
        (f"{REDUCED}\n∂/∂α1: 8α1 + 10α2 = 2\n∂/∂α2: 10α1 + 13α2 = 3", "true true false"),
        ("L = ½‖w‖² − Σ αᵢ[yᵢ(w·xᵢ + b) − 1]\n∇w L = 0", "true true"),
        (
            f"{REDUCED}\nSet the gradient to 0.\nα1 = 3/2, α2 = -1\nSo α = (3/2, -1, 1/2)",
            "true true true false",
        ),
        ("point | xi\n--|--\nx1 | 0\nx2 | 1", "prose prose true false"),
        ("It has normal (1, 1) and offset -37.", "unchecked"),
        ("Unscaled, x2 has score 3.", "unchecked"),
        ("w = (1/2, 1/2)\nW(α) = 2α − 4α² = 3α − 4α²", "true false"),
        ("α1 = 2/8 (~0.25)\nα3 = 2/8 (≈ 0.35)", "true false"),
        ("支持向量只有 x1 和 x3，x2 对超平面没有影响。", "true"),
        ("Append a 1 to each: (3, 3, 1), (1, 1, 1).\n19c1 + 7c2 = 1", "prose unchecked"),
        ("i | x | y\n1 | (3, 3) | 1\n2 | (4, 4) | 1", "prose true false"),
        ("α1 = α3 = a, so a = 1/4; the others are 0", "true"),
        ("x3: b = -3\nw = (1/2, 1/2), b = -2", "false true"),
        ("Scaling gives w = (1/2, 1/2) and b = -4.", "false"),
        ("The support vectors are just x1 and x3, and x2 can be ignored.", "true"),
        ("The point nearest to the lone negative point is (3, 3).", "prose"),
        ("I expect x1 and x3 to sit on the margin.", "true"),
        ("x2 is strictly outside.\nx1 is strictly outside.", "true false"),
        ("Labels differ, so L = 0 and H = 10", "unchecked"),
        ("Write x = (s, t).\nThe boundary is s + t = 4", "true true"),
        ("坐标记为 u、v。\n分离超平面为 u + v = 5", "prose false"),
        ("3w1 + 3w2 + b = 1  -->  b = -2", "true"),
        ("α1 = α3 = 1/4 ∈ (0, 1)\nα1 = α3 = 1/4 ∈ (1, 2)", "true false"),
        ("sum of a_i = 1/2\nsum of α_i y_i = 0\nThe sum of α_i is 1/4", "true true false"),
        ("W(α) = 2α - 4α²\nW″(α) = -8 < 0\nd²W/dα² = 8", "true true false"),
        ("Squared distances from the negative point: 8 to x1, 13 to x2.", "true"),
        ("Values of w·x + b at x1, …, x3: 1, 1.5, -1", "true"),
        ("Values of w·x + b: 1, 1, -1", "unchecked"),
        ("α1 and α3 are both less than 1.\nα1, α3 都大于 1", "true false"),
        (
            "Suppose x2 and x3 are the support vectors.\nα2 = α3 = 2/13\nSo this is optimal.",
            "true true false",
        ),
    ],
)
def test_each_line_gets_its_status(answer, expected):
    assert statuses(answer) == expected


@pytest.mark.parametrize(
    ("problem", "answer", "expected"),
    [
        # w = 1/4 is what the points 1 and 9 would give, but these equations are of 2 and 6.
        (
            derive.Problem([1, 2, 6, 9], [-1, -1, 1, 1]),
            "First guess:\n6w + b = 1\n2w + b = -1\n4w = 1",
            "prose true true false",
        ),
        # The second coordinate of w = Σ αᵢyᵢxᵢ, which differs in one term from Σ αᵢyᵢ = 0.
        (
            derive.Problem([[1, 1], [3, 1], [3, 4]], [-1, 1, 1]),
            "w = (1, 0)\n−α₁ + α₂ + 5α₃ = 0\n−α₁ + α₂ + 4α₃ = 0",
            "true false true",
        ),
        (
            derive.Problem([[1, 1], [1, 0]], [1, -1], C=1),
            "The stationary point is positive, so α* = (2, 2).\nw = (0, 2)",
            "false follows",
        ),
        (
            derive.Problem([-2, 1], [-1, 1], kernel="poly"),
            "| k | x1 = -2 | x2 = 1 |\n|---|---|---|\n| x1 | 25 | 1 |\n| x2 | -1 | 4 |",
            "prose prose true false",
        ),
        (
            derive.Problem([[2, 0], [0, 1]], [1, -1], kernel="poly", coef0=0),
            "φ = (u², √2·uv, v²)\nφ(x₁) = (4, 0, 0)\nφ(x₂) = (0, 1, 1)",
            "true true false",
        ),
        (
            derive.Problem([0, 5], [1, -1]),
            "Each support vector is 2.5 away from the boundary.",
            "true",
        ),
        # f(x) = (2x² − 5)/3 is positive on both sides.
        (
            derive.Problem([1, 2, -3], [-1, 1, 1], kernel="poly", coef0=0),
            "Positive if x > 1.58.\nPositive if x > 1.58, and negative otherwise.",
            "true false",
        ),
        (derive.Problem([0, 1], [-1, 1], C=1), "0 ≤ t ≤ 1\n0 ≤ u ≤ 2", "true unchecked"),
    ],
)
def test_lines_of_other_problems(problem, answer, expected):
    assert " ".join(line.status for line in derive.check(problem, answer).lines) == expected


def test_a_miscopied_constraint_on_a_line_is_false_though_the_others_imply_it():
    problem = derive.Problem([-3, -1, 4, 6], [1, 1, -1, -1])
    lines = derive.check(problem, "-4w - b ≥ 1\n-5w - b ≥ 1").lines
    assert [line.status for line in lines] == ["true", "false"]


@pytest.mark.parametrize(
    "line",
    [
        "b = 2 or −2",
        "maybe b = −2",
        "b = ±2",
        "q + r = 7",
        "α = (1/2, 0, 1/2)".encode().decode("cp1252"),
        "偏置为二".encode("gbk").decode("latin-1"),
    ],
)
def test_what_is_not_decided_is_never_correct(line):
    report = check(f"w = (1/2, 1/2)\n{line}")
    assert (report.verdict, report.lines[1].status) == ("incomplete", "unchecked")
    assert "Line 2 could not be checked" in report.render()


@pytest.mark.parametrize(
    "line",
    [
        "y_i(w·x_i + b) = 1 for all i",
        "L = ½‖w‖² + Σ α_i (y_i(w·x_i + b) − 1)",
        "max Σ_i α_i + ½ Σ_i Σ_j α_i α_j y_i y_j x_i·x_j",
        "We maximise ½‖w‖².",
        "4w1 + 3w2 + b = 1",
        "w ∝ (1, 2)",
        "α_i ≤ 0",
        "The functional margin of x2 is 1.",
        "The distance between x1 and x3 is 8.",
        "The point (0, 0) is classified as positive.",
        "The primal optimum is 1/4 + 1 = 5/4.",
        "The bias is positive.",
        "There is only one support vector.",
        "Two points are misclassified.",
        "x2 在间隔边界上",
        "| point | support vector? |\n|---|---|\n| x2 | yes |",
    ],
)
def test_one_false_line_spoils_a_right_answer(line):
    answer = "α = (1/4, 0, 1/4)\nw = (1/2, 1/2)\nb = −2"
    assert check(f"{answer}\n{line}").verdict != "correct"


@pytest.mark.parametrize(
    "line",
    [
        "L = ½‖w‖² − Σ α_i (y_i(w·x_i + b) − 1)",
        "The margin lines are x + y = 6 and x + y = 2.",
        "Not all points are support vectors.",
        "All points except x2 are support vectors.",
        "The squared margin is 8.",
        "No point is misclassified.",
    ],
)
def test_a_true_remark_does_not(line):
    assert check(f"w = (1/2, 1/2)\nb = −2\n{line}").verdict == "correct"


def test_a_general_point_is_not_chosen_to_fit():
    problem = derive.Problem([[1, 0], [0, 0], [0, -2]], [1, -1, 1], kernel="rbf")
    assert derive.check(problem, "The boundary is g(x) = 37.").lines[0].status != "true"


def test_the_headline_names_what_is_not_given():
    assert_in_order(check("b = −2").render(), "as far as it goes", "multipliers", "weights")


@pytest.mark.parametrize(
    ("answer", "earned"),
    [
        ("w = (1/2, 1/2), b = −2", 4),
        (f"{REDUCED}\nα = (1/4, 0, 1/4)\nw = (1/2, 1/2), b = −2\nmargin = √2", 4),
        ("x1 + x2 = 4", 4),
        ("w = (1/2, 1/2)", 2),
        ("w = (1/2, 1/2), b = 2", 2),
        ("α = (1/2, 0, 1/2)\nw = (1, 1)\nb = −5", 3),
        ("x1·x2 = 20\nw = (1/2, 1/2), b = −2", 3),
        ("I do not know.", 0),
    ],
)
def test_the_total_belongs_to_the_question(answer, earned):
    assert check(answer).marks == (earned, 4)
    assert check(answer, require="alpha,w,b").marks[1] == 6


def test_the_smallest_false_piece_is_corrected():
    dual = "min ½(18α1² + 25α2² + 2α3² + 21α1α2 − 12α1α3 − 14α2α3) − α1 − α2 − α3"
    assert_in_order(check(dual).render(), dual, "“21α1α2”", "42, not 21", "3 × 4 + 3 × 3 = 21")
    hint = check(f"{dual}\nb = −2", hints=True).render()
    assert "“21α1α2”" in hint and "42" not in hint and "b = −2" not in hint


@pytest.mark.parametrize("kind", ["text", "md", "tex", "html"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_report_quotes_every_line(kind, lang):
    text = check("First the weights.\nw = (1/2, 1/2)\nb = 1 + 30 = -2").render(kind, lang)
    assert_in_order(text, "First the weights.", "w = (1/2, 1/2)", "b = 1 + 30", "31")


def test_the_most_claims_are_all_marked():
    values = [f"s({k}, 0) = {4 * k * k - 2 * k}" for k in range(501)]
    assert check("\n".join([*values[:499], "b = 2"])).first_wrong_line == 500
    with pytest.raises(derive.DeriveError, match="500"):
        check("\n".join(values))


def test_a_program_is_marked():
    posed = ("--minimize", "(x - 4)^2 + (y - 4)^2", "--subject-to", "x + y <= 4")
    answer = "L = (x-4)^2 + (y-4)^2 + λ(x + y - 4)\n∂L/∂x = 2(x - 4) + λ = 0\nx = 2, y = 2, λ = {}"
    right, wrong = (
        json.loads(run("check", *posed, "--answer", answer.format(k), "--format=json").stdout)
        for k in (4, 2)
    )
    assert (right["verdict"], wrong["first_wrong_line"]) == ("correct", 3)


def test_an_equation_in_two_points_is_no_boundary():
    report = derive.check(case("lihang-example-7.2"), "b = -K(x,z)= = 5.")
    assert report.verdict != "correct" and "hyperplane" not in [c.quantity for c in report.claims]


def test_a_program_set_out_in_columns_is_no_table():
    dual = "min_α  (1/2) Σᵢ Σⱼ αᵢαⱼyᵢyⱼ(xᵢ·xⱼ) − Σᵢ αᵢ\ns.t.   α₁ + α₂ − α₃ = 0,  αᵢ ≥ 0"
    report = derive.check(derive.load("lihang-example-7.2"), dual)
    assert [line.status for line in report.lines] == ["true", "true"]


def test_a_term_of_high_degree_in_the_objective_is_just_false():
    report = derive.check(derive.load("lihang-example-7.2"), "s(a1, a2) = 5/2 a1^3 + a2^2")
    assert report.first_wrong_line == 1


@pytest.mark.parametrize(
    "text",
    [
        r"$w = \sum_{i}^{} \alpha_i y_i x_i = (1/2, 1/2)$",
        "    w1   w2    b\n0  0.5  0.5 -2.0",
    ],
)
def test_what_word_and_pandas_write_is_not_false(text):
    assert derive.check(derive.load("lihang-example-7.2"), text).first_wrong_line is None


@pytest.mark.parametrize(
    "second",
    [
        "Trial 2. Let α2 vary too.",
        "Suppose x2 is also a support vector.",
        "So add x2.",
        "故加入 x2。",
    ],
)
@pytest.mark.parametrize(("cross", "status"), [(11, "true"), (12, "false")])
def test_a_trial_may_add_a_point_to_the_last(second, cross, status):
    """With a 1 appended, x₂·x₂ = 26, x₃·x₃ = 6 and x₂·x₃ = 11."""
    problem = derive.Problem([[3, 3], [4, 3], [1, 2]], [1, 1, -1], bias="augmented")
    working = [
        "Trial 1. Let α3 vary, with the rest at 0. Then α3 = 1/6, but x2 is misclassified.",
        second,
        f"s = 13α2² + 3α3² − {cross}α2α3 − α2 − α3",
        "α2 = 17/35, α3 = 37/35, but x1 is inside the margin.",
    ]
    lines = derive.check(problem, "\n".join(working)).lines
    assert [line.status for line in lines[2:]] == [status, "true"]
