"""What a line stands for, by the kind of action that its prompt is about."""

import re
from collections.abc import Sequence
from functools import singledispatch
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands.card_spelling import Placeholder
from fulcrum_cli.commands.parser import Parser
from fulcrum_cli.commands.words import split, unquoted
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions import Action, board, day, setup
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import PILOTS
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.errors import BadValue
from fulcrum_cli.model.names import candidates, find_card, listed, namesakes, same, unmarked, whole_names

Lines = Sequence[Action | list[str]]  # each an action, or the words of a command


class Typed(NamedTuple):
    text: str
    prompt: Prompt
    moment: Moment
    parser: Parser

    @property
    def words(self) -> list[str]:
        """Its words, with each Pilot's callsign and each Area's name as one."""
        return whole_names(split(self.text), (*self.moment.campaign.pilots, *formats.AREA_SPELLINGS)) or [self.text]

    def is_a_pilot(self, word: str) -> bool:
        return bool(candidates(word, self.moment.campaign.pilots))


def start_of(action: Action) -> list[str]:
    """Return an action's words, up to the first that is left to the player."""
    return list(takewhile(lambda word: not isinstance(word, Placeholder), spelling.words_of(action)))


@singledispatch
def read(action: Action, typed: Typed) -> Lines | Choice:
    """Unless its kind is read in a way of its own, a line is the rest of the action's command."""
    return [[*start_of(action), *split(typed.text)]]


@read.register
def _new_campaign(action: setup.NewCampaign, typed: Typed) -> Lines:
    """A part of a known sheet's title stands for it."""
    name, *rest = re.split(r"\s+(?=--[a-z]|[a-z-]+=)", typed.text, maxsplit=1)
    name, options = unquoted(name), split("".join(rest))
    sheet = find_card(name, list(typed.prompt.names()))
    return [["setup", "new", sheet or name, *options, *(["--interceptor"] if action.typed.interceptor else [])]]


@read.register
def _pilot(action: setup.AddPilot, typed: Typed) -> Lines:
    """A bare number joins the unit of the Pilot before, unless the box knows it. A known name may have a slash."""
    words, known = split(unquoted(typed.text)), typed.moment.titles(PILOTS)
    allowed = [choice.label for choice in typed.prompt.choices if choice.label in known]
    start = next((at for at, word in enumerate(words) if re.search(r"^-|[/=]", word)), len(words))
    start = next((end for end in range(len(words), start, -1) if same(" ".join(words[:end]), known)), start)
    callsign = " ".join(words[:start])
    in_unit = typed.prompt.meant(callsign)
    if not callsign.isdecimal() and not same(callsign, known):
        callsign = in_unit
    elif callsign.isdecimal() and len(candidates(callsign, known)) != 1:
        fitting = candidates(callsign, allowed)
        callsign = fitting[0] if len(fitting) == 1 and not same(in_unit, map(unmarked, known)) else in_unit
    if not same(callsign, known) and (marked := namesakes(callsign, known)):
        marked = namesakes(callsign, allowed) or marked
        if len(marked) > 1:
            raise BadValue(f"{formats.quote(callsign)} could be {listed(marked, 'or')}.", "Tab completes the name.")
        callsign = marked[0]
    return [["setup", "pilot", callsign, action.level, *words[start:]]]


@read.register(setup.ChooseCo)
@read.register(setup.ChooseZampolit)
@read.register(day.Replace)
def _one_name(action: Action, typed: Typed) -> Lines:
    return [[*start_of(action), unquoted(typed.text)]]


@read.register
def _red_zone(action: board.SetAngle, typed: Typed) -> Lines:
    return [[*start_of(action), *typed.words]]


@read.register
def _what_it_did(action: day.Adjust, typed: Typed) -> Lines:
    return [replace(action, effects=FX.read(typed.text))]


@read.register
def _extras(action: setup.FinishSetup, typed: Typed) -> Lines:
    raise BadValue(f"{formats.quote(typed.text)} is no command. Enter moves on.")


@read.register
def _draw(action: day.DrawTarget, typed: Typed) -> Lines:
    if re.fullmatch(r"[0-9#,\s]+", typed.text) and (numbers := re.findall(r"[0-9]+", typed.text)):
        return [day.DrawTarget(formats.TARGET.read(number)) for number in numbers]
    return [["day", "draw", *split(typed.text.lstrip("#"))]]


@read.register
def _select(action: day.SelectTargets, typed: Typed) -> Lines:
    targets = [formats.TARGET.read(word) for word in re.findall(r"[0-9]+", typed.text) or [typed.text]]
    if len(targets) > 2:
        raise BadValue("a Day has one Primary, and one Secondary at most.")
    return [day.SelectTargets(*targets)]
