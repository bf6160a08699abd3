"""Set the derivatives of the reduced objective to 0: one solution, none, or a whole family."""

from collections.abc import Iterable

from derive.exact import Number, dot, ratio, sign
from derive.exact.linear import Vector
from derive.exact.polynomial import Polynomial
from derive.exact.simplex import bounded_solution, non_negative_solution
from derive.exact.systems import general_solution, simplest
from derive.formula.build import (
    approximately,
    chain,
    combination,
    indexed,
    polynomial,
    series,
    shifted,
    vector,
)
from derive.formula.claims import (
    Claim,
    absurdity,
    broken,
    condition,
    consequence,
    fact,
    own,
    require,
)
from derive.formula.evaluation import variable
from derive.formula.findings import names
from derive.formula.relations import is_true
from derive.formula.steps import (
    EXPANDED,
    Break,
    Item,
    Items,
    Listed,
    Step,
    Words,
    aside,
    display,
    say,
    step,
    subheading,
)
from derive.formula.tree import Partial
from derive.qp.box.algebra import Face
from derive.qp.box.certificate import infeasibilities
from derive.qp.box.multipliers import Multipliers
from derive.qp.box.scope import BoxScope
from derive.qp.symbols import ALPHA, S


def feasible_stationary_point(face: Face) -> Multipliers | None:
    """A stationary point of the whole objective that meets every bound, if there is one."""
    program, (point, directions) = face.program, face.stationary
    if point is None:
        return None
    if not directions:
        alpha = program.multipliers(face.completed(point))
        return None if infeasibilities(program, alpha) else alpha
    member = bounded_solution(*_family_equations(face), [(0, program.cap(i)) for i in face.free])
    return (
        None if member is None else program.multipliers(dict(zip(face.free, member, strict=True)))
    )


def stationary(scope: BoxScope, face: Face) -> Step:
    """The step that fits the number of solutions."""
    point, directions = face.stationary
    if point is None:
        return no_stationary_point(scope, face)
    return stationary_family(scope, face) if directions else stationary_point(scope, face, point)


def derivatives(scope: BoxScope, face: Face) -> list[Claim]:
    """The derivative of s in each kept multiplier, set to 0."""
    there, partials = scope.on(face.reduction), [Partial(S, ALPHA[i]) for i in face.kept]
    return [
        condition(there, chain(partial, 0), partial, polynomial(derivative), 0)
        for partial, derivative in zip(partials, face.gradient, strict=True)
    ]


def breaches(there: BoxScope, among: Iterable[int]) -> list[Claim]:
    """The bounds that a trial breaks."""
    values = {ALPHA[i]: there.value(ALPHA[i]) for i in among}
    return [
        broken(there, bound, value, approximately(value))
        for alpha, value in values.items()
        for bound in there.bounds(alpha)
        if not is_true(bound, there)
    ]


def ends(scope: BoxScope) -> Words:
    """`0`, or `0 or C`: the values at which a multiplier is at a bound."""
    floor, *cap = (own(bound).value for bound in scope.bounds(ALPHA["i"]))
    return (
        say("bounds.either", floor=floor, cap=cap[0]) if cap else say("bounds.floor", floor=floor)
    )


def _set_to_zero(scope: BoxScope, face: Face) -> Items:
    yield subheading("stationary.title")
    if len(face.kept) <= EXPANDED:
        yield say("stationary.set", len(face.kept), s=S)
        yield display(derivatives(scope, face))
    else:
        yield say("stationary.set_unwritten", s=S)
        yield Break()


@step
def stationary_point(scope: BoxScope, face: Face, point: Vector) -> Items:
    values = face.completed(point)
    there = scope.at(face.program.multipliers(values))
    require(there.is_stationary(face.free) and not face.stationary.directions, "a stationary point")
    place, k = fact(there, vector(indexed(ALPHA, face.kept)), vector(point)), face.eliminated
    gives = [] if k is None else [say("stationary.gives", value=fact(there, ALPHA[k], values[k]))]
    found, is_long = breaches(there, face.free), len(face.kept) > 2
    verdict, why = (
        ("infeasible", {"breaches": Listed(found, "statements")}) if found else ("feasible", {})
    )
    short: list[Item] = [
        say("stationary.only" if is_long else "brief.stationary.point"),
        display(place),
        say(f"brief.stationary.{verdict}", **why),
    ]
    if k is None and not found:  # it is the whole of α, which comes next
        short = [say("brief.stationary.whole", s=S)]
    yield aside(
        *_set_to_zero(scope, face),
        say("stationary.only"),
        display(place),
        *gives,
        say(f"stationary.{verdict}", s=S, **why),
        briefly=[*(_set_to_zero(scope, face) if is_long else ()), *short],
    )


@step
def no_stationary_point(scope: BoxScope, face: Face) -> Items:
    """The Hessian is symmetric, so a direction that it annuls also combines the equations."""
    yield from _set_to_zero(scope, face)
    constants = [derivative.constant for derivative in face.gradient]
    useful = [simplest(d) for d in face.stationary.directions if dot(d, constants)]
    weights = min(useful, key=lambda d: (sum(map(bool, d)), sum(map(abs, d))))
    if sign(next(filter(None, weights))) < 0:
        weights = [-weight for weight in weights]
    combined = combination(zip(weights, [Partial(S, ALPHA[i]) for i in face.kept], strict=True))
    identity = fact(scope.on(face.reduction), combined, dot(weights, constants))
    yield say("stationary.no_solution", len(face.kept))
    yield display(identity)
    yield say("stationary.absurd", absurdity=absurdity(identity))
    yield say("stationary.none", alpha=ALPHA["i"], ends=ends(scope))


@step
def stationary_family(scope: BoxScope, face: Face) -> Items:
    yield from _set_to_zero(scope, face)
    forms = _family(face)
    along = scope.where({ALPHA[i]: form for i, form in forms.items()})
    for relation in [*scope.equalities, *(chain(polynomial(d), 0) for d in face.gradient)]:
        require(is_true(relation, along), relation)
    solved = [fact(along, ALPHA[i], shifted(form)) for i, form in _dependent(forms).items()]
    parameters = [i for i in forms if i not in _dependent(forms)]
    require(len(parameters) == len(face.stationary.directions), "the family's parameters")
    free = names(ALPHA, parameters)
    yield aside(
        say("stationary.family", parameters=free),
        briefly=[say("brief.stationary.family", parameters=free)],
    )
    yield display(series(solved))
    if (member := feasible_stationary_point(face)) is not None:
        there = scope.at(member)
        require(there.is_stationary(face.free) and not breaches(there, face.free), member)
        one = say("stationary.member", s=S), display(fact(there, ALPHA, vector(member)))
        yield aside(*one, briefly=[say("brief.member", s=S)])
        return
    caps = [cap for i in face.free if (cap := face.program.cap(i)) is not None]
    weights, value = _obstacle(*_family_equations(face), caps)
    combined = combination(zip(weights, indexed(ALPHA, face.free), strict=True))
    floor = dot((min(weight, 0) for weight in weights), caps)
    box = [bound for i in face.free for bound in scope.bounds(ALPHA[i])]
    bound = consequence(scope, box, combined, "≥", floor)
    broken(along, bound.relation)
    yield say("stationary.outside", invariant=fact(along, combined, value), bound=bound)
    yield say("stationary.boundary", alpha=ALPHA["i"], ends=ends(scope))


def _family(face: Face) -> dict[int, Polynomial]:
    """Each multiplier on the family of stationary points, with some of them as its parameters."""
    solved = general_solution(face.gradient, [ALPHA[i].variable for i in face.kept])
    assert solved is not None
    forms = dict(zip(face.kept, solved.values(), strict=True))
    if face.eliminated is not None:
        forms[face.eliminated] = face.substitute.substitute(solved)
    return dict(sorted(forms.items()))


def _dependent(forms: dict[int, Polynomial]) -> dict[int, Polynomial]:
    return {i: form for i, form in forms.items() if form != variable(ALPHA[i])}


def _family_equations(face: Face) -> tuple[list[list[Number]], list[Number]]:
    equations = [variable(ALPHA[i]) - form for i, form in _dependent(_family(face)).items()]
    matrix = [e.coefficients(ALPHA[i].variable for i in face.free) for e in equations]
    return matrix, [-equation.constant for equation in equations]


def _obstacle(
    matrix: list[list[Number]], right: list[Number], caps: list[Number]
) -> tuple[list[Number], Number]:
    """Farkas: a combination c·α = value of the equations that no α within its bounds can meet.

    The unknowns are the combination's weights z⁺ − z⁻ and c = p − q, with z·right + caps·q = −1.
    """
    size, count = len(matrix[0]), len(matrix)
    identity = [[int(i == j) for j in range(size)] for i in range(size)]
    rows: list[list[Number]] = [
        [*column, *(-a for a in column), *(-e for e in unit), *(unit if caps else [])]
        for column, unit in zip(zip(*matrix, strict=True), identity, strict=True)
    ]
    rows.append([*right, *(-a for a in right), *[0] * size, *caps])
    found = non_negative_solution(rows, [*[0] * size, -1])
    assert found is not None
    z = [plus - minus for plus, minus in zip(found[:count], found[count:], strict=False)]
    weights = tuple(dot(z, column) for column in zip(*matrix, strict=True))
    tidy = simplest(weights)
    first = next(k for k, weight in enumerate(weights) if weight)
    return tidy, dot(z, right) * ratio(tidy[first], weights[first])
