"""Each line that the manual gives for `play` records the same in `play` and in `ui`."""

import json
import re

import pytest
from keys import at_the_screen
from support import ROOT, Game, to_step

CARDS = """
[zampolit]
"Spare Parts" = { effects = { so = 1 } }
[events]
"Bad weather" = { phase = "target-bound", effects = { stress = 1 } }
"""
# The manual's Pilots, Targets and weapons are those of the practice set. Here they are the test box's.
NAMES = {"21": "245", "22": "246", "23": "246", "11": "102", "901": "16", "904": "10", "907": "44"}
NAMES |= {"Iron Bomb": "FAB-250", "Bomb": "FAB-250", "Dart": "R-60", "Lance": "FAB-250", "NAME": "Tanker cost=1"}


def a_new_day(game):
    game.begin()


def drawing(game):
    game.begin()("day zampolit spare")


def in_flight(game):
    game.begin().fly(44, "102 245 246")


def csar_owed(game):
    game.begin().fly(44, "245")("mission destroyed 245")


def arming(game):
    game.begin().fly(44, "245 246")("board start")


def second_load(game):
    arming(game)
    game("mission arm 245 R-60")


def placing(game):
    game.begin().fly(44, "102 245 246")("board start", "board move 102 nne", "mission event bad")


def attacking(game):
    game.begin().arrive("245", "board move c --force")("board next")


def moving(game):
    to_step(game.begin().arrive("102 245 246"), "move")


def under_fire(game):
    to_step(game.begin().arrive("102", "board move c --force", "board add c F-4"), "enemy")


LINES = {
    a_new_day: ["Spare Parts", "spa", "Lecture so=-1 stress=1", "Lecture: lose 1 SO"],
    drawing: ["901 904 907"],
    in_flight: [
        *("21=2 23=1", "21 evade", "21 damaged", "21 destroyed", "21 abort", "21 kill"),
        *("Bad weather", "Bad weather so=-1 home-bound", "bad", "4", "hits=4 objectives=1", "spend 2", "board start"),
        "Bad weather: lose 1 SO",
        *("21 arm 2xIron Bomb", "21 attack 2xBomb", "21 enemy 3/6/9", "102 attack R-27 F-4"),
    ],
    csar_owed: ["csar 21 quick"],
    arming: ["2xDart Lance", "asset NAME"],
    second_load: ["="],
    placing: ["11 abort", "21 22 nne low; 11 ene"],
    attacking: ["21 2xIron Bomb target"],
    moving: ["21 22 Pre N low; 11 high", "leave"],
    under_fire: ["evade"],
}
RECORDS_NOTHING = {"done", "deal", "none", "event", "mission", "roll", "target-bound", "home-bound"}


def test_every_line_in_the_manual_is_among_those_tried():
    pages = [(ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("play.md", "board.md")]
    tables = [
        re.findall(r"^\| (?:Before a Mission|During a Mission|Question) .*?\n\n", each, re.M | re.S) for each in pages
    ]
    cells = [
        row.split("|")[column]
        for column, page in enumerate(tables, 1)
        for each in page
        for row in each.split("\n")
        if row
    ]
    given = {line for cell in cells for line in re.findall(r"`(.*?)`", cell)}
    assert len(given) > 25
    assert given - RECORDS_NOTHING <= {line for lines in LINES.values() for line in lines}


def recorded(game):
    return [json.loads(line)["action"] for line in game.journal.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    ("start", "line"),
    [
        pytest.param(start, line, marks=[] if at == 0 or line.startswith(("spend", "102")) else [pytest.mark.sweep])
        for start, lines in LINES.items()
        for at, line in enumerate(lines)
    ],
)
def test_a_line_records_the_same_in_both(tmp_path, start, line):
    typed = re.sub(rf"(?:\b|(?<=x))({'|'.join(NAMES)})\b", lambda name: NAMES[name[0]], line)
    by_line, on_screen = Game(tmp_path / "play"), Game(tmp_path / "ui")
    for game in (by_line, on_screen):
        box = game.home / "box.toml"
        box.write_text(f"{box.read_text(encoding='utf-8')}{CARDS}", encoding="utf-8")
        start(game)
    before = len(recorded(by_line))
    by_line.run("play", f"{typed}\n" + "\n" * 3)  # Enter rolls each die

    async def type_it(keys):
        await keys.type("" if keys.prompt.searchable else ":")
        await keys.paste(typed)
        await keys.type("⏎")
        for _ in range(5):
            if not keys.topic:
                await keys.touch_type("auto⏎" if "What you rolled" in keys.screen else "⏎")

    at_the_screen(on_screen, type_it)
    found = recorded(on_screen)[before:]
    assert found
    titled = [each | {"title": each.get("title", "").lower()[:3]} for each in (*found, *recorded(by_line)[before:])]
    assert titled[: len(found)] == titled[len(found) : 2 * len(found)]
