"""Question papers, and a generated set: a file for each problem, the sheet and the key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from derive import progress
from derive.api.derivation import each_ask, explain
from derive.api.problem import Problem, parts_of, posed_by, problem_of
from derive.api.publication import Publication
from derive.documents import document, papers
from derive.documents.document import Output
from derive.documents.papers import Sitting
from derive.documents.writer import Writer
from derive.errors import DeriveError, Phrase, phrase
from derive.exams import keys
from derive.exams.questions import Question, Variant
from derive.exams.students import Student
from derive.formula.steps import Step, say
from derive.marking.marker import requirements
from derive.qp.exercise.exercise import Exercise
from derive.reading.parts import asked_of
from derive.svm import solving
from derive.svm.steps.plan import Request, unworked
from derive.svm.steps.writeup import Writeup
from derive.svm.task import Task


class QuestionPaper(Publication):
    def __init__(self, problem: Problem, asks: Sequence[str], sitting: Sitting) -> None:
        posed, parts = posed_by(problem), parts_of(problem)
        if asks and isinstance(posed, Exercise):
            raise DeriveError("not_for_programs", option="ask")
        if asks and not isinstance(posed, Exercise):
            parts = (*parts, *asked_of(posed, each_ask(asks), [part.label for part in parts]))
        self._question, self._sitting = (
            Question(posed, parts, requirements(problem._require)),
            sitting,
        )

    def _content(self, writer: Writer) -> tuple[str, str]:
        return writer.words["paper"], papers.paper(
            writer, self._sitting, Student(""), [self._question]
        )

    def _json(self, output: Output) -> str:
        raise DeriveError("no_json")


class Copy(NamedTuple):
    """One student's."""

    student: Student
    variants: Sequence[Variant]

    @property
    def questions(self) -> list[Question]:
        return [each.question for each in self.variants]


class Exam(NamedTuple):
    """With no `sitting` it is one list of exercises, and not a paper for each student."""

    copies: Sequence[Copy]
    seed: int
    sitting: Sitting | None
    detail: str


def write_problems(exam: Exam, folder: Path) -> None:
    for student, files in exam.copies:
        for number, (_, text) in enumerate(files, start=1):
            name = f"{student.id}/{number}.toml" if len(files) > 1 else f"{student.id}.toml"
            (path := folder / "problems" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(f"# Generated with seed {exam.seed}.\n{text}".encode())


def write_papers(exam: Exam, folder: Path, output: Output) -> list[Phrase]:
    """The sheet and the key; and what the teacher should know of them."""
    has_sketch = any(part.has_sketch for q in exam.copies[0].questions for part in q.parts)
    output = replace(output, figures=output.figures or has_sketch)
    for name, content in (("sheet", _sheet), ("key", _key)):
        path = folder / document.file_name(name, output.format)
        document.save(document.render(partial(content, exam=exam), output, path), path)
    numbered = enumerate(exam.copies[0].questions, start=1)
    shared = ", ".join(f"{n}({label})" for n, question in numbered for label in question.copyable)
    return [phrase("same_answer", parts=shared)] if shared and len(exam.copies) > 1 else []


def reporting(exam: Exam) -> Iterator[Copy]:
    for done, copy in enumerate(exam.copies):
        progress.report("writing", done, len(exam.copies))
        yield copy


def _sheet(writer: Writer, exam: Exam) -> tuple[str, str]:
    if sitting := exam.sitting:
        pages = (papers.paper(writer, sitting, c.student, c.questions) for c in reporting(exam))
        blank = writer.macros_in("paper").even_pages(writer.text(say("paper.more")))
        return writer.words["paper"], writer.sheets(
            f"{page}\n{blank}".strip("\n") for page in pages
        )
    listed = (
        (writer.step(keys.whose(student)), papers.exercise(writer, question))
        for student, ((question, _),) in reporting(exam)
    )
    return writer.words["sheet"], "\n\n".join(block for each in listed for block in each)


def _key(writer: Writer, exam: Exam) -> tuple[str, str]:
    size = len(exam.copies[0].questions)
    numbers = range(1, size + 1) if size > 1 else [0]
    tables = [
        keys.answers(solved, number)
        for k, number in enumerate(numbers)
        if (
            solved := [
                (c.student, w) for c in exam.copies if (w := _solved(c.questions[k], writer))
            ]
        )
    ]
    pages = [
        writer.body(
            [keys.cover(exam.seed, [each for each in exam.sitting or () if each]), *tables[:1]]
        ),
        *map(writer.step, tables[1:]),
    ]
    pages += [
        _solution(writer.afresh(), question, keys.whose(copy.student, number), exam.detail)
        for copy in reporting(exam)
        for number, question in zip(numbers, copy.questions, strict=True)
    ]
    if not exam.sitting:
        return writer.words["key"], "\n\n".join(pages)
    macros = writer.macros_in("paper")
    sheets = writer.sheets(macros.one_page(page).strip("\n") for page in pages)
    return writer.words["key"], f"{macros.numbered_through()}{sheets}"


def _solved(question: Question, writer: Writer) -> Writeup | None:
    """The first classifier that it asks for."""
    posed = question.first_solved
    if not isinstance(posed, Task) or not posed.is_binary:
        return None
    return unworked(solving.solve(posed.pairs[0].svm), Request(), writer.convention)


def _solution(writer: Writer, question: Question, title: Step, detail: str) -> str:
    heading, problem = writer.step(title), problem_of(question.posed, question.parts)
    _, body = explain(problem, detail=detail)._content(writer)
    return "\n\n".join([heading, body, writer.step(keys.scheme(question))])
