"""An edit in the grid is the `card` command that it shows."""

import asyncio

from keys import Host, shell_of

from fulcrum_cli.session import cards
from fulcrum_cli.store.home import Home
from fulcrum_cli.ui.runner import Runner
from fulcrum_cli.ui.screens.box_grid import BoxGrid

NAME = "[red]x[/] [@click=app.quit]y"


def press(game, *keys):
    """The text on the screen afterwards."""

    async def drive():
        app = Host()
        async with app.run_test(size=(80, 24)) as pilot:
            runner = Runner(app, shell_of(game))
            await app.push_screen(BoxGrid(runner))
            await pilot.pause()
            await pilot.press(*keys)
            while runner.worker:
                await pilot.pause()
            await pilot.pause()
            return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

    return asyncio.run(drive())


def box_of(game):
    return cards.merged(Home(game.home), None)


def test_typing_over_a_cell_records_it_and_shows_its_warning(bare):
    bare(f"card target 7 --name '{NAME}' --hits 4")
    screen = press(bare, "right", "right", "1", "2", "enter")
    assert box_of(bare).targets["7"].hits == 12
    assert "was 4, and is now 12" in " ".join(screen.replace("│", "").split())
    assert NAME[:20] in screen


def test_a_new_side_is_named_and_then_filled_in_as_one_form(bare):
    sides = ("down", "9", "down", "down", "1", "down", "6", "down", "8")
    screen = press(bare, "tab", "tab", "ctrl+n", *"Ash", "enter", "g", "enter", *sides, "ctrl+s")
    assert box_of(bare).pilots["Ash"].green.shaken == 8
    assert "Ash, Green" in screen


def test_typing_among_the_names_narrows_the_rows(bare):
    bare("card target 7 --hits 4", "card target 8 --hits 5")
    assert "1 listed" in press(bare, "8")


def test_a_practice_campaign_cannot_be_changed(bare):
    bare("setup new --practice --length short")
    before = bare.files()
    assert "cannot be changed" in press(bare, "right", "right", "9", "enter")
    assert bare.files() == before
    assert "?" not in press(bare)
