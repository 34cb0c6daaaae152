"""One question of guided play."""

from collections.abc import Hashable
from typing import Any, Literal, NamedTuple

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.odds.results import Chances
from fulcrum_cli.rules.queries.outlook_result import Roster
from fulcrum_cli.rules.queries.overview_result import Loadout

Subject = Literal[
    "pilot", "gci", "co", "zampolit", "extras", "replacement", "side", "zampolit-card", "draw", "select",
    "nobody", "launch", "event-attack", "flight", "wp-penalty", "csar", "summary", "fizkultura", "ended",
    "angle", "incoming", "placement", "move", "remove", "tactic", "attack", "arm", "event", "debrief",
]  # fmt: skip


class Question(NamedTuple):
    topic: Subject
    text: str
    action: Any = None  # that an answer completes, if it is always the same one
    usual: tuple[Action, ...] = ()  # what no answer stands for
    default: str = ""  # that, as an answer
    enter: str = ""  # or in a few words
    passes: Hashable | None = None  # with no answer, the guide is given this mark, and moves on
    choices: tuple[str, ...] = ()
    answers: tuple[Step, ...] = ()  # whole ones, for a front end that lists them
    context: tuple[str, ...] = ()  # to read first
    odds: dict[str, Chances] | None = None  # of each answer
    loadout: Loadout | None = None  # what the Pilot in question may carry
    roster: Roster | None = None  # each crew tomorrow, if he flies or rests
    again: Step | None = None  # the last answer over again, labelled with what it was
    unfinished: str = ""  # what is lost if the board's step is ended now. He is asked before it is
    confirm: bool = False  # whether that holds for `usual` too
    others: tuple[Step, ...] = ()  # what else he may want to do now
    reminder: str = ""  # of the rules, for the first time that it comes up
