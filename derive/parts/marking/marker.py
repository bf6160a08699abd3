"""An answer to a question in parts: each part's lines are marked against that part's own problem."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from derive import limits
from derive.marking import kinds
from derive.marking.judging.rulings import STATUSES
from derive.marking.lines import MarkedLine
from derive.marking.marker import REQUIRABLE, Rubric
from derive.marking.report import MarkedPart, Marking, Result, Section
from derive.marking.text.layout import lines_of
from derive.parts.asks.letter import Range
from derive.parts.asks.plane import PredictBy
from derive.parts.asks.simple import Predict
from derive.parts.marking.labels import under_labels
from derive.parts.marking.verdicts import Told, findings, is_wavering, plainly_asked
from derive.parts.plan import Answered, answer_all
from derive.parts.question import DataProblem, Subquestion
from derive.svm.steps.plan import Request
from derive.svm.steps.writeup import Convention

# For each ask, the key of its reply that carries the marks.
_ANSWERS = {
    "claim": "holds", "separable": "separable", "predict": "predictions", "remove": "changed",
    "add": "changed", "move": "changed", "plane": "optimal", "alpha": "optimal", "kernel": "valid",
    "loo": "errors",
}  # fmt: skip
# The lines of these speak of something that is given, and not of the optimum.
_OFF_THE_OPTIMUM = {"plane", "alpha", "kernel", "loo"}


class PartsMarker:
    """The question is worked once, for any number of answers."""

    def __init__(self, posed: DataProblem, parts: Sequence[Subquestion]) -> None:
        _, self.answers = answer_all(posed, parts, Request(detail="answer"), Convention())
        self._markers = cache(self._marker)

    def _marker(self, k: int, is_after: bool) -> kinds.Marker:
        part = self.answers[k].part
        ranges = [ask.varied for ask in part.asks if isinstance(ask, Range)]
        return kinds.marker_for(next(iter(ranges), part.outcome if is_after else part.posed))

    def __call__(self, text: str, rubric: Rubric) -> Marking:
        limits.TEXT_BYTES.check(len(text.encode(errors="replace")))
        typed, parts = lines_of(text), [each.part for each in self.answers]
        owners, bare = under_labels([part.label for part in parts], typed)
        marked = []
        for k, part in enumerate(parts):
            own = self._own(k, owners)
            # A later part may use the letters and the results of an earlier one.
            shared = {j for j in range(k) if _is_solve(part) and _is_same(parts[j], part)}
            lines = [
                line if o in own | shared else "" for line, o in zip(bare, owners, strict=True)
            ]
            numbers = {
                n for n, o in enumerate(owners, start=1) if o in own and typed[n - 1].strip()
            }
            marked.append(self._part(k, lines, numbers, typed, rubric))
        seen = {line.number for each in marked for line in each.marking.lines}
        rest = _unread(typed, [n for n in range(1, len(typed) + 1) if n not in seen], False)
        sections = tuple(section for each in marked for section in each.marking.sections)
        return Marking(sections, tuple(rest), tuple(marked))

    def _own(self, k: int, owners: Sequence[int | None]) -> set[int | None]:
        """What stands under no label is taken as the solution of the first problem that is solved."""
        solves = [each.part for each in self.answers if _is_solve(each.part)]
        part, is_labelled = self.answers[k].part, set(owners) != {None}
        takes_rest = solves and (
            part is solves[0] or (not is_labelled and _is_same(part, solves[0]))
        )
        return {k, None} if takes_rest else {k}

    def _part(
        self, k: int, lines: list[str], numbers: set[int], typed: Sequence[str], rubric: Rubric
    ) -> MarkedPart:
        part = self.answers[k].part
        if _is_solve(part) or _words(part)[:1] == ["range"]:
            marking, has_reason = self._solution(k, lines if numbers else [], numbers, rubric), None
        else:
            marking, has_reason = self._other(k, lines, rubric)
        marking = Marking(tuple(_as_typed(s, numbers, typed) for s in marking.sections))
        is_shown = _shows_working(marking) if has_reason is None else has_reason
        earned, total = marking.marks
        worth = Fraction(total) if part.marks is None else part.marks
        share, lacks_working = Fraction(earned) / (total or 1), part.working and not is_shown
        kept = worth * share / (1 + lacks_working)
        return MarkedPart(part.label, marking, kept, worth, lacks_working, part.is_for_a_person)

    def _solution(self, k: int, lines: list[str], numbers: set[int], rubric: Rubric) -> Marking:
        part = self.answers[k].part
        require = tuple(q for q in part.require if q in REQUIRABLE)
        require = ("range",) if _words(part)[0] == "range" else require
        marking = self._markers(k, False)("\n".join(lines), rubric._replace(require=require))
        is_unsure = part.is_partial or (part.is_pasted and marking.missing)
        if set(part.require) <= set(REQUIRABLE) and len(part.asks) == 1 and not is_unsure:
            return marking
        # The primal or the dual written out, a sketch or an essay: a person must see that it is there.
        first, *others = marking.sections
        doubted = _doubted([line for line in first.lines if line.number in numbers])
        usual = first.usual if require or not part.require else ("answer",)
        return replace(marking, sections=(first._replace(lines=doubted, usual=usual), *others))

    def _other(self, k: int, lines: list[str], rubric: Rubric) -> tuple[Marking, bool]:
        """And whether anything stands beside the bare answer."""
        part, replies = self.answers[k]
        values = {key: value for reply in replies for key, value in reply.values.items()}
        points = next((a.points for a in part.asks if isinstance(a, Predict | PredictBy)), None)
        keys = answer_keys(self.answers[k])
        is_bare = (
            len(keys) == 1
            and isinstance(values.get(keys[0]), bool)
            and plainly_asked(keys[0], part.text)
        )
        told = findings(values, lines, points, keys[0] if is_bare else None)
        rest = _without(lines, told)
        found, claimed = self._rest(k, rest, rubric._replace(require=()))
        reasons = _reasons(rest, told)
        is_checked = any(each.number in reasons and each.status == "true" for each in found)
        for each in told:
            status = "true" if each.is_right else "false"
            found.append(MarkedLine(each.line, "", status))
            claimed[each.key] = claimed.get(each.key, True) and each.is_right
        lines_found = list(_worst(found))
        is_given = bool(keys) and not is_wavering(rest) and all(key in claimed for key in keys)
        is_whole = is_given and not part.is_partial and not part.has_sketch
        earned = {"answer": all(claimed[key] for key in keys)} if is_given else {}
        paid = tuple(
            Result("answer", each.line, each.is_right) for each in told if each.key in keys
        )
        # Where a reason earns marks, one in words alone is for a person to weigh.
        is_unweighed = part.working and reasons and not is_checked
        shown = lines_found if is_whole and not is_unweighed else _doubted(lines_found)
        section = Section(None, [], ("answer",), shown, earned, ("answer",), undiagnosed=paid)
        return Marking((section,)), bool(reasons)

    def _rest(
        self, k: int, lines: list[str], rubric: Rubric
    ) -> tuple[list[MarkedLine], dict[str, bool]]:
        """The reasons beside the answer. Where the data change, a line may be about either set."""
        part, (reply, *_) = self.answers[k].part, [*self.answers[k].replies, None]
        words, numbers = set(_words(part)), range(1, len(lines) + 1)
        is_off = words & _OFF_THE_OPTIMUM or any(isinstance(ask, PredictBy) for ask in part.asks)
        if reply is None or is_off or part.opening.rounds or None in reply.values.values():
            return _unread(lines, numbers, True), {}
        after = self._markers(k, True)("\n".join(lines), rubric)
        (section,) = after.sections
        claimed = {"gram": section.claimed["gram"]} if _is_whole_gram(section) else {}
        if "changed" not in reply.values:
            # A claim that is judged false is rightly quoted as it stands.
            is_quoted = reply.values.get("holds") is False or "separable" in reply.values
            return [_softened(line) if is_quoted else line for line in after.lines], claimed
        before = self._markers(k, False)("\n".join(lines), rubric)
        if all(section.results.values()) and not after.having("false"):
            claimed["changed"] = True  # the new solution says it
        kinder = (max(pair, key=_kindness) for pair in zip(after.lines, before.lines, strict=True))
        if "remove" in words:  # the student may keep the points' old numbers
            kinder = (
                _softened(line) if re.search(r"[xαλa]_?\{?[\d₁-₉]|α *=", line.text) else line
                for line in kinder
            )
        is_old = reply.values["changed"] and before.tally[0] and not after.tally[0]
        return _doubted(list(kinder)) if is_old else list(kinder), claimed


def _words(part: Subquestion) -> list[str]:
    return [ask.word for ask in part.asks]


def _is_solve(part: Subquestion) -> bool:
    return _words(part)[:1] == ["solve"] and not part.opening.rounds


def _is_same(one: Subquestion, other: Subquestion) -> bool:
    return _is_solve(one) and _is_solve(other) and one.posed == other.posed


def answer_keys(answered: Answered) -> list[str]:
    part = answered.part
    topics = [topic for ask in part.asks for topic in part.require if topic in ask.topics]
    usual = ["gram" if word == "gram" else _ANSWERS.get(word) for word in _words(part)]
    return topics or list(filter(None, usual))


def _is_whole_gram(section: Section) -> bool:
    size = section.outcome.svm.size if section.outcome else 0
    given = [said for said, _ in section.marked if said.quantity == "gram"]
    numerals = sum(len(re.findall(r"\d+", said.source)) for said in given)
    return "gram" in section.claimed and (
        (numerals >= size * (size + 1) // 2 and len(given) == 1)
        or len(given) >= size * (size + 1) // 2
    )


def _without(lines: list[str], told: Sequence[Told]) -> list[str]:
    rest = list(lines)
    for _, number, _, span in told:
        start, end = span or (0, 0)
        rest[number - 1] = rest[number - 1][:start] + " " * (end - start) + rest[number - 1][end:]
    return rest


def _reasons(rest: Sequence[str], told: Sequence[Told]) -> set[int]:
    """The lines that say more than the answer. A bare list of classes does not."""
    listed = {each.line for each in told if each.span is None}
    return {
        n
        for n, line in enumerate(rest, start=1)
        if re.search("=" if n in listed else r"[\d=]|\w\W+\w|[一-鿿]{3}", line)
    }


def _unread(lines: Sequence[str], numbers: Sequence[int], is_in_part: bool) -> list[MarkedLine]:
    """Lines that no marker can judge. Words pass, and mathematics is for a person."""
    mathematics = r"\d|=" if is_in_part else "="
    return [
        MarkedLine(
            n, lines[n - 1], "unchecked" if re.search(mathematics, lines[n - 1]) else "prose"
        )
        for n in numbers
        if lines[n - 1].strip()
    ]


def _kindness(line: MarkedLine) -> int:
    return ["false", "follows", "withdrawn", "unchecked", "prose", "true"].index(line.status)


def _softened(line: MarkedLine) -> MarkedLine:
    return line._replace(status="unchecked", slip=None) if line.status == "false" else line


def _worst(lines: Sequence[MarkedLine]) -> Iterator[MarkedLine]:
    for number in sorted({line.number for line in lines}):
        yield min(
            (each for each in lines if each.number == number),
            key=lambda each: STATUSES.index(each.status),
        )


def _doubted(lines: list[MarkedLine]) -> list[MarkedLine]:
    """With one line for a person to look at, if there is none yet."""
    if not lines or {line.status for line in lines} & {"false", "unchecked"}:
        return lines
    return [*lines[:-1], lines[-1]._replace(status="unchecked")]


def _as_typed(section: Section, numbers: set[int], typed: Sequence[str]) -> Section:
    """Only the part's own lines and claims, with their labels back."""
    known = {line.number: line for line in section.lines}
    lines = [
        known.get(n, MarkedLine(n, "", "prose"))._replace(text=typed[n - 1])
        for n in sorted(numbers)
    ]
    return section._replace(
        lines=lines, marked=[m for m in section.marked if m.said.line in numbers]
    )


def _shows_working(marking: Marking) -> bool:
    """Some true line is more than a bare result."""
    true = {line.number: line.text for line in marking.lines if line.status in ("true", "follows")}
    results = [said.line for said, _ in marking.marked if said.quantity in REQUIRABLE]
    return any(text.count("=") > results.count(n) or n not in results for n, text in true.items())
