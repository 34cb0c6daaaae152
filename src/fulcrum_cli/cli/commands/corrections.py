"""`note`, `adjust`, `rename`, `undo` and `redo`."""

from typing import Annotated

from typer import BadParameter

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command, writing
from fulcrum_cli.cli.desk import Desk
from fulcrum_cli.cli.flags import EffectFlags, PilotArg
from fulcrum_cli.cli.values import each, name, positive, target
from fulcrum_cli.model.actions.day import Adjust, Note, Rename
from fulcrum_cli.views.page import Page

Steps = Annotated[int, Arg("N", "How many commands; one if not given.", values.whole(1, 99_999))]


@command("note", writing)
def note(words: Annotated[tuple[str, ...], Arg("TEXT", "What to write.", values.text)]) -> Note:
    """Write a note in the journal. The report tells the story with them.

    fulcrum note "Came home on fumes."
    """
    if not (text := values.text(" ".join(words))):
        raise BadParameter("the note is empty.")
    return Note(text)


@command("adjust")
def adjust(
    effects: EffectFlags,
    why: Annotated[str | None, Opt("The reason, for the record.", "TEXT", values.text)] = None,
    drop: Annotated[tuple[int, ...], Opt("End the standing effect of this number.", "N", each(positive))] = (),
    destroyed: Annotated[tuple[int, ...], Opt("Mark a Target as Destroyed.", "TARGET", each(target))] = (),
    improvement: Annotated[tuple[int, ...], Opt("Put an Improvement in play.", "TARGET", each(target))] = (),
    missing: Annotated[tuple[str, ...], Opt("Mark a Pilot Missing in Action.", "PILOT", each(name))] = (),
    co: Annotated[str | None, Opt("Make him the CO.", "PILOT", name)] = None,
    zampolit: Annotated[str | None, Opt("Make him the Zampolit.", "PILOT", name)] = None,
) -> Adjust:
    """Change any number, at once. The rules carry on from the new value.

    Amounts add to the present value. Stress and XP need --pilot.

    fulcrum adjust --so -3 --why "forgot two bombs"
    fulcrum adjust --stress 2 --pilot 102,103
    """
    return Adjust(effects, why, drop, destroyed, improvement, missing, co, zampolit)


@command("rename", writing)
def rename(who: PilotArg, callsign: Annotated[str, Arg("CALLSIGN", "As on the card.")]) -> Rename:
    """Correct a Pilot's callsign. His career goes with him.

    To amend an entry from before the change, use the name that he had then.

    fulcrum rename 411 "Garnet 441"
    """
    return Rename(who, callsign)


@command("undo", writing)
def undo(desk: Desk, steps: Steps = 1) -> Page:
    """Take back the last command. Cards that it remembered stay in the box.

    fulcrum undo 2
    """
    from fulcrum_cli.gate.undo import step

    return desk.page(step(desk.path, "undo", steps, desk.orders))


@command("redo", writing)
def redo(desk: Desk, steps: Steps = 1) -> Page:
    """Put back what was just undone.

    fulcrum redo
    """
    from fulcrum_cli.gate.undo import step

    return desk.page(step(desk.path, "redo", steps, desk.orders))
