"""Files saved by each released format must open, whole, for good. The samples are frozen: never regenerate them.

Their figures are invented.
"""

import shutil

import pytest
from support import ROOT

from fulcrum_cli.model.campaign import FORMAT


@pytest.fixture
def old(bare):
    sample = ROOT / "tests" / "data" / "format-1"
    shutil.copytree(sample, bare.home, dirs_exist_ok=True, ignore=shutil.ignore_patterns("testland.*"))
    shutil.copytree(sample, bare.file.parent, ignore=shutil.ignore_patterns("box.*", "remembered.*"))
    bare("use testland")
    return bare


def test_every_format_has_a_sample():
    assert all((ROOT / "tests" / "data" / f"format-{number}").is_dir() for number in range(1, FORMAT + 1))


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
    old("board take --dice 1,1", "board stop --force", "debrief", "summary")
    assert (old.status["day"], old("check")["ok"]) == (3, True)


def test_format_1_boxes_open(old):
    assert old("card skill typed-in")["card"] == {"text": "Invented.", "cool": 1}
    assert old("roll attack KAB-500L --no-campaign --dice 9")["hits"] == 4


def test_a_campaign_whose_cards_were_answered_opens_and_replays(bare):
    sample = ROOT / "tests" / "data" / "edition-1"
    shutil.copytree(sample, bare.file.parent, ignore=shutil.ignore_patterns("remembered.*"))
    shutil.copy(sample / "remembered.toml", bare.home)
    bare("use hard-rain", "check", "amend 2 --insert note Inserted", "day zampolit spare --strict")
    assert (bare.status["day"], bare.status["so"], bare.status["vp"]) == (6, 32, 17)


@pytest.fixture
def out_of_order(bare):
    """A Mission that the first release let break the order of play in eight ways."""
    shutil.copytree(ROOT / "tests" / "data" / "out-of-order", bare.file.parent)
    bare("use frontier")
    return bare


def test_a_mission_played_out_of_order_replays_as_it_was_played(out_of_order):
    assert out_of_order("check")["ok"]
    assert "changes" not in out_of_order("amend 5 note Mended")
    out_of_order("amend 12 mission arm 11 3xlong-lance --force")
    assert (out_of_order.status["so"], out_of_order.status["tracks"]["ops"]) == (10, 4)


def test_a_campaign_saved_without_the_switch_still_escalates(out_of_order):
    out_of_order("amend 1 setup new Frontier --length short --practice --interceptor --so 20")
    assert out_of_order.status["rulings"]["er-at-bogeys"] == "escalates"
