"""SMO: the first rounds in full, the rest in a table, and honesty where it stops short."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from derive.formula.build import (
    chain,
    vector,
)
from derive.formula.claims import abridged, decided, fact, require
from derive.formula.evaluation import Scope, evaluate
from derive.formula.findings import Count, count, numbered_at
from derive.formula.steps import (
    LISTED,
    Break,
    Items,
    Listed,
    Piece,
    Step,
    Strong,
    Table,
    aside,
    display,
    say,
    step,
    subheading,
)
from derive.formula.tree import Num, Sym
from derive.qp.symbols import ALPHA, S
from derive.svm import laws, specimen
from derive.svm.kernels import Rbf
from derive.svm.machine import Svm
from derive.svm.methods.smo_lines import ETA, HIGH, LOW, RoundLines, rehearse, round_lines
from derive.svm.methods.verify import active_set
from derive.svm.outcome import Optimum
from derive.svm.scope import SvmScope
from derive.svm.scores import Scores
from derive.svm.solving.smo import Round, rounds, violating_pair
from derive.svm.steps.dual import state_dual
from derive.svm.steps.features import gram, needs_gram
from derive.svm.steps.writeup import Route, Writeup
from derive.svm.symbols import ERROR, MINIMUM, B, X, Y

_IN_FULL = 2


def smo(writeup: Writeup) -> Route:
    if not needs_gram(writeup) and writeup.svm.size <= LISTED:
        yield gram(writeup.svm, writeup.is_full)
    yield from state_dual(writeup, is_expanded=not writeup.is_lean)
    reached = yield from iterations(writeup)
    if reached is None:
        yield from (smo_left(), active_set(writeup))
    return reached if reached and reached.svm is writeup.svm else writeup.optimum


def in_decimals(svm: Svm) -> Svm:
    """An rbf's closed forms would grow past reading within a round or two."""
    return (
        replace(svm, kernel=replace(svm.kernel, unit=None)) if isinstance(svm.kernel, Rbf) else svm
    )


def iterations(writeup: Writeup) -> Generator[Step, None, Optimum | None]:
    """The rounds, and the optimum if they arrive at it."""
    svm, opening = in_decimals(writeup.svm), writeup.opening
    scope = SvmScope(svm, sense=writeup.convention.sense)
    rehearse(writeup.model)
    done = rounds(svm, opening)
    yield smo_rule(writeup, scope)
    numbered = [
        (numbered_at(k), round_lines(writeup.model, scope, each)) for k, each in enumerate(done)
    ]
    in_full = _IN_FULL * (1 + writeup.is_full)
    yield from (smo_round(number, lines) for number, lines in numbered[:in_full])
    if numbered[in_full:]:
        yield smo_table(numbered[in_full:])
    alpha = done[-1].after if done else opening.multipliers(svm)
    reached = None if violating_pair(Scores(svm, alpha)) else Optimum.at(svm, alpha)
    yield smo_end(writeup, scope, done, reached)
    return reached


@step
def smo_rule(writeup: Writeup, scope: SvmScope) -> Items:
    model, opening = writeup.model, writeup.opening
    start = scope.at(alpha := opening.multipliers(scope.svm), 0)
    shown = vector(alpha) if alpha.support else 0
    yield subheading("smo.title")
    given = {"alpha": fact(start, ALPHA, shown), "b": fact(start, B, 0)}
    yield aside(say("smo.start", **given), briefly=[say("brief.smo.start", **given)])
    error = fact(specimen.solved(model), ERROR["i"], model.space.score(X["i"]) - Y["i"])
    yield display(error, laws.recovery(model))
    if opening.pair:
        yield say("smo.given" if opening.most == 1 else "smo.given_first")
    if not opening.pair or opening.most > 1:
        yield say("smo.choice", product=laws.signed_alpha(model))
        yield aside(say("smo.stop", most=count(range(opening.most))))


@step
def smo_left() -> Items:
    yield say("smo.another_way")


@step
def smo_round(number: Count, lines: RoundLines) -> Items:
    first, second, (low, *high) = lines.first.subject, lines.second.subject, lines.ends
    yield Break()
    yield say("smo.round", title=Strong(say("smo.number", number=number)))
    usual = say("smo.pair", first=first, second=second, eta=ETA)
    yield aside(usual, briefly=[say("brief.smo.pair", first=first, second=second)])
    yield display(lines.errors, lines.eta)
    upper = say("smo.at_most", high=[end.subject for end in high]) if high else None
    usual = say("smo.at_least", second=second, low=low.subject, upper=upper)
    yield aside(usual, briefly=[say("brief.smo.ends", len(lines.ends), second=second)])
    yield display(lines.ends)
    if lines.unclipped is None:
        fact(Scope(), lines.eta.relation.right, 0)
        yield say("smo.linear", value=lines.second)
    else:
        yield aside(say("smo.unclipped"), briefly=[say("brief.smo.unclipped")])
        yield display(lines.unclipped)
        best, taken = lines.unclipped.relation.right, lines.second.relation.right
        verdict = decided(Scope(), {"kept": chain(best, taken), "clipped": chain(best, "≠", taken)})
        yield say(f"smo.{verdict}", value=lines.second)
    yield say("smo.equality")
    yield display(lines.first)
    yield say("smo.free", free=lines.free) if lines.free else say("smo.mean")
    yield display(lines.b)


@step
def smo_table(numbered: Sequence[tuple[Count, RoundLines]]) -> Items:
    i, j = "i", "j"
    yield Break()
    yield say("smo.table", i=Sym("index", i), j=Sym("index", j))
    head: list[Piece] = [
        say("smo.head.round"),
        say("smo.head.pair"),
        ERROR[i],
        ERROR[j],
        ETA,
        LOW,
        HIGH,
        ALPHA[j],
        ALPHA[i],
        B,
    ]
    yield Table(head, [(number, *_row(lines)) for number, lines in numbered])


def _row(lines: RoundLines) -> list[Piece]:
    pair = Listed([numbered_at(error.point) for error in lines.errors], "commas")
    low, *high = (end.value for end in lines.ends)
    before = (claim.value for claim in (*lines.errors, lines.eta))
    after = (claim.value for claim in (lines.second, lines.first, lines.b))
    return [pair, *before, low, next(iter(high), None), *after]


@step
def smo_end(
    writeup: Writeup, scope: SvmScope, done: Sequence[Round], best: Optimum | None
) -> Items:
    """With a hard margin the last (w, b) may be infeasible, so the gap is to the primal minimum."""
    if not done:
        require(best, "an optimal start")
        yield say("smo.no_round")
        return
    *_, last = done
    there, maximised = scope.at(last.after, last.b), -S if scope.sense > 0 else S
    value = -Scores(scope.svm, last.after).objective
    reached = abridged(there, MINIMUM, maximised, value)
    if writeup.opening.rounds and scope.svm.size <= LISTED:
        yield say("smo.now", alpha=fact(there, ALPHA, vector(last.after)))
    if best:
        usual = say("smo.arrived", count=count(done), value=reached)
        yield aside(usual, briefly=[say("brief.smo.arrived")])
        return
    usual = say("smo.stopped", count=count(done), value=reached)
    yield aside(usual, briefly=[say("brief.smo.stopped", s=S, value=reached)])
    yield say(f"smo.gap.{writeup.model.name}")
    primal = laws.primal(writeup.model).objective.shown
    upper = evaluate(primal, there) if writeup.model.is_soft else writeup.optimum.objective
    gap = Num(upper) - reached.relation.right
    yield display(abridged(there, Num(upper) - MINIMUM, gap, evaluate(gap, there)))
