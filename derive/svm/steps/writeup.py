"""What every step of an SVM's solution is made from."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from derive.exact import Number
from derive.formula.build import chain, vector
from derive.formula.claims import Claim, fact
from derive.formula.findings import Members
from derive.formula.steps import Step, Words, say
from derive.formula.tree import Node
from derive.qp.box.algebra import Face
from derive.svm import laws
from derive.svm.machine import Svm
from derive.svm.models import model_of
from derive.svm.models.model import Model
from derive.svm.outcome import Optimum, Outcome
from derive.svm.regression.scope import scope_of
from derive.svm.scope import SvmScope
from derive.svm.solving.removal import Removal, removals
from derive.svm.solving.smo import Opening
from derive.svm.space import Space, starred

SUMMED = 500  # Up to so many points, the audit adds up each sum over them afresh.
WORKED_DIMENSION = 6  # Up to this dimension, a vector's arithmetic is shown.

# A method's steps, and the optimum that they arrive at.
Route: TypeAlias = Generator[Step, None, Optimum]


class Convention(NamedTuple):
    """The part of a style that changes what is said.

    `sense` is 1 to minimise the dual and −1 to maximise it. `margin` is "width" or "distance".
    """

    sense: int = 1
    margin: str = "width"
    eliminated: int | None = None  # the multiplier, where a student has chosen one


@dataclass(frozen=True)
class Writeup:
    """A solved machine, and how it is to be written up."""

    outcome: Outcome
    convention: Convention
    detail: str = "textbook"
    is_unique: bool = True  # whether α is the only optimum
    is_dual: bool = True  # whether the solution has stated the dual
    opening: Opening = field(default_factory=Opening)  # of SMO
    asks_dual: bool = False  # whether its numbers are wanted for their own sake

    @property
    def svm(self) -> Svm:
        return self.outcome.svm

    @property
    def optimum(self) -> Optimum:
        assert isinstance(self.outcome, Optimum)
        return self.outcome

    @property
    def is_full(self) -> bool:
        return self.detail == "full"

    @property
    def is_brief(self) -> bool:
        return self.detail == "brief"

    @property
    def is_lean(self) -> bool:
        """Whether the dual gets only the numbers that the route goes on to use."""
        return self.is_brief and not self.asks_dual

    @cached_property
    def model(self) -> Model:
        return model_of(self.svm)

    @property
    def space(self) -> Space:
        return self.model.space

    @cached_property
    def scope(self) -> SvmScope:
        return replace(scope_of(self.svm, self.convention.sense), best=self.box.best)

    @cached_property
    def box(self) -> SvmScope:
        """For the steps that any box program shares, in which a regression has 2N multipliers."""
        return SvmScope.of(self.outcome, self.convention.sense)

    @cached_property
    def face(self) -> Face:
        """The dual with every multiplier free."""
        return replace(
            Face.whole(self.svm.dual, self.convention.sense), preferred=self.convention.eliminated
        )

    @cached_property
    def removals(self) -> list[Removal]:
        return removals(self.outcome)

    @cached_property
    def support(self) -> Members:
        """The support vectors."""
        return self.holding("positive", self.optimum.alpha.support)

    def holding(self, how: str, indices: Iterable[int]) -> Members:
        """The points whose optimal multipliers are held in this way."""
        return Members(
            self.scope, laws.multiplier_is(self.model, how, True).relation, list(indices)
        )

    def fact(self, *links: Node | Number | str | None) -> Claim:
        """A fact about the optimum, whose symbols get their stars here."""
        return fact(self.scope, *starred(chain(*links)).links)

    def worked(self, law: Claim, *values: Node | Number | None) -> list[Claim]:
        """`name = a sum over the points = its value`. On large data these are two lines."""
        if self.svm.data.size <= SUMMED:
            return [self.fact(*law.relation.parts, *values)]
        return [law, self.fact(law.relation.left, *values)]


def point_node(point: Iterable[Number]) -> Node:
    """A point, cut short if it is long."""
    return vector(point, brief=True)


def where(space: Space) -> Words | None:
    """The words "in the feature space", where that is not the data's own."""
    return None if space.is_linear else say("svm.in_feature_space")
