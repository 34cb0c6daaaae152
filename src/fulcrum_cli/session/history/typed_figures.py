"""Where an action holds the figures of a card that were typed with it, so that a correction can replace them."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import Action, board, day, mission, rolls, setup
from fulcrum_cli.model.cards.box import CardType
from fulcrum_cli.model.cards.missing import NONE, Key
from fulcrum_cli.model.cards.revisions import Revision
from fulcrum_cli.model.cards.schema import EventCard
from fulcrum_cli.model.cards.sheet import Duration
from fulcrum_cli.model.clauses.effects import Effects, Overkill
from fulcrum_cli.model.clauses.structure import aimed, clauses, together
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import candidates
from fulcrum_cli.rules.campaign.titled_cards import printed, with_choices
from fulcrum_cli.session import rewriting

_ONE_FIGURE: dict[type[Action], str] = {
    setup.BuySkill: "cost",
    day.DailySummary: "loss_penalty",
    mission.Launch: "max_aircraft",
    mission.BuyAsset: "cost",
    mission.Jam: "stress",
    rolls.RollAttack: "cannon",
    rolls.RollCsar: "wp_penalty",
    board.AddEnemy: "kind",
}


def _slot(action: Action, key: Key) -> Key:
    """Return the path in an action of the value that was typed for `key`. A rule may have supplied it instead."""
    card_type, name, *path = key
    match action, card_type, path:
        case day.EnterCards(), _, _ if typed := list(CardType.named(card_type).of(action.cards)):
            return ("cards", card_type, *[each for each in typed if candidates(each, [name])][:1], *path)
        case day.EnterSheet(), _, ["lengths", _, *figure] if action.duration != Duration():
            return ("duration", *figure)
        case setup.NewCampaign(), _, ["lengths", _, figure]:
            return (figure,)
        case day.DrawTarget() | mission.Debrief() | day.EnterCards(), "sheets", ["zones", _, figure, *_]:
            return ("zone", "indicator" if figure == "targets" and action.zone.indicator is not None else figure)
        case mission.Debrief(), "sheets", ["infra_hits", _]:
            return ("infra_hits",)
        case setup.AddPilot() | day.Replace(), "pilots", ["aircraft"]:
            return ("aircraft",)
        case setup.AddPilot() | day.Replace() | setup.AddGci(), "pilots" | "gci", [_, *figure]:
            return ("side", *figure)
        case day.ZampolitCard() | mission.Event(), _, [figure]:
            return _slot_of_a_titled_card(action, figure)
    return (_ONE_FIGURE[type(action)],) if type(action) in _ONE_FIGURE else ("typed", *path)


def _slot_of_a_titled_card(action: day.ZampolitCard | mission.Event, figure: str) -> Key:
    """Return the path of one of its figures. A card that was played by its title alone has none in the action."""
    if isinstance(action, day.ZampolitCard):
        return (figure,) if printed(action.effects) or action.on_success or action.on_failure else ()
    if not printed(action.effects) and action.typed == EventCard():
        return ()
    return (figure,) if figure in ("effects", "phase") else ("typed", figure)


def corrected(action: Action, mistakes: list[Revision]) -> Action:
    """Return an action with the right figures in place of those that were typed in it."""
    parts = dict(rewriting.places(action))
    figures: dict[rewriting.Path, object] = {}
    for wrong in mistakes:
        if path := rewriting.path_of(action, _slot(action, wrong.key)):
            figures[path] = _in_place_of(parts[path], wrong)
    for path in {path[:-1] for path in figures}:
        if isinstance(card := parts.get(path), Card):
            figures[*path, "absent"] = tuple(key for key in card.absent if (*path, key) not in figures)
    try:
        return rewriting.put(action, figures)
    except ValueError as error:
        raise Refusal(f"With the right figure in it, {error}.") from None


def _in_place_of(typed: object, wrong: Revision) -> object:
    """Return the right value as an action holds it. Its effects keep the player's choices, which are on no card."""
    new = None if wrong.new is NONE else wrong.new
    if not isinstance(typed, Effects) or isinstance(typed, Overkill):
        return bool(new) if isinstance(typed, bool) else new
    played = aimed(typed)
    picks: dict[tuple[str, ...], list[tuple[str, ...]]] = {}  # whom he named, for each audience on the card
    for on_the_card, as_played in zip(clauses(wrong.old), played, strict=False):
        picks.setdefault(on_the_card.pilots, []).append(as_played.pilots)
    right = []
    for clause in clauses(new):
        named = picks.get(clause.pilots, [clause.pilots])
        right.append(replace(clause, pilots=named.pop(0) if len(named) > 1 else named[0], discard=()))
    discarded = Effects(discard=tuple(target for clause in played for target in clause.discard))
    return with_choices(together(right), discarded)
