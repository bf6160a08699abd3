"""The optimum, or the proof that there is none, and the order of the whole solution."""

from dataclasses import dataclass

from derive.formula.build import combination, shifted, vector
from derive.formula.claims import (
    Claim,
    broken,
    condition,
    consequence,
    fact,
    tight,
    value_of,
)
from derive.formula.evaluation import Scope, variable
from derive.formula.lengths import at_length
from derive.formula.steps import Figure, Items, Step, aside, display, heading, say, step
from derive.formula.tree import Group, Partial, Sym
from derive.qp.dense.convexity import is_strictly_convex
from derive.qp.dense.outcomes import Infeasible, Minimum, ProgramOutcome, Unbounded
from derive.qp.dense.program import Point
from derive.qp.dense.solver import another_minimum
from derive.qp.exercise.cases import values_at
from derive.qp.exercise.conditions import kkt_system, program
from derive.qp.exercise.exercise import LAMBDA, Exercise, F, G
from derive.qp.exercise.trials import cases
from derive.qp.program import Constraint
from derive.qp.symbols import T


@dataclass(frozen=True)
class ProgramPicture:
    """A program in two variables. `label` names its minimum, if it has one."""

    outcome: ProgramOutcome
    unknowns: tuple[Sym, ...]
    edges: tuple[Claim, ...]
    label: Claim | None


def work(exercise: Exercise, outcome: ProgramOutcome, detail: str) -> list[Step]:
    """Every step of the solution, in order."""
    steps = [program(exercise)]
    if isinstance(outcome, Infeasible):
        steps.append(infeasible(exercise, outcome))
    elif isinstance(outcome, Unbounded):
        steps.append(unbounded(exercise, outcome))
    else:
        if detail != "answer":
            steps += [kkt_system(exercise), cases(exercise, outcome, detail == "full")]
        steps.append(optimum(exercise, outcome))
    steps += [program_figure(exercise, outcome)] * (len(exercise.unknowns) == 2)
    return at_length(steps, detail)


def _place(exercise: Exercise, x: Point) -> Claim:
    return fact(
        exercise.scope(x),
        exercise.point,
        vector((x[u.variable] for u in exercise.unknowns), column=False),
    )


@step
def optimum(exercise: Exercise, minimum: Minimum) -> Items:
    dense, there = exercise.dense, exercise.scope(values_at(minimum))
    value = value_of(there, exercise.objective, minimum.value * exercise.sense)
    yield heading("optimum.title")
    yield say(f"optimum.{exercise.goal}", value=value, place=_place(exercise, minimum.x))
    if multipliers := [fact(there, LAMBDA[j], m) for j, m in enumerate(minimum.multipliers)]:
        key = "optimum.multipliers" if minimum.is_regular else "optimum.some_multipliers"
        yield aside(say(key, multipliers=multipliers))
    if (other := another_minimum(minimum)) is not None:
        fact(exercise.scope(other.x), F, minimum.value)
        yield say("optimum.not_unique", place=_place(exercise, other.x))
    elif is_strictly_convex(dense.objective, dense.variables):
        yield aside(say("optimum.strictly", f=F))
    else:
        yield aside(say("optimum.unique"))


@step
def infeasible(exercise: Exercise, outcome: Infeasible) -> Items:
    total = combination((weight, G[j]) for j, weight in enumerate(outcome.weights))
    demands = [exercise.demand(j) for j, weight in enumerate(outcome.weights) if weight]
    relation = "≤" if any(outcome.weights[j] for j in exercise.dense.inequalities) else "="
    bound, scope = consequence(Scope(), demands, total, relation, 0), exercise.scope()
    written = combination(
        (w, shifted(g) if isinstance(shifted(g), Sym) else Group(shifted(g)))
        for w, g in zip(outcome.weights, exercise.dense.excesses, strict=True)
    )
    yield heading("infeasible.title")
    yield say("infeasible.would", bound=bound)
    yield display(
        broken(scope, bound.relation, written, outcome.program.priced(outcome.weights).constant)
    )
    yield say("infeasible.so")


@step
def unbounded(exercise: Exercise, outcome: Unbounded) -> Items:
    ray = {v: variable(T) * d + outcome.start[v] for v, d in outcome.direction.items()}
    along, onward = exercise.scope(ray), Constraint.sign_of(T)
    place = vector((shifted(ray[u.variable]) for u in exercise.unknowns), column=False)
    yield heading("unbounded.title")
    yield say("unbounded.follow", onward=condition(Scope(), onward, T, "≥", 0))
    yield display(fact(along, exercise.point, place))
    if exercise.constraints:
        yield say("unbounded.feasible")
        yield display(
            consequence(
                along, [onward], G[j], shifted(along.value(G[j])), *exercise.demand(j).links[1:]
            )
            for j in range(len(exercise.constraints))
        )
    yield say("unbounded.objective" if exercise.constraints else "unbounded.there")
    yield display(fact(along, F, shifted(along.value(F))))
    fact(along, Partial(F, T), "<", 0)
    yield say(f"unbounded.{exercise.goal}", t=T)


@step
def program_figure(exercise: Exercise, outcome: ProgramOutcome) -> Items:
    edges = tuple(
        tight(Scope().where({G[j]: 0}), exercise.demand(j))
        for j in range(len(exercise.constraints))
    )
    label = _place(exercise, outcome.x).value if isinstance(outcome, Minimum) else None
    caption = [say("program_figure.contours", f=F)] * bool(exercise.dense.objective.degree)
    if isinstance(outcome, Infeasible):
        caption = [say("program_figure.infeasible")]
    elif edges:
        caption.append(
            say("program_figure.line" if exercise.dense.equalities else "program_figure.region")
        )
    if not isinstance(outcome, Infeasible):
        caption.append(say("program_figure.star" if label else "program_figure.arrow"))
    yield Figure(ProgramPicture(outcome, exercise.unknowns, edges, label), caption)
