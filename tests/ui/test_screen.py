"""The full screen, played by its keys."""

import pytest
from keys import at_the_screen
from support import Game

from fulcrum_cli.session.new_campaign import practice_campaign

DECKS = """
[zampolit]
"Spare Parts" = { effects = { so = 1 } }
"Long Lecture" = { effects = { loyalty = 1 } }
[events]
"Night Navigation" = { phase = "target-bound", effects = { xp = 1 } }
"""


def practice(seed, *, interceptor=False, hard=False):
    return [practice_campaign("Testland", seed, interceptor=interceptor, hard=hard)]


def commands(game):
    return [entry["command"] for entry in game("history")["entries"]]


async def play_on(keys):
    """One sensible step, with no use of the advice."""
    fit = [keys.moment.keys[who] for who in keys.prompt.names() if who in keys.moment.keys]
    if keys.topic == "mission launch" and keys.moment.campaign.board:
        limit = keys.moment.campaign.target(keys.moment.campaign.mission.target).max_aircraft
        await keys.type("".join(fit[2:][: min(4, limit)] or fit[:1]) + "⏎")
    elif keys.topic == "mission arm":
        await keys.type("⏎a")
        await keys.app.workers.wait_for_complete()
        await keys.pilot.pause()
        await keys.type("⏎")
        if "Nothing is chosen" in keys.screen:
            await keys.type("⎋")
        if keys.topic == "mission arm":
            await keys.type("n")
    elif keys.topic == "board take":
        await keys.type("e" if any(label.startswith("Evade") for label in keys.labels) else "t")
    elif "End the step" in keys.screen and "Go on" not in keys.screen and not keys.topic:
        await keys.type("y")
    else:
        await keys.type("⏎")


async def fly(keys, until):
    for _ in range(600):
        await keys.until(lambda: not keys.topic or not keys.app.runner.worker)
        if until():
            return
        await play_on(keys)
    pytest.fail(keys.screen)


def test_a_full_day_with_known_cards_takes_at_most_45_keys(owner):
    with (owner.home / "box.toml").open("a", encoding="utf-8") as box:
        box.write(DECKS)

    async def day(keys):
        await keys.type("sp⏎16⏎10⏎44⏎3")  # the Zampolit card, three draws, and the Primary
        await keys.type("56723⏎")  # Onyx 101, 102 and 103; Firebird 245 and 246
        await keys.type("en⏎6++2+3+⏎20⏎⏎⏎")  # an Event, Stress, the debrief and the Summary
        return keys.count

    assert at_the_screen(owner.begin(), day) == 35 <= 45
    assert (owner.status["day"], owner.status["so"], owner.status["vp"], owner.pilot(102)["stress"]) == (2, 31, 1, 2)
    assert any(line.startswith('mission event "Night Navigation"') for line in commands(owner))


@pytest.mark.sweep
def test_a_board_mission_of_four_aircraft_takes_at_most_90_keys(bare):
    async def mission(keys):
        await keys.type("⏎")
        await keys.until(lambda: keys.topic == "day zampolit")
        bare("day draw 907 --force", "day select 907")
        await keys.until(lambda: keys.topic == "mission launch")
        keys.count = 0
        await fly(keys, lambda: not keys.moment.campaign.mission)
        return keys.count

    assert at_the_screen(bare, mission, first=practice(1)) <= 90
    flown = commands(bare)
    assert sum(line.startswith("mission arm") for line in flown) == 4
    assert any("--at target" in line for line in flown)


@pytest.mark.sweep
def test_a_whole_campaign_by_keys_is_what_its_commands_give(bare, tmp_path):
    async def campaign(keys):
        await fly(keys, lambda: keys.topic == "The campaign is over")
        assert "Campaign complete" in keys.screen

    bare("setup new Testland --length short --practice --sheet hard --days 2 --so 30 --seed 5")
    at_the_screen(bare, campaign)
    again = Game(tmp_path / "again", box=False)
    (again.folder / "keys.txt").write_text("\n".join(commands(bare)), encoding="utf-8")
    again("run keys.txt")
    assert again.status | {"file": ""} == bare.status | {"file": ""}
    assert again("log")["days"] == bare("log")["days"]


@pytest.mark.sweep
def test_an_interceptor_mission(bare):
    async def mission(keys):
        await fly(keys, lambda: keys.moment.campaign.day == 2)

    at_the_screen(bare, mission, first=practice(2, interceptor=True), size=(160, 50))
    assert {"mission tactic", "board identify"} <= {" ".join(line.split()[:2]) for line in commands(bare)}


def test_a_card_is_typed_from_an_empty_box(bare):
    async def set_up(keys):
        await keys.type("Gull [b]1⏎")
        assert "Promotion" in keys.screen
        await keys.touch_type("Gull⏎9⏎1⏎6⏎10⏎0⏎")
        assert "1 Gull [b]1" in keys.screen

    bare("setup new Testland --length short --days 2 --so 9")
    at_the_screen(bare, set_up)
    assert (bare.pilot("1")["level"], bare("card pilot gull")["card"]["skilled"]["okay"]) == ("skilled", 6)


def test_a_change_from_elsewhere_shows_and_stops_what_was_chosen_before_it(game):
    async def watch(keys):
        game("adjust --so 5")
        await keys.until(lambda: "SO 35" in keys.screen)
        game("adjust --vp 1")
        keys.app.main.answer(keys.prompt.usual)
        await keys.pilot.pause()
        assert "was not done" in keys.screen

    game.begin().fly(44, "102")("debrief --hits 1")
    at_the_screen(game, watch)
    assert game.status["day"] == 1


def test_undo_a_note_and_a_command_at_any_time(owner):
    async def tools(keys):
        await keys.type("6+")
        await keys.press("ctrl+z", "ctrl+y", "ctrl+n")
        await keys.type("[b]Hi⏎:adjust --so 2⏎")
        assert "SO 32" in keys.screen
        await keys.press("f3")
        assert "Onyx 102" in keys.screen

    at_the_screen(owner.begin().fly(44, "102"), tools)
    assert commands(owner)[-5:] == ["mission stress onyx-102=1", "undo", "redo", "note [b]Hi", "adjust --so 2"]


def test_the_roster_marks_a_loss_and_physical_dice_are_asked_for(owner):
    async def lose(keys):
        await keys.pilot.click("RosterPanel", offset=(4, 6))
        await keys.type("xo⏎⏎")
        assert "Die 1" in keys.screen
        await keys.type("9⏎")

    at_the_screen(owner.begin().fly(44, "102 103"), lose)
    assert owner.pilot(102)["stress"] == 3


def test_forecasts_arrive_beside_the_drawn_targets(bare, monkeypatch):
    monkeypatch.setattr("fulcrum_cli.advice.runs.LEAST_RUNS", 1)

    async def wait(keys):
        await fly(keys, lambda: keys.topic == "day select")
        await keys.until(lambda: "% ±" in keys.screen)

    at_the_screen(bare, wait, first=practice(1), forecasts=True)
    assert not bare.status["mission"]


def test_everything_is_in_view_at_either_size(bare):
    async def look(keys):
        await fly(keys, lambda: keys.prompt.title == "Aircraft Move")
        for size in ((160, 50), (80, 24), (60, 15), (80, 24)):
            await keys.pilot.resize_terminal(*size)
            await keys.pilot.pause()
            parts = ("Day 1/", "SO ", "VP 0", "Ops", "Stress", "Turn 1/", "SSW", "#9", "Aircraft Move", "Undo")
            assert size[0] < 80 or [part for part in parts if part not in keys.screen] == []

    at_the_screen(bare, look, first=practice(1))


def test_with_no_terminal_it_says_what_to_use(game):
    game.refuses("ui", "fulcrum play", status=2)


def test_keys_that_arrive_all_at_once_keep_their_order(owner):
    async def hurry(keys):
        await keys.burst(":note one two three four⏎:adjust --so 12⏎")
        await keys.until(lambda: commands(owner)[-1].startswith("adjust"))

    at_the_screen(owner.begin(), hurry)
    assert commands(owner)[-2:] == ["note one two three four", "adjust --so 12"]


def test_a_new_event_on_the_table_is_asked_its_phase(owner):
    async def event(keys):
        await keys.type("eHeadwind so=-1⏎")
        assert keys.labels == ["Target-Bound", "Over-Target", "Home-Bound"]
        await keys.type("⏎")

    at_the_screen(owner.begin().fly(44, "102"), event)
    assert commands(owner)[-1] == "mission event Headwind --so=-1 --phase=target-bound"


def test_a_new_zampolit_is_picked_from_a_row_of_names(owner):
    async def end_the_day(keys):
        await keys.type(":summary⏎→→⏎")

    owner.begin().fly(44, "103")("mission destroyed 103", "mission csar 103 mia", "debrief --hits 0")
    second = [who for who in owner.status["pilots"] if who not in ("onyx-101", "onyx-103")][1]
    at_the_screen(owner, end_the_day)
    assert owner.status["zampolit"] == second


def test_escape_cuts_a_long_forecast_short(bare):
    async def stop(keys):
        await fly(keys, lambda: keys.topic == "day select")
        await keys.type(":forecast --runs 1000000 --jobs 1⏎")
        await keys.until(lambda: keys.app.screen.query("#progress"))
        await keys.type("⎋")
        await keys.until(lambda: "flown by" in keys.screen)
        assert "Destroyed" in keys.screen
        assert ":day select" not in keys.screen

    at_the_screen(bare, stop, first=practice(1))


def test_a_form_left_open_is_not_applied_to_another_mission(owner):
    async def dawdle(keys):
        await keys.type("⏎13")
        owner("debrief --hits 0", "summary")
        owner.fly(2, "103")
        await keys.until(lambda: keys.moment.campaign.day == 2)
        await keys.type("⏎")
        assert "was not done" in keys.screen

    at_the_screen(owner.begin().fly(44, "102"), dawdle)
    assert (owner.status["mission"]["target"], owner.status["vp"]) == (2, 0)
