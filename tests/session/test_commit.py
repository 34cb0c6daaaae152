import json

from freezegun import freeze_time


def test_one_command_is_one_entry_and_one_undo_step(game):
    game.begin()
    before = game.status
    game("day zampolit --so -2 --stress 1", "day draw 10")
    after = game.status
    assert "Undone 15: day draw 10" in game.text("undo 2").replace("--json ", "")
    assert game.status == before
    game("redo", "redo")
    assert game.status == after


def test_a_new_action_ends_the_chance_to_redo_and_undo_stops_at_creation(game):
    game("setup new Testland --length short", "note a", "undo", "note b")
    game.refuses("redo", "nothing to redo")
    game.refuses("undo 2", "only 1 step")
    assert [entry["marks"] for entry in game("history")["entries"]] == [[], ["undone"], [], []]


def test_undo_then_repeat_gives_the_same_roll(game):
    game.begin()
    first = [game("roll")["total"] for _ in range(6)]
    game("undo 6")
    assert (
        [game("roll")["total"] for _ in range(6)]
        == first
        == [game(f"roll --seed 1 --times {n}")["total"] for n in range(1, 7)]
    )


def test_a_dry_run_writes_nothing_and_stops_at_the_first_die(game):
    game.begin().fly(2, "102")("mission destroyed 102")
    before = game.files()
    assert game("roll csar --pilot 102 --dry-run")["stopped_at"] == "CSAR"
    assert game("roll csar --pilot 102 --dry-run --dice 9")["result"] == "quick-recovery"
    game(
        "card skill New --text Invented --dry-run",
        "undo --dry-run",
        "setup new Other --length short --sheet Testland --dry-run",
    )
    assert game.files() == before


def test_too_few_dice_are_refused_and_spare_ones_reported(game):
    game.begin().refuses("roll --lower --dice 4", "Too few dice")
    assert game("roll --dice 0,3")["spare_dice"] == [3]


@freeze_time("2026-03-01 19:30:00", tick=True)
def test_the_journal_keeps_the_command_its_time_and_what_the_table_served(game):
    game.begin().text("roll --lower --dice 4,auto")
    entry = json.loads(game.journal.read_text(encoding="utf-8").splitlines()[-1])
    assert entry["command"] == "roll --lower --dice 4,auto"
    assert entry["time"].startswith("2026-03-01T19:30")
    assert [die["source"] for die in entry["served"]["dice"]] == ["typed", "generated"]


def test_the_journal_only_grows(game):
    before = game.begin().journal.read_bytes()
    game("note x", "undo", "redo")
    assert game.journal.read_bytes().startswith(before)


def test_a_campaign_is_complete_without_the_box(game):
    game.begin().fly(16, "242")
    (game.home / "box.toml").unlink()
    game("adjust --xp 3 --pilot 242", "debrief --hits 4", "summary")
    assert (game.pilot(242)["level"], game.status["todo"]) == ("average", [])


def test_flags_beat_the_campaign_then_the_box_then_what_is_remembered(game):
    assert "wins in a new campaign" in game.begin()("day draw 10 --vp 9 --intel 1")["notices"][0]
    assert game("card target 10")["card"]["vp"] == 9
    game("undo", "setup new Other --length short --sheet Testland")
    assert [game("card target 10")["card"][key] for key in ("vp", "intel")] == [5, 1]


def test_which_campaign_is_meant(game):
    game("setup new Testland --length short", "setup new Other --length long --sheet Testland")
    assert [game(line)["name"] for line in ("status", "status -c testland", f'-c "{game.file}" status')] == [
        "Other",
        "Testland",
        "Testland",
    ]
    game("use campaigns/testland.toml")
    assert [(each["name"], each["current"]) for each in game("list")["campaigns"]] == [
        ("Testland", True),
        ("Other", False),
    ]
    game.env["FULCRUM_CAMPAIGN"] = "campaigns/other.toml"
    assert game.status["name"] == "Other"


def test_a_number_that_clashes_with_a_stored_one_is_refused(game):
    game.refuses("card pilot onyx-102 average --okay 12", "Shaken cannot end at 9")
    game("setup new Testland --length short")
    game.refuses("setup pilot 102 average --shaken 1", "Shaken cannot end at 1")


def test_undo_says_that_a_card_typed_with_the_entry_stays_in_the_box(bare):
    bare("setup new T --length short --days 3 --so 10", "setup pilot 'Amber 11' skilled 9/1/5/9 --cost 0")
    assert "Amber 11 stays in your box. To correct it: fulcrum card pilot amber-11" in bare.said("undo")
    bare("setup pilot 'Amber 11' skilled --cost 0")
    assert "stays in your box" not in bare.said("undo")
