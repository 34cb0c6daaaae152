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
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import aimed, clauses, combined, together
from fulcrum_cli.rules.campaign import titled_cards

app = typer.Typer()


_MANY = "Its title. With none, it asks for card after card."
CardArgument = Annotated[str | None, typer.Argument(parser=values.name, metavar="[CARD]", help=_MANY)]
EventArgument = Annotated[str | None, typer.Argument(parser=values.name, metavar="[EVENT]", help=_MANY)]
AssetArgument = Annotated[str | None, typer.Argument(parser=values.name, metavar="[ASSET]", help=_MANY)]
NoEffectOption = Annotated[bool, typer.Option("--no-effect", help="It has no effects.")]


def _all_effects(pairs: Effects | None, flags: Effects, *, no_effect: bool) -> Effects | None:
    if flags == Effects() and pairs is None and not no_effect:
        return None
    effects = together(aimed(combined(pairs or Effects(), flags)))
    if no_effect and effects != Effects():
        raise typer.BadParameter("--no-effect cannot go with effects.")
    return effects


@app.command("zampolit")
@with_options(correcting, card=whole_card(ZampolitDeckCard), effects=options_of(Effects))
def zampolit(
    card: ZampolitDeckCard, effects: Effects, title: CardArgument = None, no_effect: NoEffectOption = False
) -> Action | Deferred:
    """Type in, correct or show a Zampolit card.

    Give what it does in its own words, or by the flags of day zampolit.

    \b
    Example:
      fulcrum card zampolit Lecture --does "All Pilots take 1 Stress. Loyalty +1."
    """
    on_success, on_failure = (for_the_same_pilots(each, effects) for each in (card.on_success, card.on_failure))
    at_once = _all_effects(card.effects, effects, no_effect=no_effect)
    card = replace(card, effects=at_once, on_success=on_success, on_failure=on_failure)
    if any(clause.outcome for clause in clauses(at_once)):  # its words then tell all that the Primary brings
        card = titled_cards.in_place_of_the_old(card, *card.absent, "on_success", "on_failure")
    return enter(ZAMPOLIT_CARDS, title, card)


@app.command("event")
@with_options(correcting, card=whole_card(EventCard), effects=options_of(Effects))
def event(
    card: EventCard, effects: Effects, title: EventArgument = None, no_effect: NoEffectOption = False
) -> Action | Deferred:
    """Type in, correct or show one section of an Event card.

    Give what it does in its own words, or by the flags of mission event.

    \b
    Examples:
      fulcrum card event Fog --phase target-bound --does "-1 on Attack rolls"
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
      fulcrum card asset "My Asset" --cost 1/2/3 --does "One Attack at 4/7/10"
    """
    return enter(ASSETS, title, card)
