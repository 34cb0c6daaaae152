import json

import pytest
from attended import at_a_terminal
from support import fresh_game

from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.actions.tools import Rescore
from fulcrum_cli.model.cards.box import EVENTS, ZAMPOLIT_CARDS
from fulcrum_cli.model.cards.schema import EventCard, ZampolitDeckCard
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.store.home import Home

SQUADRON = [f"setup pilot {each}" for each in ("101 skilled", "102 average", "246 average")]
SQUADRON += ["setup co 101", "setup zampolit 102", "setup done --force"]
DAY = ["day draw 16", "day select 16", "mission launch 102 246", "mission stress 102=3", "debrief --hits 4", "summary"]
TYPED = ["day draw 77 --hits 4 --vp 4 --max-aircraft 4 --zone-stress 1", "day select 77", *DAY[2:]]
AT_DEBRIEF = ["day draw 77 --zone-stress 1", "day select 77", DAY[2], "debrief --hits 4 --target-hits 4 --target-vp 2"]
BOMBING = ["day draw 10", "day select 10", "mission launch 246", "roll attack 3xFAB-250 --pilot 246 --dice 7,7,7"]
BOMBING += ["debrief", "summary"]


def books(game):
    return {key: value for key, value in game.status.items() if key not in ("file", "seq")}


def dice(game):
    return [entry.get("dice") for entry in game("history")["entries"]]


def offered(result):
    (text,) = (fact["text"] for fact in result["facts"] if "--rescore" in fact["text"])
    return text[text.index("amend ") :]


def right(correction, day, *mended):
    with fresh_game() as game:
        game("setup new Testland --length short --seed 1", correction)
        game(*SQUADRON)
        game(*(line.replace(*mended) if mended else line for line in day))
        return books(game)


@pytest.fixture
def begun(game):
    return game.prepare("setup new Testland --length short --seed 1", *SQUADRON)


@pytest.mark.parametrize(
    ("day", "correction", "mended"),
    [
        (DAY, "card target 16 --vp 5", ()),
        (DAY, "card target 16 --hits 5", ()),
        (DAY, "card target 16 --bonus so=2", ()),
        (DAY, "card pilot 102 average --cool 2", ()),
        (DAY, "card zone Middle --stress 3", ()),
        (DAY, "card aircraft MiG-29A --cost 2", ()),
        (BOMBING, "card weapon FAB-250 --hit 3/5", ()),
        (BOMBING, "card pilot 246 average --atg 3/0", ()),
        (TYPED, "card target 77 --vp 1", ("--vp 4", "--vp 1")),
        (TYPED, "card target 77 --zone-stress 3", ("--zone-stress 1", "--zone-stress 3")),
        (AT_DEBRIEF, "card target 77 --hits 6", ("--target-hits 4", "--target-hits 6")),
    ],
)
def test_the_offered_rescoring_gives_the_books_of_a_game_played_right(begun, day, correction, mended):
    begun(*day)
    command = offered(begun(correction))
    wrong, rolled = books(begun), dice(begun)
    begun(command)
    assert wrong != books(begun) == right(correction, day, *mended)
    assert dice(begun)[: len(rolled)] == rolled
    assert begun("check")["ok"]
    begun.refuses(command, "rescored already")
    mended_books = books(begun)
    begun("amend 2 --insert note later", "undo", "undo")
    assert books(begun) == wrong
    begun("redo")
    begun.file.unlink()
    begun("rebuild")
    assert books(begun) == mended_books


def test_the_sheets_starting_figures_are_rescored_from_the_first_entry(bare):
    bare("setup new A --length short --days 4 --so 16")
    bare('setup pilot "Amber 11" skilled 9/1/5/9 --aircraft Jet --cost 1')
    bare(offered(bare("card sheet --so 20 --days 5")))
    assert (bare.status["so"], bare.status["days"], bare("check")["ok"]) == (19, 5, True)


def test_only_the_entries_that_used_the_figure_are_named(begun):
    begun(*DAY)
    assert "known: entry 12 (--json debrief --hits 4)." in begun.said("card target 16 --vp 5")
    assert begun("card target 16 --vp 6")["rescore"] == [12]


@pytest.mark.parametrize(
    "correction", ["target 16 --vp 3", "target 16 --name Span", "target 2 --vp 9", "pilot 102 veteran --cool 4"]
)
def test_a_correction_that_changes_no_score_offers_nothing(begun, correction):
    begun(*DAY)
    assert "Scored" not in begun.said(f"card {correction}")


def test_a_price_that_set_up_has_put_right_needs_no_rescoring(game):
    assert "Scored" not in game.draft().said("card aircraft MiG-29A --cost 1")


def test_a_figure_typed_in_an_old_entry_is_mended_in_its_command(begun):
    begun(*AT_DEBRIEF)
    begun(offered(begun("card target 77 --vp 5")), "amend 11 --hits 5")
    assert begun.status["vp"] == 5


def test_two_corrections_of_one_figure_end_at_the_last(begun):
    begun(*DAY, "card target 16 --vp 9")
    begun(offered(begun("card target 16 --vp 5")))
    assert (begun.status["vp"], begun("card target 16")["card"]["vp"]) == (5, 5)


def test_what_was_flown_stands_though_the_right_figure_forbids_it(begun):
    begun(*DAY)
    begun("card target 16 --max-aircraft 1 --vp 4")
    assert "stands as it was played" in begun.said("amend 10 --rescore")
    assert (begun.status["vp"], begun("check")["ok"]) == (4, True)


def test_an_entry_that_lacks_a_die_is_named_and_no_rescoring_is_promised(begun):
    begun(*DAY[:3], "roll enemy F-4 --pilot 102 --dice 9")
    said = begun.said("card aircraft MiG-29A --ecm 7")
    assert "cannot be worked out again" in said
    assert "--rescore" not in said
    begun.refuses("amend 11 --rescore", "a die that was never rolled")


def test_a_target_that_was_dealt_stays_dealt_when_the_deck_would_have_differed(begun):
    begun(*DAY, "deck target", "deck target")
    session = Session(Home(begun.home), str(begun.file))
    drawn = session.campaign().daybook.drawn
    begun(offered(begun("card target 16 --hits 9")), "amend 2 --insert note early")
    assert (session.campaign().daybook.drawn, begun.status["vp"], len(drawn)) == (drawn, 0, 2)


def test_a_dry_run_rescores_nothing(begun):
    begun(*DAY, "card target 16 --vp 5")
    before = begun.files()
    assert json.loads(begun.text("amend 12 --rescore --dry-run --json"))["changes"]
    assert begun.files() == before
    begun.refuses("amend 12 --rescore note x", "takes no command", status=2)


@pytest.fixture
def answered(begun):
    """With the number of an entry whose weapon was typed in as answers."""
    begun("card weapon Comet --kind ground --wp 1 --range 0 --altitude high,low --this-campaign")
    begun("card aircraft MiG-27 --weapons Comet --this-campaign", "card sheet --standard Comet --this-campaign")
    begun(*DAY[:2], "mission launch 246")
    at_a_terminal(begun, "roll attack Comet --pilot 246 --dice 9", ("Attack numbers", "3/5/7"))
    return begun, begun("history")["entries"][-1]["seq"]


def test_amending_an_entry_keeps_its_answers_and_does_not_remember_them_again(answered):
    game, seq = answered
    game("card forget weapon Comet", f"amend {seq} --dice 6")
    assert game.status["mission"]["hits"] == 1
    assert "Comet" not in (game.home / "remembered.toml").read_text()
    state = books(game)
    game.file.unlink()
    game("rebuild")
    assert (books(game), game("check")["ok"]) == (state, True)


def test_an_answer_is_rescored_like_any_figure(answered):
    game, _ = answered
    before = game.status["mission"]["hits"]
    game(offered(game("card weapon Comet --hit 3/5/10")))
    assert game.status["mission"]["hits"] == before - 1


def test_an_amendment_asks_for_what_its_command_lacks(begun):
    begun("day draw 77", "note placeholder")
    at_a_terminal(begun, 'amend 4 --insert setup pilot "Zed 9" green 5/1/3/6 --aircraft Moth --force', ("SO paid", "2"))
    assert begun.status["so"] == 28


def test_striking_out_the_entry_that_brought_a_card_leaves_a_journal_that_can_be_amended(answered):
    game, seq = answered
    game("roll attack Comet --pilot 246 --dice 9", f"amend {seq} --strike", "amend 2 --insert note early")
    assert game.status["mission"]["hits"] == 3 - 1  # the Target is Hard


@pytest.mark.parametrize(
    ("lines", "so"),
    [
        (['day zampolit "Spare Parts" --so 1'], 33),
        (['day zampolit "Spare Parts"'], 33),
        (['day zampolit "Spare Parts" --so 1', *DAY, "day zampolit spare"], 36),
    ],
)
def test_a_zampolit_card_is_rescored_whether_typed_recalled_or_unknown(begun, lines, so):
    begun(*lines)
    correction = EnterCards(ZAMPOLIT_CARDS.only("spare parts", ZampolitDeckCard(effects=Effects(so=3))))
    result = Session(Home(begun.home), str(begun.file)).perform(Request(correction, RunOptions()))
    assert Rescore(8) in [fact.remedy.action for fact in result.facts if isinstance(fact.remedy, Step)]
    begun("amend 8 --rescore", "amend 2 --insert note early")
    assert (begun.status["so"], begun("check")["ok"]) == (so, True)


def test_a_rescored_zampolit_card_keeps_the_pilot_who_was_chosen_and_gains_a_missing_part(begun):
    begun("day zampolit Drill --stress 1 --pilot 246", *DAY[:2], "mission launch 102", "debrief --hits 4")
    card = ZampolitDeckCard(effects=Effects(stress=3, pilots=("random",)), on_success=Effects(so=2))
    Session(Home(begun.home), str(begun.file)).perform(
        Request(EnterCards(ZAMPOLIT_CARDS.only("Drill", card)), RunOptions())
    )
    begun("amend 8 --rescore")
    assert (begun.pilot(246)["stress"], begun.status["so"]) == (3, 32)


def test_each_section_of_an_event_is_kept_apart(begun):
    session = Session(Home(begun.home), str(begun.file))
    for phase, so in (("target-bound", 1), ("home-bound", 2)):
        session.perform(Request(EnterCards(EVENTS.only("Fog", EventCard(phase, effects=Effects(so=so)))), RunOptions()))
    kept = session.campaign().cards.events
    assert {name: card.effects.so for name, card in kept.items()} == {"Fog": 1, "Fog (home-bound)": 2}
