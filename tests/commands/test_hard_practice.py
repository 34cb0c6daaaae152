"""The hard practice campaign, and that it leaves the other two as they were."""

import re

import pytest

from fulcrum_cli.model.cards.box import CARD_TYPES
from fulcrum_cli.store.box_file import HARD_PRACTICE, HARD_SHEET, PRACTICE, read


def test_its_cards_replace_none_of_the_practice_set():
    assert [
        name for shelf in CARD_TYPES for name in shelf.of(read(HARD_PRACTICE)) if shelf.spelling(read(PRACTICE), name)
    ] == []


@pytest.mark.parametrize(("sheet", "shown"), [("range", False), ("fro", False), ("hard", True)])
def test_its_cards_are_in_no_other_campaign(bare, sheet, shown):
    bare(f"setup new --practice --sheet {sheet} --length short")
    cards = bare.text("card list")
    assert [name in cards for name in ("Wolverine", "Ambush", "Fuel Ration", "Ice Road")] == [shown] * 4


@pytest.mark.parametrize(("sheet", "targets"), [("range", ["#908", "#903"]), ("frontier", ["#953", "#952"])])
def test_a_seed_deals_the_other_campaigns_what_it_always_did(bare, sheet, targets):
    bare(f"setup new Testland --practice --sheet {sheet} --length short --seed 5", "setup random", "setup gci hilltop")
    bare("setup done --force")
    assert "Production Quota" in bare.text("deck zampolit")
    assert [re.search("#[0-9]+", bare.text("deck target"))[0] for _ in targets] == targets


def test_its_cards_make_no_short_name_ambiguous_in_another_campaign(bare):
    bare("setup new --practice --sheet range --length short")
    assert "Short Spear" in bare.text("card show enemy s")


@pytest.mark.parametrize(("line", "typed"), [("play --hard", ""), ("play --practice --hard", ""), ("play", "Hard\n")])
def test_play_begins_it(bare, line, typed):
    assert bare.run(line, typed).status == 0
    assert bare.status["practice"]
    assert HARD_SHEET in bare.text("card list sheets")


def test_hard_still_stands_for_a_sheet_of_the_players_own(bare):
    (bare.home / "box.toml").write_text('[sheets."Hard Frost"]\nlengths.short = { days = 3, so = 9 }', encoding="utf-8")
    bare.run("play", "hard\n" + "done\n" * 3)
    assert (bare.status["name"], bare.status["practice"]) == ("Hard Frost", False)


@pytest.mark.parametrize("command", ["demo", "play", "play --practice"])
def test_it_has_no_interceptor_form(bare, command):
    bare.refuses(f"{command} --hard --interceptor", "Leave out --interceptor", status=2)
