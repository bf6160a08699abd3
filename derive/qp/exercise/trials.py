"""Try each case of active constraints, and say why it fails or that it succeeds."""

from itertools import combinations

from derive.exact import sign
from derive.exact.polynomial import Polynomial
from derive.exact.systems import combining, simplest
from derive.formula.build import chain, combination, polynomial, series, shifted, vector
from derive.formula.claims import (
    Claim,
    absurdity,
    broken,
    condition,
    consequence,
    fact,
    met,
    require,
    tight,
    value_of,
)
from derive.formula.evaluation import Scope, evaluate, variable
from derive.formula.findings import count, mention, names, numbered_at, recount
from derive.formula.relations import is_true
from derive.formula.steps import (
    Break,
    Items,
    Listed,
    Piece,
    Strong,
    Table,
    Words,
    aside,
    display,
    heading,
    numbered,
    say,
    step,
)
from derive.formula.tree import Group, Node, Partial, Sym
from derive.qp.dense.outcomes import Minimum
from derive.qp.dense.program import Point
from derive.qp.exercise.cases import ActiveCase, active_sets, most_active, values_at
from derive.qp.exercise.exercise import LAMBDA, Exercise, G
from derive.qp.program import Constraint
from derive.qp.steps.lagrangian import with_lagrangian
from derive.qp.symbols import L

_IN_PROSE, _IN_PROSE_IN_FULL, _IN_A_TABLE = 8, 32, 130


@step
def cases(exercise: Exercise, minimum: Minimum, is_full: bool) -> Items:
    winner, sets = ActiveCase.of(exercise, minimum), active_sets(exercise)
    if not exercise.dense.inequalities:
        yield heading("cases.only")
        yield from _worked(winner, minimum)
        return
    yield heading("cases.title")
    yield aside(
        say(
            "cases.plan",
            count=recount(2 ** len(exercise.dense.inequalities), len(_subsets(exercise))),
        )
    )
    if left_out := set(_subsets(exercise)).difference(sets):
        require(all(len(each) > len(exercise.unknowns) for each in left_out), "the cases left out")
        yield say(
            "cases.left_out",
            most=recount(most_active(exercise), max(map(len, sets))),
            count=count(sets),
        )
    if len(sets) > _IN_A_TABLE:
        yield from (say("cases.too_many"), Break())
        yield from _worked(winner, minimum)
        return
    tried = [ActiveCase(exercise, active) for active in sets]
    is_in_prose = len(sets) <= (_IN_PROSE_IN_FULL if is_full else _IN_PROSE)
    if not is_in_prose:
        yield say("cases.table")
        yield _table(tried, minimum)
    for k, case in enumerate(tried):
        if is_in_prose or case == winner:
            title = say("cases.case", title=Strong(say("cases.number", number=numbered_at(k))))
            worked = [Break(), title, *_worked(case, minimum)]
            # The conditions are sufficient, so a brief solution stops where they are met.
            yield from [aside(*worked)] if winner in tried[:k] else worked


def _subsets(exercise: Exercise) -> list[tuple[int, ...]]:
    among = exercise.dense.inequalities
    return [each for size in range(len(among) + 1) for each in combinations(among, size)]


def _values(case: ActiveCase, minimum: Minimum) -> Point | None:
    """A solution that succeeds: the minimum itself, in its own case."""
    return values_at(minimum) if case == ActiveCase.of(case.exercise, minimum) else case.success


def _equations(case: ActiveCase) -> list[Claim]:
    exercise = case.exercise
    scope = with_lagrangian(exercise.program, exercise.scope(case.zeros))
    meanings = [
        *(chain(Partial(L, unknown), 0) for unknown in exercise.unknowns),
        *(chain(*exercise.demand(j).parts) for j in case.binding),
    ]
    return [
        condition(scope, meaning, _written(exercise, equation), 0)
        for meaning, equation in zip(meanings, case.equations, strict=True)
        if equation or not is_true(meaning, scope)
    ]


def _written(exercise: Exercise, form: Polynomial) -> Node:
    """With the unknowns before the multipliers."""
    algebra = exercise.lagrangian.algebra
    return algebra.formula(algebra.element(polynomial(form)))


def _worked(case: ActiveCase, minimum: Minimum) -> Items:
    exercise, equations = case.exercise, _equations(case)
    supposed = exercise.scope(case.zeros).where({G[j]: 0 for j in case.binding})
    held = [
        tight(supposed, exercise.demand(j) if j in case.active else Constraint.sign_of(LAMBDA[j]))
        for j in exercise.dense.inequalities
    ]
    if held:
        yield say("cases.suppose", held=Listed(held, "statements"))
    usual = say("cases.equations" if equations else "cases.no_equations", len(equations))
    yield aside(usual, briefly=[say("brief.program.then")] * bool(equations))
    yield display(equations)
    if case.solutions is None:
        identity = _contradiction(equations)
        absurd = absurdity(identity)
        if any(identity.relation.left in (e.relation.left, -e.relation.left) for e in equations):
            yield say("cases.impossible")
        else:
            yield from (say("cases.contradict"), display(identity))
            yield say("cases.absurd", absurdity=absurd)
        return
    if solved := _solutions(case, equations):
        plain = aside(say("cases.solution"), briefly=[say("brief.program.so")])
        yield say("cases.family", open=_open(case)) if _open(case) else plain
        yield display(series(solved))
    if (values := _values(case, minimum)) is None:
        yield _failure(case)
        return
    there = exercise.scope({**case.zeros, **values})
    require(all(is_true(each.relation, there) for each in equations), "a case's own solution")
    if _open(case):
        yield say(
            "cases.take",
            values=Listed(
                [fact(there, s, there.value(s)) for s in case.symbols if _is_open(case, s)],
                "statements",
            ),
        )
    checks = [met(there, each, polynomial(evaluate(each.left, there))) for each in case.conditions]
    if checks:
        listed = Listed(checks, "statements")
        yield aside(
            say("cases.succeeds", checks=listed),
            briefly=[say("brief.program.succeeds", checks=listed)],
        )
    else:
        yield aside(say("cases.done"))


def _is_open(case: ActiveCase, symbol: Sym) -> bool:
    return case.solutions is not None and case.solutions[symbol.variable] == variable(symbol)


def _open(case: ActiveCase) -> list[Claim]:
    """The symbols that the equations leave open."""
    return [mention(s) for s in case.symbols if _is_open(case, s)]


def _solutions(case: ActiveCase, equations: list[Claim]) -> list[Claim]:
    assert case.solutions is not None
    along = case.exercise.scope(case.solutions)
    require(all(is_true(each.relation, along) for each in equations), "a case's solutions")
    left_open = {v for form in case.solutions.values() for v in form.variables}
    require(left_open == {s.variable for s in case.symbols if _is_open(case, s)}, "what is free")
    return [
        fact(along, symbol, shifted(case.solutions[symbol.variable]))
        for symbol in case.symbols
        if not _is_open(case, symbol)
    ]


def _contradiction(equations: list[Claim]) -> Claim:
    """A combination of the equations' left sides that is a constant other than 0."""
    sides = [each.relation.left for each in equations]
    found = combining(
        Polynomial.of(1), [Polynomial.of(evaluate(side, Scope())) for side in sides], []
    )
    assert found is not None
    weights = simplest(found.equations)
    turn = sign(next(filter(None, weights)))
    bracketed = (Group(side) if sum(map(bool, weights)) > 1 else side for side in sides)
    total = combination(
        (weight * turn, side) for weight, side in zip(weights, bracketed, strict=True)
    )
    return fact(Scope(), total, polynomial(evaluate(total, Scope())))


def _breaches(case: ActiveCase) -> list[Claim]:
    """The conditions that every solution breaks in the same way."""
    assert case.solutions is not None
    along = case.exercise.scope(case.solutions)
    return [
        broken(along, each, polynomial(evaluate(each.left, along)))
        for each, floor in zip(case.conditions, case.floors, strict=True)
        if not floor.degree and not is_true(each, along)
    ]


def _failure(case: ActiveCase) -> Words:
    if found := _breaches(case):
        return say("cases.fails", breaches=Listed(found, "statements"))
    invariant, bound = _obstacle(case)
    return say("cases.all_fail", invariant=invariant, bound=bound)


def _obstacle(case: ActiveCase) -> tuple[Claim, Claim]:
    """A combination of the conditions that has one value on all the solutions, and the wrong sign."""
    assert case.solutions is not None
    found = combining(Polynomial.of(-1), [], case.floors)
    assert found is not None
    turns = ({"≥": 1, "≤": -1}[relation] for each in case.conditions for relation in each.relations)
    terms = zip(simplest(found.floors), turns, case.conditions, strict=True)
    total = combination((weight * -turn, each.left) for weight, turn, each in terms)
    along = case.exercise.scope(case.solutions)
    bound = consequence(Scope(), case.conditions, total, "≤", 0)
    broken(along, bound.relation)
    return fact(along, total, polynomial(evaluate(total, along))), bound


def _table(tried: list[ActiveCase], minimum: Minimum) -> Table:
    exercise = next(iter(tried)).exercise
    point = mention(exercise.point)
    head: list[Piece] = [
        say("cases.head.case"),
        say("cases.head.active"),
        point,
        say("cases.head.result"),
    ]
    return Table(head, numbered(_row(case, minimum) for case in tried))


def _row(case: ActiveCase, minimum: Minimum) -> list[Piece]:
    exercise, equations = case.exercise, _equations(case)
    active = series(names(G, case.active)) if case.active else say("cases.none")
    if case.solutions is None:
        absurdity(_contradiction(equations))
        return [active, None, say("cases.no_solution")]
    _solutions(case, equations)
    values = _values(case, minimum)
    there = exercise.scope(case.solutions if values is None else values)
    place = vector(
        (shifted(Polynomial.of(there.value(u))) for u in exercise.unknowns), column=False
    )
    result: Piece
    if values is not None:
        require(all(is_true(each, there) for each in case.conditions), "a case that succeeds")
        result = say("cases.optimal")
    elif found := _breaches(case):
        result = next(iter(found))
    else:
        invariant, bound = _obstacle(case)
        result = broken(there, bound.relation, invariant.relation.right)
    return [active, value_of(there, exercise.point, place), result]
