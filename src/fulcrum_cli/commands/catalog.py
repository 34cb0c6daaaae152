"""Every top-level command, in order of play, and the modules in `commands/` that hold it."""

from typing import NamedTuple


class Listing(NamedTuple):
    modules: str
    about: str = ""  # of a group; a single command has its docstring
    default: str | None = None  # the subcommand that a bare group stands for


SECTIONS: dict[str, dict[str, Listing]] = {
    "Start here": {
        "ui": Listing("ui"),
        "play": Listing("play"),
        "demo": Listing("demo"),
    },
    "A campaign, in order of play": {
        "setup": Listing("setup", "Choose the campaign, the squadron and the options."),
        "day": Listing("day", "The Zampolit card, Target draws, Down Time."),
        "mission": Listing("mission", "Launch, arm, and record what happens."),
        "roll": Listing("roll stats", "Roll the game's dice, and apply them.", "d10"),
        "board": Listing("board board_fight board_show", "Have the fight refereed on the Tactical Display.", "show"),
        "deck": Listing("deck", "Draw from the practice decks, or from your box's."),
        "debrief": Listing("debrief"),
        "summary": Listing("summary"),
        "replace": Listing("summary"),
    },
    "At any time": {
        "status": Listing("status"),
        "outlook": Listing("outlook"),
        "advise": Listing("advise"),
        "log": Listing("report"),
        "report": Listing("report"),
        "odds": Listing("odds", "The exact chances of any roll, or of a strike.", "d10"),
        "plan": Listing("plan"),
        "forecast": Listing("forecast"),
        "note": Listing("corrections"),
        "lookup": Listing("lookup"),
        "traits": Listing("lookup"),
        "skills": Listing("lookup"),
        "card": Listing(
            "card card_decks card_sheet card_board card_box card_exchange", "Type in, show or correct your cards."
        ),
    },
    "Corrections": {
        "undo": Listing("corrections"),
        "redo": Listing("corrections"),
        "adjust": Listing("corrections"),
        "rename": Listing("corrections"),
        "amend": Listing("amend"),
        "history": Listing("history"),
    },
    "Files and scripts": {
        "list": Listing("files"),
        "career": Listing("career"),
        "use": Listing("files"),
        "check": Listing("files"),
        "rebuild": Listing("files"),
        "run": Listing("run"),
        "completion": Listing("completion"),
    },
}

CATALOG = {name: listing for section in SECTIONS.values() for name, listing in section.items()}
