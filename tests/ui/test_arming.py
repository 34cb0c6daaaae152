"""The arming grid."""

import asyncio
from fractions import Fraction

from keys import Host

from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.store.home import Home
from fulcrum_cli.ui.screens.arming import FIXED, Arming
from fulcrum_cli.views.odds import percent


def session_of(game):
    return Session(Home(game.home), str(game.file))


def arm(game, *keys):
    """A weapon's name moves to its column. Gives the words on the screen before Enter, and what it was closed with."""
    closed = []

    async def play():
        async with Host().run_test(size=(80, 24)) as pilot:
            dialog = Arming(session_of(game))
            await pilot.app.push_screen(dialog, closed.append)
            for key in keys:
                if key in dialog.armoury.weapons:
                    dialog.grid.move_cursor(column=FIXED + dialog.armoury.weapons.index(key))
                else:
                    await pilot.press(key)
                while any(not worker.is_finished for worker in pilot.app.workers):
                    await pilot.pause(0.02)
            await pilot.pause()
            words = " ".join(str(dialog.query_one(part).content) for part in ("#weapon", "#totals"))
            await pilot.press("enter")
            return words

    return asyncio.run(play()), closed[0] if closed else None


def test_a_load_is_copied_down_and_its_chance_and_cost_are_those_of_the_commands(game):
    so = game.begin().fly(32, "245 246").status["so"]
    words, actions = arm(game, "KAB-500L", "2", "FAB-250", "+", "down", "c")
    assert [action.weapons for action in actions] == [((2, "KAB-500L"), (1, "FAB-250"))] * 2
    for action in actions:
        session_of(game).perform(Request(action, RunOptions()))
    assert f"Destroy {percent(Fraction(game('odds strike')['chance']))}" in words
    assert f"Pay 4 of {so} SO" in words and "KAB-500L 0" in words and game.status["so"] == so - 4


def test_a_load_that_the_rules_refuse_is_explained_and_not_given(game):
    game.begin().fly(32, "102 245")
    words, actions = arm(game, "R-27", "6", "down", "1")
    assert actions is None
    assert "That is 6 Weight Points" in words and "cannot carry R-27" in words


def test_what_is_loaded_cannot_be_lowered_or_loaded_twice(game):
    game.begin().fly(32, "245")("mission arm 245 2xFAB-250")
    assert arm(game, "FAB-250", "0", "-", "+")[1] == [Arm("firebird-245", ((1, "FAB-250"),))]


def test_the_plan_keeps_missiles_and_is_as_good_as_the_command(game):
    game.begin().fly(32, "245 246")
    words, actions = arm(game, "R-60", "2", "p")
    assert (2, "R-60") in actions[0].weapons
    assert f"Destroy {percent(Fraction(game('plan --keep 245=2')['plans'][0]['chance']))}" in words


def test_the_advised_load_is_legal(game):
    game.begin().fly(16, "101 102 245 246")
    actions = arm(game, "a")[1]
    assert len(actions) == 4
    assert all(session_of(game).perform(Request(action, RunOptions())).seq for action in actions)


def test_with_an_empty_box_a_weapon_is_named_and_what_is_unknown_is_said(bare):
    bare("setup new Testland --length short --days 3 --so 5")
    bare("setup pilot A1 skilled 9/0/6/10 --aircraft T --cost 0", "setup done --force")
    bare("card target 7 --trait none")
    words, actions = arm(bare.fly(7, "a1"), "1", "p", "a", "n", *"[red]x[/]", "enter", "3")
    assert actions == [Arm("a1", ((3, "[red]x[/]"),))]
    assert "[red]x[/]: " in words and "Destroy ?" in words and "The Hits needed are not known" in words
