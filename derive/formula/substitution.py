"""A formula with its numbers put in, as one writes it before doing the arithmetic."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from derive.exact import sign
from derive.formula import tree
from derive.formula.build import add, times, vector
from derive.formula.evaluation import NO_INDICES, Indices, Scope, entries, evaluate
from derive.formula.tree import Node, Num


@dataclass(frozen=True)
class Substitution:
    """Each symbol, and each part that is taken `whole`, becomes its value in the scope.

    A Σ is written out `over` some points; the others' terms must be 0. Parts that are `known` are
    replaced as given there.
    """

    scope: Scope
    whole: Collection[Node] = ()
    over: Sequence[int] = ()
    known: Mapping[Node, Node] = field(default_factory=dict)

    def __call__(self, node: Node, indices: Indices = NO_INDICES) -> Node:
        if node in self.known:
            return self.known[node]
        if node in self.whole or isinstance(node, tree.Sym) or _is_a_value(node):
            return vector(self._values(node, indices))
        match node:
            case tree.Total(letter, body):
                return _tidy([self(body, {**indices, letter: i}) for i in self.over])
            case tree.Sum(terms):
                return _tidy([self(term, indices) for term in terms])
            case tree.Product(factors):
                return times(*(self(factor, indices) for factor in factors))
            case tree.Quotient(top, bottom):  # with its sign in front, so that no sum has "+ −"
                above, below = self(top, indices), self(bottom, indices)
                return -(above.term / below) if isinstance(above, tree.Neg) else above / below
            case tree.Dot(left, right):
                pairs = zip(self._values(left, indices), self._values(right, indices), strict=True)
                return add(times(*pair) for pair in pairs)
            case tree.Norm(body):
                return tree.Root(add(entry**2 for entry in self._values(body, indices)))
            case tree.Call(function, arguments):
                return function(*(self(argument, indices) for argument in arguments))
        return node.mapped(lambda part: self(part, indices))

    def _values(self, node: Node, indices: Indices) -> list[Num]:
        return [Num(value) for value in entries(evaluate(node, self.scope, indices))]


def _is_a_value(node: Node) -> bool:
    """A function of the problem's own, such as K, and not one of arithmetic."""
    return isinstance(node, tree.Call) and node.function.role not in ("max", "min")


def _tidy(terms: list[Node]) -> Node:
    """A sum without inner sums, and with no "+ (−2)"."""
    flat = [
        each for term in terms for each in (term.terms if isinstance(term, tree.Sum) else [term])
    ]
    return add(-Num(-t.value) if isinstance(t, Num) and sign(t.value) < 0 else t for t in flat)
