"""Forecasts of the open campaign: whether its cards allow one, and what it must assume. Nothing is written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fulcrum_cli.advice import campaign_forecast, mission_forecast, playing_on
from fulcrum_cli.advice.planning import abilities
from fulcrum_cli.advice.rehearsal import Rehearsal, informed
from fulcrum_cli.advice.results import CampaignForecast, Effort, MissionForecast, PastDay
from fulcrum_cli.advice.runs import Watch
from fulcrum_cli.guide import gaps
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import EVENTS, ZAMPOLIT_CARDS, CardType
from fulcrum_cli.model.cards.missing import MissingValuesError
from fulcrum_cli.model.cards.schema import EventCard, ZampolitDeckCard
from fulcrum_cli.model.clauses.structure import clauses
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import counted, distinct, listed
from fulcrum_cli.rules.campaign import briefing
from fulcrum_cli.rules.campaign.decks import targets_left
from fulcrum_cli.rules.core import lasting
from fulcrum_cli.rules.core.roster import on_roster
from fulcrum_cli.rules.core.transaction import Transaction
from fulcrum_cli.session import cards
from fulcrum_cli.session.session import Session

__all__ = ["Watch", "of_campaign", "of_mission", "of_record"]

WHOSE_PLAY = "Every choice from here on is made by the program's own policy. You may play better, or worse."


def of_mission(
    session: Session, pilots: Sequence[str], named: Sequence[int], effort: Effort, watch: Watch, *, strict: bool
) -> MissionForecast:
    def work(saved: Campaign, _env: object) -> MissionForecast:
        campaign = informed(saved, cards.merged(session.home, saved))
        targets, mission = mission_forecast.candidates(campaign, named), campaign.mission
        flown = mission and targets == [mission.target] and not playing_on.fight_to_come(campaign, mission)
        with _naming_cards():
            if not flown:
                tx = Transaction(campaign, Rehearsal(campaign.cards))
                _require_cards(campaign, targets, [on_roster(tx, typed) for typed in pilots], strict=strict)
            found = mission_forecast.forecast(campaign, targets, pilots, effort, watch)
        return found._replace(assumes=[WHOSE_PLAY, *found.assumes, *_left_out(campaign, [EVENTS], targets)])

    return session.work_out(work)


def of_campaign(session: Session, effort: Effort, watch: Watch, *, strict: bool) -> CampaignForecast:
    def work(saved: Campaign, _env: object) -> CampaignForecast:
        campaign = informed(saved, cards.merged(session.home, saved))
        if campaign.phase == "ended":
            return campaign_forecast.ended(campaign, effort.seed or 0)
        with _naming_cards():
            _require_cards(campaign, None, strict=strict)
            found = campaign_forecast.on_the_board(campaign, effort, watch)
        left_out = _left_out(campaign, (ZAMPOLIT_CARDS, EVENTS), targets_left(campaign))
        return found._replace(assumes=[WHOSE_PLAY, *found.assumes, *left_out])

    return session.work_out(work)


def of_record(session: Session, record: list[PastDay], why: str, effort: Effort, watch: Watch) -> CampaignForecast:
    """Forecast the campaign from its own Days. `why` says what the board lacks."""
    saved = session.campaign()
    found = campaign_forecast.from_the_record(informed(saved, cards.merged(session.home, saved)), record, effort, watch)
    return found._replace(assumes=[f"This comes from the campaign's own record of results. {why}", *found.assumes])


def _require_cards(campaign: Campaign, targets: list[int] | None, pilots: Sequence[str] = (), *, strict: bool) -> None:
    if wants := gaps.for_a_forecast(campaign, targets, pilots, strict=strict):
        raise MissingValuesError("", tuple(wants))


@contextmanager
def _naming_cards() -> Iterator[None]:
    """What a rule would take as an option of its own command must be on a card here."""
    try:
        yield
    except MissingValuesError as need:
        wants = tuple(want._replace(slot=()) for want in need.wants if want.key)
        if not wants:
            raise Refusal(f"The forecast met a choice that only you can make. {need.message}") from None
        message = f"To be played on the board, this forecast needs {gaps.in_cards(wants)}."
        if any(want.key[-1] in ("cup", "weapons", "zones") for want in wants):
            message += " It will also need the cards that these name."
        raise MissingValuesError(message, wants) from None


def _left_out(campaign: Campaign, decks: Sequence[CardType[Card]], targets: Sequence[int]) -> Iterator[str]:
    """Yield a sentence on each kind of thing that the runs lack, or do not use."""
    for deck in decks:
        if not (held := deck.of(campaign.cards)):
            yield f"The {deck.word.title()} deck is not typed in, so it is played as blank."
        elif not campaign.practice:
            yield f"The {deck.word.title()} deck is taken to be just what is typed in: {counted(len(held), 'card')}."
    if unapplied := distinct(_only_text(campaign, decks, targets)):
        yield f"What is only text is not applied: {listed(unapplied)}."
    if endless := abilities.endless(campaign):
        yield f"The policy leaves out what has no limit and no price: {listed(endless)}."


def _only_text(campaign: Campaign, decks: Sequence[CardType[Card]], targets: Sequence[int]) -> Iterator[str]:
    """Yield the name of each card with words that no rule applies, whether it is in force or is yet to come."""
    for each in briefing.texts(campaign, campaign.crews):
        yield "the sheet's own rules" if each.kind == "sheet" else each.name
    for number in targets:
        target = campaign.target(number)
        if any(clause.remind for clause in target.on_its_missions):
            yield f"Target #{number}"
        if target.has("improvement") and any(clause.remind for clause in lasting.of_improvement(target)):
            yield f"Improvement #{number}"
    for deck in decks:
        for name, card in deck.of(campaign.cards).items():
            assert isinstance(card, EventCard | ZampolitDeckCard)
            every = clauses(card.effects) if isinstance(card, EventCard) else card.clauses
            if any(clause.remind for clause in every):
                yield name
