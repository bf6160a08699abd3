"""`Derivation` and `explain`."""

from __future__ import annotations

from typing import Any

from derive.api.problem import Problem, task_of
from derive.api.publication import Publication
from derive.api.solution import Solution, new_points
from derive.documents.document import Output
from derive.documents.results import as_json, results
from derive.documents.writer import Writer
from derive.methods.choice import METHODS
from derive.methods.lesson import DETAILS, Convention, Step, variant_of
from derive.methods.plan import Request, TestSet, work
from derive.methods.prediction import Accuracy
from derive.model.errors import one_of, within
from derive.model.outcome import Optimum
from derive.reading.test_sets import read_test_set
from derive.solver import family
from derive.solver.fitted import Fitted, fit


class Derivation(Publication):
    """A worked solution. Every equation in it has passed the audit."""

    def __init__(self, fitted: Fitted, request: Request, defaults: dict[str, Any]) -> None:
        self._fitted, self._request, self._defaults = fitted, request, defaults
        self._worked = work(fitted, request, Convention())

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._worked.steps

    @property
    def solution(self) -> Solution:
        return Solution(self._worked.fitted)

    def __repr__(self) -> str:
        return f"<Derivation: {len(self.steps)} steps>"

    def _content(self, writer: Writer) -> tuple[str, str]:
        task = self._fitted.task
        writer.style = writer.style.suiting(task.points)
        writer.context = {"v": variant_of(task.machine, Convention(writer.style.sense))}
        return task.title or writer.words["title"], writer.body(self.steps)

    def _json(self, output: Output) -> str:
        fitted, new = self._worked.fitted, self._request.predict
        unique = [isinstance(o, Optimum) and family.is_unique(o) for o in self._fitted.outcomes]
        tested = next(((s.right, s.size) for s in self.steps if isinstance(s, Accuracy)), None)
        predicted = None if new is None else fitted.classify_all(new)
        return as_json(results(fitted, unique, predicted, tested))


def explain(
    problem: Problem,
    *,
    method: str = "auto",
    detail: str = "textbook",
    predict: Any = None,
    test: Any = None,
    lang: str | None = None,
) -> Derivation:
    """Work a problem step by step.

    `predict` is new points to classify. `test` is a file of labelled points, or (points, labels).
    `lang` is the default for rendering, and so the language in a notebook.
    """
    task = task_of(problem)
    with within("predict"):
        new = None if predict is None else new_points(predict, task.points.dimension)
    test_set = None if test is None else TestSet(*read_test_set(test, task))
    request = Request(
        one_of("method", method, METHODS), one_of("detail", detail, DETAILS), new, test_set
    )
    return Derivation(fit(task), request, {"lang": lang})
