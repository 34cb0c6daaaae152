import json

import pytest
from attended import at_a_terminal
from support import fresh_game

from fulcrum_cli.model.actions.day import EnterCards
from fulcrum_cli.model.cards.box import EVENTS, ZAMPOLIT_CARDS
from fulcrum_cli.model.cards.schema import EventCard, ZampolitDeckCard
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.text import read
from fulcrum_cli.session.history import timeline
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.store.home import Home

SQUADRON = [f"setup pilot {each}" for each in ("101 skilled", "102 average", "246 average")]
SQUADRON += ["setup co 101", "setup zampolit 102", "setup done --force"]
REST = "--trait none --loyalty 0 --intel 0 --infra 0 --ops 0 --indicator-stress 0"
DAY = ["day draw 16", "day select 16", "mission launch 102 246", "mission stress 102=3", "debrief --hits 4", "summary"]
TYPED = [f"day draw 77 --hits 4 --vp 4 --max-aircraft 4 --zone-stress 1 {REST}", "day select 77", *DAY[2:]]
AT_DEBRIEF = [
    f"day draw 77 --zone-stress 1 {REST}",
    "day select 77",
    DAY[2],
    "debrief --hits 4 --target-hits 4 --target-vp 2",
]
BOMBING = ["day draw 10", "day select 10", "mission launch 246", "roll attack 3xFAB-250 --pilot 246 --dice 7,7,7"]
BOMBING += ["debrief", "summary"]


def books(game):
    return {key: value for key, value in game.status.items() if key not in ("file", "seq")}


def dice(game):
    return [entry.get("dice") for entry in game("history")["entries"]]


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
def test_a_corrected_card_gives_the_books_of_a_game_played_right(begun, day, correction, mended):
    begun(*day)
    wrong, rolled = books(begun), dice(begun)
    begun(correction)
    assert wrong != books(begun) == right(correction, day, *mended)
    assert dice(begun)[: len(rolled)] == rolled
    assert begun("check")["ok"]
    assert "rescore" not in begun(correction)
    begun("undo")
    mended_books = books(begun)
    begun("amend 2 --insert note later", "undo", "undo")
    assert books(begun) == wrong
    begun("redo")
    begun.file.unlink()
    begun("rebuild")
    assert books(begun) == mended_books


ZED = 'setup pilot "Zed 9" green 5/1/3/6 --aircraft Moth --cost 1'
DRAWN = f"day draw 77 --hits 4 --vp 4 {REST} --zone Far --zone-stress 1"
FLOWN = ["day select 77", "mission launch 102 246", "debrief --hits 4"]


@pytest.mark.parametrize(
    ("lines", "correction", "mended"),
    [
        ([DRAWN, *FLOWN], "zone Far --stress 3", ("--zone-stress 1", "--zone-stress 3")),
        ([DRAWN, *FLOWN], "target 77 --indicator-stress 2", ("--indicator-stress 0", "--indicator-stress 2")),
        ([f"{DRAWN} --bonus so=1", *FLOWN], "target 77 --bonus so=2", ("so=1", "so=2")),
        (["card target 16 --vp 9", *DAY], "target 16 --vp 5", ("--vp 9", "--vp 5")),
        (["card pilot 102 average --cool 3", *DAY], "pilot 102 average --cool 2", ("--cool 3", "--cool 2")),
        (["card zone Middle --stress 4", *DAY], "zone Middle --stress 3", ("--stress 4", "--stress 3")),
        ([*DAY[:3], "mission event Fog --so 1"], "event Fog --so 2", ("--so 1", "--so 2")),
        (["day zampolit Drill --on-success so=1", *DAY], "zampolit Drill --on-success so=2", ("so=1", "so=2")),
        ([*DAY[:2], "mission asset Tanker --cost 1"], "asset Tanker --cost 2", ("--cost 1", "--cost 2")),
        (
            [*BOMBING[:3], "roll attack cannon --pilot 246 --at target --cannon 9 --dice 8"],
            "aircraft MiG-27 --cannon 5",
            ("--cannon 9", "--cannon 5"),
        ),
    ],
)
def test_a_figure_is_replaced_in_whichever_command_it_was_typed(begun, lines, correction, mended):
    begun(*lines)
    wrong = books(begun)
    begun(f"card {correction}")
    assert wrong != books(begun) == right("note x", lines, *mended)


def test_figures_typed_in_set_up_are_replaced_together(game):
    game("setup new Testland --length short --seed 1", "card skill Knack --cool 1 --complete", ZED)
    game(*SQUADRON[:2], "setup skill 101 Knack --cost 1")
    game(*SQUADRON[2:], "adjust --stress 7 --pilot zed", *DAY)
    so = game.status["so"]
    game('card pilot "Zed 9" green 5/2/8/9', "card aircraft Moth --cost 3", "card skill Knack --cost 2")
    steps = timeline.in_effect(Session(Home(game.home), str(game.file)).read().entries())
    assert (game.status["so"], steps[2].action["side"]["okay"], steps[2].action["side"]["shaken"]) == (so - 3, 8, 9)


def test_the_sheets_starting_figures_are_rescored_from_the_first_entry(bare):
    bare("setup new A --length short --days 4 --so 16")
    bare('setup pilot "Amber 11" skilled 9/1/5/9 --aircraft Jet --cost 1')
    bare("card sheet --so 20 --days 5")
    assert (bare.status["so"], bare.status["days"], bare("check")["ok"]) == (19, 5, True)


def test_only_the_entries_that_used_the_figure_are_named(begun):
    begun(*DAY)
    said = begun.said("card target 16 --vp 5")
    assert "Entry 12 (--json debrief --hits 4) now gives:" in said
    assert "VP: 3 -> 5" in said
    assert begun("card target 16 --vp 6")["rescore"] == [12]


@pytest.mark.parametrize(
    "correction", ["target 16 --vp 3", "target 16 --name Span", "target 2 --vp 9", "pilot 102 veteran --cool 4"]
)
def test_a_correction_that_changes_no_score_rescores_nothing(begun, correction):
    begun(*DAY)
    assert "rescore" not in begun(f"card {correction}")


def test_a_price_that_set_up_has_put_right_needs_no_rescoring(game):
    assert "rescore" not in game.draft()("card aircraft MiG-29A --cost 1")


def test_a_figure_typed_in_an_old_entry_is_mended_in_its_command(begun):
    begun(*AT_DEBRIEF)
    begun("card target 77 --vp 5", "amend 11 --hits 5")
    assert begun.status["vp"] == 5


def test_two_corrections_of_one_figure_end_at_the_last(begun):
    begun(*DAY, "card target 16 --vp 9")
    begun("card target 16 --vp 5")
    assert (begun.status["vp"], begun("card target 16")["card"]["vp"]) == (5, 5)


def test_what_was_flown_stands_though_the_right_figure_forbids_it(begun):
    begun(*DAY)
    assert "stands as it was played" in begun.said("card target 16 --max-aircraft 1 --vp 4")
    assert (begun.status["vp"], begun("check")["ok"]) == (4, True)


def test_an_entry_that_no_longer_fits_is_named_and_nothing_changes(begun):
    begun(*DAY[:3], "roll enemy F-4 --pilot 102 --dice 9")
    before = begun.files()
    begun.refuses("card aircraft MiG-29A --ecm 7", "Entry 11 (--json roll enemy F-4 --pilot 102 --dice 9) no longer")
    assert begun.files() == before
    assert "from now on" in begun.said("card aircraft MiG-29A --ecm 7 --force")
    assert begun("card aircraft MiG-29A")["card"]["ecm"] == 7


def test_a_correction_is_one_entry_and_undo_takes_it_from_the_box_too(begun):
    last = begun(*DAY)["seq"]
    assert begun("card target 16 --vp 5")["seq"] == last + 1
    assert begun("history")["entries"][11]["marks"] == ["amended"]
    begun.refuses(f"amend {last + 1} --strike", "Correct that card again")
    begun("undo")
    assert (begun.status["vp"], begun("card target 16")["card"]["vp"]) == (3, 3)
    assert "vp = 5" not in (begun.home / "remembered.toml").read_text()


@pytest.mark.parametrize("how", ["", "--insert"])
def test_a_correction_that_is_amended_in_rescores_too(begun, how):
    seq = begun(*DAY, "note x")["seq"]
    begun("adjust --vp 1", f"amend {seq} {how} card target 16 --vp 5", "amend 2 --insert note early")
    assert (begun.status["vp"], begun("check")["ok"]) == (6, True)


def test_an_entry_records_the_cards_that_it_read(begun):
    begun(*DAY, "amend 8 --insert day draw 2", "amend 9 day select 2")
    steps = timeline.in_effect(Session(Home(begun.home), str(begun.file)).read().entries())
    assert (steps[12].action["type"], "targets.2" in steps[12].read) == ("debrief", True)


def test_a_target_that_was_dealt_stays_dealt_when_the_deck_would_have_differed(begun):
    begun(*DAY, "deck target", "deck target")
    session = Session(Home(begun.home), str(begun.file))
    drawn = session.campaign().daybook.drawn
    begun("card target 16 --hits 9", "amend 2 --insert note early")
    assert (session.campaign().daybook.drawn, begun.status["vp"], len(drawn)) == (drawn, 0, 2)


def test_a_new_card_does_not_take_over_a_word_that_stood_for_another(begun):
    begun(*BOMBING[:3], "roll attack 3xRBK --pilot 246 --dice 7,7,7", "debrief --hits 0", "summary")
    before = books(begun)
    assert "rescore" not in begun("card weapon RBK --kind ground --wp 1 --hit 1/2/3")
    assert books(begun) == before


def test_a_dry_run_rescores_nothing(begun):
    begun(*DAY)
    before = begun.files()
    assert json.loads(begun.text("card target 16 --vp 5 --dry-run --json"))["changes"]
    assert begun.files() == before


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
    game("card weapon Comet --hit 3/5/10")
    assert game.status["mission"]["hits"] == before - 1


def test_an_amendment_asks_for_what_its_command_lacks(begun):
    begun("day draw 77 --trait none", "note placeholder")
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
        (['day zampolit "Spare Parts" --so 1', *DAY, "day zampolit spare"], 36),
    ],
)
def test_a_zampolit_card_is_rescored_whether_typed_or_recalled(begun, lines, so):
    begun(*lines)
    correction = EnterCards(ZAMPOLIT_CARDS.only("spare parts", ZampolitDeckCard(effects=Effects(so=3))))
    result = Session(Home(begun.home), str(begun.file)).perform(Request(correction, RunOptions()))
    assert result.changes
    begun("amend 2 --insert note early")
    assert (begun.status["so"], begun("check")["ok"]) == (so, True)


def test_a_rescored_zampolit_card_keeps_the_pilot_who_was_chosen_and_gains_a_missing_part(begun):
    begun("day zampolit Drill --stress 1 --pilot 246", *DAY[:2], "mission launch 102", "debrief --hits 4")
    card = ZampolitDeckCard(effects=Effects(stress=3, pilots=("random",)), on_success=Effects(so=2))
    Session(Home(begun.home), str(begun.file)).perform(
        Request(EnterCards(ZAMPOLIT_CARDS.only("Drill", card)), RunOptions())
    )
    assert (begun.pilot(246)["stress"], begun.status["so"]) == (3, 32)


def test_a_rescored_card_keeps_the_pilot_who_was_chosen_for_a_later_clause(begun):
    words = "If the Mission fails: -1 VP. A random Pilot takes {} Stress."
    begun(f'day zampolit Drill --does "{words.format(1)}" --pilot 246', "note later")
    card = ZampolitDeckCard(effects=read(words.format(3)))
    Session(Home(begun.home), str(begun.file)).perform(
        Request(EnterCards(ZAMPOLIT_CARDS.only("Drill", card)), RunOptions())
    )
    assert {who: each["stress"] for who, each in begun.status["pilots"].items() if each["stress"]} == {
        "firebird-246": 3
    }


def test_each_section_of_an_event_is_kept_apart(begun):
    session = Session(Home(begun.home), str(begun.file))
    for phase, so in (("target-bound", 1), ("home-bound", 2)):
        session.perform(Request(EnterCards(EVENTS.only("Fog", EventCard(phase, effects=Effects(so=so)))), RunOptions()))
    kept = session.campaign().cards.events
    assert {name: card.effects.so for name, card in kept.items()} == {"Fog": 1, "Fog (home-bound)": 2}


def test_a_printed_skill_that_was_left_off_is_scored_from_the_start(game):
    game.begin()
    game.refuses("card pilot 102 average --skill Keen", "must first be known of Keen")
    game('card skill Keen --does "begins with 2 XP"', "card pilot 102 average --skill Keen")
    assert game.status["pilots"]["onyx-102"]["xp"] == 2
