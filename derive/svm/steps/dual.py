"""State the dual and, in full detail, derive it from the primal first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement

from derive.formula.build import (
    polynomial,
    series,
)
from derive.formula.claims import Claim, abridged, condition, fact, for_all, posed
from derive.formula.evaluation import evaluate
from derive.formula.steps import EXPANDED, LISTED, Items, Step, aside, display, heading, say, step
from derive.formula.tree import Chain, Dot, Norm, Num
from derive.qp.duality import Dual
from derive.qp.steps import lagrangian as derivation
from derive.qp.steps.elimination import expanded
from derive.qp.symbols import ALPHA, L, S
from derive.svm import laws, specimen
from derive.svm.instances import in_coordinates, in_vectors
from derive.svm.machine import Svm
from derive.svm.scope import SvmScope
from derive.svm.steps.features import gram, needs_gram
from derive.svm.steps.writeup import WORKED_DIMENSION, Writeup
from derive.svm.symbols import C, N


def state_dual(writeup: Writeup, is_expanded: bool = True) -> Iterator[Step]:
    """The dual, after the Gram matrix and the Lagrangian where those are wanted."""
    if needs_gram(writeup):
        yield gram(writeup.svm, writeup.is_full)
    if writeup.is_full:
        yield lagrangian(writeup)
    yield dual(writeup, is_expanded)


@step
def dual(writeup: Writeup, is_expanded: bool = True) -> Items:
    svm, model, scope = writeup.svm, writeup.model, writeup.scope
    general = laws.dual(model, scope.sense)
    yield heading("dual.title")
    if not writeup.is_full:
        yield aside(say("dual.multipliers", size=writeup.fact(N, svm.size), alpha=ALPHA["i"]))
    if model.is_capped and not writeup.is_full:
        yield aside(say("dual.capped", cap=scope.cap))
    if not writeup.is_full and (slack := laws.slack(model)):
        yield aside(say("dual.damped", slack=slack), briefly=[say("brief.damped", slack=slack)])
    if not general.constraints:
        yield aside(say("dual.unbalanced"))
    objective = general.objective
    key = "tabulated" if needs_gram(writeup) else "general"
    if is_expanded and svm.size <= EXPANDED:
        key, objective = "expanded", fact(scope, objective.shown, expanded(writeup.face))
    yield aside(say(f"dual.stated.{key}", s=S), briefly=[say("brief.dual")])
    equalities = [_equality(writeup, each) for each in general.constraints]
    bounds = [
        condition(scope, scope.bounds(ALPHA["i"]), *_with_numbers(svm, each.relation).links)
        for each in general.bounds
    ]
    lines = [series([*equalities, *bounds, for_all(scope)])]
    short = posed(
        scope.sense, [ALPHA], in_brief(scope, objective), [series([*equalities, *bounds])]
    )
    yield aside(display(posed(scope.sense, [ALPHA], objective, lines)), briefly=[display(short)])


def in_brief(scope: SvmScope, objective: Claim) -> Claim:
    """Where there is an equality constraint, the objective gets its name as that is put in."""
    return objective.value if scope.svm.balanced else fact(scope, S, objective.value.shown)


def _with_numbers(svm: Svm, relation: Chain) -> Chain:
    return (
        relation
        if svm.C is None
        else relation.mapped(lambda part: part.replaced({C: Num(svm.C or 0)}))
    )


def _equality(writeup: Writeup, general: Claim) -> Claim:
    if writeup.svm.size > LISTED:
        return general
    scope, (left, right) = writeup.scope, general.relation.parts
    return condition(scope, scope.equalities, polynomial(evaluate(left, scope)), right)


@step
def lagrangian(writeup: Writeup) -> Items:
    """From the primal to the dual objective: on the problem's own numbers, where those are few."""
    svm, model, scope = writeup.svm, writeup.model, writeup.scope
    yield heading("lagrangian.title")
    if svm.size > EXPANDED:
        yield from _from_the_primal(model.dual, specimen.unsolved(model))
        yield from derivation.minimise(model.dual, specimen.unsolved(model), multiply_out=True)
        yield from derivation.caps(model.dual, specimen.unsolved(model))
    elif svm.features is not None and svm.features.dimension <= WORKED_DIMENSION:
        derived = Dual(in_coordinates(model, scope))
        yield from _from_the_primal(derived, scope)
        yield from derivation.minimise(derived, scope, multiply_out=True)
        fact(scope, derived.objective(scope.sense), S)
        yield from derivation.caps(derived, scope)
    else:
        yield from _through_the_gram_matrix(writeup)
    yield say(f"lagrangian.{scope.goal}")


def _from_the_primal(derived: Dual, scope: SvmScope) -> Items:
    multipliers = (symbol["i"] for symbol in derivation.whole(derived.program.signed))
    yield say("lagrangian.define", signs=derivation.signs(multipliers, scope))
    yield display(derivation.definition(derived, scope))


def _through_the_gram_matrix(writeup: Writeup) -> Items:
    scope, space, on_symbols = writeup.scope, writeup.space, writeup.scope.on_symbols()
    derived = Dual(in_vectors(writeup.model, scope))
    yield from _from_the_primal(derived, on_symbols)
    yield from derivation.minimise(derived, on_symbols, multiply_out=False)
    pairs = combinations_with_replacement(scope.indices, 2)
    products = {Dot(space.feature(i), space.feature(j)): space.inner(i, j) for i, j in pairs}
    squares = {Norm(space.feature(i)) ** 2: space.inner(i, i) for i in scope.indices}
    objective = derived.objective(-1).replaced(products | squares)
    yield say("lagrangian.tabulated")
    there = replace(scope, sense=-1).where({L: evaluate(objective, scope)})
    yield display(abridged(there, S, L, polynomial(evaluate(objective, scope))))
    yield from derivation.caps(derived, on_symbols)
