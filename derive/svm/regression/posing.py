"""A regression's data, its primal and its dual."""

from derive.formula.build import series, vector
from derive.formula.claims import Claim, fact, for_all, posed, value_of
from derive.formula.evaluation import evaluate
from derive.formula.findings import count
from derive.formula.steps import (
    EXPANDED,
    TABULATED,
    Items,
    Listed,
    Quoted,
    Table,
    aside,
    display,
    heading,
    say,
    step,
    subheading,
)
from derive.formula.tree import Node
from derive.qp.steps import lagrangian
from derive.qp.steps.elimination import expanded
from derive.qp.symbols import ALPHA, L, S
from derive.svm import specimen
from derive.svm.machine import Svm
from derive.svm.models import model_of
from derive.svm.models.model import Model
from derive.svm.regression import laws
from derive.svm.regression.scope import scope_of
from derive.svm.regression.task import Regression
from derive.svm.steps.data import unknowns
from derive.svm.steps.dual import in_brief
from derive.svm.steps.penalties import penalties, penalty, regularised
from derive.svm.steps.writeup import Writeup, point_node
from derive.svm.symbols import ALPHA_TILDE, EPSILON, XI, XI_TILDE, F, X, Y

_SAMPLE = 5


@step
def data(task: Regression) -> Items:
    svm, scope = task.machine, scope_of(task.machine)
    shown = scope.indices if len(scope.indices) <= TABULATED else range(_SAMPLE)
    yield subheading("data.title")
    usual = say("tube.data", size=count(task.points), x=X["i"], y=Y["i"])
    yield aside(usual, briefly=[say("brief.data") if shown == scope.indices else usual])
    if task.source.columns and task.source.label_column:
        columns = Listed([Quoted(name) for name in task.source.columns])
        yield say("tube.columns", columns=columns, target=Quoted(task.source.label_column))
    yield from task.source.notes
    yield from [say("data.first", count=count(shown))] * (shown != scope.indices)
    rows = [
        (fact(scope, X[i], point_node(svm.points[i])), value_of(scope, Y[i], scope.value(Y[i])))
        for i in shown
    ]
    yield Table([say("svm.point"), Y["i"]], rows)
    yield from _problem(svm)


def _problem(svm: Svm) -> Items:
    model, scope = model_of(svm), scope_of(svm)
    width = fact(scope, EPSILON, scope.value(EPSILON))
    yield aside(say("tube.aim", function=affine(model), epsilon=width))
    yield aside(say("tube.slacks", above=XI["i"], below=XI_TILDE["i"]))
    yield from regularised(svm)
    short = say("brief.tube", function=affine(model), epsilon=width, penalty=penalty(svm))
    primal = say("tube.primal", penalty=penalty(svm)), display(stated(model))
    yield aside(*primal, unknowns(model.space), briefly=[short])
    yield from penalties(svm)


def affine(model: Model) -> Claim:
    """f(x) = w·φ(x) + b."""
    return fact(specimen.solved(model), F(X), model.space.affine(X))


def stated(model: Model) -> list[Node]:
    objective, constraints, bounds = laws.primal(model)
    over = lagrangian.whole(model.primal.unknowns)
    return posed(1, over, objective, [*constraints, series([*bounds, for_all(None)])])


@step
def derivation(model: Model, sense: int) -> Items:
    """From the primal to the dual objective, in general."""
    scope, derived = specimen.unsolved(model).on_symbols(), model.dual
    yield heading("lagrangian.title")
    yield say("lagrangian.define", signs=lagrangian.signs(derived.program.signed, scope))
    yield display(lagrangian.definition(derived, scope))
    yield say("tube.derivatives", L=L)
    yield display(lagrangian.derivatives(derived, scope))
    yield say("tube.substitute", L=L, beta=laws.beta(model), weights=laws.weights(model))
    yield display(fact(specimen.unsolved(model, -1).where({L: _least(model)}), L, _dual(model)))
    yield from lagrangian.caps(derived, scope)
    yield say(f"lagrangian.{specimen.unsolved(model, sense).goal}")


def _least(model: Model) -> object:
    return evaluate(model.dual_objective(-1), specimen.unsolved(model))


def _dual(model: Model) -> Node:
    return laws.dual(model, -1).objective.shown


@step
def dual(writeup: Writeup) -> Items:
    svm, scope = writeup.svm, writeup.scope
    objective, constraints, bounds = laws.dual(writeup.model, scope.sense)
    yield heading("dual.title")
    yield aside(say("tube.multipliers", above=ALPHA["i"], below=ALPHA_TILDE["i"]))
    yield aside(*[say("dual.unbalanced")] * (not constraints))
    key = "dual.stated.expanded" if svm.size <= EXPANDED else "dual.stated.general"
    yield aside(say(key, s=S), briefly=[say("brief.dual")])
    if svm.size <= EXPANDED:
        objective = fact(scope, objective.shown, expanded(writeup.face))
    lines = [*constraints, series([*bounds, for_all(scope)])]
    over, short = [ALPHA, ALPHA_TILDE], [series([*constraints, *bounds])]
    yield aside(
        display(posed(scope.sense, over, objective, lines)),
        briefly=[display(posed(scope.sense, over, in_brief(scope, objective), short))],
    )
    beta = laws.beta(writeup.model)
    yield aside(say("tube.beta", beta=beta), briefly=[say("brief.beta", beta=beta)])
    yield display(laws.weights(writeup.model) if writeup.space.is_explicit else None)
    yield display(None if writeup.space.is_explicit else laws.function(writeup.model))


@step
def as_one_vector(writeup: Writeup) -> Items:
    every = vector(ALPHA[k] for k in range(writeup.svm.size))
    yield say("tube.one_vector", alpha=fact(writeup.box, ALPHA, every), each=ALPHA["i"])
