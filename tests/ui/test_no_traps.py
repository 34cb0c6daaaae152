"""No default settles a result, every key means what it seems to, and a slip is mended without a command."""

import pytest
from keys import at_the_screen
from support import to_step


@pytest.fixture
def flying(game):
    game.begin().fly(44, "101 102")
    return game


def stress(game):
    return [game.pilot(number)["stress"] for number in (101, 102)]


def test_enter_alone_never_debriefs_a_mission_or_says_when_a_pilot_was_lost(flying):
    async def play(keys):
        await keys.type("5x⏎⏎⎋⏎⏎⏎⏎⏎")
        assert "An answer is needed" in keys.screen

    before = flying.files()
    at_the_screen(flying, play)
    assert flying.files() == before


@pytest.mark.parametrize("key", ["V", "м", "add", "equals_sign"])
def test_a_mark_works_with_caps_lock_a_cyrillic_layout_or_the_keypad(flying, key):
    async def play(keys):
        await keys.press("5", key)

    at_the_screen(flying, play)
    assert stress(flying) == [1, 0]


def test_a_mark_is_moved_to_the_right_pilot_in_four_keys(flying):
    flying("mission stress 101=2")

    async def play(keys):
        await keys.type("c⏎6")
        return keys.count

    assert at_the_screen(flying, play) <= 4
    assert stress(flying) == [0, 2]


def test_a_number_is_mended_and_a_pilot_renamed_from_the_roster(flying):
    flying("mission stress 101=2", "mission stress 102=1", "debrief --hits 0")

    async def play(keys):
        await keys.touch_type("⇥5ccombat⏎n3⏎⇥6rOnyx 109⏎")
        assert "Onyx 109" in keys.screen, keys.screen

    at_the_screen(flying, play)
    assert [flying.pilot(101)["stress"], flying.pilot(109)["stress"]] == [3, 1]


def test_the_palette_reaches_the_light_theme_which_is_kept(flying):
    async def choose(keys):
        await keys.touch_type("/light⏎")

    async def look(keys):
        return keys.app.theme

    at_the_screen(flying, choose)
    assert at_the_screen(flying, look) == "textual-light"


def test_an_events_attack_is_settled_as_it_went_on_the_table(flying):
    flying("mission event Chase --phase home-bound --attack 5/10/12 --cancel air --pilot 102")

    async def play(keys):
        assert "It was cancelled" in keys.screen
        await keys.type("c")
        assert keys.topic == "debrief"

    at_the_screen(flying, play)
    assert stress(flying) == [0, 0]


def test_a_pilots_card_and_a_targets_traits_are_corrected_in_their_forms(flying):
    async def play(keys):
        await keys.touch_type("⇥5h⏎2⏎⏎⏎/target⏎⏎")
        for _ in range(6):
            await keys.touch_type("" if "> Traits" in keys.screen else "⏎")
        await keys.touch_type("hard")
        await keys.press("ctrl+s")

    at_the_screen(flying, play)
    assert flying.pilot(101)["cool"] == 2
    assert flying("card target 44")["card"]["traits"] == ["hard"]


def test_a_second_die_does_not_start_as_the_first_and_one_escape_drops_nothing(flying):
    async def play(keys):
        await keys.command("roll attack 2x3/6/9 --no-campaign")
        await keys.touch_type("7⏎⏎")
        assert "is needed to go on" in keys.screen
        await keys.touch_type("4⎋")
        assert "Esc again" in keys.screen

    at_the_screen(flying, play)


def test_the_result_of_a_shot_is_seen_above_the_enemys_questions(owner):
    async def shoot(keys):
        await keys.command("board attack 102 R-73@b1 --dice 1")
        await keys.until(lambda: keys.topic is None)
        assert "Attack numbers" in keys.screen
        assert "miss" in keys.screen

    owner("card enemy Moth --kind bandit --range 1 --defense 0")
    owner.begin().arrive("102", "mission arm 102 R-73", "board move 102 an --force", "board add an Moth")
    to_step(owner, "fast")
    at_the_screen(owner, shoot)


@pytest.mark.parametrize(("answer", "command"), [("y", "--at Moth-4"), ("n", "R-27 Moth-4")])
def test_a_new_name_after_a_weapon_is_an_enemy_or_a_weapon_as_the_player_says(owner, answer, command):
    async def attack(keys):
        await keys.command("102 attack R-27 Moth-4")
        assert "Is Moth-4 the enemy" in keys.screen
        await keys.type(answer)
        assert command in " ".join(keys.app.main.sitting.last.words)

    at_the_screen(owner.begin().fly(44, "102"), attack)
