"""Question papers, variants of a model, and their keys and marks."""

import re
import tomllib
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from derive.exams.dice import Dice
from derive.exams.variants import variants
from derive.exams.variants.texts import check_text
from tests.documents.test_markdown import HOSTILE
from tests.documents.test_pdf import pages
from tests.exams.test_exam import marks
from tests.support import EXAMPLE, assert_in_order, program, run, squeezed

MODEL = """
points = [[3, 3], [4, 3], [1, 1]]
labels = [1, 1, -1]
parts = [
  { ask = "solve", require = ["w", "b"], marks = 4 },
  { ask = "remove 1", text = "Does the boundary move without {x1}?", marks = 2 },
  { ask = "remove 2", marks = 1 },
  { ask = "predict (5,5) (0,1)", text = "Classify {ask}.", marks = 2 },
  { ask = "claim b = -2", marks = 1 },
]
"""


def sheet(*arguments):
    result = run("solve", *arguments, "--sheet")
    assert result.exit_code == 0, result.stderr
    return result.stdout


def fitted(table, without=None):
    kept = [i for i in range(len(table["labels"])) if i != without]
    x, y = (np.array(table[key])[kept] for key in ("points", "labels"))
    return SVC(kernel="linear", C=1e6, tol=1e-8).fit(x, y)


def plane(machine):
    return np.append(machine.coef_, machine.intercept_)


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("like")).joinpath("q.toml").write_text(MODEL)
    models = folder / "q.toml", "lihang-example-7.2"
    assert (
        run(
            "generate", "-o", folder / "exam", "--like", *models, "--count", 6, "--seed", 3
        ).exit_code
        == 0
    )
    return folder / "exam"


def test_a_sheet_has_its_parts_and_marks_and_no_answer():
    paper = sheet("exam-question", "--course", "Learning")
    assert_in_order(
        paper, "Course: Learning", "Date: ___", "Name: ___", "carries 10 marks", "Question 1",
        "x₃ = (1, 1)ᵀ", "hard-margin", "(a) [6 marks]", "Show your working", "(d) [1 mark]", "b = −5",
    )  # fmt: skip
    assert "/" not in paper


def test_a_yes_or_no_is_asked_for_its_reason_and_the_sign_of_b_is_fixed():
    assert_in_order(
        " ".join(sheet("exam-question").split()),
        "w·x + b = 0", "Show your working.", "move? Give a reason.", "hyperplane? Give a reason.",
    )  # fmt: skip


def test_a_grid_stands_only_where_a_sketch_is_asked():
    asks = ("--ask", "sketch"), ("--ask", "solve")
    assert [sheet(*EXAMPLE, *ask, "--format", "html").count("<svg") for ask in asks] == [1, 0]


@pytest.mark.parametrize(
    ("arguments", "given"),
    [
        (["xor"], ["K(x, z) = (x·z + 1)²", "the multipliers α* and the bias b*"]),
        (["squared-slack"], ["ξᵢ²", "C = "]),
        (["lambda-form"], ["λ‖w‖²", "λ = "]),
        (["class-weights"], ["C₄ = 2"]),
        (["through-the-origin"], ["no bias"]),
        (["three-classes"], ["carries 12 marks", "each pair of classes"]),
        (["regression"], ["ε = 1/2", "C = 1"]),
        (["vary-point"], ["in terms of h, for h ≥ 0"]),
        (["--minimize", "x^2", "--subject-to", "x >= 1"], ["x ≥ 1", "optimal point"]),
    ],
)
def test_a_sheet_gives_all_that_the_solution_uses(arguments, given):
    assert_in_order(sheet(*arguments), *given)


def test_a_part_with_its_own_machine_or_data_says_so(tmp_path):
    parts = '{ask = "solve"}, {ask = "solve", C = 2}, {ask = "solve", change = "remove 1"}'
    (path := tmp_path / "q.toml").write_text(f"{MODEL.partition('parts')[0]}parts = [{parts}]")
    assert_in_order(sheet(path), "(a)", "hard", "(b)", "C = 2", "(c)", "x₁ = (4, 3)ᵀ", "hard")


@pytest.mark.parametrize(
    ("part", "given"),
    [
        ('ask = "move 2 (1,3)", text = "What if {x2} is moved?"', "moved to (1, 3)ᵀ"),
        ('ask = "plane x1 - x2", text = "Is this one optimal?"', "w = (1, −1)ᵀ and b = 0"),
        ('ask = "solve", start = [1, 0, 1], rounds = 1, text = "One step."', "α = (1, 0, 1)ᵀ"),
    ],
)
def test_what_a_text_leaves_out_is_given(part, given, tmp_path):
    (path := tmp_path / "q.toml").write_text(f"{MODEL.partition('parts')[0]}parts = [{{{part}}}]")
    assert_in_order(sheet(path), given)


def test_each_variant_teaches_the_models_lesson(exam):
    planes = set()
    for path in exam.glob("problems/*/1.toml"):
        table = tomllib.loads(path.read_text())
        asks, whole = [part["ask"] for part in table["parts"]], fitted(table)
        moves = [not np.allclose(plane(fitted(table, i)), plane(whole), atol=1e-4) for i in (0, 1)]
        new = np.array(re.findall(r"-?\d+", asks[3]), int).reshape(2, 2)
        assert moves == [True, False] and list(whole.predict(new)) == [1, -1]
        assert float(Fraction(asks[4].partition("=")[2])) == pytest.approx(
            plane(whole)[2], abs=1e-4
        )
        assert np.abs(table["points"]).max() <= 9
        assert "({}, {})?".format(*table["points"][0]) in (exam / "sheet.md").read_text("utf-8")
        planes.add(tuple(plane(whole).round(3)))
    assert len(planes) == 6 and (0.5, 0.5, -2) not in planes


def test_no_variant_has_far_harder_sums_than_the_model():
    """The model's greatest kernel value is 9; left to chance, some are over 100."""
    for each in variants("xor", 12, Dice(77), 10):
        x = np.array(tomllib.loads(each.file)["points"])
        assert ((x @ x.T + 1) ** 2).max() <= 50


@pytest.mark.parametrize("name", ["squared-slack", "regression", "three-classes", "not-separable"])
def test_other_kinds_have_variants_that_a_seed_repeats(name):
    files, again = ([each.file for each in variants(name, 2, Dice(1), 10)] for _ in range(2))
    assert files == again and len(set(files)) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Delete (4,3).",
        "Delete $(4, 3)^T$.",
        "Take C = 1.",
        "Is the line x1 + x2 = 5 optimal?",
        "Delete the rightmost point.",
        "Show that b = -2.",
        "Is the margin 2.83?",
        "删去点（4，3）。",
    ],
)
def test_a_text_with_the_models_numbers_is_refused(text, tmp_path):
    (path := tmp_path / "q.toml").write_text(
        MODEL.replace("Does the boundary move without {x1}?", text), "utf-8"
    )
    result = run("generate", "-o", tmp_path / "exam", "--like", path)
    assert result.exit_code == 2 and "{x2}" in result.stderr and "part (b)" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "Delete x2, or point 2, as in part (1).",
        "Give 2 reasons.",
        "Minimise (1/2)||w||^2 (Section 7.1).",
        "Take C = {C} and y = -1.",
    ],
)
def test_a_text_may_have_other_numbers(text):
    assert check_text(text, None) is None


def test_a_paper_is_marked_by_question_and_part(exam, tmp_path):
    def results(id, number):
        table = tomllib.loads((exam / f"problems/{id}/{number}.toml").read_text())
        *w, b = (Fraction(each).limit_denominator(20) for each in plane(fitted(table)))
        return "w = ({}, {}), b = {}".format(*w, b)

    answers = {
        "001": f"Question 1\n(a) {results('001', 1)}\n(b) Yes.\n(c) No.\n(d) +1, -1\n(e) True\n",
        "002": f"1(c) Yes\n1(e) True\nQ2: {results('002', 2)}",
        "003": results("003", 1),
    }
    (tmp_path / "in").mkdir()
    for id, text in answers.items():
        (tmp_path / "in" / f"{id}.txt").write_text(text)
    assert run("mark", exam, tmp_path / "in", "-o", tmp_path / "out").exit_code == 0
    columns = [*(f"part 1{label}" for label in "abcde"), "part 2", "marks", "out_of"]
    first, second, third, *_ = marks(tmp_path / "out")
    assert [first[each] for each in columns] == ["4", "2", "1", "2", "1", "0", "10", "16"]
    assert [second[each] for each in columns] == ["0", "0", "0", "0", "1", "4", "5", "16"]
    assert "could not be checked" in third["review"]  # it does not say which question it answers


def test_a_sketch_is_left_to_a_person(tmp_path):
    (form := tmp_path / "form.csv").write_text("id,(c),(d)\n1,No: α2 = 0,Yes\n")
    run("mark", "exam-question", form, "-o", tmp_path / "out")
    (row,) = marks(tmp_path / "out")
    assert [row[f"part {label}"] for label in "bcd"] == ["", "1", "0"] and "(b)" in row["review"]


@pytest.mark.parametrize(("engine", "lang"), [("typst", "en"), ("xelatex", "zh")])
def test_a_key_is_one_page_for_each_question(engine, lang, tmp_path):
    program("xelatex")
    options = "--format", "pdf", "--pdf-engine", engine, "--lang", lang, "--course", HOSTILE
    run("generate", "-o", tmp_path, "--like", "exam-question", "--count", 2, "--seed", 1, *options)
    paper, key = (pages((tmp_path / f"{name}.pdf").read_bytes()) for name in ("sheet", "key"))
    assert (len(paper), len(key)) == (4, 3) and all("002" in page for page in paper[2:])
    assert [page.split()[-1] for page in key] == ["1", "2", "3"]
    if engine == "typst":
        assert squeezed(HOSTILE) in squeezed(paper[0]) and "Marking scheme, 10 marks" in key[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["generate", "--like", "xor", "--twist", "soft"], "--twist"),
        (["generate", "--like", "iris"], "30 points"),
        (["solve", "xor", "--date", "May"], "--sheet"),
    ],
)
def test_what_cannot_be_set_is_refused(arguments, words, tmp_path):
    result = run(*arguments, "-o", tmp_path / "out")
    assert result.exit_code == 2 and words in result.stderr
