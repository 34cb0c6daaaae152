"""Every top-level command, in order of play. Only the module of the one that is typed gets loaded."""

from typing import NamedTuple


class Listing(NamedTuple):
    modules: str
    summary: str
    default: str | None = None  # the subcommand that a bare group stands for


SECTIONS: dict[str, dict[str, Listing]] = {
    "Start here": {
        "play": Listing("play", "Be guided through your campaign, step by step."),
        "demo": Listing("demo", "Watch a practice campaign play itself."),
    },
    "A campaign, in order of play": {
        "setup": Listing("setup", "Choose the campaign, the squadron and the options."),
        "day": Listing("day", "The Zampolit card, Target draws, Down Time."),
        "mission": Listing("mission", "Launch, arm, and record what happens."),
        "roll": Listing("roll stats", "Roll the game's dice, and apply them.", "d10"),
        "board": Listing("board board_fight board_show", "Have the fight refereed on the Tactical Display.", "show"),
        "deck": Listing("deck", "Draw from the practice decks, or from your box's."),
        "debrief": Listing("debrief", "Close a Mission: VP, Stress, XP."),
        "summary": Listing("summary", "Close the Day: recovery, tracks, promotions."),
        "replace": Listing("summary", "Take or decline a replacement Pilot."),
    },
    "At any time": {
        "status": Listing("status", "The campaign on one screen."),
        "log": Listing("report", "The Player Log, or one Pilot's career."),
        "report": Listing("report", "The after-action report, to keep or to post."),
        "odds": Listing("odds", "The exact chances of any roll, or of a strike.", "d10"),
        "plan": Listing("plan", "The best bomb load for each outlay of SO."),
        "note": Listing("corrections", "Write in the journal."),
        "lookup": Listing("lookup", "Look up a Trait, Skill, rule or weapon."),
        "traits": Listing("lookup", "List the Traits."),
        "skills": Listing("lookup", "List the Skills, and who holds them."),
        "card": Listing("card card_sheet card_board card_box", "Type in, show or correct your cards."),
    },
    "Corrections": {
        "undo": Listing("corrections", "Take back the last command."),
        "redo": Listing("corrections", "Put back what was undone."),
        "adjust": Listing("corrections", "Change any number."),
        "rename": Listing("corrections", "Correct a Pilot's callsign."),
        "amend": Listing("amend", "Correct or strike out an old entry."),
        "history": Listing("history", "List the journal."),
    },
    "Files and scripts": {
        "list": Listing("files", "List your campaigns."),
        "use": Listing("files", "Choose the current campaign."),
        "check": Listing("files", "Verify the campaign, its journal and the box."),
        "rebuild": Listing("files", "Restore the campaign file from its journal."),
        "run": Listing("run", "Run commands from a file."),
        "completion": Listing("completion", "Print a shell's Tab-completion script."),
    },
}

CATALOG = {name: listing for section in SECTIONS.values() for name, listing in section.items()}
