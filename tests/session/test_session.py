"""A campaign driven with no terminal and no command line."""

import pytest
from support import ROOT

from fulcrum_cli.guide.questionnaire import by_card
from fulcrum_cli.model.actions.day import DailySummary, ZampolitCard
from fulcrum_cli.model.actions.setup import AddPilot, NewCampaign
from fulcrum_cli.model.cards.missing import NONE, MissingValuesError
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.new_campaign import practice_campaign
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.store.home import Home


@pytest.mark.sweep
def test_the_policy_plays_a_whole_campaign_in_actions(tmp_path, capsys):
    session = Session(None, str(tmp_path / "game.toml"))
    actions = [practice_campaign("Typed", 3, interceptor=False)]
    while actions:
        for action in actions:
            result = session.perform(Request(action, RunOptions()))
        actions = session.advice().actions
    assert (result.after.outcome.cause, result.next, tuple(capsys.readouterr())) == ("completed", None, ("", ""))


def test_a_need_is_answered_with_values_and_a_refusal_names_an_action(tmp_path):
    session = Session(Home(tmp_path), str(tmp_path / "game.toml"))
    request = Request(NewCampaign("Typed", "short", 1), RunOptions())
    with pytest.raises(MissingValuesError) as need:
        session.perform(request)
    action, _ = session.answer(request, zip(need.value.wants, (4, 16, None, None, None, None), strict=True))
    result = session.perform(Request(action, RunOptions()))
    assert (result.after.days, result.after.so) == (4, 16)
    with pytest.raises(Refusal) as refusal:
        session.perform(Request(DailySummary(), RunOptions()))
    assert refusal.value.remedies == (result.next,)
    assert (type(result.next.action), result.next.action.level) == (AddPilot, "skilled")


@pytest.mark.parametrize("why", ["promotion", "Fizkultura", "override"])
def test_the_players_words_are_never_taken_for_the_programs(game, why):
    game.begin()(f"adjust --xp 3 --stress 1 --so -1 --pilot 102 --why {why}", "day rest", "summary")
    day = game("log")["days"][0]
    assert (day["crews"]["onyx-102"]["xp_gained"], [each["kind"] for each in day["story"]]) == (3, ["down-time"])


def test_a_journal_with_only_labels_tells_the_same_story(bare):
    bare(f'run "{ROOT / "campaigns" / "example.txt"}"')
    (bare.folder / "old").mkdir()
    for name in ("example.toml", "example.journal.jsonl"):
        (bare.folder / "old" / name).write_bytes(
            (ROOT / "tests" / "data" / "format-1" / "testland" / name).read_bytes()
        )
    assert b'"code"' not in (bare.folder / "old" / "example.journal.jsonl").read_bytes()
    assert bare("log -c old/example.toml") == bare("log")


def test_a_pilot_named_in_an_answer_is_not_remembered_on_the_card(game):
    session = Session(Home(game.begin().home), str(game.file))
    request = Request(ZampolitCard("Summons"), RunOptions(asked=frozenset()))
    with pytest.raises(MissingValuesError) as need:
        session.perform(request)
    answers = [Effects(stress=1, pilots=("102",)), NONE, NONE, NONE]
    result = session.perform(session.answer(request, zip(need.value.wants, answers, strict=True)))
    assert (game.pilot(102)["stress"], result.notices) == (1, ())
    assert session.campaign().cards.zampolit["Summons"].effects.pilots == ("random",)
    assert "102" not in (game.home / "remembered.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(("callsign", "offered"), [("Amber 12", "Fighter"), ("Cedar 32", None)])
def test_a_new_pilot_is_offered_only_the_aircraft_of_his_own_unit(bare, callsign, offered):
    bare("setup new Testland --length short --days 4 --so 16")
    bare('setup pilot "Amber 11" skilled 9/1/5/9 --aircraft Fighter --cost 1')
    bare('setup pilot "Basalt 21" average 9/1/5/9 --aircraft Striker --cost 1')
    session = Session(Home(bare.home), str(bare.file))
    with pytest.raises(MissingValuesError) as lack:
        session.perform(Request(AddPilot(callsign, "green"), RunOptions()))
    wants = [want for card in by_card(lack.value.wants, session.campaign().cards) for want in card.wants]
    assert [want.default for want in wants if want.key[-1] == "aircraft"] == [offered]
