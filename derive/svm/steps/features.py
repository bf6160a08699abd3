"""The space in which the SVM is linear: mapped points, a kernel, and their inner products."""

from fractions import Fraction
from itertools import combinations_with_replacement

from derive.exact import dot
from derive.exact.linear import Vector
from derive.exact.polynomial import coordinates
from derive.formula.build import add, combination, polynomial, series, times, vector
from derive.formula.claims import Claim, fact, value_of
from derive.formula.findings import names
from derive.formula.steps import (
    EXPANDED,
    LISTED,
    Items,
    Quoted,
    Table,
    aside,
    display,
    heading,
    say,
    step,
    subheading,
)
from derive.formula.tree import Dot, Node, Norm, Num
from derive.svm import specimen
from derive.svm.kernels import FeatureMap, Poly, Rbf
from derive.svm.machine import Svm
from derive.svm.models import model_of
from derive.svm.models.model import Model
from derive.svm.scope import SvmScope
from derive.svm.steps.writeup import WORKED_DIMENSION, Writeup, point_node
from derive.svm.symbols import EXP, PHI, W_LONG, X_LONG, K, X, Z


@step
def features(svm: Svm) -> Items:
    """The map or the kernel, if there is one, and the points as the SVM sees them."""
    model, scope = model_of(svm), SvmScope(svm)
    space, kernel = model.space, svm.kernel
    yield subheading(f"features.title.{space.kernel}")
    if isinstance(kernel, Poly | Rbf):
        on_symbols = specimen.unsolved(model).where({Z: coordinates(2)[::-1]})
        through_map = value_of(on_symbols, K(X, Z), Dot(PHI(X), PHI(Z)))
        product = value_of(on_symbols.on_symbols().where(on_symbols.given), K(X, Z), Dot(X, Z))
        yield aside(say("features.kernel", product=product), briefly=[say("brief.kernel")])
        yield display(kernel_definition(svm))
        yield aside(say("features.implicit", product=through_map, phi=PHI))
    elif isinstance(kernel, FeatureMap):
        yield aside(say("features.map"), briefly=[say("brief.map")])
        yield display(fact(scope, PHI(X), vector(map(polynomial, kernel.components))))
    if space.is_augmented:
        one = appended_one(model)
        key = "features.append.point" if space.is_linear else "features.append.features"
        yield say(key, one=one, long=X_LONG["i"])
        last = say("features.last_weight", long=W_LONG)
        yield aside(last) if space.is_explicit else last  # there it is said when w̃ is found
        if not space.is_explicit:
            yield say("features.adds", one=one)
    if svm.features is not None and svm.size <= LISTED:
        yield say("features.become")
        yield display(
            series(fact(scope, space.feature(i), point_node(x)) for i, x in enumerate(svm.features))
        )


def appended_one(model: Model) -> Claim:
    """The 1 that an augmented bias appends."""
    product = Dot(X_LONG["i"], X_LONG["j"])
    return value_of(specimen.unsolved(model), product - K(X["i"], X["j"]), 1)


def kernel_definition(svm: Svm) -> Claim | None:
    """K(x, z) in symbols. It is tested on the data, as exp of a polynomial has no exact value."""
    if not isinstance(svm.kernel, Poly | Rbf):
        return None
    x, z = (general_point(svm, k) for k in (2, 3))
    core = Dot(X, Z) if isinstance(svm.kernel, Poly) else Norm(X - Z) ** 2
    return fact(SvmScope(svm).where({X: x, Z: z}), K(X, Z), _around(svm.kernel, core))


def general_point(svm: Svm, shift: int = 2) -> Vector:
    """A point beside the data, at which no term is likely to vanish."""
    return tuple(a + Fraction(k + shift, 7) for k, a in enumerate(next(iter(svm.points))))


def _around(kernel: Poly | Rbf, core: Node) -> Node:
    """The kernel as a function of x·z or of ‖x − z‖²."""
    if isinstance(kernel, Rbf):
        return EXP(combination([(-kernel.gamma, core)]))
    base = combination([(kernel.gamma, core), (kernel.coef0, None)])
    return base if kernel.degree == 1 else base**kernel.degree


def needs_gram(writeup: Writeup) -> bool:
    """Whether the dual is stated through a table of inner products."""
    size = writeup.svm.data.size
    is_long = size > EXPANDED and not writeup.is_lean
    return size <= LISTED and (is_long or writeup.is_full or not writeup.space.is_explicit)


@step
def gram(svm: Svm, is_full: bool, is_asked: bool = False) -> Items:
    model, scope, points = model_of(svm), SvmScope(svm), range(svm.size)
    space, is_all = model.space, is_full and svm.size <= EXPANDED
    pairs = list(combinations_with_replacement(points, 2))
    product = Dot(space.feature("i"), space.feature("j"))
    entry = value_of(specimen.unsolved(model), product, space.inner("i", "j"))
    yield (heading if is_asked else subheading)("gram.title")
    yield aside(say("gram.need", entry=entry), briefly=[say("brief.gram", entry=entry)])
    yield aside(say("gram.all" if is_all else "gram.some"))
    yield aside(
        display(
            fact(scope, space.inner(i, j), _numbers_in(svm, i, j), svm.dual.entry(i, j))
            for i, j in (pairs if is_all else pairs[:2])
        )
    )
    yield aside(say("gram.together"))
    titles = names(X, points)
    rows = [
        (title, *(value_of(scope, space.inner(i, j), svm.dual.entry(i, j)) for j in points))
        for i, title in enumerate(titles)
    ]
    yield Table([Quoted(""), *titles], rows)


def _numbers_in(svm: Svm, i: int, j: int) -> Node | None:
    kernel, space = svm.kernel, model_of(svm).space
    u, v = [(svm.points if svm.features is None else svm.features)[k] for k in (i, j)]
    if len(u) > WORKED_DIMENSION:
        return None
    core = add(times(a, c) for a, c in zip(u, v, strict=True))
    if isinstance(kernel, Rbf):
        gap = [a - c for a, c in zip(u, v, strict=True)]
        core = Num(dot(gap, gap))
        value: Node = EXP(combination([(-kernel.gamma, core)]) if any(gap) else core)
    else:
        value = _around(kernel, core) if isinstance(kernel, Poly) else core
    return value + 1 if space.is_augmented and not space.is_explicit else value
