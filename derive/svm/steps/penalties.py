"""What slack costs: one C, a C for each point, or a λ that stands for one."""

from dataclasses import replace

from derive.exact.functions import RationalFunction
from derive.formula.build import chain, series
from derive.formula.claims import Claim, abridged, fact, own, value_of
from derive.formula.evaluation import evaluate
from derive.formula.steps import TABULATED, Items, aside, display, say
from derive.formula.substitution import Substitution
from derive.formula.tree import Node, Norm, Num, Product, Sum, Total
from derive.svm import specimen
from derive.svm.machine import Svm
from derive.svm.models import model_of
from derive.svm.models.model import Model
from derive.svm.scope import SvmScope
from derive.svm.symbols import MINIMUM, REGULARISER, C

_TWICE = Num(2) * REGULARISER


def penalty(svm: Svm) -> Claim:
    """`C = …`."""
    assert svm.C is not None
    if isinstance(svm.C, RationalFunction):
        return own(chain(C, ">", 0))
    return fact(SvmScope(svm), C, svm.C)


def penalties(svm: Svm) -> Items:
    """Each point's own."""
    if svm.weights is None:
        return
    size = len(svm.data.points)
    rule = say("penalty.weighted", own=C["i"], C=C)
    if size > TABULATED:
        yield rule
        return
    scope = SvmScope(svm.data)
    yield aside(rule, say("penalty.in_turn"), briefly=[say("brief.weighted")])
    yield display(series(fact(scope, C[i], svm.penalty(i)) for i in range(size)))


def as_posed(model: Model) -> Node:
    """The objective times 2λ. A weight is then Cᵢ/C."""
    minimize = model.spelt_out.minimize
    assert isinstance(minimize, Sum)
    paid, square = minimize.terms[-1], REGULARISER * Norm(model.space.weights) ** 2
    if isinstance(paid, Total) and isinstance(paid.body, Product):
        price, cost = paid.body.factors
        return Total("i", price / C * cost) + square
    assert isinstance(paid, Product)
    return paid.factors[-1] + square


def in_lambda(svm: Svm) -> tuple[Claim, Claim]:
    """The objective as it is posed, and what it is divided by to give ours."""
    model = model_of(svm)
    scope = specimen.unsolved(model)
    scope = replace(scope, svm=replace(scope.svm, lambda_=1 / (2 * scope.value(C))))
    posed = value_of(scope, _TWICE * model.spelt_out.minimize, as_posed(model))
    return posed, value_of(scope, Num(1) / C, _TWICE)


def regularised(svm: Svm) -> Items:
    """From the λ form to its C."""
    if svm.lambda_ is None:
        return
    scope, (posed, divisor) = SvmScope(svm), in_lambda(svm)
    given, cost = fact(scope, REGULARISER, svm.lambda_), fact(scope, C, Num(1) / _TWICE, svm.C)
    yield aside(
        say("penalty.posed", objective=posed, given=given),
        say("penalty.divided", divisor=divisor, C=cost),
        briefly=[say("brief.regularised", objective=posed, given=given, C=cost)],
    )


def minimum_as_posed(scope: SvmScope, ours: Claim) -> Items:
    """Back from our minimum to that of the λ form."""
    if scope.svm.lambda_ is not None:
        product = _TWICE * ours.value.shown
        value = 2 * scope.svm.lambda_ * evaluate(ours.value.shown, scope)
        line = abridged(scope, _TWICE * MINIMUM.best, Substitution(scope)(product), value)
        yield say("penalty.minimum", factor=in_lambda(scope.svm)[1], value=line)
