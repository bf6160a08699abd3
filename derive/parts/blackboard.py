"""What the earlier parts have shown, so that a later one works only what is new."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from derive.formula.steps import Items, Quoted, Step, say, step
from derive.parts.question import Subquestion
from derive.svm import solving
from derive.svm.kernels import Linear
from derive.svm.machine import Svm
from derive.svm.methods.choice import METHODS, check_fit
from derive.svm.outcome import Outcome
from derive.svm.steps import plan
from derive.svm.steps.data import data, problem
from derive.svm.steps.features import features
from derive.svm.steps.writeup import Convention, Writeup

# The stage of a solution that each step belongs to. Those of a method are the "route".
_STAGES = {
    "features": "features", "gram": "dual", "lagrangian": "dual", "dual": "dual",
    "support_vectors": "alpha", "family": "alpha", "weights": "w", "offset": "w",
    "offset_range": "w",
    "classifier": "classifier", "constant_classifier": "classifier", "data_figure": "figure",
    "margin": "margin", "standard_plane": "rest", "closing_check": "check",
}  # fmt: skip
SOLVED = frozenset({"dual", "route", "alpha", "w"})
EVERYTHING = frozenset({"route", *_STAGES.values()})


@dataclass
class Record:
    """One machine: its solution by each method, and the part in which each step was shown."""

    outcome: Outcome
    routes: dict[str, tuple[list[Step], Writeup]] = field(default_factory=dict)
    shown: dict[object, str] = field(default_factory=dict)


@dataclass
class Blackboard:
    request: plan.Request
    convention: Convention
    label: str = ""
    _records: list[tuple[Svm, Record]] = field(default_factory=list)
    _seen: list[tuple[object, str]] = field(default_factory=list)
    _stated: Svm | None = None

    def earlier(self, thing: object) -> str | None:
        """The part that has shown this. If none has, then this one now does."""
        label = next((label for other, label in self._seen if other == thing), None)
        self._seen += [(thing, self.label)] * (label is None)
        return label

    def record(self, svm: Svm) -> Record:
        if (found := next((each for other, each in self._records if other == svm), None)) is None:
            self._records.append((svm, found := Record(solving.solve(svm))))
        return found

    def writeup(self, svm: Svm) -> Writeup:
        """As it was last worked, since α may depend on the method."""
        record = self.record(svm)
        worked = [writeup for _, writeup in record.routes.values()]
        return (
            worked[-1] if worked else plan.unworked(record.outcome, self.request, self.convention)
        )

    def points(self, part: Subquestion) -> Iterator[Step]:
        """The data, if they are new."""
        if self.earlier((part.task.points, part.task.classes.codes)) is None:
            yield data(part.task, states_problem=False)

    def space(self, svm: Svm) -> Iterator[Step]:
        """The map or the kernel, if it is new."""
        if isinstance(svm.kernel, Linear) and svm.bias != "augmented":
            return
        label = self.earlier((svm.points, svm.kernel, svm.bias == "augmented"))
        if label is None:
            yield features(svm)
        elif label != self.label and (self._stated is None or self._stated.kernel != svm.kernel):
            yield same_space(label)

    def go_on_with(self, part: Subquestion) -> None:
        """Its data have just been given, and the kind of machine is as it was."""
        self.earlier((part.task.points, part.task.classes.codes))
        self.earlier(part.svm)
        self._stated = part.svm

    def machine(self, svm: Svm, shows_space: bool = True) -> Iterator[Step]:
        """Which problem is meant, unless it is the one that was last spoken of."""
        if svm != self._stated:
            label = self.earlier(svm)
            yield from self.space(svm) if label is None and shows_space else ()
            yield stated(svm, self._stated is not None) if label is None else same_machine(label)
            self._stated = svm

    def reach(
        self, part: Subquestion, stages: Collection[str], is_dual: bool = False
    ) -> list[Step]:
        """The steps of these stages that have not been shown. It `is_dual` if only such a route will do."""
        record, found = self.record(part.svm), list(self.machine(part.svm))
        usable = [name for name in record.routes if METHODS[name].is_dual or not is_dual]
        name = part.method or next(reversed(usable), self.request.method)
        name = name if METHODS[name].is_dual or not is_dual else "auto"
        if name not in record.routes:
            check_fit(name, part.svm)
            request = self.request._replace(method=name, opening=part.opening)
            record.routes[name] = plan.solution(record.outcome, request, self.convention)
        steps, writeup = record.routes[name] = record.routes.pop(name)
        if stages == EVERYTHING:
            stages = EVERYTHING - {_STAGES[each] for each in plan.unneeded(steps, writeup)}
        if "route" in stages and plan.is_guessed(steps):
            stages = {*stages, *SOLVED, "check"}  # a guess is proved only by the check
        keyed = [
            (_key(each, name), each) for each in steps if _stage(each) in {*stages} - {"features"}
        ]
        new = [(key, each) for key, each in keyed if key not in record.shown and each.items]
        record.shown |= {key: self.label for key, _ in new}
        return [*found, *(each for _, each in new)]

    def shown_in(self, svm: Svm, *stages: str) -> str | None:
        """The first part that came to one of these stages, the earlier named the better."""
        shown = self.record(svm).shown.items()
        labels = (label for stage in stages for key, label in shown if _stage_of_key(key) == stage)
        return next(labels, None)


def _stage(each: Step) -> str:
    return _STAGES.get(each.name, "route")


def _key(each: Step, method: str) -> object:
    return each.name if each.name in _STAGES else (method, each.name)


def _stage_of_key(key: object) -> str:
    return _STAGES[key] if isinstance(key, str) else "route"


def reference(label: str) -> Quoted:
    return Quoted(f"({label})")


@step
def stated(svm: Svm, is_change: bool) -> Items:
    yield from problem(svm, is_change)


@step
def same_machine(label: str) -> Items:
    yield say("part.same_machine", part=reference(label))


@step
def same_space(label: str) -> Items:
    yield say("part.same_space", part=reference(label))


@step
def see_above(label: str) -> Items:
    yield say("part.see", part=reference(label))
