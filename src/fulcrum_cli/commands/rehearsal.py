"""`run --dry-run`: a script played in memory, to find all that it lacks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.commands.options import Command
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.model.cards.missing import NONE, Answers, MissingValue, MissingValuesError, once_each
from fulcrum_cli.model.errors import BadValue, FulcrumError
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.session.session import Session
from fulcrum_cli.store import disk
from fulcrum_cli.views.page import Line, Page, page

Script = Sequence[tuple[int, list[str]]]  # the words of each line, by its number

# What stands in for a value that is lacking: the first of these that its field can read.
_STAND_INS = ("0", "1", "0/0", "0-9", "1/2/3", "9/0/8/9", "no effect", "- - -", "Great=4,Good=3,Adequate=2,Poor=1")
_LARGE = {"promotion": "99", "okay": "98", "shaken": "99", "so": "99", "days": "30", "wp": "9"}


def _stand_in(want: MissingValue) -> object:
    """Return a value that changes as little as it can, and lets play go on. It is never shown or saved."""
    if want.optional or want.default is not None:
        return want.default
    text_format = want.field.text_format
    for word in (*want.choices, *text_format.choices, _LARGE.get(want.field.word, "0"), *_STAND_INS):
        with suppress(BadValue):
            return text_format.read(word)
    return NONE


class _Stop(NamedTuple):
    """What would stop a line of a script."""

    number: int
    text: str
    error: FulcrumError


def rehearse(shell: Shell, name: str, script: Script, parse: Callable[[Shell, list[str]], Command]) -> Page:
    """Play every line. A value that is lacking gets a stand-in; after a refusal, the lines are only read."""
    stops, is_playing = list[_Stop](), True
    session = Session(shell.session.home, shell.session.file)
    session.pinned = shell.session.pinned
    player = replace(shell, session=session, asks=False, silent=True, options=shell.options._replace(dry_run=False))
    with disk.rehearsing():
        for number, line in script:
            try:
                command = parse(shell, line)
                if is_playing:
                    _play(player, command, number, stops)
            except FulcrumError as error:
                text = error.message.splitlines()[0]
                if is_playing and stops:
                    text += " That may only follow from what is lacking above."
                if is_playing and script[-1][0] > number:
                    text += " The lines after it were read, but not rehearsed."
                stops.append(_Stop(number, text, error))
                is_playing = False
    if stops:
        raise _one_error(name, stops)
    done = Line(f"Dry run: {counted(len(script), 'command')} rehearsed, and nothing is lacking. Nothing was written.")
    return page({"dry_run": True, "commands": len(script)}, [done])


def _play(player: Shell, command: Command, number: int, stops: list[_Stop]) -> None:
    asked: set[object] = set()

    def stand_ins(error: MissingValuesError) -> Answers:
        places = {want.place for want in error.due}
        if places <= asked:
            raise error
        asked.update(places)
        stops.append(_Stop(number, _lack(player, error), error))
        return [(want, _stand_in(want)) for want in error.wants]

    replace(player, stand_ins=stand_ins).run(command._replace(options=command.options._replace(times=None)))


def _lack(player: Shell, error: MissingValuesError) -> str:
    flags = dict.fromkeys(player.speller.want(want, error.action) for want in error.due if want.slot)
    cards = dict.fromkeys(want.about for want in error.due if not want.slot and want.about)
    lacks = [
        *([f"it lacks {listed(flags)}"] if flags else []),
        *([f"more must be known of {listed(cards)}"] if cards else []),
    ]
    return f"{'; '.join(lacks)}." if lacks else error.message


def _one_error(name: str, stops: list[_Stop]) -> FulcrumError:
    """Return the first error, with what stops every line, and every card value that is lacking."""
    first, lines = stops[0].error, (f"line {stop.number}: {stop.text}" for stop in stops)
    message = "\n  ".join((f"Dry run: {name} would stop. Nothing was written.", *lines))
    if isinstance(first, MissingValuesError):
        wants = (want for stop in stops if isinstance(stop.error, MissingValuesError) for want in stop.error.due)
        return MissingValuesError(message, once_each(wants))
    first.message = message
    return first
