"""What is known so far in a working, and how a statement stands in the light of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from derive.exact import Number
from derive.exact.polynomial import Polynomial, Variable
from derive.exact.span import Span
from derive.formula.evaluation import Value
from derive.formula.parsing.bounded import Budget
from derive.formula.tree import Sym
from derive.marking.judging.cases import OpenCase
from derive.marking.judging.follow_through import Standing, own_worlds
from derive.marking.judging.rulings import FALSE, FOLLOWS, UNCHECKED, Mood, Ruling
from derive.marking.meaning.binding import is_own
from derive.marking.meaning.subject import Function, Subject, World
from derive.marking.meaning.values import NO_VALUE, Typed
from derive.svm.symbols import B

Test = Callable[[World], bool]

_MOST_WORK = 300_000  # the longest solution of Exercise 7.2 takes a sixth of this
_TRIAL_WORK = 20
_MOST_STANDING = 60


@dataclass
class Ledger:
    """`reused` are the student's letters that occur more than once, and `seen` the values so far."""

    subject: Subject
    reused: frozenset[Sym] = frozenset()
    budget: Budget = field(default_factory=lambda: Budget(most=_MOST_WORK))
    case: OpenCase | None = None
    cases: int = 0
    last_trial: OpenCase | None = None  # the latest case to be left that said who varies
    standing: list[Standing] = field(default_factory=list)
    set_up: list[Polynomial] = field(default_factory=list)  # the open case's equations in b
    definitions: Span = field(default_factory=Span)
    parameters: set[Variable] = field(default_factory=set)
    vectors: dict[Sym, Value] = field(default_factory=dict)
    functions: list[tuple[Sym | None, Function]] = field(default_factory=list)
    misread: Subject | None = None  # the subject with the student's wrong inner products
    support: frozenset[int] | None = None  # the student's wrong support vectors
    has_slip: bool = False
    is_unfinished: bool = False  # it is being typed, so a trial may yet be given up
    is_answered: bool = False  # the optimum has been given, and no case opened since
    rounded: set[Number] = field(default_factory=set)
    seen: dict[tuple[Number, ...], None] = field(default_factory=dict)
    case_values: list[Number] = field(default_factory=list)
    _own: dict[bool, tuple[list[World], Iterator[World]]] = field(default_factory=dict)

    @property
    def scope(self) -> Typed:
        return Typed(
            subject=self.subject,
            definitions=self.definitions,
            given=self.vectors,
            budget=self.budget,
        )

    @property
    def familiar(self) -> set[Number]:
        """The sizes of the numbers that have come up, or that the problem and its solution hold."""
        return {abs(a) for value in self.seen for a in value} | self.subject.numbers

    @property
    def defined(self) -> set[Sym]:
        return {*self.vectors, *(Sym(role) for role, _ in self.definitions.solved)}

    def open(self, case: OpenCase | None) -> None:
        """Leave the open case, with all that held only in it."""
        if self.case is not None and self.case.others:
            self.last_trial = self.case
        self.case, self.cases, self.is_answered = case, self.cases + 1, case is None
        self.standing = [each for each in self.standing if not each.is_local]
        self.set_up = []
        self.forget(self.parameters)
        self._own.clear()

    def refine(self, case: OpenCase) -> None:
        self.case = case
        self._own.clear()

    def stand(self, equation: Polynomial, ruling: Ruling) -> None:
        if equation.degree == 1:
            is_astray = not ruling.is_sound
            is_local = ruling.holds in ("case", "both") or (
                self.case is not None and len(equation.variables) == 1 and not ruling.is_rounded
            )
            if not is_astray and equation.variables > {B.variable}:
                self.set_up.append(equation)
            new = Standing(equation, is_astray, is_local)
            self.standing = [*(s for s in self.standing[1 - _MOST_STANDING :] if s != new), new]
            self._own.clear()

    def define(self, equation: Polynomial) -> None:
        """Solve it for a letter of the student's own."""
        unknowns = [variable for variable in equation.variables if not is_own(variable[0])]
        self.definitions = self.definitions.meeting(equation, unknowns) or self.definitions

    def forget(self, letters: Collection[Variable]) -> None:
        solved = self.definitions.solved
        self.definitions = Span({v: form for v, form in solved.items() if v not in letters})

    def slipped(self) -> None:
        self.has_slip = True
        self._own.clear()

    def own(self, with_slips: bool) -> Iterator[World]:
        """Where the student's own lines lead. They are worked out only as far as they are needed."""
        if with_slips not in self._own:
            standing = [each for each in self.standing if with_slips or not each.is_astray]
            self.budget.spend(2 * len(standing))
            forms = [
                f.form
                for _, f in self.functions
                if with_slips and f.is_astray and f.kind == "objective" and f.form
            ]
            subject = (with_slips and self.misread) or self.subject
            found = own_worlds(
                subject, standing, self.case, forms[-2:], self.support if with_slips else None
            )
            self._own[with_slips] = [], found
        made, more = self._own[with_slips]
        yield from list(made)
        for world in more:
            made.append(world)
            yield world

    @property
    def present(self) -> World:
        """The world that the working is in, to say what a false statement should have been."""
        first = self.case.first if self.case is not None else None
        return first or self.subject.best

    def decide(self, test: Test, mood: Mood) -> Ruling:
        """Whether a statement holds at an optimum, in the open case, or by the student's own lines."""
        tried = _Tried(test, self.budget)
        case, at_best = self.case, tried(self.subject.best)
        if at_best and (case is None or case.first is None):
            return Ruling("true", "optimum")
        in_case = case is not None and any(map(tried, self._worlds(case)))
        if at_best and case is not None and case.first is not None:
            if tried(case.first):
                return Ruling("true", "optimum" if self._is_optimal(case.first) else "both")
            if in_case or not mood.is_pinned:
                return Ruling("true", "optimum")
        if in_case:
            return Ruling("true", "case")
        is_supposing = any(each.is_local and not each.is_astray for each in self.standing)
        if (is_supposing or self.rounded) and any(map(tried, self.own(False))):
            return (
                Ruling("true", "case")
                if is_supposing
                else Ruling("true", "optimum", is_rounded=True)
            )
        if self.has_slip and any(map(tried, self.own(True))):
            return FOLLOWS
        may_be_given_up = mood.is_given_up or (self.is_unfinished and not self.is_answered)
        is_untold = (
            case is not None and (case.is_vague or case.may_be_left) and not mood.is_pinned
        ) or (may_be_given_up and not (case and case.first))
        if is_untold and any(map(tried, self._untold_faces())):
            return Ruling("true", "case")
        return FALSE if tried.had_value else UNCHECKED

    def _untold_faces(self) -> Iterator[World]:
        """The cases that may be meant. The margin equations that were written in it tell which."""
        told = self.set_up if self.case is not None and self.case.is_vague else []
        faces = OpenCase(self.subject).plausible_faces()
        return (face for face in faces if not any(map(face.reduce, told[-2:])))

    def _worlds(self, case: OpenCase) -> Iterable[World]:
        """A case that gives the optimum leaves no reason to go on to its edges."""
        is_final = case.first is not None and self._is_optimal(case.first)
        return [case.first] if case.first and is_final else case.worlds()

    def _is_optimal(self, world: World) -> bool:
        best = self.subject.best
        return not self.subject.breaks_bounds(world) and not any(
            best.reduce(Polynomial.variable(*v) - form).constant
            for v, form in world.span.solved.items()
        )


@dataclass
class _Tried:
    """A test that fails where its formula has no value, and remembers whether it ever had one."""

    test: Test
    budget: Budget
    had_value: bool = False

    def __call__(self, world: World) -> bool:
        self.budget.spend(_TRIAL_WORK)
        try:
            holds = self.test(world)
        except NO_VALUE:
            return False
        self.had_value = True
        return holds
