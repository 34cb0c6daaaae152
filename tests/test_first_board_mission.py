"""The first Mission on the board, from a box that holds only what set-up asked for. Every figure is invented.

Each step is something that the screen shows, and what is then typed. Every key counts, Enter included.
"""

from unittest import mock

from keys import at_the_screen
from support import Game
from test_first_evening import ON_THE_SCREEN

from fulcrum_cli.ui.forms.form import Form

TO_THE_TARGET = (*ON_THE_SCREEN[:17], (">Draw no more", "⏎s1"))

TO_THE_FIRST_SHOT = (
    ("Pilots", "b"),
    ("Intel's starting space", "⏎⏎⏎⏎⏎"),
    ("Target 907", "1/2⏎0/2⏎10⏎13⏎+1 vp⏎"),
    ("Site 1 of 1 for North Approach", "Hawk⏎⏎Hawk⏎Vulcan⏎Vulcan⏎⏎"),
    ("App N Hawk s1", "3451⏎"),
    ("Arm the Aircraft", "⏎nIron Bomb⏎4↓ccnDart⏎2⏎"),
    ("Weight Points", "g⏎1⏎⏎a⏎1⏎"),
    ("Target-Bound Event", "⏎"),
    ("Placing Aircraft", "⏎"),
    ("Situational Awareness", "1⏎f/s⏎0⏎s/s⏎0⏎s/s⏎0⏎f/s⏎9⏎⏎7/10⏎0⏎8⏎⏎6⏎1⏎1⏎"),
    ("Bandit 1 of 2 for Center", "Falcon⏎⏎"),
    ("GCI Crew 1 SA", "⏎"),  # no Over-Target Event; and nobody has an Extended Range shot
    ("> Range", "2⏎0⏎1⏎"),
    ("Red Zone of Hawk s1", "pn pne⏎⏎"),
    (">  Pre N  Low     ?", "⏎"),
    ("> AtA", "1/0⏎⏎0⏎"),
    ("1: 1xDart, Falcon b5", "→⏎"),
    ("2 dice, for Dart", "2 5⏎"),
)


async def type_all(keys, steps):
    for shown, typed in steps:
        assert shown in keys.screen, f"{shown}\n{keys.screen}"
        await keys.touch_type(typed)


def test_the_first_shot_on_the_board_takes_at_most_200_keys_and_10_forms(tmp_path):
    game = Game(tmp_path, box=False)

    async def play(keys):
        await type_all(keys, TO_THE_TARGET)
        keys.app.main.sitting.own_dice, keys.count = True, 0
        with mock.patch.object(Form, "compose", autospec=True, side_effect=Form.compose) as forms:
            await type_all(keys, TO_THE_FIRST_SHOT)
        return keys.count, forms.call_count

    count, forms = at_the_screen(game, play, named=False)
    board = game.board
    assert (board["turn"], board["aircraft"]["amber-11"]["weapons"]) == (2, {})
    assert {each["area"] for each in board["aircraft"].values()} == {"pre-north"}
    assert [each["name"] for each in board["enemies"].values()] == ["Hawk", "Hawk", "Vulcan", "Vulcan"]
    assert count <= 200
    assert forms <= 10
