"""The order of a regression's solution, and of its theory."""

from collections.abc import Generator
from dataclasses import replace

from derive import limits
from derive.formula.build import series
from derive.formula.claims import for_all, posed
from derive.formula.lengths import at_length
from derive.formula.steps import Items, Step, display, heading, say, step
from derive.qp.symbols import ALPHA
from derive.svm.machine import Svm
from derive.svm.models import model_of
from derive.svm.outcome import Optimum
from derive.svm.regression import laws, posing, results
from derive.svm.regression.conditions import rules
from derive.svm.regression.methods import METHODS
from derive.svm.regression.task import Regression
from derive.svm.solving import family
from derive.svm.steps.features import features, gram, kernel_definition, needs_gram
from derive.svm.steps.penalties import regularised
from derive.svm.steps.plan import Request, collected
from derive.svm.steps.writeup import Convention, Writeup
from derive.svm.symbols import ALPHA_TILDE, EPSILON, XI, XI_TILDE, B, N, X, Y

QUESTIONS = ("gram", "sklearn")


def work(
    task: Regression, optimum: Optimum, request: Request, convention: Convention
) -> tuple[list[Step], Writeup]:
    """The steps, and the optimum that they reach."""
    # With ε = 0, α and α̃ can rise together, which says nothing about β.
    is_unique = not (optimum.svm.tube and optimum.svm.tube.epsilon) or family.is_unique(optimum)
    start = Writeup(optimum, convention, request.detail, is_unique)
    steps, writeup = collected(_solution(task, start, request))
    if "gram" in request.ask and gram.__name__ not in {each.name for each in steps}:
        limits.GRAM_POINTS.check(len(task.points))
        steps.append(gram(task.machine.data, writeup.is_full, is_asked=True))
    steps += [results.scikit_call(writeup)] if "sklearn" in request.ask else []
    steps += [] if request.predict is None else [results.predictions(writeup, request.predict)]
    return at_length(steps, request.detail), writeup


def _solution(
    task: Regression, writeup: Writeup, request: Request
) -> Generator[Step, None, Writeup]:
    yield posing.data(task)
    if not writeup.space.is_linear or writeup.space.is_augmented:
        yield features(task.machine.data)
    if writeup.detail == "answer":
        yield from (
            results.support_vectors(writeup),
            results.answer(writeup),
            results.figure(writeup),
        )
        return writeup
    if needs_gram(writeup):
        yield gram(task.machine.data, writeup.is_full)
    if writeup.is_full:
        yield posing.derivation(writeup.model, writeup.convention.sense)
    yield posing.dual(writeup)
    writeup = replace(writeup, outcome=(yield from METHODS[request.method](writeup)))
    last = [results.figure, results.closing_check][:: -1 if writeup.is_brief else 1]
    for part in (results.support_vectors, results.fitted, *last):
        yield part(writeup)
    return writeup


def theory(svm: Svm, sense: int) -> list[Step]:
    model = model_of(svm)
    return [theory_tube(svm), posing.derivation(model, sense), theory_fit(svm, sense)]


@step
def theory_tube(svm: Svm) -> Items:
    model = model_of(svm)
    yield heading("primal.title")
    yield say("tube.theory.data", N=N, x=X["i"], y=Y["i"])
    yield say("tube.aim", function=posing.affine(model), epsilon=EPSILON)
    yield say("tube.slacks", above=XI["i"], below=XI_TILDE["i"])
    yield from regularised(svm)
    yield say("tube.theory.flat", C=model.penalty())
    yield display(posing.stated(model))


@step
def theory_fit(svm: Svm, sense: int) -> Items:
    model = model_of(svm)
    objective, constraints, bounds = laws.dual(model, sense)
    yield heading("dual.title")
    lines = [*constraints, series([*bounds, for_all(None)])]
    yield display(posed(sense, [ALPHA, ALPHA_TILDE], objective, lines))
    if example := kernel_definition(svm.data):
        yield say("tube.theory.kernel", example=example)
    above, below = rules(model, True)
    yield heading("theory.kkt.title")
    yield from (say("check.convex"), say("tube.rules", above=above, below=below))
    yield say("tube.theory.support", beta=laws.beta(model, True), b=B.best)
    yield say("tube.fitted.function")
    yield display(
        laws.weights(model, True) if model.space.is_explicit else None, laws.function(model, True)
    )
