"""What a key says beside its solutions: a table of the answers, and the marking scheme."""

from collections.abc import Iterator, Sequence

from derive.exams.papers import marks
from derive.exams.questions import Question, Share, is_yes_or_no
from derive.exams.students import Student
from derive.formula.steps import (
    Break,
    Heading,
    Items,
    Listed,
    Piece,
    Quoted,
    Strong,
    Table,
    heading,
    say,
    step,
)
from derive.marking.marks import PER_RESULT, PER_SLIP
from derive.parts.prompts import results_named
from derive.parts.question import Subquestion
from derive.svm.outcome import Overlap
from derive.svm.steps.answer import bias_line, slack_line, weights_line
from derive.svm.steps.classifier import decision
from derive.svm.steps.offsets import offset_interval
from derive.svm.steps.recovery import alpha_line
from derive.svm.steps.writeup import Writeup


@step
def whose(student: Student, number: int | None = None) -> Items:
    """With the question's number, where there are several."""
    key = "sheet.problem_for" if student.name else "sheet.problem"
    names = {"name": Quoted(student.name)} if student.name else {}
    own = say(key, id=Quoted(student.id), **names)
    short = Quoted(f"{student.id} {student.name}".strip())
    yield Heading(say("key.question", whose=short, number=Quoted(number)) if number else own, True)


@step
def cover(seed: int, sitting: Sequence[str]) -> Items:
    """`sitting` is the course and the date, as far as they were given."""
    yield heading("key.title", True)
    if sitting:
        yield from (say("part.text", text=Listed([*map(Quoted, sitting)], "commas")), Break())
    yield say("key.seed", seed=Quoted(seed))
    yield say("key.rules")


@step
def answers(solved: Sequence[tuple[Student, Writeup]], number: int | None) -> Items:
    """Every student's results in one table."""
    rows = [
        {"problem": Quoted(f"{student.id} {student.name}"), **_results(writeup)}
        for student, writeup in solved
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    yield from [heading("key.answers_to", True, number=Quoted(number))] if number else []
    yield Table(
        [say(f"key.head.{column}") for column in columns],
        [[*map(row.get, columns)] for row in rows],
    )


@step
def scheme(question: Question) -> Items:
    parts: Sequence[Subquestion | None] = question.parts or [None]
    yield from (
        Break(),
        say("key.scheme", title=Strong(say("key.out_of", marks=marks(question.worth)))),
    )
    for part, share in zip(parts, question.scheme, strict=True):
        shares = Listed([*_shares(share, part)], "cases")
        yield say("key.part", label=Quoted(f"({share.label})" if part else ""), shares=shares)


def _shares(share: Share, part: Subquestion | None) -> Iterator[Piece]:
    if part and part.is_for_a_person:
        yield say("key.sketch" if part.has_sketch else "key.by_hand", marks=marks(share.worth))
        return
    results, each = list(dict.fromkeys(share.results)), share.worth / (len(share.results) or 1)
    key = "key.pairs" if len(results) < len(share.results) else "key.results"
    yield say(key, len(results), marks=marks(each), results=results_named(results))
    if results != ["answer"]:
        yield say("key.slip", marks=marks(each * PER_SLIP / PER_RESULT))
    if part and part.working:
        yield say("key.reason" if is_yes_or_no(part) else "key.working")


def _results(writeup: Writeup) -> dict[str, Piece]:
    if isinstance(writeup.outcome, Overlap):
        return {"answer": say("key.not_separable")}
    alpha, w = alpha_line(writeup), weights_line(writeup)
    return {
        "alpha": alpha if writeup.is_unique else say("key.not_unique", alpha=alpha),
        **({"w": w} if w else {"decision": decision(writeup).function}),
        "b": offset_interval(writeup) or bias_line(writeup),
        **({"slack": slack_line(writeup)} if writeup.model.is_soft else {}),
    }
