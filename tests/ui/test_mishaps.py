"""Nothing that a player does by accident ends the screen, acts twice or loses what he typed."""

import pytest
from keys import at_the_screen

from fulcrum_cli.session.session import Session


def commands(game, name="testland"):
    return [entry["command"] for entry in game(f"history -c {name}")["entries"]]


def day_is_over(game):
    """Enter would end the Day."""
    game.begin().fly(44, "102")("debrief --hits 1")
    return game


@pytest.mark.parametrize("broken", ["box", pytest.param("campaign", marks=pytest.mark.sweep)])
def test_a_typo_in_a_file_is_explained_and_the_game_goes_on_once_it_is_mended(game, broken):
    path = game.home / "box.toml" if broken == "box" else game.file

    async def play(keys):
        sound = path.read_text(encoding="utf-8")
        path.write_text(f"{sound}\nx = = 1\n", encoding="utf-8")
        for key in ("f5", "f2", "w"):
            await keys.burst([key])
            await keys.until(lambda: "is not valid TOML" in keys.screen)
            await keys.burst("⎋")
        path.write_text(sound, encoding="utf-8")
        await keys.command("note mended")

    at_the_screen(game.begin().fly(44, "102"), play)
    assert commands(game)[-1] == "note mended"


def test_a_broken_box_is_no_page_that_keeps_coming_back(game):
    async def play(keys):
        (game.home / "box.toml").write_text("x = = 1", encoding="utf-8")
        game("adjust --so 1")
        await keys.until(lambda: "It reads: x = = 1" in keys.screen)
        assert "Undo" in keys.screen

    at_the_screen(game.begin().arrive("102"), play)


def test_a_fault_in_the_program_does_not_end_the_screen(game, monkeypatch):
    async def play(keys):
        await keys.burst(["f2"])
        assert "ZeroDivisionError" in keys.screen
        await keys.burst("⎋:note alive⏎")

    monkeypatch.setattr(Session, "advice", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):  # which `at_the_screen` finds in the log afterwards
        at_the_screen(game.begin(), play)
    assert commands(game)[-1] == "note alive"


def test_a_double_click_chooses_once(bare):
    async def play(keys):
        await keys.click("Amber 12", times=2)
        await keys.until(lambda: "Pilot 2 of" in keys.screen)

    bare("setup new Testland --length short --practice")
    at_the_screen(bare, play)
    assert commands(bare)[1:] == ['setup pilot "Amber 12" skilled']


@pytest.mark.parametrize(
    ("burst", "recorded"),
    [
        (["ctrl+n", *"hi⏎⏎⏎"], ["note hi"]),
        (["ctrl+n", *"ho", "backspace", *"i⏎", "ctrl+n", *"2⏎"], ["note hi", "note 2"]),
        (":note hi⏎⏎", ["note hi"]),
        ("⏎⏎⏎", ["summary"]),
    ],
)
def test_a_burst_keeps_its_order_and_takes_nothing_from_a_menu_that_was_not_seen(owner, burst, recorded):
    async def play(keys):
        await keys.burst(burst)
        await keys.until(lambda: ("Undo" in keys.screen or "Go on" in keys.screen) and "Day " in keys.screen)

    before = commands(day_is_over(owner))
    at_the_screen(owner, play)
    assert commands(owner) == before + recorded


def test_marks_may_be_typed_ahead_on_the_menu_that_is_on_screen(owner):
    at_the_screen(owner.begin().fly(44, "102 103"), lambda keys: keys.burst("6++7+"))
    assert (owner.pilot(102)["stress"], owner.pilot(103)["stress"]) == (2, 1)


@pytest.mark.parametrize("other", ["Gamma⏎", "broken⏎"])
def test_a_campaign_that_is_not_opened_leaves_the_player_where_he_was(game, other):
    async def play(keys):
        await keys.burst(["f8"])
        await keys.burst(other)
        if "No campaign was opened" not in keys.screen:
            await keys.burst("⎋")
        assert "You are still in Testland" in keys.screen
        await keys.burst("⎋⎋")
        await keys.command("note here")

    game.begin()("setup new Broken --length short --practice", "setup new Beta --length short --practice")
    game.file.with_name("broken.toml").write_text("x = = 1", encoding="utf-8")
    at_the_screen(game, play)
    assert (commands(game)[-1], len(commands(game, "beta"))) == ("note here", 1)


def test_use_changes_the_campaign_on_screen_though_the_first_was_named(game):
    game.begin()("setup new Beta --length short --practice")
    at_the_screen(game, lambda keys: keys.burst(":use beta⏎:note here⏎"))
    assert commands(game, "beta")[-1] == "note here"


@pytest.mark.parametrize(
    ("opening", "ending", "recorded"),
    [(["ctrl+n"], "enter", "note 13"), (":note ", "enter", "note 13"), ("⏎", "enter", "13"), ("e", "escape", "launch")],
)
def test_ctrl_q_stops_at_what_is_half_typed(owner, opening, ending, recorded):
    async def play(keys):
        await keys.burst([*opening, *"13", "ctrl+q"])
        assert "This is not recorded yet" in keys.screen
        await keys.burst(["escape"])
        await keys.burst([ending])

    at_the_screen(owner.begin().fly(44, "102"), play)
    assert recorded in commands(owner)[-1]


def test_a_second_ctrl_q_leaves(game):
    async def play(keys):
        await keys.burst(["ctrl+n", "a", "ctrl+q"])
        assert keys.app.return_code is None
        await keys.burst(["ctrl+q"])
        assert keys.app.return_code == 0

    at_the_screen(game.begin(), play)


def test_a_pasted_note_is_kept_whole_and_a_paste_at_a_menu_does_nothing(game):
    async def play(keys):
        await keys.paste("yes\r\n")
        await keys.burst(":note ")
        await keys.paste("one\rtwo")
        await keys.burst(["enter", "ctrl+n"])
        await keys.paste("\nHome on fumes.\r\n\r\nAgain.\n")
        await keys.burst(["enter"])

    before = commands(day_is_over(game))
    at_the_screen(game, play)
    assert commands(game) == [*before, "note one two", 'note "Home on fumes. Again."']


def test_a_note_that_is_refused_comes_back_as_it_was_typed(game):
    async def play(keys):
        await keys.burst(["ctrl+n"])
        await keys.paste("a" * 4001)
        await keys.burst(["enter"])
        assert "the limit is 4000" in keys.screen
        await keys.burst(["backspace", "enter"])

    at_the_screen(game.begin(), play)
    assert commands(game)[-1] == f"note {'a' * 4000}"


def test_more_rolls_than_the_screen_can_show_end_by_themselves(game):
    async def play(keys):
        await keys.command("roll csar --times 100000000")
        await keys.until(lambda: "CSAR: die" in keys.screen)
        await keys.burst(["end"])
        await keys.until(lambda: "Cut short at" in keys.screen)

    at_the_screen(game.begin(), play)
