"""A question worked part by part, under its own labels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from derive import progress
from derive.formula.lengths import at_length
from derive.formula.steps import (
    Break,
    Heading,
    Items,
    Quoted,
    Step,
    Strong,
    aside,
    say,
    step,
)
from derive.parts.blackboard import Blackboard, reference
from derive.parts.prompts import prompts
from derive.parts.question import DataProblem, Reply, Subquestion, data_of
from derive.svm.steps.data import data
from derive.svm.steps.plan import Request
from derive.svm.steps.writeup import Convention
from derive.svm.task import Task

_FEW = 2  # headings, which a part reads better without


class Answered(NamedTuple):
    part: Subquestion
    replies: list[Reply]


def answer_all(
    posed: DataProblem, parts: Sequence[Subquestion], request: Request, convention: Convention
) -> tuple[list[Step], list[Answered]]:
    asks_dual = any("dual" in part.require or part.working for part in parts)
    board = Blackboard(request._replace(asks_dual=asks_dual), convention)
    task = data_of(posed)
    steps: list[Step] = []
    if isinstance(task, Task) and task.is_binary:
        board.earlier((task.points, task.classes.codes))
        steps += at_length([data(task, states_problem=False)], request.detail)
    answers = []
    for k, part in enumerate(parts):
        progress.report("writing", k, len(parts))
        board.label = part.label
        own = list(board.points(part)) if part.asks and part.is_plain else []
        answers.append(Answered(part, replies := list(_replies(board, part))))
        own += [each for reply in replies for each in reply.steps if each.items]
        steps += at_length([question(part)], request.detail)
        steps += [*_lightened(at_length(own, request.detail)), unworked(part)]
    return [each for each in steps if each.items], answers


def _replies(board: Blackboard, part: Subquestion) -> Iterator[Reply]:
    for ask in part.asks:
        yield ask.answer(board, part)
        part = part._replace(posed=ask.leaves(part.posed))


def _lightened(steps: list[Step]) -> list[Step]:
    if sum(isinstance(item, Heading) for each in steps for item in each.items) > _FEW:
        return steps
    return [
        replace(s, items=tuple(item for item in s.items if not isinstance(item, Heading)))
        for s in steps
    ]


@step
def question(part: Subquestion) -> Items:
    """In brief, its title runs into its words."""
    title = say("part.title", label=reference(part.label))
    if part.marks is not None:
        marks = Quoted(f"{float(part.marks):g}")
        title = say("part.marked", 1 + (part.marks != 1), label=reference(part.label), marks=marks)
    yield aside(Heading(title, True), briefly=[Break(), say("part.text", text=Strong(title))])
    yield from (say("part.text", text=Strong(each)) for each in prompts(part))
    yield Break()


@step
def unworked(part: Subquestion) -> Items:
    if not part.asks:
        yield say("part.unworked")
        yield from [say("part.why", why=Quoted(part.why))] if part.why else []
    elif part.is_partial:
        yield say("part.partial")
