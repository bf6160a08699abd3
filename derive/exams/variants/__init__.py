"""A model question with fresh numbers for each student.

`drafts` moves the model's points by chance, `lessons` says whether a draft still teaches what the
model does, and `texts` refuses words that would no longer be true.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from derive import progress
from derive.errors import DeriveError, within
from derive.exams.dice import Dice
from derive.exams.questions import Question, Variant
from derive.exams.variants import drafts, lessons
from derive.exams.variants.model import ModelQuestion, file_of, read_model
from derive.reading.problem_files import read_problem_file

# The search is bounded by work and not by time, so that it ends the same on every machine.
_PATIENCE = 3000  # drafts without a new variant
_FUSSY = 60  # after each so many of those, one more student may have the same multipliers, and harder sums


def variants(name: str, count: int, dice: Dice, max_denominator: int) -> list[Variant]:
    """No two have the same classifier, and none has the model's."""
    with within(name):
        model = read_model(name)
        found = list(_search(model, count, dice, max_denominator))
        if len(found) < count:
            raise DeriveError("too_few_variants", found=len(found), count=count)
    return dice.shuffled(found)


def _search(model: ModelQuestion, count: int, dice: Dice, denominator: int) -> Iterator[Variant]:
    """Each is drafted from the model or from an earlier one, so small changes add up."""
    lesson, own = lessons.lesson(model.question), lessons.glance(model.question)
    known, seen, uses, idle, most_uses = [model], {own.answer}, Counter([own.alpha]), 0, 1
    while len(seen) <= count and idle < _PATIENCE:
        progress.report("generating", len(seen) - 1, count)
        idle += 1
        most_uses += idle % _FUSSY == 0
        parent = dice.pick([model, dice.pick(known)])
        if (child := _read(drafts.draft(parent, dice))) is None:
            continue
        glance = lessons.glance(child.question)
        is_fresh = glance.answer not in seen and uses[glance.alpha] < most_uses
        if is_fresh and glance.agrees(own, denominator):
            if lessons.lesson(child.question).agrees(lesson, denominator, 2 + idle // _FUSSY):
                known.append(child)
                seen.add(glance.answer)
                uses[glance.alpha] += 1
                idle = 0
                yield Variant(child.question, file_of(child.table))


def _read(table: Mapping[str, Any] | None) -> ModelQuestion | None:
    """From its own file, so that the paper is the very problem that will be marked."""
    try:
        question = table and Question.of(read_problem_file(file_of(table), ".toml"))
    except DeriveError:  # such as a point that is named by its place, where another now stands
        return None
    return ModelQuestion(question, table) if question and table else None
