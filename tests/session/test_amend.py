import json
import random

import pytest
from support import fresh_game, sweep

from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.rules.core.transaction import RULES, Transaction
from fulcrum_cli.store import changes

DAY = ["day draw 16", "day select 16", "mission launch 102 246", "mission stress 102=3", "debrief --hits 4", "summary"]
STRESS, DEBRIEF = 17, 18


@pytest.fixture
def played(game):
    game.begin()(*DAY, "day draw 2", "day select 2", "mission launch 246")
    return game


def test_amending_gives_the_state_of_a_game_played_right(played):
    played(
        f"amend {STRESS} mission stress 246=1",
        f"amend {DEBRIEF} debrief --hits 3",
        f"amend {STRESS} mission stress 246=2",
    )
    with fresh_game() as right:
        right.begin()(
            *DAY[:3],
            "mission stress 246=2",
            "debrief --hits 3",
            "summary",
            "day draw 2",
            "day select 2",
            "mission launch 246",
        )
        assert played.status == right.status
    assert played("check")["ok"]


def test_with_no_entry_it_says_where_the_numbers_are(played):
    played.refuses("amend", "fulcrum history", status=2)


def test_it_is_one_entry_that_undo_takes_back(played):
    before = played.status
    played(f"amend {STRESS} --strike")
    assert (played.pilot(102)["stress"], played("history")["entries"][STRESS - 1]["marks"]) == (2, ["struck"])
    played("undo")
    assert (played.status, played("history")["entries"][STRESS - 1]["marks"]) == (before, [])


def test_the_preview_shows_knock_on_effects_and_writes_nothing(played):
    before = played.files()
    text = played.said(f"amend {DEBRIEF} debrief --hits 3 --dry-run")
    assert "Entry 19 (--json summary) now gives:" in text
    assert "VP: 3 -> 0" in text
    assert json.loads(played.text(f"amend {STRESS} --strike --dry-run --json"))["dry_run"]
    assert played.files() == before


def test_a_later_entry_that_no_longer_fits_is_named(played):
    played.refuses(
        f"amend {STRESS} mission stress 246=9",
        "Entry 22 (--json mission launch 246) no longer fits. Firebird 246 cannot fly",
    )


def test_a_later_roll_that_needs_other_dice_is_named(game):
    game.begin().fly(2, "102")("mission evade 102", "roll enemy Hawk --pilot 102 --dice 1,2")
    game.refuses("amend 17 --strike", "needs other dice")


def test_a_hand_edit_that_masks_the_change_is_named(played):
    played.edit("vp = 3", "vp = 7")
    played(f"amend {STRESS} --strike")
    assert played.status["vp"] == 7
    played.refuses(f"amend {DEBRIEF} debrief --hits 0", "masks the correction")


def test_a_corrected_roll_keeps_its_die_and_the_counter_never_falls(game):
    game.begin().fly(2, "102 245")("mission destroyed 102", "roll", "roll csar --pilot 102")  # 1, then 4
    game("amend 19 roll csar --pilot 102 --expend 2", "amend 18 --strike")
    assert game.pilot(102)["stress"] == 5
    assert "dice_rolled = 2" in game.file.read_text()


def test_replays_are_served_from_the_journal_not_todays_box(played):
    played.edit("hits = 4, vp = 3", "hits = 40, vp = 30", played.home / "box.toml")
    played("amend 12 setup zampolit 245")
    assert (played.status["vp"], played.status["zampolit"]) == (3, "firebird-245")


def test_a_card_outlives_the_entry_that_first_brought_it(game):
    game.draft()("setup pilot 303 green", "setup pilot 305 green", "amend 13 --strike")
    assert game.status["so"] == 31


def test_the_campaigns_first_figures_can_be_corrected(played):
    played("amend 1 setup new Testland --length short --so 11 --days 6")
    assert (played.status["so"], played.status["days"]) == (11, 6)
    played.refuses("amend 1 --strike", "makes the campaign")


@pytest.mark.parametrize(
    ("line", "status"),
    [("amend 99 note x", 1), ("amend 17", 2), ("amend 17 status", 2), ("amend 17 note x --strike", 2)],
)
def test_what_cannot_be_amended(played, line, status):
    played.refuses(line, "fulcrum", status)


def test_an_unknown_action_is_applied_as_its_stored_changes(played):
    *earlier, last = played.journal.read_bytes().splitlines(keepends=True)
    body = last.rpartition(b',"sum"')[0].replace(b'"type":"mission launch"', b'"type":"from the future"')
    played.journal.write_bytes(b"".join(earlier) + body + b',"sum":"%s"}\n' % changes.digest(body).encode())
    played(f"amend {STRESS} --strike")
    assert (played.pilot(102)["stress"], played.status["next"]) == (2, "debrief")
    played("rebuild", "undo 2")
    assert played.status["next"] == "mission launch"


def test_an_entry_that_a_corrected_rule_scores_otherwise_keeps_its_stored_changes(played, monkeypatch):
    book = Transaction.book
    monkeypatch.setattr(Transaction, "book", lambda tx, points, *why, **how: book(tx, points, *why, *why, **how))
    status = played.status
    assert "changes" not in played("amend 2 --insert note early")
    assert "changes" not in played(f"amend {DEBRIEF} debrief --hits 4")
    assert played.status == status
    played.refuses(f"amend {DEBRIEF} --insert adjust --vp 1", f"Entry {DEBRIEF} (debrief --hits 4) stands as")


def test_an_entry_that_todays_rules_cannot_play_keeps_its_stored_changes(played, monkeypatch):
    def refuse(tx, action):
        raise Refusal("No more.")

    monkeypatch.setitem(RULES, Debrief, refuse)
    played(f"amend {DEBRIEF} --insert adjust --so -2")
    assert (played.status["so"], played.status["vp"], played("check")["ok"]) == (28, 3, True)
    played.refuses(f"amend {STRESS} --strike", f"Entry {DEBRIEF} (--json debrief --hits 4) stands as")
    played.refuses("card target 16 --vp 5", f"Entry {DEBRIEF} (--json debrief --hits 4) stands as")
    assert played("report", "card target 2 --vp 9", "status")["vp"] == 3


def test_history_filters_and_past_states(played):
    assert [entry["seq"] for entry in played("history --day 2")["entries"]] == [20, 21, 22]
    assert [entry["seq"] for entry in played("history --pilot 102")["entries"]] == [3, 16, 17, 18, 19]
    assert played(f"status --at {STRESS}")["pilots"]["onyx-102"]["stress"] == 3


def test_options_alone_are_added_to_the_old_command(game):
    seq = game.begin().fly(10, "102")("debrief --hits 6")["seq"]
    game("summary", f"amend {seq} --zone-stress 0 -c campaigns/testland.toml")
    assert (game.status["vp"], game.pilot(102)["stress"]) == (5, 1)


@pytest.mark.parametrize(("seed", "kind"), sweep([(3, ""), (6, "--interceptor")], quick=[(6, "--interceptor")]))
def test_amending_any_entry_to_itself_changes_nothing(bare, seed, kind):
    bare(f"use {bare(f'demo --seed {seed} {kind}')['file']}")
    entries, log = bare("history")["entries"], bare("log")
    dealt = [entry for entry in entries if entry["dice"]]
    chosen = random.Random(seed).sample(dealt, sweep(8, quick=2)) + random.Random(seed).sample(
        entries, sweep(4, quick=1)
    )
    for entry in sorted(chosen, key=lambda entry: -entry["seq"]):
        assert "changes" not in bare(f"amend {entry['seq']} {entry['command']}"), entry
    assert (bare("log"), bare("check")["ok"]) == (log, True)


def test_a_corrected_entry_keeps_its_draws_and_earlier_ones_can_still_be_amended(bare):
    bare("setup new X --length short --practice --seed 3", "setup pilot 21 skilled", "setup done --day 1")
    bare("deck zampolit")
    before = bare.status
    assert "changes" not in bare("amend 4 --override no")
    bare("amend 3 setup done --day 2")
    assert bare.status == before | {"day": 2, "days_left": 3}


def test_an_entry_amended_to_itself_ignores_what_the_box_has_learnt_since(game):
    seq = game.begin().fly(2, "102")("roll enemy 3/6/9 --pilot 102 --no-decoy --dice 4")["seq"]
    game.edit("hits = ", "hits = 1", game.home / "box.toml")
    assert "changes" not in game(f"amend {seq} roll enemy 3/6/9 --pilot 102 --no-decoy --dice 4")
    assert "changes" not in game(f"amend {seq - 3} day draw 2")


def test_a_forgotten_command_is_inserted_where_it_belongs(played):
    first = played(f"amend {DEBRIEF} --insert mission damaged 102")["seq"]
    played(f"amend {DEBRIEF} --insert mission kill 246 F-4", f"amend {first} mission stress 102=1")
    with fresh_game() as right:
        right.begin()(*DAY[:4], "mission stress 102=1", "mission kill 246 F-4", *DAY[4:])
        right("day draw 2", "day select 2", "mission launch 246")
        assert (played.status, played("log")) == (right.status, right("log"))
    assert played("undo 3", "check")["ok"]
    assert played.pilot(102)["stress"] == 5


def test_an_insertion_that_does_not_fit_changes_nothing(played):
    played.refuses(f"amend {DEBRIEF} --insert mission destroyed 102", "no longer fits")
    played.refuses("amend 1 --insert note early", "makes the campaign")
    played.refuses(f"amend {DEBRIEF} --insert", "Give one command", 2)
