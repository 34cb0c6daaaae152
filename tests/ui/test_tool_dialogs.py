"""The start, the command line, the look-up and the history, and what the runner makes of any command."""

import asyncio
import subprocess
import sys

import pytest
from textual.app import App

from fulcrum_cli.commands.words import split
from fulcrum_cli.session.session import Session
from fulcrum_cli.store.home import Home
from fulcrum_cli.ui.command_line import CommandLine
from fulcrum_cli.ui.history import History
from fulcrum_cli.ui.look_up import LookUp
from fulcrum_cli.ui.runner import Runner
from fulcrum_cli.ui.start import Start
from fulcrum_cli.views import terminal

MARKUP = "[red]x[/] [@click=app.quit]y"


class Host(App):
    ENABLE_COMMAND_PALETTE = False


@pytest.fixture
def session(game, monkeypatch):
    monkeypatch.chdir(game.folder)
    monkeypatch.setenv("FULCRUM_HOME", str(game.home))
    monkeypatch.delenv("FULCRUM_CAMPAIGN", raising=False)
    return Session(Home(game.home))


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


def outcomes(session, *lines):
    async def go():
        app, done = Host(), asyncio.Queue()
        async with app.run_test():
            runner, found = Runner(app, session), []
            for line in lines:
                runner.run([split(line)], done.put_nowait)
                outcome = await asyncio.wait_for(done.get(), 60)
                found.append((outcome.failed, terminal.plain(outcome.items, 76)))
            return found

    return asyncio.run(go())


def test_a_new_owner_is_told_what_to_do_and_may_type_any_name(bare, monkeypatch):
    monkeypatch.chdir(bare.folder)
    session = Session(Home(bare.home))
    assert "type the title of a Campaign Sheet" in drive(lambda _: Start(session))[1]
    results, _ = drive(lambda _: Start(session, interceptor=True), *"Ice", "enter")
    assert results == [[["setup", "new", "Ice", "--interceptor"]]]


def test_the_current_campaign_is_under_the_cursor_and_a_damaged_one_is_named(game, session):
    game("setup new Testland --length short", f'setup new "{MARKUP}" --sheet Testland --length short')
    game.file.write_text("=", encoding="utf-8")
    _, shown = drive(lambda _: Start(session))
    assert f"{MARKUP} (current) Testland" in shown
    assert "testland cannot be opened" in shown
    assert drive(lambda _: Start(session), "enter")[0] == [[["use", str(session.path)]]]


def test_typing_hard_chooses_the_hard_practice_campaign(session):
    [[action]], _ = drive(lambda _: Start(session), *"hard", "enter")
    assert action.practice
    assert action.name == "Practice 1"


def test_tab_completes_from_the_sessions_campaign_and_not_the_current_one(game, session):
    game.begin()("setup new Other --sheet Testland --length short")
    session.file = str(game.file)
    results, _ = drive(lambda _: CommandLine(session, [], "fulcrum hist"), "tab", *"--pi", "tab", "tab", "enter")
    assert results[0][:2] == ["history", "--pilot"]
    assert results[0][2] in session.campaign().pilots


def test_up_recalls_a_line_and_an_open_quote_is_said_in_place(session):
    assert drive(lambda _: CommandLine(session, ["log", "status"]), "up", "up", "down", "enter")[0] == [["status"]]
    results, shown = drive(lambda _: CommandLine(session, [], 'use "Hard Rain'), "enter")
    assert not results
    assert "never closed" in shown


def test_look_up_offers_the_terms_in_hand_and_finds_the_players_own_skills(game, session):
    game(f'card skill Steady --text "{MARKUP}"')
    assert MARKUP in drive(lambda _: LookUp(session, offered=["Steady"]))[1]
    assert MARKUP in drive(lambda _: LookUp(session), *"stead")[1]
    assert "Nothing is known about 'zzzz'" in drive(lambda _: LookUp(session, "zzzz"))[1]


def test_the_history_amends_inserts_and_strikes_out_only_after_a_yes(game, session):
    game.begin()(f'note "{MARKUP}"')
    seq = session.read().last.seq

    def history(app):
        return History(Runner(app, session))

    assert MARKUP in drive(history, "s", "enter")[1]
    assert session.read().last.seq == seq
    assert f"Entry {seq} now reads" in drive(history, "enter", "left", "z", "enter")[1]
    assert session.read().last.command == f'amend {seq} note "{MARKUP}z"'
    assert "Not amended" in drive(history, "up", "i", *"log", "enter")[1]
    assert "[struck]" in drive(history, "up", "s", "y", "enter", "escape")[1]


def test_no_command_takes_the_keyboard_or_loses_what_it_printed(game, session):
    game.begin()
    (game.folder / "script").write_text("note one --json\nnote two\nnonsense\n", encoding="utf-8")
    stdin, play, script = outcomes(session, "run -", "--dry-run PLAY", "run script")
    assert stdin[0] and "no standard input" in stdin[1]
    assert play[0] and "Leave this screen" in play[1]
    assert script[1].index('"seq"') < script[1].index("> note two") < script[1].index("line 3")


POOL = """
from multiprocessing import get_context
from concurrent.futures import ProcessPoolExecutor
from textual.app import App
from fulcrum_cli.ui.runner import Runner

def work():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(abs, -7).result()

class Host(App):
    async def on_mount(self):
        Runner(self, None)
        self.exit(await self.run_worker(work, thread=True).wait())

raise SystemExit(Host().run(headless=True))
"""


def test_a_pool_starts_from_a_worker_of_the_screen():
    assert subprocess.run([sys.executable, "-c", POOL], timeout=60, check=False).returncode == 7
