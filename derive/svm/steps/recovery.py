"""From α to the support vectors and w."""

from collections.abc import Iterable, Sequence

from derive.exact import Number
from derive.exact.polynomial import Polynomial
from derive.exact.systems import simplest
from derive.formula.build import indexed, series, shifted, vector
from derive.formula.claims import Claim, condition, fact, require
from derive.formula.evaluation import variable
from derive.formula.findings import count, names
from derive.formula.relations import is_true
from derive.formula.steps import (
    EXPANDED,
    LISTED,
    TABULATED,
    Aside,
    Item,
    Items,
    Words,
    aside,
    display,
    heading,
    result,
    say,
    step,
    subheading,
)
from derive.formula.substitution import Substitution
from derive.formula.tree import Node
from derive.qp.box import descent
from derive.qp.box.multipliers import Multipliers
from derive.qp.symbols import ALPHA, S, T
from derive.svm import laws, specimen
from derive.svm.solving import family as families
from derive.svm.space import starred
from derive.svm.steps.features import appended_one
from derive.svm.steps.writeup import WORKED_DIMENSION, Writeup
from derive.svm.symbols import B, W, X

_MOST_PARAMETERS = 3


def alpha_line(writeup: Writeup) -> Node | None:
    """α as one vector, or only its entries that are not 0, or nothing if even those are many."""
    alpha = writeup.optimum.alpha
    if writeup.svm.size <= LISTED:
        return writeup.fact(ALPHA, vector(alpha))
    if len(writeup.support) <= LISTED or writeup.svm.size <= TABULATED:
        return series(writeup.fact(ALPHA[i], alpha[i]) for i in writeup.support.indices)
    return None


@step
def support_vectors(writeup: Writeup, is_guessed: bool = False) -> Items:
    """It `is_guessed` if the multipliers at their bounds have been named, and the rest solved for."""
    svm, support, alpha = writeup.svm, writeup.support, writeup.optimum.alpha
    test, line = laws.multiplier_is(writeup.model, "positive", True), alpha_line(writeup)
    yield subheading("support.title")
    if line is not None:
        yield aside(
            say("support.solved" if isinstance(line, Claim) else "support.nonzero"),
            display(line),
            briefly=_in_brief(writeup, line, is_guessed),
        )
    if len(support) <= TABULATED:
        yield aside(
            say("support.named", test=test, points=support.named(X)), briefly=[named(writeup)]
        )
    else:
        yield say("support.counted", test=test, count=count(support))
    if line is None:
        yield aside(say("support.later"))
    if writeup.space.is_augmented and len(support) <= LISTED:
        product = laws.signed_alpha(writeup.model, True).shown
        yield aside(say("support.signed", one=appended_one(writeup.model)))
        yield aside(
            display(
                series(writeup.fact(product.at(i=i), alpha[i] * svm.y[i]) for i in support.indices)
            )
        )


def _in_brief(writeup: Writeup, line: Node, is_guessed: bool) -> Items:
    b = [writeup.fact(B, writeup.optimum.b)] * (is_guessed and comes_with_b(writeup))
    if isinstance(line, Claim):
        yield from (say("brief.hence" if writeup.is_unique else "brief.one"), display(line, b))
    elif writeup.optimum.alpha.free:
        yield from (say("support.nonzero"), display(line))
        yield from (say("brief.offset.found", b=each) for each in b)
    elif not is_guessed:  # a long list would say C again and again
        cap = laws.multiplier_is(writeup.model, "capped").value
        require(len(writeup.holding("capped", writeup.support.indices)), "a support vector")
        yield say("brief.support.capped", cap=cap)


def comes_with_b(writeup: Writeup) -> bool:
    """Whether, after a guess, b is an unknown of the equations that are shown to give α."""
    svm = writeup.svm
    return svm.balanced and svm.size <= TABULATED and bool(writeup.optimum.alpha.free)


def named(writeup: Writeup) -> Words:
    """The support vectors, or the few points that are none."""
    support, others = writeup.support, {*writeup.scope.indices} - {*writeup.support.indices}
    if not others:
        return say("brief.support.all")
    if len(support) > max(EXPANDED, 2 * len(others)):
        return say("brief.support.most", points=writeup.holding("zero", others).named(X))
    return say("answer.support", points=support.named(X))


@step
def family(writeup: Writeup) -> Items:
    """α is not unique. Where it is short, this is every optimal α."""
    optimum, on = writeup.optimum, sorted(writeup.optimum.sides.on)
    is_short = writeup.svm.size <= TABULATED and len(on) <= LISTED
    directions = families.directions(optimum) if is_short else []
    every: Iterable[Item] = [say("family.shared")]
    if 0 < len(directions) <= _MOST_PARAMETERS:
        changes = [dict(zip(on, simplest(tuple(d.values())), strict=True)) for d in directions]
        every = _every_optimum(writeup, changes)
    test = laws.multiplier_is(writeup.model, "positive", True)
    yield aside(
        say("family.not_unique", alpha=ALPHA.best),
        *every,
        say("family.same", test=test, w=W.best),
        briefly=[say("brief.same")] * (writeup.svm.size > LISTED or not writeup.is_dual),
    )


def _every_optimum(writeup: Writeup, changes: list[dict[int, Number]]) -> Items:
    optimum, scope, (first, *others) = writeup.optimum, writeup.scope, changes
    parameters = indexed(T, range(len(changes))) if others else (T,)
    if not others and not _room(optimum.alpha, first):  # so that t may grow from 0
        changes = [_reversed(first)]
    forms = {i: Polynomial.of(optimum.alpha[i]) for i in scope.indices}
    for parameter, change in zip(parameters, changes, strict=True):
        forms |= {i: forms[i] + variable(parameter) * d for i, d in change.items()}
    along = scope.where({ALPHA[i]: form for i, form in forms.items()})
    fact(along, S, -scope.sense * optimum.objective)
    require(all(is_true(equality, along) for equality in scope.equalities), "a balanced family")
    shown = list(forms) if writeup.svm.size <= LISTED else list(first)
    name = ALPHA if writeup.svm.size <= LISTED else vector(indexed(ALPHA, shown))
    yield say("family.solutions")
    yield display(fact(along, name, vector(shifted(forms[i]) for i in shown)))
    if others:
        bounds = laws.dual(writeup.model, scope.sense).bounds
        yield say("family.region", parameters=names(T, range(len(changes))), bounds=bounds)
        return
    (change,) = changes
    box = [bound for i in scope.indices for bound in scope.bounds(ALPHA[i])]
    low, high = -_room(optimum.alpha, _reversed(change)), _room(optimum.alpha, change)
    yield say("family.range", range=condition(along, box, low, "≤", T, "≤", high))


def _reversed(change: dict[int, Number]) -> dict[int, Number]:
    return {i: -d for i, d in change.items()}


def _room(alpha: Multipliers, change: dict[int, Number]) -> Number:
    """A family of optima is bounded, since Σαᵢ is the same throughout."""
    room = descent.room(alpha, change)
    assert room is not None
    return room


@step
def weights(writeup: Writeup) -> Items:
    space, optimum = writeup.space, writeup.optimum
    if space.is_explicit:
        yield heading("weights.title.both" if space.has_bias else "weights.title.weights")
        yield aside(say("weights.support_only"), briefly=[say("brief.then")])
        yield worked_out(weight_lines(writeup))
    elif space.has_bias:
        yield heading("weights.title.bias")
    if space.is_augmented and optimum.w is not None:
        yield say("weights.last")
        yield display(series([writeup.fact(W, vector(optimum.w)), writeup.fact(B, optimum.b)]))
    elif space.is_augmented:
        yield say("weights.appended", one=appended_one(writeup.model))
        yield display(weight_lines(writeup))


def worked_out(lines: Sequence[Claim]) -> Aside:
    """`name = formula = numbers = value`, which in brief needs no formula."""
    return aside(result(lines), briefly=[result(map(Claim.without_formula, lines))])


def weight_lines(writeup: Writeup) -> list[Claim]:
    """w from α. Of a kernel's weights only an appended one can be written out."""
    svm, model, optimum = writeup.svm, writeup.model, writeup.optimum
    alpha, features = optimum.alpha, svm.features
    if features is None:
        if not model.space.is_augmented:
            return []
        return writeup.worked(
            fact(specimen.solved(model), B.best, starred(model.space.balance)), optimum.b
        )
    numbers = None
    if len(alpha.support) <= LISTED and features.dimension <= WORKED_DIMENSION:
        shown = range(svm.size) if writeup.is_full and svm.size <= LISTED else alpha.support
        numbers = Substitution(writeup.scope, over=shown)(laws.weights(model, True).value.shown)
    return writeup.worked(laws.weights(model, True), numbers, vector(optimum.scores.weights))
