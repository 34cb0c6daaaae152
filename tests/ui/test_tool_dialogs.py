"""The start, the command line, the look-up and the history, and what the runner makes of any command."""

import asyncio
import subprocess
import sys
from functools import partial

import pytest
from keys import Host, at_the_screen, shell_of

from fulcrum_cli.commands.sitting import Sitting
from fulcrum_cli.commands.words import split
from fulcrum_cli.guide.prompt import Prompt
from fulcrum_cli.ui.runner import Runner
from fulcrum_cli.ui.screens.command_line import CommandLine
from fulcrum_cli.ui.screens.history import History
from fulcrum_cli.ui.screens.look_up import LookUp
from fulcrum_cli.views import terminal

MARKUP = "[red]x[/] [@click=app.quit]y"


@pytest.fixture
def shell(game, monkeypatch):
    monkeypatch.chdir(game.folder)
    monkeypatch.setenv("FULCRUM_HOME", str(game.home))
    monkeypatch.delenv("FULCRUM_CAMPAIGN", raising=False)
    return shell_of(game)


def drive(make, *keys):
    """What the dialog was dismissed with, and the words on the screen after the keys."""

    async def go():
        app, results = Host(), []
        async with app.run_test() as pilot:
            await app.push_screen(make(app), results.append)
            await pilot.press(*keys)
            await pilot.pause()
            rows = app.screen._compositor.render_strips()
            return results, " ".join(" ".join(row.text for row in rows).split())

    return asyncio.run(go())


def outcomes(shell, *lines):
    async def go():
        app, done = Host(), asyncio.Queue()
        async with app.run_test():
            runner, found = Runner(app, shell), []
            for line in lines:
                runner.run(partial(Sitting.command, prompt=Prompt(""), line=line), done.put_nowait)
                outcome = await asyncio.wait_for(done.get(), 60)
                found.append((outcome.failed, terminal.plain(outcome.items, 76)))
            return found

    return asyncio.run(go())


def test_a_new_owner_is_told_what_to_do_and_may_type_any_name(bare):
    async def begin(keys):
        assert "type the title of a Campaign Sheet" in keys.screen
        await keys.type("status⏎")
        await keys.type("⏎3⏎9")
        await keys.press("ctrl+s")

    at_the_screen(bare, begin, named=False)
    assert (bare.status["name"], bare.status["practice"]) == ("status", False)


def test_the_current_campaign_is_under_the_cursor_and_a_damaged_one_is_named(game):
    async def choose(keys):
        assert f"{MARKUP} (current) Testland" in keys.screen
        assert "testland cannot be opened" in keys.screen
        await keys.type("⏎")
        assert keys.moment.campaign.name == MARKUP

    game("setup new Testland --length short", f'setup new "{MARKUP}" --sheet Testland --length short')
    game.file.write_text("=", encoding="utf-8")
    at_the_screen(game, choose, named=False)


def test_typing_hard_chooses_the_hard_practice_campaign(game):
    at_the_screen(game, lambda keys: keys.type("hard⏎"), named=False)
    assert (game.status["practice"], game.status["name"]) == (True, "Practice 1")


def test_tab_completes_from_the_sessions_campaign_and_not_the_current_one(game, shell):
    game.begin()("setup new Other --sheet Testland --length short")
    shell.session.file = str(game.file)
    results, _ = drive(lambda _: CommandLine(shell, []), *"fulcrum hist", "tab", *"--pi", "tab", "tab", "enter")
    assert split(results[0])[:2] == ["history", "--pilot"]
    assert split(results[0])[2] in shell.session.campaign().pilots


def test_up_recalls_a_line_and_an_open_quote_is_said_in_place(shell):
    assert drive(lambda _: CommandLine(shell, ["log", "status"]), "up", "up", "down", "enter")[0] == ["status"]
    results, shown = drive(lambda _: CommandLine(shell, []), *'use "Hard Rain', "enter")
    assert not results
    assert "never closed" in shown


def test_look_up_offers_the_terms_in_hand_and_finds_the_players_own_skills(game, shell):
    game(f'card skill Steady --text "{MARKUP}"')
    assert MARKUP in drive(lambda _: LookUp(shell.session, ["Steady"], []), "down")[1]
    assert MARKUP in drive(lambda _: LookUp(shell.session, [], []), *"stead")[1]
    assert "Nothing is known about 'zzzz'" in drive(lambda _: LookUp(shell.session, [], []), *"zzzz")[1]


def test_an_entry_that_is_chosen_in_the_history_is_struck_out_only_after_a_yes(game, shell):
    async def strike(keys):
        await keys.press("f4")
        assert MARKUP in keys.screen
        await keys.type("⏎s⏎")
        assert shell.session.read().last.seq == seq
        await keys.type("sy")
        await keys.press("f4", "up")
        assert "[struck]" in keys.screen
        await keys.type("⏎")
        assert "not an action that is still in effect" in keys.screen

    game.begin()(f'note "{MARKUP}"')
    seq = shell.session.read().last.seq
    at_the_screen(game, strike)


def test_no_command_takes_the_keyboard_or_loses_what_it_printed(game, shell):
    game.begin()
    (game.folder / "script").write_text("note one --json\nnote two\nnonsense\n", encoding="utf-8")
    stdin, play, script = outcomes(shell, "run -", "--dry-run PLAY", "run script")
    assert stdin[0] and "no standard input" in stdin[1]
    assert play[0] and "Leave this game" in play[1]
    assert script[1].index('"seq"') < script[1].index("> note two") < script[1].index("line 3")


POOL = """
from multiprocessing import get_context
from concurrent.futures import ProcessPoolExecutor
from textual.app import App
from fulcrum_cli.ui.app import prepare_for_pools

def work():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(abs, -7).result()

class Host(App):
    async def on_mount(self):
        self.exit(await self.run_worker(work, thread=True).wait())

prepare_for_pools()
raise SystemExit(Host().run(headless=True))
"""


def test_a_pool_starts_from_a_worker_of_the_screen():
    assert subprocess.run([sys.executable, "-c", POOL], timeout=60, check=False).returncode == 7


def test_undo_and_the_history_tell_what_was_done_and_no_page_names_a_shell_command(game, shell):
    game.begin()("day draw 16", "day draw 2")
    (_, undone), (_, status) = outcomes(shell, "undo", "status")
    history = drive(lambda _: History(shell.session.read().entries()))[1]
    assert "Draw 2" in undone and "Draw 1" in history and "day draw" not in undone + history
    assert ":day " in status and "fulcrum" not in status
