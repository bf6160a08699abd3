"""State a program, put it in standard form, and write down its KKT conditions."""

from collections.abc import Sequence

from derive.formula.build import chain, combination, polynomial, series, shifted
from derive.formula.claims import Claim, condition, fact, posed, require, value_of
from derive.formula.evaluation import Scope
from derive.formula.findings import names
from derive.formula.steps import Display, Items, Listed, aside, display, heading, say, step
from derive.formula.tree import Num, Partial, Sum
from derive.qp.dense.convexity import squares
from derive.qp.exercise.exercise import LAMBDA, Exercise, F, G
from derive.qp.steps import lagrangian
from derive.qp.symbols import L


def as_given(exercise: Exercise) -> Display:
    scope = exercise.scope()
    objective = value_of(scope, Num(exercise.sense) * F, exercise.objective)
    constraints = [
        condition(scope, exercise.demand(j), *each.links)
        for j, each in enumerate(exercise.constraints)
    ]
    return display(posed(exercise.sense, exercise.unknowns, objective, constraints))


@step
def program(exercise: Exercise) -> Items:
    """The problem as it was read."""
    scope, dense, constraints = exercise.scope(), exercise.dense, exercise.constraints
    yield heading("exercise.title")
    yield as_given(exercise)
    objective = display(fact(scope, F, polynomial(dense.objective)))
    standard = display(
        condition(scope, exercise.demand(j), G[j], shifted(g), *exercise.demand(j).links[1:])
        for j, g in enumerate(dense.excesses)
    )
    lead = [say("exercise.standard", len(constraints))] * bool(constraints)
    yield aside(
        say(f"exercise.{exercise.goal}", f=F),
        objective,
        *lead,
        standard,
        briefly=[
            say("brief.program.minimise"),
            objective,
            *[say("brief.program.subject_to")] * bool(constraints),
            standard,
        ],
    )


def _convexity(exercise: Exercise) -> Items:
    dense = exercise.dense
    found, _ = squares(dense.objective, dense.variables)
    if not found:
        require(not dense.objective.homogeneous(2), "a linear objective")
        yield say("exercise.linear", f=F)
        return
    require(all(square.weight > 0 for square in found), "a sum of squares")
    written = polynomial(dense.objective.homogeneous(2))
    completed = combination((weight, polynomial(base) ** 2) for weight, base, _ in found)
    is_plain = not any(isinstance(polynomial(square.base), Sum) for square in found)
    part = value_of(Scope(), completed, written) if is_plain else fact(Scope(), written, completed)
    yield say("exercise.convex", f=F, part=part)


@step
def kkt_system(exercise: Exercise) -> Items:
    scope, dense = exercise.scope(), exercise.dense
    yield heading("exercise.conditions")
    yield from _convexity(exercise)
    if dense.excesses:
        multipliers = names(LAMBDA, range(len(dense.excesses)))
        usual = say("exercise.sufficient"), say("exercise.lagrangian", multipliers=multipliers)
        yield aside(*usual, briefly=[say("brief.program.lagrangian")])
    else:
        yield say("exercise.unconstrained")
    there = lagrangian.with_lagrangian(exercise.program, scope)
    yield display(fact(there, L, exercise.lagrangian.formula))
    slopes = lagrangian.derivatives(exercise.lagrangian, scope)
    signs = lagrangian.signs(exercise.program.signed, scope)
    products = [_complementary(exercise, j) for j in dense.inequalities]
    brief_products = [_complementary(exercise, j, is_written=False) for j in dense.inequalities]
    lead = say("brief.program.conditions" if dense.excesses else "brief.program.stationary")
    yield aside(
        say("exercise.stationary", len(exercise.unknowns), L=L),
        display(slopes),
        *_other_conditions(exercise, signs, products),
        briefly=[lead, display(slopes, series([*signs, *brief_products]))],
    )


def _other_conditions(
    exercise: Exercise, signs: Sequence[Claim], products: Sequence[Claim]
) -> Items:
    if signs:
        yield say("exercise.signs", signs=Listed(signs, "statements"))
        yield from (say("exercise.complementary"), display(products))
    elif exercise.constraints:
        yield say("exercise.feasible", len(exercise.constraints))
    if free := sorted(exercise.dense.equalities):
        yield say("exercise.any_sign", multipliers=names(LAMBDA, free))


def _complementary(exercise: Exercise, j: int, is_written: bool = True) -> Claim:
    excess = shifted(exercise.dense.excesses[j])
    meaning = chain(LAMBDA[j] * Partial(L, LAMBDA[j]), 0)
    there = lagrangian.with_lagrangian(exercise.program, exercise.scope())
    return condition(
        there, meaning, LAMBDA[j] * G[j], LAMBDA[j] * excess if is_written else None, 0
    )
