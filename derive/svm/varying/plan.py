"""The order of a solution in a letter: the problem, its cases, one table and a figure."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from derive.exact.roots import is_finite
from derive.formula.claims import Claim, value_of
from derive.formula.lengths import at_length
from derive.formula.steps import (
    Figure,
    Items,
    Listed,
    Piece,
    Step,
    Table,
    aside,
    heading,
    say,
    step,
)
from derive.formula.tree import Norm, Num
from derive.qp.symbols import ALPHA
from derive.svm import laws, specimen
from derive.svm.methods.verify import on_margin
from derive.svm.outcome import Optimum, Overlap
from derive.svm.regression import conditions, posing
from derive.svm.regression.task import Regression
from derive.svm.steps.data import data
from derive.svm.steps.dual import dual
from derive.svm.steps.features import features, gram, needs_gram
from derive.svm.steps.offsets import demands
from derive.svm.steps.writeup import Convention, Writeup
from derive.svm.symbols import BETA, DISTANCE, B, C, W
from derive.svm.varying.cases import Board, bias, case, multipliers, weights
from derive.svm.varying.path import Path, Phase
from derive.svm.varying.ranges import Ends


@dataclass(frozen=True)
class PathPicture:
    """`size` is what is drawn beside the multipliers: the margin, or a regression's ‖w‖."""

    path: Path
    size: Claim


def work(path: Path, detail: str, convention: Convention) -> list[Step]:
    posed, svm = path.varied.posed, path.varied.svm
    board = Board(Ends(path), convention, detail == "full")
    first = next(each for phase in path.phases for each in phase.stretches if each.is_open)
    writeup = Writeup(first.outcome, convention)
    steps = [posing.data(posed) if isinstance(posed, Regression) else data(posed), aim(board)]
    if not writeup.space.is_linear or writeup.space.is_augmented:
        steps.append(features(svm.data))
    if detail != "answer":
        steps += (
            [gram(svm.data, board.is_full)] if needs_gram(replace(writeup, detail=detail)) else []
        )
        steps += [
            posing.dual(writeup) if svm.tube else dual(writeup, is_expanded=detail != "brief"),
            method(board, writeup),
        ]
        steps += [case(board, k) for k in range(len(path.phases))]
    return at_length([*steps, summary(board, writeup, has_cases=detail != "answer")], detail)


@step
def aim(board: Board) -> Items:
    span = board.ends.within(board.ends.path.varied.range)
    usual = say("vary.aim", letter=board.ends.letter, range=span)
    yield aside(usual, briefly=[say("brief.vary.aim", range=span)] * bool(_within(board)))


@step
def method(board: Board, writeup: Writeup) -> Items:
    model = writeup.model
    yield heading("vary.cases")
    if not writeup.svm.tube and not writeup.space.is_explicit:
        yield say("vary.score", score=laws.expansion(model, True))
    yield aside(say("check.convex"))
    if writeup.svm.tube:
        above, below = conditions.rules(model, True)
        yield aside(say("tube.rules", above=above, below=below))
    else:
        ways = ["zero", "free", *["capped"] * model.is_capped]
        yield aside(say("check.soft", demands=demands(model, ways, star=True)))
    short = (
        []
        if writeup.svm.tube
        else [
            say(
                "brief.free",
                held=laws.multiplier_is(model, "free", letter="j"),
                law=on_margin(model),
            )
        ]
    )
    yield aside(say("vary.plan", letter=board.ends.letter), briefly=short)
    yield from board.ends.definitions()


@step
def summary(board: Board, writeup: Writeup, has_cases: bool) -> Items:
    path, space = board.ends.path, writeup.space
    yield heading("answer.title")
    yield from () if has_cases else board.ends.definitions()
    name = BETA if writeup.svm.tube else ALPHA
    head = [
        board.ends.letter,
        None if space.is_explicit else name.best,
        W.best if space.is_explicit else None,
        B.best if space.has_bias else None,
    ]
    yield Table(head, [_row(board, phase) for phase in path.phases])
    yield from _separability(board)
    yield from _hard_margin(board)
    if any(isinstance(phase.outcome, Optimum) for phase in path.phases):
        size = _size(writeup)
        key = "vary.figure.tube" if writeup.svm.tube else "vary.figure.margin"
        caption = say(key, name=name.best["i"], size=size, letter=board.ends.letter)
        yield Figure(
            PathPicture(path, size),
            [caption, say("vary.figure.ends")][: 1 + (len(path.phases) > 1)],
        )


def _size(writeup: Writeup) -> Claim:
    if writeup.svm.tube:
        return value_of(specimen.solved(writeup.model), Num(1) / DISTANCE.best, Norm(W.best))
    return laws.margin_as(writeup.model, writeup.convention.margin, True)


def _row(board: Board, phase: Phase) -> list[Piece]:
    span, writeup = board.ends.within(phase.range), board.writeup(phase)
    if isinstance(phase.outcome, Overlap):
        return [span, say("vary.overlap.cell"), say("vary.overlap.cell"), None]
    alpha, w, b = multipliers(writeup), weights(writeup), bias(writeup)
    low, high = phase.outcome.b_range
    offset = b.value if b and low == high else b
    return [span, alpha.value if isinstance(alpha, Claim) else alpha, w and w.value, offset]


def _joined(phases: Iterable[Phase]) -> Phase:
    return Phase(tuple(stretch for phase in phases for stretch in phase.stretches))


def _has_no_slack(phase: Phase) -> bool:
    return isinstance(phase.outcome, Optimum) and not phase.outcome.sides.inside


def _within(board: Board) -> str:
    """An "only if" is known for the range that was asked for, and no further."""
    varied = board.ends.path.varied
    low, high, _ = varied.range
    is_cut = is_finite(high) or (low != 0 if varied.letter == "C" else is_finite(low))
    return "_within" * is_cut


def _separability(board: Board) -> Items:
    phases = board.ends.path.phases
    runs = groupby(phases, key=lambda phase: isinstance(phase.outcome, Optimum))
    joined = [(is_solved, _joined(run)) for is_solved, run in runs]
    spans = [board.ends.within(phase.range) for is_solved, phase in joined if is_solved]
    if not spans:
        yield say("vary.separable.never")
    elif len(joined) > 1:
        yield say(f"vary.separable.when{_within(board)}", ranges=Listed(spans, "choices"))
    elif board.ends.path.varied.svm.C is None:
        yield say("vary.separable.always")


def _hard_margin(board: Board) -> Items:
    """From where on, if anywhere, a greater C changes nothing."""
    varied, last = board.ends.path.varied, board.ends.path.phases[-1]
    if varied.letter != "C" or varied.svm.tube or not isinstance(last.outcome, Optimum):
        return
    if rigid := [phase for phase in board.ends.path.phases if _has_no_slack(phase)]:
        span = _joined(rigid).range
        if span == varied.range:
            yield say("vary.hard.throughout")
        else:
            yield say(f"vary.hard.agrees{_within(board)}", range=board.ends.within(span))
    elif not is_finite(last.range.high):
        yield say("vary.hard.never", C=C)
