"""The one way to ask the player anything. A front end draws a `Prompt`, and hands back his answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.missing import Answers, Key, MissingValue
from fulcrum_cli.model.display import Area
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.names import fold, slug
from fulcrum_cli.odds.results import Chances, Place, Strain
from fulcrum_cli.rules.board.escalation import Escalation
from fulcrum_cli.rules.queries.results import CrewOutlook, Loadout, Roster

BACK = "back"  # typed in a form, it asks the question before again
STOP = "stop"  # typed in one of a series of forms, it ends the series


class WentBack(Exception):
    """The player has gone back from one page of a form to the one before."""


class MeanHits(NamedTuple):
    hits: Fraction


class Harm(NamedTuple):
    """What an enemy's attack may do."""

    chances: Chances


class OddsTable(NamedTuple):
    """The odds of each way to answer."""

    ways: Mapping[str, Chances]


class Caution(NamedTuple):
    text: str


Detail = str | Fraction | MeanHits | Harm | Escalation | Place | CrewOutlook | Action | Fact
Note = str | Caution | Strain | OddsTable | Loadout | Roster | Fact

FollowUp: TypeAlias = Callable[[], "Prompt | None"]  # gives the next prompt; None is whatever is due
Wish = Literal["arming", "campaigns", "quit"]  # what only the front end itself can do
Answer: TypeAlias = Iterable[Action] | FollowUp | Wish


@dataclass(frozen=True)
class Choice:
    label: str
    answer: Answer = ()
    key: str = ""  # takes it at once, where choices are listed
    words: tuple[str, ...] = ()  # any of which takes it, when typed as a line
    details: tuple[Detail, ...] = ()  # what the player needs in order to weigh it
    confirm: str = ""  # a question that needs his yes first
    adjust: Callable[[int], "Prompt"] | None = None  # gives the prompt with this choice a step up or down
    ticked: bool | None = None  # for one of several that are picked together
    # What it is about, for a front end to point at.
    pilots: tuple[str, ...] = ()
    area: Area | None = None
    enemy: str | None = None
    target: int | None = None
    terms: tuple[str, ...] = ()  # for the look-up


@dataclass(frozen=True)
class Prompt:
    """A title, and either choices or fields."""

    title: str
    choices: Sequence[Choice] = ()
    usual: Choice | None = None  # what an empty line stands for
    notes: Sequence[Note] = ()  # to read first
    reminder: str = ""  # of the rules

    # Where answers are typed.
    line: Action | None = None  # the kind of action that a typed line stands for, with what is settled of it
    hint: str = ""  # what to type
    names: Callable[[], Iterable[str]] = tuple  # more words for Tab
    tables: Sequence[Note] = ()  # in place of the choices' details
    unfinished: str = ""  # the question that needs a yes before a typed line ends the board's step

    # Where choices are listed.
    searchable: bool = False  # typing narrows the list, or is itself the answer; otherwise each key is a choice
    as_typed: str = "As typed"  # the label of the row that takes what is typed as it is
    deliberate: bool = False  # its choices settle a result, so the cursor starts on none of them
    meant: Callable[[str], str] = str  # what a typed text stands for
    legend: Sequence[Note] = ()
    keys: Sequence[Choice] = ()  # choices that have a key, but no row
    for_pilot: Callable[[str], "Prompt"] | None = None  # what a Pilot's key does
    marking: bool = False  # a Pilot's key points at him, and the keys of his marks work
    back: FollowUp | None = None  # drops what is chosen so far
    risks: Mapping[Area, Place] = field(default_factory=dict)  # for the map
    listed: Callable[[], "Prompt"] | None = None  # gives it with every legal answer weighed, which takes time

    # A form.
    fields: Sequence[MissingValue] = ()
    page: int = 0  # how many he has filled in before it, for the same command
    known: Box | None = None  # the cards whose values are on offer
    typed: str = ""  # the start of the answer
    held: Mapping[tuple[Key, str], object] = field(default_factory=dict)  # values to start with, by their places
    then: Callable[[Answers], Iterable[Action]] | None = None  # what to record, if no command is waiting for it
    after: FollowUp | None = None  # gives the prompt to go on with, once that is recorded
    on_stop: Callable[[], None] | None = None  # in a series of forms, called if the player wants no more

    def as_line(self) -> "Prompt":
        """Return the same question, to be answered by typing."""
        worded = [choice for choice in self.choices if choice.words or choice is self.usual]
        return replace(self, choices=worded, searchable=True, keys=(), for_pilot=None, marking=False, listed=None)

    def names_a_choice(self, line: str) -> bool:
        return any(line.lower() in choice.words for choice in self.choices)

    def named(self, line: str) -> Choice | None:
        """Return the choice that a line names. Where no other line could be meant, the start of a word will do."""
        if not line:
            return self.usual
        exact = [choice for choice in self.choices if line.lower() in choice.words]
        begun = [choice for choice in self.choices if any(word.startswith(line.lower()) for word in choice.words)]
        return exact[0] if exact else begun[0] if len(begun) == 1 and not self.line else None

    def matching(self, text: str) -> tuple[list[Choice], list[Choice]]:
        """Return the choices that a text names in whole, and those with a word that starts so."""
        whole = [each for each in self.choices if fold(text) == fold(each.label) or text.lower() in each.words]
        start = f"-{slug(text)}"
        begun = [
            each
            for each in self.choices
            if each not in whole
            and start != "-"
            and any(start in f"-{slug(part)}" for part in (each.label, *each.words, *each.terms))
        ]
        return whole, begun


YES = Choice("Yes", key="y", words=("yes", "y"))
NO = Choice("No", key="n", words=("no", "n"))


def yes_or_no(question: str, *notes: Note, usual: Choice = NO) -> Prompt:
    """Return a confirmation. Unless told otherwise, Enter says no, so that no habit throws anything away."""
    return Prompt(question, (usual, YES if usual is NO else NO), usual, notes)
