"""The proof that no hard margin exists: a point that lies in both convex hulls."""

from derive.exact import Number
from derive.formula.build import add, chain, combination, series, times, vector
from derive.formula.claims import Claim, broken, condition, fact, require, spliced, value_of
from derive.formula.evaluation import Scope, evaluate
from derive.formula.findings import names
from derive.formula.steps import Break, Items, Listed, aside, display, heading, say, step
from derive.formula.tree import Norm, Partial, Sym, Total
from derive.qp.box.multipliers import Multipliers
from derive.qp.symbols import ALPHA
from derive.svm import laws, specimen
from derive.svm.hulls import centre, shares
from derive.svm.models.model import Model
from derive.svm.outcome import Overlap
from derive.svm.steps.writeup import Writeup, where
from derive.svm.symbols import MARGIN, P, W, X, Y

_WORKED_ENTRIES = 24


def _are_twins(overlap: Overlap) -> bool:
    svm, first, last = overlap.svm, min(overlap.witness.support), max(overlap.witness.support)
    return svm.y[first] != svm.y[last] and svm.points[first] == svm.points[last]


def no_plane(writeup: Writeup, overlap: Overlap) -> Items:
    space, witness, are_twins = writeup.space, overlap.witness, _are_twins(overlap)
    first, last = min(witness.support), max(witness.support)
    if are_twins:
        writeup.fact(X[first], X[last])
        writeup.fact(Y[first], -Y[last])
        yield say("overlap.twins", points=names(X, [first, last]))
    elif space.has_bias:
        yield from _common_point(writeup, witness)
    else:
        yield from _origin(writeup, witness)
    yield say(
        "overlap.no_plane" if space.has_bias else "overlap.no_plane_through_origin",
        where=where(space),
    )


@step
def not_separable(writeup: Writeup, overlap: Overlap) -> Items:
    yield heading("overlap.title")
    yield from no_plane(writeup, overlap)
    yield aside(Break(), *_no_dual(writeup, overlap))


def _no_dual(writeup: Writeup, overlap: Overlap) -> Items:
    space, witness, are_twins = writeup.space, overlap.witness, _are_twins(overlap)
    there = writeup.scope.at(witness)
    yield say("overlap.dual")
    yield display(series(fact(there, ALPHA[i], witness[i]) for i in witness.support))
    zero = value_of(there, Norm(space.weights) ** 2, 0)
    rest = (
        say("overlap.rest", zero=zero) if set(there.indices).difference(witness.support) else None
    )
    yield say("overlap.scale", rest=rest, zero=zero)
    remedies = [say("overlap.remedy.soft")]
    if not are_twins:
        remedies += [say("overlap.remedy.bias")] * (not space.has_bias)
        remedies.append(say(f"overlap.remedy.{space.kernel}"))
    yield say("overlap.remedies", remedies=Listed(remedies, "choices"))


def _common_point(writeup: Writeup, witness: Multipliers) -> Items:
    svm = writeup.svm
    positive, negative = (shares(svm, witness, label) for label in (1, -1))
    require(sorted([*positive, *negative]) == witness.support, "an average of each class")
    place = where(writeup.space)
    yield aside(say("overlap.common", where=place), briefly=[say("brief.common", where=place)])
    yield display(_average(writeup, weights, positive, P) for weights in (positive, negative))
    yield from _by_the_kernel(writeup, positive | negative, "overlap.kernel.averages")
    yield aside(say("overlap.hulls", p=P))


def _origin(writeup: Writeup, witness: Multipliers) -> Items:
    model, weights = writeup.model, shares(writeup.svm, witness, None)
    (constraint,) = laws.primal(model).constraints
    yield say("overlap.origin", vectors=signed_point(model))
    yield display(_average(writeup, weights, weights, None))
    yield from _by_the_kernel(writeup, weights, "overlap.kernel.origin")
    zero = value_of(writeup.scope.at(witness), Norm(W) ** 2, 0)
    yield say("overlap.needs", constraint=constraint)
    yield say(
        "overlap.absurd",
        zero=zero,
        one=broken(Scope(), chain(zero.shown, "≥", constraint.relation.right)).value,
    )


def signed_point(model: Model) -> Claim:
    """yᵢφ(xᵢ), the vector whose product with w is point i's margin where there is no bias."""
    signed = Y["i"] * model.space.image(X["i"])
    return value_of(specimen.unsolved(model), Partial(MARGIN["i"], W), signed)


def _by_the_kernel(writeup: Writeup, weights: dict[int, Number], key: str) -> Items:
    """Features that cannot be written out are equal if the kernel puts no distance between them."""
    space, there = writeup.space, writeup.scope.at(writeup.svm.dual.multipliers(weights))
    if not space.is_explicit:
        square = Norm(space.weights) ** 2
        distance = spliced(
            fact(specimen.solved(writeup.model), square, space.quadratic), fact(there, square, 0)
        )
        yield say(key, alpha=ALPHA["i"], zero=distance.value)
        yield display(distance)


def _average(
    writeup: Writeup, weights: dict[int, Number], first: dict[int, Number], name: Sym | None
) -> Claim:
    """An average that is `name`, which the `first` one defines; or, with no name, the origin."""
    svm, space, scope = writeup.svm, writeup.space, writeup.scope
    require(sum(weights.values()) == 1 and min(weights.values()) > 0, "the weights of an average")
    require(name is None or len({svm.y[i] for i in weights}) == 1, "an average of one class")
    signs = {i: [] if name else [svm.y[i]] for i in weights}
    terms = combination(
        (w, space.image(X[i]) if name else Y[i] * space.image(X[i])) for i, w in weights.items()
    )
    if not space.is_explicit:
        # That the average is what it is said to be is left to the kernel, in the next line.
        formal = scope.on_symbols()
        alpha = formal.where({ALPHA[i]: weights.get(i, 0) for i in scope.indices})
        image = space.image(X["i"])
        meaning = Total("i", ALPHA["i"] * (image if name else Y["i"] * image))
        if name is None:
            return condition(alpha, chain(meaning, 0), terms, 0)
        return fact(alpha.where({name: evaluate(meaning, alpha)}), name, terms)
    point = centre(svm, first) if name else (0,) * len(centre(svm, first))
    numbers = None
    if len(weights) > 1 and len(weights) * len(point) <= _WORKED_ENTRIES:
        numbers = add(
            times(w, *signs[i], vector(svm.image(svm.points[i]))) for i, w in weights.items()
        )
    return fact(scope.where({P: point}), name, terms, numbers, vector(point))
