"""`card zampolit`, `card event` and `card asset`: the cards that are recalled by their titles."""

from functools import partial
from typing import Annotated

import typer
from msgspec.structs import replace

from fulcrum_cli.commands import card_entry, values
from fulcrum_cli.commands.card_options import for_the_same_pilots, whole_card
from fulcrum_cli.commands.field_options import options_of
from fulcrum_cli.commands.functions.card import enter
from fulcrum_cli.commands.options import Deferred, correcting, with_options
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards.box import ASSETS, EVENTS, ZAMPOLIT_CARDS
from fulcrum_cli.model.cards.schema import AssetCard, EventCard, ZampolitDeckCard
from fulcrum_cli.model.effects import Effects, combined

app = typer.Typer()


_MANY = "Its title. With none, it asks for card after card."
CardArgument = Annotated[str | None, typer.Argument(parser=values.name, metavar="[CARD]", help=_MANY)]
EventArgument = Annotated[str | None, typer.Argument(parser=values.name, metavar="[EVENT]", help=_MANY)]
AssetArgument = Annotated[str | None, typer.Argument(parser=values.name, metavar="[ASSET]", help=_MANY)]
NoEffectOption = Annotated[bool, typer.Option("--no-effect", help="It has no effects.")]


def _all_effects(pairs: Effects | None, flags: Effects, *, no_effect: bool) -> Effects | None:
    if flags == Effects() and pairs is None and not no_effect:
        return None
    effects = combined(pairs or Effects(), flags)
    if no_effect and effects != Effects():
        raise typer.BadParameter("--no-effect cannot go with effects.")
    return effects


@app.command("zampolit")
@with_options(correcting, card=whole_card(ZampolitDeckCard), effects=options_of(Effects))
def zampolit(
    card: ZampolitDeckCard, effects: Effects, title: CardArgument = None, no_effect: NoEffectOption = False
) -> Action | Deferred:
    """Type in, correct or show a Zampolit card.

    It takes the effects of day zampolit, as flags or as pairs.

    \b
    Example:
      fulcrum card zampolit "Lecture" --stress 1 --on-success loyalty=1
    """
    on_success, on_failure = (for_the_same_pilots(each, effects) for each in (card.on_success, card.on_failure))
    at_once = _all_effects(card.effects, effects, no_effect=no_effect)
    return enter(ZAMPOLIT_CARDS, title, replace(card, effects=at_once, on_success=on_success, on_failure=on_failure))


@app.command("event")
@with_options(correcting, card=whole_card(EventCard), effects=options_of(Effects))
def event(
    card: EventCard, effects: Effects, title: EventArgument = None, no_effect: NoEffectOption = False
) -> Action | Deferred:
    """Type in, correct or show one section of an Event card.

    It takes the effects of mission event, as flags or as pairs.

    \b
    Examples:
      fulcrum card event "Bad weather" --phase target-bound --stress 1 --atg -1
      fulcrum card event "Pursuit" --phase home-bound --attack 5/9/12 --cancel air
    """
    card = replace(card, effects=_all_effects(card.effects, effects, no_effect=no_effect))
    if title and card == EventCard(phase=card.phase):
        return partial(card_entry.open_event, name=title, phase=card.phase)
    return enter(EVENTS, title, card)


@app.command("asset")
@with_options(correcting, card=whole_card(AssetCard))
def asset(card: AssetCard, title: AssetArgument = None) -> Action | Deferred:
    """Type in, correct or show a Squadron Asset.

    \b
    Example:
      fulcrum card asset "My Asset" --cost 1/2/3 --effects enemy=-1
    """
    return enter(ASSETS, title, card)
