"""Advice and forecasts for a player who has kept only the ledger, from an empty box."""

import pytest
from attended import at_a_terminal
from keys import at_the_screen

from fulcrum_cli.model.errors import Refusal

NO_MOVES = "--loyalty 0 --intel 0 --infra 0 --ops 0"


@pytest.fixture
def ledger(bare):
    """Day 2, with three Targets drawn, of which only the Traits are known."""
    return bare.prepare(
        "setup new Testland --length medium --days 6 --so 12",
        *(f"setup pilot Onyx-{number} skilled 19/1/4/8 --aircraft Gull --cost 0" for number in (1, 2, 3)),
        *("setup gci North", "card gci north average --promotion 20", "setup co 1", "setup zampolit 2"),
        *("setup done --force", "day draw 7 --trait none", "day select 7", "mission launch 1"),
        f"card target 7 --vp 3 --zone-stress 1 --indicator-stress 0 {NO_MOVES}",
        *("debrief --destroyed", "summary", *(f"day draw {target} --trait none" for target in (11, 12, 13))),
    )


def tell(game, more=""):
    game(
        f"card target 11 --vp 3 --zone-stress 1 --indicator-stress 0 --loyalty 0 --intel 2 --infra 0 --ops 0 {more}",
        f"card target 12 --vp 3 --zone-stress 4 --indicator-stress 2 {NO_MOVES} {more}",
        f"card target 13 --vp 1 --zone-stress 1 --indicator-stress 0 {NO_MOVES} {more}",
    )


@pytest.mark.parametrize("hits_too", [False, True])
def test_advice_and_the_outlook_compare_targets_by_the_ledger(ledger, hits_too):
    tell(ledger, "--hits 5" if hits_too else "")
    if hits_too:
        ledger("card track infra --at 0 -")
    advice, choices = ledger("advise"), ledger("outlook")["choices"]
    assert advice["commands"] == ["day select 11"]
    assert "#11: 3 VP, Intel +2, 1 Stress, 3 can fly." in advice["why"]
    assert [len(each["stay_okay"]) for each in choices] == [3, 0, 3]
    assert "#11 3 Intel +2 1 3 3" in ledger.said("outlook")


def test_advice_asks_for_the_ledgers_values_and_keeps_them(ledger):
    assert "fulcrum card target 11 --vp N" in ledger.said("advise")
    answers = [each for vp in "251" for each in (("VP", f"{vp} -"), ("Mission Zone", "2 1"))]
    _, shown = at_a_terminal(ledger, "advise", ("Type them in", "yes"), *answers)
    assert "3 cards: 3 Targets" in shown
    assert "day select 12" in shown
    assert [(each["vp"], each["stress"]) for each in ledger("outlook")["choices"]] == [(2, 3), (5, 3), (1, 3)]


def test_a_forecast_counts_only_its_own_cards_and_prints_no_commands(ledger):
    ledger.refuses("forecast", "9 cards: 1 Campaign Sheet, 3 Targets, 1 Aircraft type, 3 Pilot cards and 1 GCI card")
    ledger.refuses("forecast 2 --target 11", "5 cards: 1 Campaign Sheet, 1 Target, 1 Aircraft type, 1 Pilot card")
    assert "fulcrum card" not in ledger.run("forecast").err


def test_a_forecast_asks_for_its_cards_and_then_answers(ledger):
    tell(ledger, "--hits 2 --sites 0/1 --bandits 0/0 --wp-penalty 0 --complete")
    ledger("card sheet --complete", "card cup 2xGun/none", "card gci north --complete")
    ledger("card pilot onyx-2 skilled --speed fast/slow --ata 0/0 --atg 1/0 --complete")
    ledger("card enemy Gun --kind site --attack 8/9/10 --range 0 --complete")
    aircraft = [("Type them in", "y"), ("Weight Points", "4 none none Iron")]
    weapon = [("Type them in", "y"), ("Kind", "ground 1 2/3 0")]
    _, shown = at_a_terminal(ledger, "forecast 2 --target 11 --runs 2 --seed 1", *aircraft, *weapon)
    assert "1 card: 1 Aircraft type" in shown
    assert "1 card: 1 weapon" in shown
    assert "xiron" in shown


def test_the_screen_says_how_many_cards_and_then_puts_a_form(ledger):
    async def ask(keys):
        await keys.type(":forecast⏎")
        await keys.until(lambda: "9 cards" in keys.screen)
        await keys.type("y")
        await keys.until(lambda: "Special Weapons" in keys.screen)
        assert ":card" not in keys.screen

    at_the_screen(ledger, ask)


def test_the_screens_outlook_lists_no_commands(ledger):
    async def read(keys):
        await keys.press("f6")
        await keys.until(lambda: "Not known" in keys.screen)
        assert "Okay after" in keys.screen
        assert ":card" not in keys.screen

    at_the_screen(ledger, read, size=(80, 40))


def test_the_record_counts_defeat_by_so(ledger):
    line = "forecast campaign --seed 1"
    assert ledger(line)["defeat"]["mean"] == 0
    ledger("adjust --so -7", "day select 11", "mission launch 2")
    ledger(f"card target 11 --vp 3 --zone-stress 1 --indicator-stress 0 {NO_MOVES}", "debrief --destroyed", "summary")
    assert ledger(line)["defeat"]["mean"] > 0.7
    assert "VP alone. Defeat" in ledger.said(line)


def test_what_was_spent_on_fizkultura_brings_no_defeat(ledger):
    tell(ledger)
    ledger("day select 13", "mission launch 2", "debrief --destroyed", "summary --fizkultura")
    assert ledger.status["so"] == 3
    assert ledger("forecast campaign --seed 1")["defeat"]["mean"] == 0


@pytest.mark.parametrize("passed", [0, 1, 2])
def test_a_forecasts_questions_can_be_passed_over_and_left(ledger, passed):
    answers, before = [("Type them in", "yes"), *[("", "done")] * passed, ("", "stop")], ledger.files()
    with pytest.raises(Refusal, match="9 cards"):
        at_a_terminal(ledger, "forecast", *answers, *[("", "7")] * 9)
    assert ledger.files() == before  # so no question came after the stop


def test_the_screen_advises_once_the_values_are_typed_in(ledger):
    async def ask(keys):
        await keys.press("f2")
        await keys.type("⏎")
        await keys.until(lambda: keys.topic is None)
        await keys.type("5")
        await keys.press("ctrl+s")
        await keys.until(lambda: keys.topic is not None)
        assert keys.prompt.title == "Advice"
        assert "#11: 5 VP" in " ".join(keys.prompt.notes)

    ledger("card target 12 --vp 1", "card target 13 --vp 1")
    at_the_screen(ledger, ask)
