"""`run --dry-run`: a script played in memory, to find all that it lacks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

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


@dataclass
class _Findings:
    """What stops each line of a script."""

    lines: list[str] = field(default_factory=list)
    errors: list[FulcrumError] = field(default_factory=list)
    wants: list[MissingValue] = field(default_factory=list)

    def add(self, number: int, error: FulcrumError, text: str) -> None:
        self.errors.append(error)
        self.lines.append(f"line {number}: {text}")


def rehearse(shell: Shell, name: str, script: Script, parse: Callable[[Shell, list[str]], Command]) -> Page:
    """Play every line. A value that is lacking gets a stand-in; after a refusal, the lines are only read."""
    found, is_playing = _Findings(), True
    session = Session(shell.session.home, shell.session.file)
    session.pinned = shell.session.pinned
    player = replace(shell, session=session, asks=False, silent=True, options=shell.options._replace(dry_run=False))
    with disk.rehearsing():
        for number, line in script:
            try:
                command = parse(shell, line)
                if is_playing:
                    _play(player, command, number, found)
            except FulcrumError as error:
                doubt = " That may only follow from what is lacking above." if is_playing and found.wants else ""
                rest = (
                    " The lines after it were read, but not rehearsed." if is_playing and script[-1][0] > number else ""
                )
                found.add(number, error, f"{error.message.splitlines()[0]}{doubt}{rest}")
                is_playing = False
    if found.errors:
        raise _one_error(name, found)
    done = Line(f"Dry run: {counted(len(script), 'command')} rehearsed, and nothing is lacking. Nothing was written.")
    return page({"dry_run": True, "commands": len(script)}, [done])


def _play(player: Shell, command: Command, number: int, found: _Findings) -> None:
    asked: set[object] = set()

    def stand_ins(error: MissingValuesError) -> Answers:
        due = [want for want in error.wants if want.kind != "rare"]
        if {want.place for want in due} <= asked:
            raise error
        asked.update(want.place for want in due)
        found.wants += due
        found.add(number, error, _lack(player, error, due))
        return [(want, _stand_in(want)) for want in error.wants]

    replace(player, stand_ins=stand_ins).run(command._replace(options=command.options._replace(times=None)))


def _lack(player: Shell, error: MissingValuesError, due: list[MissingValue]) -> str:
    flags = dict.fromkeys(player.speller.want(want, error.action) for want in due if want.slot)
    cards = dict.fromkeys(want.about for want in due if not want.slot and want.about)
    lacks = [
        *([f"it lacks {listed(flags)}"] if flags else []),
        *([f"more must be known of {listed(cards)}"] if cards else []),
    ]
    return f"{'; '.join(lacks)}." if lacks else error.message


def _one_error(name: str, found: _Findings) -> FulcrumError:
    """Return the first error, with what stops every line, and every card value that is lacking."""
    first = found.errors[0]
    message = "\n  ".join((f"Dry run: {name} would stop. Nothing was written.", *found.lines))
    if isinstance(first, MissingValuesError):
        return MissingValuesError(message, once_each(found.wants))
    first.message = message
    return first
