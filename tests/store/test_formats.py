"""Files saved in each released format must open, whole, for good. The samples are frozen: never regenerate them.

Each folder `tests/data/format-N/NAME` holds campaigns that a release saved, and their box. The figures are invented.
"""

import json
import shutil
import tomllib

import pytest
from support import ROOT

from fulcrum_cli.model.campaign import FORMAT

DATA = ROOT / "tests" / "data"
BOXES = ("box.toml", "remembered.toml", "remembered.history.json")
JOURNALS = sorted(DATA.glob("format-*/*/*.journal.jsonl"))


def opened(game, journal):
    """Put a sample campaign where the game's own would be, with its boxes."""
    game.file.parent.mkdir()
    shutil.copyfile(journal, game.journal)
    shutil.copyfile(journal.with_name(journal.name.replace(".journal.jsonl", ".toml")), game.file)
    for box in (journal.with_name(name) for name in BOXES):
        if box.exists():
            shutil.copy(box, game.home)
    game("use testland")
    return game


@pytest.fixture(params=JOURNALS, ids=lambda journal: journal.relative_to(DATA).as_posix().partition(".")[0])
def sample(request, bare):
    return opened(bare, request.param)


@pytest.fixture
def old(bare):
    return opened(bare, DATA / "format-1" / "testland" / "testland.journal.jsonl")


@pytest.fixture
def out_of_order(bare):
    """An Interceptor Mission that the first release let break the order of play in eight ways."""
    return opened(bare, DATA / "format-1" / "out-of-order" / "frontier.journal.jsonl")


@pytest.fixture
def rescored(bare):
    """A game in which some values were assumed, and a card was corrected and rescored."""
    return opened(bare, DATA / "format-1" / "rescored" / "testland.journal.jsonl")


def formats_in(game):
    return [json.loads(line)["format"] for line in game.journal.read_bytes().splitlines()]


def test_every_format_has_a_sample():
    assert {journal.parent.parent.name for journal in JOURNALS} >= {
        f"format-{number}" for number in range(1, FORMAT + 1)
    }


def test_a_sample_opens_with_its_own_books_and_is_left_as_it_is(sample):
    saved, files, status = tomllib.loads(sample.file.read_text("utf-8")), sample.files(), sample.status
    assert [status[key] for key in ("day", "so", "vp")] == [saved[key] for key in ("day", "so", "vp")]
    assert (status["pilots"].keys(), status["notices"]) == (saved["pilots"].keys(), [])
    assert len(sample("history")["entries"]) == len(formats_in(sample))
    assert (sample("log", "report", "check")["ok"], sample.files()) == (True, files)


def test_a_sample_is_played_on_undone_amended_and_rebuilt(sample):
    status, journal, days = sample.status, sample.journal.read_bytes(), sample("log")["days"]
    sample("adjust --vp 1", "undo 9", "redo 8", "amend 2 --insert note early")
    assert sample.journal.read_bytes().startswith(journal)
    assert (tomllib.loads(sample.file.read_text("utf-8"))["format"], formats_in(sample)[-1]) == (FORMAT, FORMAT)
    sample.file.unlink()
    assert sample("rebuild", "check")["ok"]
    assert (sample.status, sample("log")["days"]) == (status, days)


def test_format_1_opens_whole_and_unchanged(old):
    status = old.status
    assert (status["day"], status["so"], status["vp"], status["co"], status["notices"]) == (2, 29, 5, "onyx-102", [])
    assert (old.pilot(101)["status"], old.pilot(102)["stress"], status["improvements"]) == ("missing", 6, [12])
    assert (old.board["incoming"]["enemy"], old.board["aircraft"]["onyx-102"]["weapons"]) == ("s1", {"R-27": 2})
    assert {entry["kind"] for entry in old("history")["entries"]} == {
        "action",
        "undo",
        "redo",
        "amend",
        "edit",
        "comment",
    }
    assert "Ещё один день" in old.text("report")
    assert old("check")["ok"]


def test_format_1_rebuilds_undoes_and_plays_on(old):
    status = old.status
    old.file.unlink()
    old("rebuild", "undo 30", "redo 30")
    assert old.status == status
    old("board take --dice 1,1,auto", "board stop --force", "card target 44 --trait none", "debrief", "summary")
    assert (old.status["day"], old("check")["ok"]) == (3, True)


def test_format_1_boxes_open(old):
    assert old("card skill typed-in")["card"] == {"text": "Invented.", "cool": 1}
    assert old("roll attack KAB-500L --no-campaign --dice 9")["hits"] == 4


def test_a_campaign_whose_cards_were_answered_opens_and_replays(bare):
    opened(bare, DATA / "format-1" / "answered" / "hard-rain.journal.jsonl")
    bare("amend 2 --insert note Inserted", "day zampolit spare --strict")
    assert (bare.status["day"], bare.status["so"], bare.status["vp"]) == (6, 32, 17)


def test_a_mission_played_out_of_order_stands_as_it_was_played(out_of_order):
    assert "changes" not in out_of_order("amend 5 note Mended")
    out_of_order("amend 12 mission arm 11 3xlong-lance --force")
    assert (out_of_order.status["so"], out_of_order.status["tracks"]["ops"]) == (10, 4)


@pytest.mark.parametrize(
    "lines",
    [
        ["note x"],
        ["undo 12"],
        ["amend 1 setup new Frontier --length short --practice --interceptor --so 20"],
        ["setup ruling er-at-bogeys free", "undo"],
        ["setup ruling abort-stress zone", "setup ruling abort-stress full"],
    ],
)
def test_a_campaign_saved_without_the_switch_still_escalates(out_of_order, lines):
    assert out_of_order(*lines, "status")["rulings"]["er-at-bogeys"] == "escalates"
    assert out_of_order("check")["ok"]


def test_an_old_campaign_can_take_todays_reading(out_of_order):
    out_of_order("setup ruling er-at-bogeys free", "amend 2 --insert note early", "rebuild")
    assert out_of_order.status["rulings"]["er-at-bogeys"] == "free"


def test_a_switch_that_has_no_bearing_is_not_shown(rescored):
    assert rescored("log")["rulings"] == {"abort-stress": "zone"}


def test_an_old_file_is_edited_by_hand_and_an_old_entry_is_lost(rescored):
    rescored.edit("vp = 5\n", "vp = 6\n")
    rescored("note x")
    lines = rescored.journal.read_bytes().splitlines(keepends=True)
    rescored.journal.write_bytes(b"".join(line for line in lines if b"day select 77" not in line))
    assert (rescored("rebuild", "check")["ok"], rescored.status["vp"]) == (True, 6)
    assert len(formats_in(rescored)) == len(lines)


def test_a_card_that_an_old_entry_read_is_corrected(rescored):
    assert rescored("card target 77 --max-aircraft 3", "status")["vp"] == 5
    rescored("card target 16 --vp 2")
    assert (rescored.status["vp"], rescored("check")["ok"]) == (2, True)
