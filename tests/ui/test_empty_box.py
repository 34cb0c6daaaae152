"""From an empty box, the forms record what the terminal records."""

import asyncio
import json
from dataclasses import replace

from keys import Host, shell_of
from support import Game

from fulcrum_cli.commands.words import split
from fulcrum_cli.guide.questionnaire import word_of
from fulcrum_cli.ui.runner import Runner
from fulcrum_cli.ui.screens.form import Form

COMMANDS = (
    "setup new Testland --length short --seed 1",
    "setup pilot 'Onyx 101' skilled",
    "setup pilot 'Onyx 102' average",
    "setup gci North",
    "setup co 101",
    "setup zampolit 102",
    "setup done --force",
    "day zampolit Lecture",
    "day draw 7",
    "day select 7",
    "mission launch 101",
    "mission arm 101 Dart",
    "board start",
    "debrief --force",
    "summary",
)
CARDS = {
    "days": "3", "so": "30", "year": "1985", "promotion": "9", "cool": "1", "okay": "5", "shaken": "8",
    "aircraft": "Gull", "hits": "4", "vp": "2", "max-aircraft": "3", "wp": "1", "zone-stress": "1", "wp-penalty": "0",
    "sites": "0/1", "bandits": "0/0", "trait": "none", "cost": "0", "range": "1", "soft": "2",
    "effects": "so=1", "indicator-stress": "0", "kind": "ground", "special": "Dart=1", "loyalty": "0", "intel": "0",
    "infra": "0", "ops": "0",
}  # fmt: skip


def recorded(game):
    entries = [json.loads(line) for line in game.journal.read_text(encoding="utf-8").splitlines()]
    kept = [{key: entry.get(key) for key in ("command", "action", "facts")} for entry in entries]
    return kept, (game.home / "remembered.toml").read_text(encoding="utf-8"), game.file.read_text(encoding="utf-8")


def line_for(reading, question):
    if not question.group:
        return reading.texts[question.places[0]]
    given = [at for at in question.places if reading.texts[at]]
    return " ".join(f"{word_of(reading.card.wants[at])}={reading.texts[at]}" for at in given)


async def on_the_screen(game):
    """Returns what was typed, as a line for each of the terminal's questions."""
    app, lines, outcomes = Host(), [], []
    async with app.run_test(size=(80, 24)) as pilot:
        runner = Runner(app, shell_of(game))
        for command in COMMANDS:
            runner.run(
                lambda sitting, line=command: replace(sitting.shell, own_dice=False).execute(split(line)),
                outcomes.append,
            )
            while runner.worker:
                await pilot.pause()
                if isinstance(form := app.screen, Form):
                    for field in form.fields:
                        field.input.value = CARDS.get(field.want.field.word or field.want.slot[-1], "")
                    await pilot.pause()
                    await pilot.press("ctrl+s")
                    assert app.screen is not form, command
                    for reading in form.readings:
                        lines += [line_for(reading, each) for each in reading.card.questions()]
            assert not outcomes[-1].failed, outcomes[-1].items
    return lines


def test_a_first_mission_is_recorded_as_at_a_terminal(tmp_path, monkeypatch):
    screen, terminal = Game(tmp_path / "screen", box=False), Game(tmp_path / "terminal", box=False)
    monkeypatch.chdir(screen.folder)
    lines = asyncio.run(on_the_screen(screen))
    monkeypatch.chdir(terminal.folder)
    shell = replace(shell_of(terminal), asks=True)
    shell.front.read = lambda *_: lines.pop(0)
    for command in COMMANDS:
        shell.execute(split(command))
    assert not lines
    assert recorded(screen) == recorded(terminal)
