"""The book's Example 7.1: minimise ½‖w‖² with each constraint written out."""

from derive.exact.polynomial import Polynomial
from derive.exact.systems import general_solution
from derive.formula.build import chain, polynomial, series, shifted
from derive.formula.claims import Claim, condition, fact, posed, require
from derive.formula.evaluation import evaluate, variable
from derive.formula.relations import is_true
from derive.formula.steps import Items, Listed, aside, display, heading, say, step, subheading
from derive.formula.tree import Partial, Sym
from derive.qp.program import QuadraticProgram
from derive.qp.steps.lagrangian import whole
from derive.qp.symbols import ALPHA
from derive.svm import laws
from derive.svm.instances import in_coordinates
from derive.svm.scope import SvmScope
from derive.svm.steps.recovery import alpha_line, named, weight_lines
from derive.svm.steps.writeup import Route, Writeup
from derive.svm.symbols import MINIMUM, XI, B, N, X


def through_the_primal(writeup: Writeup) -> Route:
    program = in_coordinates(writeup.model, writeup.scope)
    yield from (
        primal(writeup, program),
        tight_constraints(writeup, program),
        primal_proof(writeup),
    )
    return writeup.optimum


def _margin_constraints(writeup: Writeup, program: QuadraticProgram) -> list[Claim]:
    """Each point's constraint, with the numbers in."""
    (general,), scope = laws.primal(writeup.model).constraints, writeup.scope
    own = dict(program.subject_to)
    return [
        condition(scope, general.instance(i=i).relation, *own[ALPHA[i]].links)
        for i in scope.indices
    ]


@step
def primal(writeup: Writeup, program: QuadraticProgram) -> Items:
    general = laws.primal(writeup.model)
    objective = fact(writeup.scope, general.objective.shown, program.minimize)
    yield heading("primal.title")
    usual = say("primal.stated", size=writeup.fact(N, writeup.svm.size))
    yield aside(usual, briefly=[say("brief.primal.stated")])
    constraints = [*_margin_constraints(writeup, program), *general.bounds]
    yield display(posed(1, whole(program.unknowns), objective, constraints))


@step
def tight_constraints(writeup: Writeup, program: QuadraticProgram) -> Items:
    """The constraints that hold with equality, solved; then what is left of the objective."""
    scope, alpha = writeup.scope, writeup.optimum.alpha
    active = [chain(*each.relation.parts) for each in _margin_constraints(writeup, program)]
    free = writeup.holding("free", alpha.free)
    rigid = scope.where({XI[i]: 0 for i in scope.indices if i not in alpha.capped})
    equations = [condition(rigid, active[i], active[i].left, 1) for i in sorted(free.indices)]
    # w₁ is the first to stay open, and b the last.
    unknowns = [u for u in program.unknowns if u.role != XI.role]
    gaps = [evaluate(e.relation.left - e.relation.right, scope) for e in equations]
    solved = general_solution(gaps, [u.variable for u in reversed(unknowns)])
    assert solved is not None
    forms = {u: solved[u.variable] for u in unknowns}
    along = rigid.where(forms)
    require(all(is_true(e.relation, along) for e in equations), "the solution of the equations")
    yield subheading("primal.active")
    yield aside(say("primal.guess"))
    if equations:
        yield say(f"primal.suppose.{writeup.model.name}", points=free.named(X))
        yield display(equations)
        yield say("primal.solving")
        yield display(
            series(
                fact(along, u, shifted(form)) for u, form in forms.items() if form != variable(u)
            )
        )
    slacks = {i: 1 - Polynomial.of(evaluate(active[i].left, scope)) for i in sorted(alpha.capped)}
    if slacks:
        lines = [condition(scope, active[i], XI[i], shifted(form)) for i, form in slacks.items()]
        said = say("primal.slacks"), display(lines)
        # They go into what is left to minimise, if any unknown is still free.
        is_used = any(form == variable(u) for u, form in forms.items())
        yield aside(*said, briefly=said * is_used)
    elif writeup.model.is_soft:
        yield aside(say("primal.no_slacks"))
    along = along.where({XI[i]: form.substitute(solved) for i, form in slacks.items()})
    yield from _minimise(writeup, along, forms)


def _minimise(writeup: Writeup, along: SvmScope, forms: dict[Sym, Polynomial]) -> Items:
    general, optimum = laws.primal(writeup.model).objective.shown, writeup.optimum
    objective = Polynomial.of(evaluate(general, along))
    open_ones = [u for u, form in forms.items() if form == variable(u)]
    varied = [u for u in open_ones if u.variable in objective.variables]
    dropped = [u for u in open_ones if u not in varied]
    if varied:
        there = writeup.scope.at(optimum.alpha, optimum.offset)
        slopes = [
            condition(
                along,
                chain(Partial(general, u), 0),
                polynomial(objective.derivative(u.variable)),
                0,
            )
            for u in varied
        ]
        require(all(is_true(slope.relation, there) for slope in slopes), "the least objective")
        fact(there, MINIMUM, polynomial(objective))
        require(objective.variables == {u.variable for u in varied}, "what the objective is in")
        yield say("primal.becomes")
        yield display(fact(along, general, polynomial(objective)))
        yield say("primal.least", len(slopes))
        yield display(slopes)
        yield say("primal.gives")
        yield display(series(fact(there, u, there.value(u)) for u in forms if u not in dropped))
    require(
        all(form.variables <= {u.variable for u in open_ones} for form in forms.values()), forms
    )
    if dropped:
        require(dropped == [B], "only the bias can drop out")
        yield say("primal.dropped")


@step
def primal_proof(writeup: Writeup) -> Items:
    """The multipliers, which show that no feasible change lowers the objective."""
    model, dual = writeup.model, laws.dual(writeup.model, 1)
    yield heading("primal.proof.title")
    yield aside(say("primal.proof.convex", bounds=dual.bounds))
    needs = [say("primal.proof.zero", value=laws.multiplier_is(model, "zero").value)]
    if model.is_soft:
        needs.append(say("primal.proof.capped", value=laws.multiplier_is(model, "capped").value))
    needs += [say("primal.proof.satisfy", equality=each) for each in dual.constraints]
    total = laws.weights(model).value
    yield aside(say("primal.proof.needs", needs=Listed(needs, "clauses"), sum=total))
    if (alpha := alpha_line(writeup)) is not None:
        yield aside(say("primal.proof.solved"), briefly=[say("brief.proof")])
        yield display(alpha)
    yield aside(say("primal.proof.indeed"), briefly=[say("brief.primal.indeed")])
    yield display(weight_lines(writeup))
    test, points = laws.multiplier_is(model, "positive", True), writeup.support.named(X)
    yield aside(say("primal.proof.support", test=test, points=points), briefly=[named(writeup)])
