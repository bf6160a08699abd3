"""State the active set, solve its one linear system, and let the KKT check prove it."""

from collections.abc import Sequence

from derive.formula.build import polynomial, series
from derive.formula.claims import Claim, condition, fact, require
from derive.formula.evaluation import evaluate
from derive.formula.findings import Members, count, names
from derive.formula.relations import is_true
from derive.formula.steps import (
    EXPANDED,
    TABULATED,
    Break,
    Items,
    Listed,
    Words,
    aside,
    display,
    say,
    step,
    subheading,
)
from derive.formula.tree import Chain, Sym
from derive.qp.box.multipliers import Multipliers
from derive.qp.box.scope import Reduction
from derive.qp.symbols import ALPHA
from derive.svm import laws, specimen
from derive.svm.models.model import Model
from derive.svm.scope import SvmScope
from derive.svm.steps.dual import state_dual
from derive.svm.steps.writeup import Route, Writeup
from derive.svm.symbols import W_LONG, B, W, X


def verify(writeup: Writeup) -> Route:
    yield from state_dual(writeup, is_expanded=not writeup.is_lean)
    yield active_set(writeup)
    return writeup.optimum


@step
def active_set(writeup: Writeup) -> Items:
    yield subheading("active.title")
    yield from _guess(writeup)
    yield aside(Break())
    if writeup.optimum.alpha.free:
        yield from _system(writeup)
    else:
        yield aside(say("active.nothing"))


def _guess(writeup: Writeup) -> Items:
    alpha, model = writeup.optimum.alpha, writeup.model
    bound = {
        "zero": sorted(set(writeup.scope.indices).difference(alpha.support)),
        "capped": alpha.capped,
    }
    held = {how: writeup.holding(how, indices) for how, indices in bound.items() if indices}
    if not held:
        yield aside(say("active.none"), briefly=[say("brief.guess.none")])
        return
    groups = [(members, laws.multiplier_is(model, how).value) for how, members in held.items()]
    yield aside(*_held(writeup, groups), briefly=[_held_briefly(writeup, groups)])


def _held(writeup: Writeup, groups: Sequence[tuple[Members, Claim]]) -> Items:
    """Each group of multipliers at its value."""
    is_named, free = (
        writeup.svm.size <= TABULATED,
        writeup.holding("free", writeup.optimum.alpha.free),
    )
    yield say("active.search")
    for members, value in groups:
        if is_named:
            yield say("active.set", alphas=members.named(ALPHA), value=value)
        else:
            yield say("active.set_count", count=count(members), value=value)
    if free and is_named:
        yield say("active.leaves", free=free.named(ALPHA))
    elif free:
        yield say("active.leaves_count", count=count(free))


def _held_briefly(writeup: Writeup, groups: Sequence[tuple[Members, Claim]]) -> Words:
    """With none free, the larger group is the rest."""
    *fewer, (_, last) = by_size = sorted(groups, key=lambda group: len(group[0]))
    has_free = bool(writeup.optimum.alpha.free)
    clauses = [
        say("brief.guess.named", alphas=members.named(ALPHA), value=value)
        if writeup.svm.size <= TABULATED
        else say("brief.guess.counted", count=count(members), value=value)
        for members, value in (by_size if has_free else fewer)
    ]
    if not has_free:
        clauses.append(say("brief.guess.rest" if fewer else "brief.guess.all", value=last))
    return say("brief.guess.search", held=Listed(clauses, "clauses"))


def on_margin(model: Model) -> Claim:
    """What a free multiplier asks, in terms of the multipliers."""
    space, demand = model.space, laws.kkt_demand(model, "free", letter="j")
    score = space.pull("j") + B if space.is_balanced else space.pull("j")
    general = specimen.unsolved(model)
    general = general.where({space.weights: evaluate(space.weight_sum, general)})
    if space.is_augmented:
        *w, b = general.value(W_LONG)
        general = general.where({W: tuple(w), B: b})
    return condition(general, demand.relation, score, model.target())


def _system(writeup: Writeup) -> Items:
    svm, model, optimum = writeup.svm, writeup.model, writeup.optimum
    alpha, demand = optimum.alpha, laws.kkt_demand(model, "free", letter="j")
    held = laws.multiplier_is(model, "free", letter="j")
    law = on_margin(model)
    yield aside(
        say("active.each", j=Sym("index", "j"), held=held, demand=demand),
        display(law),
        briefly=[say("brief.free", held=held, law=law)],
    )
    if len(alpha.free) > EXPANDED or svm.size > TABULATED:
        unknowns = [*alpha.free, *writeup.scope.equalities]
        yield (
            say("active.solved", count=count(unknowns), b=B)
            if svm.balanced
            else say("active.square")
        )
        return
    system = equations(writeup)
    kind = "balanced" if svm.balanced else "unbalanced"
    known = say("active.known") if alpha.capped else None
    equality = say("active.equality") if svm.balanced else None
    yield aside(
        say("active.numbers", known=known, equality=equality),
        briefly=[say(f"brief.in_turn.{kind}", points=names(X, [*alpha.free]))],
    )
    yield display(system)
    there = writeup.scope.at(alpha, optimum.offset)
    require(all(is_true(equation.relation, there) for equation in system), "the solution")
    solution = [fact(there, ALPHA[i], value) for i, value in alpha.free.items()]
    yield aside(say("active.solution"))
    yield aside(display(series(solution)))


def equations(writeup: Writeup) -> list[Claim]:
    """g(xⱼ) = yⱼ at each free point and Σαᵢyᵢ = 0, with the known multipliers on the right."""
    alpha, law = writeup.optimum.alpha, on_margin(writeup.model).relation
    return on_face(writeup.scope, alpha, [law.at(j=j) for j in alpha.free])


def on_face(scope: SvmScope, alpha: Multipliers, meanings: list[Chain]) -> list[Claim]:
    """These equations and then the equality constraint, in the free multipliers."""
    scope = scope.on(Reduction(tuple(alpha.free), capped=alpha.capped))
    gaps = ((m, evaluate(m.left - m.right, scope)) for m in [*meanings, *scope.equalities])
    return [condition(scope, m, polynomial(gap - gap.constant), -gap.constant) for m, gap in gaps]
