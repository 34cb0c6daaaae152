"""Every top-level command, in order of play, and where its Typer functions are. Each loads only when typed."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from typer.models import CommandInfo

from fulcrum_cli.commands import recorded
from fulcrum_cli.commands.parser import Listing, Parser

if TYPE_CHECKING:
    from fulcrum_cli.commands.shell import Shell
    from fulcrum_cli.views.page import Page

SECTIONS: dict[str, dict[str, Listing]] = {
    "Start here": {
        "ui": Listing("ui.command"),
        "play": Listing("play.command"),
        "demo": Listing("demo"),
    },
    "A campaign, in order of play": {
        "setup": Listing("", "Choose the campaign, the squadron and the options."),
        "day": Listing("", "The Zampolit card, Target draws, Down Time."),
        "mission": Listing("", "Launch, arm, and record what happens."),
        "roll": Listing("log", "Roll the game's dice, and apply them.", "d10"),
        "board": Listing("board_show", "Have the fight refereed on the Tactical Display.", "show"),
        "deck": Listing("", "Draw from the practice decks, or from your box's."),
        "debrief": Listing(),
        "summary": Listing(),
        "ability": Listing(),
        "replace": Listing(),
    },
    "At any time": {
        "status": Listing("status"),
        "outlook": Listing("planning"),
        "advise": Listing("advise"),
        "log": Listing("log"),
        "report": Listing("report"),
        "odds": Listing("odds", "The exact chances of any roll, or of a strike.", "d10"),
        "plan": Listing("planning"),
        "forecast": Listing("forecast"),
        "note": Listing(),
        "lookup": Listing("lookup"),
        "traits": Listing("lookup"),
        "skills": Listing("lookup"),
        "card": Listing("card card_sheet card_box card_import", "Type in, show or correct your cards."),
    },
    "Corrections": {
        "undo": Listing("history"),
        "redo": Listing("history"),
        "adjust": Listing(),
        "rename": Listing(),
        "amend": Listing("amend"),
        "history": Listing("history"),
    },
    "Files and scripts": {
        "list": Listing("files"),
        "career": Listing("log"),
        "use": Listing("files"),
        "archive": Listing("files"),
        "check": Listing("files"),
        "rebuild": Listing("files"),
        "run": Listing("run"),
        "completion": Listing("help"),
        "help": Listing("help"),
    },
}

LISTINGS = {name: listing for section in SECTIONS.values() for name, listing in section.items()}


@cache
def _written_in(module: str) -> dict[str, CommandInfo]:
    """Return a module's Typer functions, by their whole names."""
    app = import_module(f"fulcrum_cli.{module}" if "." in module else f"fulcrum_cli.commands.functions.{module}").app
    return {info.name: info for info in app.registered_commands}


def subcommands(group: str) -> list[str]:
    """Return the names within a group: those that record an action, then those that are written by hand."""
    written = (name for module in LISTINGS[group].modules.split() for name in _written_in(module))
    return [name.removeprefix(f"{group} ") for name in (*recorded.commands(), *written) if name.startswith(f"{group} ")]


def load(name: str) -> CommandInfo | None:
    """Return the command of this whole name, such as `day draw`, if there is one."""
    if name in recorded.commands():
        return CommandInfo(callback=recorded.function_of(name))
    modules = LISTINGS[name.partition(" ")[0]].modules.split()
    modules.sort(key=lambda module: module != name.replace(" ", "_"))  # one that is named for it spares the others
    return next((_written_in(module)[name] for module in modules if name in _written_in(module)), None)


def _bare(shell: "Shell", *, version: bool) -> "Page":
    from fulcrum_cli.commands.functions import status

    return status.bare(shell, version=version)


PARSER = Parser(SECTIONS, subcommands, load, _bare)
