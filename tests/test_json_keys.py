"""Every key that a command prints is in its section of docs/json.md."""

import json
import re
import shutil

import pytest
from support import ROOT, to_step

PREFACE, *_SECTIONS = (ROOT / "docs" / "json.md").read_text(encoding="utf-8").split("\n## ")
SECTIONS = dict(section.split("\n", 1) for section in _SECTIONS)
RECORDS = "A command that records"

# Objects whose keys are data, such as ids; and values that are described elsewhere.
KEYED_BY_DATA = {
    "pilots", "aircraft", "enemies", "areas", "crews", "sorties", "moves", "yet_to_fire", "ratings", "tracks", "queued",
    "rulings", "needs", "needs_per_day", "in_reach", "mission_stress", "outcomes", "evade", "take", "faces", "final_vp",
}  # fmt: skip
OPAQUE = {"before", "after", "card", "spaces", "weapons", "compared", "board", "effects"}


def keys(value, owner=None):
    if isinstance(value, list):
        for each in value:
            yield from keys(each)
    elif isinstance(value, dict) and owner in KEYED_BY_DATA:
        yield from keys(list(value.values()))
    elif isinstance(value, dict) and owner not in OPAQUE:
        for key, each in value.items():
            yield key
            yield from keys(each, key)


def undocumented(data, *sections):
    text = PREFACE + "".join(SECTIONS[section] for section in sections)
    return set(keys(data)) - set(re.findall(r"`(\w+)`", text))


def check(game, commands):
    found = {line: undocumented(game(line), *sections) for line, *sections in commands}
    assert {line: lacking for line, lacking in found.items() if lacking} == {}


def test_the_keys_of_a_mission_on_the_board(game):
    game.begin().fly(44, "101 102")
    check(game, [("plan", "plan"), ("mission arm 101 FAB-250 R-27", RECORDS), ("odds strike", "odds")])
    game("board start", "board move nne high", "board next", "board add nne F-4 --force")
    to_step(game, "fast")
    assert game("board shots")["shots"]
    check(game, [("board shots", "board shots"), ("board threats 101", "board threats"), ("status", "status", RECORDS)])
    assert to_step(game, "enemy")["incoming"]
    check(game, [(line, "board", "board shots") for line in ("board", "board layout", "board range nne center")])
    check(
        game,
        [
            (line, RECORDS)
            for line in ("board take --dice 1,1,auto", "undo", "board take --dice 1,1", "board stop", "debrief")
        ],
    )


def test_the_keys_of_the_other_readers(game):
    game.begin().fly(2, "101")("debrief --hits 0", "summary", "day draw 44")
    (game.folder / "cards.csv").write_text("name,kind,wp\nR-27,air,3\nComet,ground,1\n", encoding="utf-8")
    cards = ("list", "show target 44", "missing", "export -o out.toml", "import cards.csv", "import --undo")
    check(game, [(f"card {words}", "card") for words in cards])
    check(game, [(line, line) for line in ("outlook", "advise", "list", "career", "check")])
    check(game, [(line, "odds") for line in ("odds csar", "odds attack 7/10 --need 1", "roll stats")])
    check(game, [(line, "lookup") for line in ("lookup soft", "traits", "skills")])
    check(game, [(line, "log and report") for line in ("log", "log --pilot 101", "report --format md")])
    check(game, [("history --full", "history", RECORDS)])


def test_the_keys_of_an_error_with_wants(bare):
    error = json.loads(bare.run("setup new X --length short --json").out)
    assert error["error"]["wants"]
    assert undocumented(error, "An error") == set()


@pytest.mark.parametrize("what", ["", "campaign"])
def test_the_keys_of_a_forecast(bare, what):
    shutil.copytree(ROOT / "tests" / "data" / "format-1" / "out-of-order", bare.folder / "campaigns")
    bare("use frontier", "deck target")
    check(bare, [(f"forecast {what} --runs 1 --seed 1 --jobs 1", "forecast")])


def test_the_keys_of_the_demo(bare):
    check(bare, [("demo", "demo")])
