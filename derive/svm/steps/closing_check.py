"""The certificate, laid out so that a reader can redo it."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from derive.exact import Number, ratio, sign
from derive.exact.linear import Vector
from derive.formula.build import (
    chain,
    series,
    vector,
)
from derive.formula.claims import Claim, decided, fact, point_by_point, spliced, value_of
from derive.formula.evaluation import evaluate
from derive.formula.findings import Members, count
from derive.formula.steps import (
    LISTED,
    TABULATED,
    Break,
    Items,
    Listed,
    Piece,
    Table,
    aside,
    display,
    heading,
    result,
    say,
    step,
)
from derive.formula.substitution import Substitution
from derive.formula.tree import Chain, Group, Node, Norm, Num, Total
from derive.qp.symbols import ALPHA, S
from derive.svm import laws
from derive.svm.models.model import Model
from derive.svm.outcome import Optimum
from derive.svm.scope import SvmScope
from derive.svm.steps.offsets import demands
from derive.svm.steps.penalties import minimum_as_posed
from derive.svm.steps.writeup import SUMMED, Writeup, point_node
from derive.svm.symbols import (
    MARGIN,
    MINIMUM,
    XI,
    C,
    X,
    Y,
)


def positions(margin: Node) -> dict[str, Chain]:
    """Where a point lies, by its value of y·f(x)."""
    return {
        "misclassified": chain(margin, "<", 0),
        "on_boundary": chain(margin, 0),
        "inside": chain(0, "<", margin, "<", 1),
        "on": chain(margin, 1),
        "outside": chain(margin, ">", 1),
    }


def shown_points(optimum: Optimum) -> list[int]:
    """All of a few points; of many, the support vectors, with the free ones first in line."""
    if optimum.svm.size <= TABULATED:
        return list(range(optimum.svm.size))
    return sorted([*optimum.alpha.free, *sorted(optimum.alpha.capped)][:TABULATED])


@step
def closing_check(writeup: Writeup, is_needed: bool = True) -> Items:
    """In brief, a route that is its own proof is followed only by the slacks."""
    short = _in_a_line(writeup) if is_needed else _slacks_alone(writeup)
    yield aside(*_in_a_table(writeup), briefly=short)


def _slacks_alone(writeup: Writeup) -> Items:
    has_slack = writeup.model.is_soft and _with_slack(writeup)
    yield from _nonzero_slacks(writeup, names_margin=True) if has_slack else _slack_lines(writeup)


def _with_slack(writeup: Writeup) -> Collection[int]:
    inside = sorted(writeup.optimum.sides.inside)
    return Members(writeup.scope, chain(XI.best["i"], ">", 0), inside).indices


def _in_a_line(writeup: Writeup) -> Items:
    optimum, points = writeup.optimum, writeup.scope.indices
    yield Break()
    if len(points) > TABULATED:
        yield say("brief.check.counted", size=count(points))
        return
    margin = laws.functional_margin(writeup.model, True).shown
    if len(writeup.holding("free", optimum.alpha.free)) == len(points):
        yield say("brief.check.free")  # each point was put on the margin to find them
    else:
        yield say("brief.check.each")
        yield display(point_by_point(writeup.scope, margin, [*map(optimum.margin, points)]))
    yield from _slack_lines(writeup)


def _slack_lines(writeup: Writeup) -> Items:
    if writeup.model.is_soft and writeup.svm.size <= TABULATED:
        yield from _nonzero_slacks(writeup)


def _nonzero_slacks(writeup: Writeup, names_margin: bool = False) -> Items:
    """With their numbers in. Where no check has given those, each line `names_margin` first."""
    margin, optimum = laws.functional_margin(writeup.model, True), writeup.optimum
    lines = [
        writeup.fact(
            XI[i],
            Num(1) - margin.instance(i=i).shown if names_margin else None,
            Num(1) - optimum.margin(i),
            optimum.slack(i),
        )
        for i in _with_slack(writeup)
    ]
    yield say("check.slacks", len(lines)) if lines else say("check.no_slacks")
    yield display(series(lines))


def _in_a_table(writeup: Writeup) -> Items:
    svm, model, optimum = writeup.svm, writeup.model, writeup.optimum
    shown, has_margin = shown_points(optimum), bool(optimum.norm_squared)
    is_whole = not set(writeup.scope.indices).difference(shown)
    yield heading("check.title")
    yield from _conditions(model)
    yield display(
        worked_margin(writeup, i) for i in shown if writeup.is_full and svm.size <= LISTED
    )
    if not is_whole and set(writeup.support.indices).difference(shown):
        yield say("check.some_shown", shown=count(shown), all=count(writeup.support))
    elif not is_whole:
        yield say("check.all_shown", all=count(writeup.support))
    head: list[Piece] = [
        say("svm.point"),
        Y["i"],
        ALPHA.best["i"],
        laws.functional_margin(model, True),
        XI.best["i"] if model.is_soft and not is_whole else None,
        say("check.position") if has_margin else None,
    ]
    yield Table(head, [_row(writeup, i, is_whole) for i in shown])
    yield from _verdict(writeup) if is_whole else _census(writeup)
    yield from _slack_lines(writeup)
    if is_whole and has_margin:
        yield from _idle(writeup)
    yield Break()
    yield from _objectives(writeup, writeup.is_dual and is_whole)


@step
def slacks(writeup: Writeup) -> Items:
    """The slacks alone, where the whole check is not asked for."""
    model, points = writeup.model, shown_points(writeup.optimum)
    if not model.is_soft:
        yield say("part.no_slacks")
        return
    margin, one = laws.functional_margin(model, True), laws.kkt_demand(model, "zero").value
    is_whole = len(points) == writeup.svm.size
    slack = None if is_whole else XI.best["i"]
    head: list[Piece] = [say("svm.point"), None, None, margin, slack, say("check.position")]
    yield say("check.slack", xi=XI.best["i"], margin=margin, one=one)
    yield Table(head, [_row(writeup, i, True) for i in points])
    yield from _slack_lines(writeup)


@step
def optimal_values(writeup: Writeup) -> Items:
    yield from _objectives(writeup, names_s=False)


def _conditions(model: Model) -> Items:
    yield say("check.convex")
    if model.is_soft:
        ways = ["zero", *["capped"] * model.is_capped, "free"]
        yield say("check.soft", demands=demands(model, ways, star=True))
        yield say(
            "check.slack",
            xi=XI.best["i"],
            margin=laws.functional_margin(model, True),
            one=laws.kkt_demand(model, "zero").value,
        )
    else:
        yield say(
            "check.hard",
            demand=laws.kkt_demand(model, "zero", True),
            held=laws.multiplier_is(model, "free", True),
        )


def _row(writeup: Writeup, i: int, is_whole: bool) -> list[Piece]:
    scope, optimum, svm = writeup.scope, writeup.optimum, writeup.svm
    point = writeup.fact(X[i], point_node(svm.points[i]))
    margin = value_of(scope, MARGIN.best[i], optimum.margin(i))
    return [
        point.subject if is_whole else point,
        value_of(scope, Y[i], svm.y[i]),
        value_of(scope, ALPHA.best[i], optimum.alpha[i]),
        margin,
        value_of(scope, XI.best[i], optimum.slack(i)),
        say(f"svm.position.{decided(scope, positions(margin.shown))}"),
    ]


def _placed(writeup: Writeup) -> dict[str, Members]:
    """The points in each position that has any."""
    optimum, (inside, on) = writeup.optimum, writeup.optimum.sides
    groups = defaultdict(list)
    for i in sorted(inside):
        groups[("on_boundary", "inside", "misclassified")[sign(optimum.margin(i))]].append(i)
    groups["on"] = sorted(on)
    groups["outside"] = sorted(set(writeup.scope.indices) - on - inside)
    tests = positions(MARGIN.best["i"])
    return {
        name: Members(writeup.scope, tests[name], each) for name, each in groups.items() if each
    }


def _verdict(writeup: Writeup) -> Items:
    if balance := balance_line(writeup):
        yield say("check.met_and", balance=balance)
    else:
        yield say("check.met")
    if wrong := _placed(writeup).get("misclassified"):
        yield say("check.wrong", C=C, wrong=count(wrong), size=count(writeup.svm.y))


def _census(writeup: Writeup) -> Items:
    optimum = writeup.optimum
    yield say("check.exactly" if optimum.exact else "check.checked", size=count(writeup.svm.y))
    if optimum.norm_squared:
        groups = [
            say("check.group", count=count(members), position=say(f"svm.position.{name}"))
            for name, members in _placed(writeup).items()
        ]
        yield say("check.of_these", groups=Listed(groups, "clauses"))


def _idle(writeup: Writeup) -> Items:
    """The points on the margin whose multipliers are 0."""
    optimum = writeup.optimum
    both = chain(vector([MARGIN.best["i"], ALPHA.best["i"]]), vector([1, 0]))
    if idle := Members(writeup.scope, both, optimum.sides.on.difference(optimum.alpha.support)):
        yield say(
            "check.idle", points=idle.named(X), zero=laws.multiplier_is(writeup.model, "zero").value
        )


def balance_line(writeup: Writeup) -> Claim | None:
    """Σαᵢyᵢ = 0 with the numbers in, where there is such a constraint and it is not too long."""
    svm, alpha = writeup.svm, writeup.optimum.alpha
    if not svm.balanced or svm.size > SUMMED:
        return None
    general, zero = laws.balance(writeup.model, True).relation.parts
    terms = Substitution(writeup.scope, list(general.children()), alpha.support)
    return writeup.fact(general, terms(general) if len(alpha.support) <= LISTED else None, zero)


def score_numbers(writeup: Writeup, x: Vector) -> Node | None:
    """g(x) with the numbers in, where that is short."""
    optimum, model = writeup.optimum, writeup.model
    if len(optimum.alpha.support if optimum.w is None else optimum.w) > LISTED:
        return None
    law = laws.expansion(model, True).value if optimum.w is None else laws.score(model, True)
    return Substitution(writeup.scope.where({X: x}), over=optimum.alpha.support)(law.shown)


def worked_margin(writeup: Writeup, i: int) -> Claim:
    """yᵢg(xᵢ), worked out."""
    margin = laws.functional_margin(writeup.model, True).instance(i=i).shown
    _, score = margin.children()
    inner = score_numbers(writeup, writeup.scope.value(X[i]))
    numbers = inner and Substitution(writeup.scope, known={score: Group(inner)})(margin)
    return writeup.fact(margin, numbers, writeup.optimum.margin(i))


def _objectives(writeup: Writeup, names_s: bool) -> Items:
    """The primal's minimum and the dual's maximum, each from its own formula."""
    optimum, there = writeup.optimum, writeup.scope.at(writeup.optimum.alpha)
    # The certificate has these sums already, which on large data would be slow to add up again.
    square, formulas = optimum.scores.norm_squared, laws.minimum(writeup.model)
    sums: dict[Node, Number] = {Norm(writeup.space.weights.best) ** 2: square}
    sums[Total("i", ALPHA.best["i"])] = optimum.alpha.total
    for law in formulas:
        sums |= last_sum(law.relation.right, there, sums, optimum.objective)
    numbers = Substitution(there, known={part: Num(value) for part, value in sums.items()})
    primal, dual = (
        spliced(law, fact(there, MINIMUM.best, numbers(law.relation.right), optimum.objective))
        for law in formulas
    )
    if not names_s:
        yield say("check.equal.plain")
    else:
        dual = fact(there, S if there.sense < 0 else -S, *dual.relation.parts)
        yield say(f"check.equal.{there.goal}", s=dual.subject)
    yield result(series([primal, dual])) if not writeup.model.is_soft else result(primal, dual)
    yield from minimum_as_posed(there, primal)


def last_sum(
    formula: Node, scope: SvmScope, known: Mapping[Node, Number], value: Number
) -> dict[Node, Number]:
    """The one Σ of a formula that is not `known`, from the value of the whole."""
    for total in (part for part in formula.walk() if isinstance(part, Total) and part not in known):
        numbers = {part: Num(each) for part, each in known.items()}
        rest, one = (evaluate(formula.replaced(numbers | {total: Num(k)}), scope) for k in (0, 1))
        return {total: ratio(value - rest, one - rest)}
    return {}
