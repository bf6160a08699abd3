"""Where the reading of a working has got to."""

from dataclasses import dataclass, field, replace

from derive.formula.tree import Node
from derive.marking.judging.cases import OpenCase
from derive.marking.judging.ledger import Ledger
from derive.marking.judging.rulings import UNCHECKED, Mood
from derive.marking.prose import moods
from derive.marking.prose.places import Place, places
from derive.marking.prose.spots import Mention, Spot
from derive.marking.text.formulas import Maths
from derive.marking.working.entries import Log, Statement


@dataclass
class SentenceState:
    """What lasts only as long as a sentence. Its places count parts from 0."""

    opened: int | None = None  # where it opened a case
    is_used: bool = False  # something has been drawn from that case
    is_elsewhere: bool = False  # it supposes a range of values, which is no case
    focus: Mention | None = None  # the points that it last named
    taken: set[int] = field(default_factory=set)  # parts that an earlier one has accounted for


@dataclass
class Walk:
    ledger: Ledger
    log: Log = field(default_factory=list)
    sentence: SentenceState = field(default_factory=SentenceState)
    topic: tuple[Maths, Node] | None = None  # the last chain, and its first side
    is_uncapped: bool = False  # a soft margin is being tried as a hard one
    predicate: str | None = None  # what was last said of a point
    case_labels: dict[int, int] = field(default_factory=dict)  # where each case's values begin

    @property
    def focus(self) -> list[Place]:
        return places(self.sentence.focus, self.ledger) if self.sentence.focus else []

    def mood(self, spot: Spot) -> Mood:
        mood, focus = moods.mood(spot, self.sentence.opened), self.focus
        if self.is_uncapped and not mood.is_concluded:
            mood = replace(mood, is_trial=True)
        if self._is_verdict(spot):
            mood = replace(mood, is_concluded=True, is_trial=False)
        if len(focus) == 1 and isinstance(focus[0], tuple):
            return replace(mood, place=focus[0])
        between = [*spot.before(30), "mention"] if spot.mention is None else ["mention"]
        words = [k for k in between[: between.index("mention")] if k in ("other", "so", "but")]
        if len(focus) == 1 and len(words) > 1:  # too far back to be what a bare α or f is said of
            return mood
        return replace(mood, points=tuple(place for place in focus if isinstance(place, int)))

    def _is_verdict(self, spot: Spot) -> bool:
        """A sentence that begins with "so", once the cases have their values, picks one of them."""
        is_drawn = Spot(spot.parts, 0).kind == "so" and len(set(self.ledger.case_values)) > 1
        return is_drawn and not spot.follows("suppose", "case", "would")

    def add(self, statement: Statement) -> None:
        if statement.status in ("false", "follows"):
            self.ledger.slipped()
        self.is_uncapped &= not (statement.mood.is_concluded or statement.mood.is_given_up)
        self.log.append(replace(statement, case=self.ledger.cases))

    def recent(self, reach: int) -> list[Statement]:
        return [each for each in self.log[-reach:] if isinstance(each, Statement)]

    def case_to_name(self, spot: Spot, adds: bool = False) -> OpenCase:
        """A sentence's suppositions make one case, until something has been drawn from them.

        One that `adds` a point goes on from the last trial.
        """
        opened, is_used = self.sentence.opened, self.sentence.is_used
        is_new = opened is None or (is_used and spot.follows("pause", "suppose", "case", within=3))
        if is_new or self.ledger.case is None:
            self.ledger.open(OpenCase(self.ledger.subject))
        self.sentence.opened, self.sentence.is_used = spot.k, False
        case, last = self.ledger.case, self.ledger.last_trial
        assert case is not None
        return (
            replace(last, named={**last.named, **case.named})
            if adds and last and not case.others
            else case
        )

    def doubt(self, start: int) -> None:
        """The statements from this place in the log are offered, but not stood by."""
        for n, each in enumerate(self.log[start:], start):
            if isinstance(each, Statement):
                self.log[n] = Statement(UNCHECKED, each.lines, each.mood, case=each.case)
