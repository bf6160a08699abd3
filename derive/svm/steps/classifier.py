"""The boundary and the decision function."""

from dataclasses import replace
from typing import NamedTuple

from derive.formula.build import (
    chain,
    combination,
    polynomial,
    series,
    times,
    vector,
)
from derive.formula.claims import Claim, condition, fact, value_of
from derive.formula.evaluation import evaluate
from derive.formula.steps import LISTED, Items, Words, aside, display, heading, result, say, step
from derive.formula.tree import Dot, Node, Norm, Num
from derive.svm import laws, solving
from derive.svm.decision import poly_base
from derive.svm.kernels import Poly
from derive.svm.machine import Svm
from derive.svm.models.model import Model
from derive.svm.outcome import Optimum
from derive.svm.scope import SvmScope
from derive.svm.solving.comparison import against_free_bias
from derive.svm.space import starred
from derive.svm.steps.data import side_of
from derive.svm.steps.features import general_point
from derive.svm.steps.writeup import WORKED_DIMENSION, Writeup
from derive.svm.symbols import COORDINATE, PHI, SIGN, B, F, G, K, W, X


class Decision(NamedTuple):
    """`score` is g(x) written out, where it is not simply w·x + b."""

    score: Claim | None
    boundary: Claim
    function: Claim


def has_boundary(optimum: Optimum) -> bool:
    """Whether g depends on x at all."""
    expanded = optimum.expanded
    return bool(optimum.norm_squared) and (expanded is None or bool(expanded.degree))


def boundary_name(model: Model) -> Words:
    """A "separating hyperplane", a "hyperplane" or a "decision boundary"."""
    return say(f"svm.hyperplane.{model.name}" if model.space.is_linear else "svm.curve")


def decision(writeup: Writeup) -> Decision:
    """The formulas of the score and of the classifier, as claims."""
    space, scope, expanded = writeup.space, probed(writeup), writeup.optimum.expanded
    general = starred(space.score(X))
    written = G(X) if expanded is None else polynomial(expanded)
    score = None
    if not space.is_explicit:
        score = _kernel_score(writeup, scope, None if expanded is None else written)
    elif not space.is_linear:
        score = fact(scope, general, _mapped(writeup), written)
    boundary = condition(scope, chain(G(X), 0), written, 0)
    return Decision(score, boundary, fact(scope, F(X), SIGN(written)))


@step
def classifier(writeup: Writeup, has_g: bool = False) -> Items:
    """It `has_g` if the route has given the formula for that."""
    space, (score, boundary, function) = writeup.space, decision(writeup)
    yield heading("classifier.title.plane" if space.is_linear else "classifier.title.curve")
    name = say("classifier.boundary", name=boundary_name(writeup.model))
    usual = name, result(boundary), say("classifier.function"), result(function)
    if score is None:
        yield from usual
        return
    lead = say("classifier.mapped" if space.is_explicit else "classifier.by_sign")
    yield aside(lead, display(score), *usual, briefly=_through_g(writeup, score, has_g))


def _through_g(writeup: Writeup, score: Claim, has_g: bool) -> Items:
    """A long score is written once."""
    scope, parts = probed(writeup), score.relation.parts
    yield say(
        "brief.classifier",
        function=fact(scope, F(X), SIGN(G(X))),
        boundary=condition(scope, chain(G(X), 0), G(X), 0),
    )
    if writeup.space.is_explicit:
        yield result(fact(scope, G(X), parts[0], parts[-1]))
    else:
        yield result(fact(scope, G(X), *parts[2:]) if has_g and parts[2:] else score)


def constant_score(writeup: Writeup) -> tuple[Claim, Words]:
    """The value of a g that does not depend on x, and what the classifier then does."""
    optimum, scope = writeup.optimum, probed(writeup)
    value = optimum.b if optimum.expanded is None else optimum.expanded.constant
    score = fact(scope, starred(writeup.space.score(X)), value)
    return score, say(f"classifier.calls.{side_of(scope, score.relation.right)}")


@step
def constant_classifier(writeup: Writeup) -> Items:
    """g(x) does not depend on x, so there is no boundary."""
    optimum, scope = writeup.optimum, writeup.scope
    yield heading("classifier.title.constant")
    if optimum.norm_squared:
        yield say("classifier.constant_feature")
    else:
        zero = value_of(scope, Norm(W.best) ** 2, 0).shown
        yield say("classifier.no_weights", w=fact(scope.where({W.best: 0}), W.best, zero))
    score, verdict = constant_score(writeup)
    yield say("classifier.everywhere", score=score, verdict=verdict)
    low, high = (side_of(scope, Num(end)) for end in optimum.b_range)
    if low != high:
        fact(
            scope,
            times(*optimum.b_range),
            "≤",
            0,
            "<",
            Num(max(optimum.b_range)) - min(optimum.b_range),
        )
        yield say("classifier.any_side")


def probed(writeup: Writeup) -> SvmScope:
    """A g(x) that is no short polynomial is audited at one point in general position."""
    svm = writeup.svm
    is_short = isinstance(svm.kernel, Poly) and svm.points.dimension <= 3 and svm.size <= LISTED
    if writeup.space.is_explicit or is_short:
        return writeup.scope
    probe = general_point(svm)
    return writeup.scope.where({X: probe, **{COORDINATE[k]: a for k, a in enumerate(probe)}})


def _mapped(writeup: Writeup) -> Node | None:
    optimum = writeup.optimum
    if optimum.w is None or not 1 < len(optimum.w) <= WORKED_DIMENSION:
        return None
    product = Dot(vector(optimum.w), vector(map(polynomial, evaluate(PHI(X), writeup.scope))))
    return combination([(1, product), (optimum.b, None)])


def _kernel_score(writeup: Writeup, scope: SvmScope, written: Node | None) -> Claim:
    general = laws.expansion(writeup.model, True).value.shown
    return fact(scope, G(X), general, kernel_terms(writeup.optimum), written)


def kernel_terms(optimum: Optimum) -> Node | None:
    """g(x) with a term for each support vector, where those are few."""
    if len(optimum.beta) > LISTED:
        return None
    terms = [(c, _kernel_at(optimum.svm, i)) for i, c in optimum.beta.items()]
    return combination([*terms, (optimum.b, None)])


def _kernel_at(svm: Svm, i: int) -> Node:
    """K(xᵢ, x), with xᵢ put in where that is short."""
    kernel, point = svm.kernel, svm.points[i]
    if not isinstance(kernel, Poly) or len(point) > 3:
        return K(X[i], X)
    base = polynomial(poly_base(kernel, point))
    return base if kernel.degree == 1 else base**kernel.degree


@step
def standard_plane(writeup: Writeup) -> Items:
    """How the SVM with a free bias compares with the one that appends a 1."""
    theirs = solving.solve(replace(writeup.svm, bias="free"))
    if not isinstance(theirs, Optimum):
        return
    likeness = against_free_bias(writeup.optimum, theirs)
    yield aside(say(f"classifier.standard.{likeness}"))
    if likeness != "same":
        there = SvmScope(theirs.svm).at(theirs.alpha, theirs.offset)
        w = [] if theirs.w is None else [fact(there, W, vector(theirs.w))]
        yield aside(display(series([*w, fact(there, B, theirs.b)])))
