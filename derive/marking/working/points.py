"""A word that says something of points, or of their multipliers: "x₂ is a support vector"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from derive.marking.judging.rulings import ASSUMED, UNCHECKED, Mood, Ruling
from derive.marking.meaning.fit import Fit
from derive.marking.meaning.machine import Machine
from derive.marking.prose import statements
from derive.marking.prose.moods import CONDITIONAL
from derive.marking.prose.places import indices, readings
from derive.marking.prose.properties import OF_POINTS
from derive.marking.prose.spots import CLAUSE_ENDS, Mention, Spot
from derive.marking.prose.subjects import About, about
from derive.marking.results.assertions import Assertion, Entries, Member
from derive.marking.text.formulas import Maths
from derive.marking.text.vocabulary import number_of, signals
from derive.marking.working.entries import Statement, Turn
from derive.marking.working.walk import Walk

_SIGNS = ("zero", "nonzero", "positive", "negative")
_DECISIVE = {"support", "on_margin", "inside", "outside", "misclassified"}
_QUALIFYING = ("positive", "negative", "free", "capped", "on_margin", "rest", "inside")
_ENDS_SUPPOSING = {"so", "but", "would", "reject", "infeasible", "violated", "amount"}
_MOST_MEANT = 200  # points that "all" or "the rest" may stand for


def read(walk: Walk, word: Spot) -> None:
    _join(walk, word)
    kind = _kind(walk, word)
    if kind not in OF_POINTS and kind != "unsupported":
        return
    found = _about(word)
    if found is None:
        if kind in _DECISIVE and _is_of_something(word) and not walk.mood(word).is_trial:
            walk.add(Statement(UNCHECKED, (word.line,)))
    elif (points := _meant(walk, word, found, kind)) and _is_asserted(word, found, kind, points):
        is_denied = found.is_denied != (kind == "unsupported")
        walk.predicate = kind = "support" if kind == "unsupported" else kind
        _state(walk, word, found._replace(is_denied=is_denied), kind, points)


def _spelt(spots: Iterable[Spot]) -> str:
    """Their words, with • for each formula or point."""
    return " ".join(spot.word.text if spot.word else "•" for spot in spots)


def _join(walk: Walk, word: Spot) -> None:
    """After a trial, "add x₁" opens the next one."""
    ledger = walk.ledger
    if ledger.is_answered or not (ledger.last_trial or (ledger.case and ledger.case.others)):
        return
    clause = word.clause
    if word.k != max((spot.k for spot in clause if spot.word), default=None):
        return
    mentions = [spot.mention for spot in clause if spot.mention]
    if len(mentions) == 1 and not any(s.maths for s in clause) and signals("joins", _spelt(clause)):
        case = walk.case_to_name(word, adds=True)
        ledger.refine(case.naming(indices(mentions[0], ledger), ("free", "capped")))


def _kind(walk: Walk, word: Spot) -> str:
    """A bound after "at" or "to" is said of multipliers; a bare "is not" repeats the last word."""
    bound = word.at(1).maths
    spelt = re.sub(r"_?\{?[ijn]\}?$", "", bound.sides[0].text) if bound and bound.is_bare else ""
    state = {"0": "zero", "C": "capped"}.get(spelt)
    if state and word.kind in ("at", "link", "let") and word.at(2).kind != "or":
        subject = found.spot if (found := _about(word)) else word
        if subject.kind == "rest" or (subject.mention and subject.mention.role != "x"):
            walk.sentence.taken.add(word.k + 1)
            return state
    is_elliptic = word.kind == "not" and word.next in ("nothing", *CLAUSE_ENDS)
    is_of_point = word.at(-1 - (word.previous == "link")).mention is not None
    return (
        "unsupported" if is_elliptic and is_of_point and walk.predicate == "support" else word.kind
    )


def _about(word: Spot) -> About | None:
    """A table's "at 0: α₁" has its value before its subject."""
    return about(word.at(word.kind in ("at", "let") and word.at(2).kind == "colon"))


def _is_of_something(word: Spot) -> bool:
    """Whether a word that we could not attach stands by "is", in a clause that names points."""
    is_named = any(s.mention and s.previous not in ("of", "at") for s in word.clause)
    has_relation = any(s.maths and not s.maths.is_bare for s in word.clause)
    is_owned = "of" in word.before(2)  # "the midpoint of the support vectors is"
    return is_named and not (has_relation or is_owned) and "link" in (word.previous, word.next)


def _is_asserted(word: Spot, found: About, kind: str, points: Mention) -> bool:
    """In "x₄ is far from the negatives" and "all the free support vectors", it is not."""
    if kind in ("positive", "negative") and found.spot.k < word.k and word.previous != "colon":
        return not found.is_loose and word.follows("link", within=word.k - found.spot.k)
    if found.spot.previous == "stationary":  # which is a point in the multipliers
        return False
    if kind == "zero":
        return points.role != "x" or "alpha" in word.clause_kinds
    is_attribute = "support" in (word.next, word.at(1 + (word.next == "filler")).kind)
    return not (is_attribute and kind in _QUALIFYING and found.spot.mention is None)


def _meant(walk: Walk, word: Spot, found: About, kind: str) -> Mention | None:
    """The points that are named, or that "it", "all" or "the rest" plainly stand for."""
    if points := found.spot.mention:
        nouns = set(word.before(word.k - found.spot.k + 3)) if kind in _SIGNS else set()
        role = "alpha" if "alpha" in nouns else "xi" if "slack" in nouns else points.role
        return points._replace(role=role)
    if found.spot.kind in ("it", "which"):
        is_vague = kind in (*_SIGNS, "satisfied", "violated", "free")
        return None if is_vague else walk.sentence.focus
    focus = walk.sentence.focus
    if found.spot.kind == "both" and focus and found.spot.next in ("link", word.kind):
        return focus if len(focus.members) == 2 and kind not in _SIGNS else None
    if walk.ledger.subject.size > _MOST_MEANT:
        return None
    if found.spot.kind == "rest":
        return _rest(walk, word) if kind in ("zero", "capped") else None
    return _every(walk, word, kind)


def _every(walk: Walk, word: Spot, kind: str) -> Mention | None:
    size, kinds = walk.ledger.subject.size, word.clause_kinds
    counts = (
        s.word for s in word.clause if s.word and s.kind in ("count", "both") and s.k < word.k
    )
    count = next(map(number_of, counts), None)
    if count not in (None, size) or kinds & {"rest", "at", "of", "it"}:
        return None
    are_points = "point" in kinds or (count == size and kind == "support")
    is_plain = are_points and kind in ("support", "on_margin", "classified", "misclassified")
    role = "alpha" if "alpha" in kinds else "xi" if "slack" in kinds and kind in _SIGNS else "x"
    return (
        Mention(tuple(map(Member, range(size))), role, word.line)
        if is_plain or role != "x"
        else None
    )


def _rest(walk: Walk, word: Spot) -> Mention | None:
    """The multipliers, or the slacks, that have been given no value."""
    ledger = walk.ledger
    near = (e for e in walk.recent(12) if e.case == ledger.cases and word.line - e.line < 4)
    said = [
        a for e in near for a, _ in e.said if a.quantity != "w" and isinstance(a.value, Entries)
    ]
    is_slack = "slack" in word.clause_kinds or [a.quantity for a in said[-1:]] == ["slack"]
    given = {i for a in said if (a.quantity == "slack") == is_slack for i in a.value.values}
    named = {i for part in word.parts if isinstance(part, Mention) for i in indices(part, ledger)}
    tokens = (t for part in word.parts if isinstance(part, Maths) for t in part.tokens)
    names = (t.name for t in tokens if t.name and t.name.letter in "αλa" and not is_slack)
    given |= {name.number - 1 for name in names if name.number}  # as in "a₂ = a₃ = a"
    if not given and (is_slack or not named):
        return None
    others = (Member(i) for i in range(ledger.subject.size) if i not in given | named)
    return Mention(tuple(others), "xi" if is_slack else "alpha", word.line)


def _state(walk: Walk, word: Spot, found: About, kind: str, points: Mention) -> None:
    first, last = sorted([word, found.spot], key=lambda spot: spot.k)
    mood, is_supposed = walk.mood(last), _is_supposed(first) or word.next == "when"
    if (
        is_supposed
        and points.role != "xi"
        and (states := statements.supposed(kind, found.is_denied))
    ):
        case = walk.case_to_name(word, adds=signals("besides", _spelt(word.clause)))
        walk.ledger.refine(case.naming(indices(points, walk.ledger), *states))
        mood = replace(mood, is_trial=True, is_pinned=False, cue="suppose")
    is_list = kind == "support" and not found.is_denied
    is_whole = is_list and found.is_whole and not word.follows(*_QUALIFYING, within=2)
    ruling = _ruling(walk, kind, points, found.is_denied, is_whole, mood)
    if is_whole and not ruling.is_sound and last is not word and (more := _continued(last)):
        points, found = (
            points._replace(members=points.members + more),
            found._replace(is_loose=True),
        )
        ruling = _ruling(walk, kind, points, False, True, mood)
    if is_supposed and not ruling.is_sound:
        ruling = ASSUMED
    elif (ruling.status == "false" and _is_unsure(word, found)) or found.spot.after(2) == [
        "or",
        "mention",
    ]:
        ruling = UNCHECKED
    if ruling.status == "false" and is_whole:
        walk.ledger.support = frozenset(indices(points, walk.ledger))
    source = ", ".join(maths.source for maths in points.formulas)
    claim = Assertion(
        points.line, "support_vectors", list(points.members), source, None if is_whole else "part"
    )
    is_claim = is_list and ruling.status != "unchecked" and isinstance(walk.ledger.subject, Machine)
    lines, is_hold = (last.line, first.line), ruling.holds == "case" and not is_claim
    walk.add(Statement(ruling, lines, mood, ((claim, ruling),) * is_claim, is_hold=is_hold))
    if (
        ruling.holds == "case"
        and kind in ("inside", "misclassified", "negative")
        and not is_supposed
    ):
        walk.log.append(Turn("reject", points.line))


def _ruling(
    walk: Walk, kind: str, points: Mention, is_denied: bool, is_whole: bool, mood: Mood
) -> Ruling:
    ledger, ways = walk.ledger, readings(points, walk.ledger)
    if is_whole and isinstance(ledger.subject, Machine):
        return statements.of_support(points.members, ways, ledger, mood)
    ruling = statements.of_points(kind, points.role, ways, is_denied, ledger, mood)
    if is_whole and isinstance(fit := ledger.subject, Fit) and ruling.is_sound:
        return ledger.decide(lambda _: fit.are_support(indices(points, ledger)), mood)
    return ruling


def _continued(spot: Spot) -> tuple[Member, ...]:
    """The rest of a list that remarks break: "x₁ from one class and x₃ from the other"."""
    rest = takewhile(
        lambda each: each.kind not in ("so", "but", "which", "since", "not"), spot.on()
    )
    lists = (each.mention for each in rest if each.mention and each.mention.role == "x")
    return tuple(member for points in lists for member in points.members)


def _is_unsure(word: Spot, found: About) -> bool:
    """Whether we may have attached the word to the wrong points, or it is only said of a might-be."""
    is_conditional = CONDITIONAL & {*word.before(20), *word.after(7)}
    return found.is_loose or found.spot.kind == "it" or bool(is_conditional)


def _is_supposed(spot: Spot) -> bool:
    """Whether the sentence is still saying what it supposes."""
    cues = ("suppose", "case", "let", "hard")
    since = list(takewhile(lambda each: each.kind not in cues, spot.back(25)))
    cue, kinds = spot.at(-len(since) - 1), {each.kind for each in since}
    if cue.kind not in cues or kinds & _ENDS_SUPPOSING:
        return False
    if cue.kind == "hard" and "at" not in kinds:  # unlike "hard margin, with x₁ and x₃ active"
        return False
    if (cue.kind, cue.previous) == ("case", "filler") and not kinds & {"link", "colon"}:
        return False
    chains = (each.maths for each in spot.back(25) if each.maths and not each.maths.is_bare)
    return not any(maths.sides[0].text[:1] in ("w", "b") for maths in chains)
