"""Refusing an effect that is put where no rule would ever apply it."""

from fulcrum_cli.model.actions.day import Adjust, EnterSheet
from fulcrum_cli.model.cards.schema import AssetCard, EventCard
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.cards.track import Space, misplaced
from fulcrum_cli.model.data import Card, non_default_fields
from fulcrum_cli.model.effects import LASTING, MODIFIERS, Effects, immediate, labels, read_at
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Remedy, Step
from fulcrum_cli.model.vocabulary import Leg
from fulcrum_cli.rules.core.transaction import Transaction

_FOR_LATER = Step(Adjust(), "For an effect that outlasts this Mission, use")


def _refuse(tx: Transaction, idle: list[str], why: str, remedy: Remedy) -> None:
    tx.require(not idle, f"{listed(idle)} would change nothing: {why}.", remedy)


def check(tx: Transaction, effects: Effects) -> None:
    """Refuse a Trait that limits nothing, wherever the effects come from."""
    if effects.only:
        on_targets = any(getattr(effects, key) for key in LASTING if key != "draws")
        tx.require(on_targets, "Only a modifier on a Mission can be limited to a Trait.", "Leave the Trait out.")
        _refuse(tx, read_at(effects, "draw"), "a Target's Traits are not known until it is drawn", "Leave it out.")


def check_event(tx: Transaction, effects: Effects | None, phase: Leg | None) -> None:
    if not effects:
        return
    late = read_at(effects, "draw", "launch") + (labels(effects, ["wp"]) if effects.wp > 0 else [])
    _refuse(tx, late, "an Event comes after take-off, and ends with its Mission", _FOR_LATER)
    if phase == "home-bound":
        _refuse(tx, read_at(effects, "fight"), "a Home-Bound Event comes after the fight", _FOR_LATER)


def check_asset(tx: Transaction, effects: Effects | None) -> None:
    if effects:
        _refuse(tx, read_at(effects, "draw"), "a Squadron Asset leaves with its Mission", _FOR_LATER)


def _check_standing(tx: Transaction, holder: TargetCard | Space) -> None:
    if holder.while_in_play:
        why = "only a modifier holds while it is in play"
        _refuse(tx, immediate(holder.while_in_play), why, "Give it under Each Day instead.")
        check(tx, holder.while_in_play)
    if holder.each_day:
        why = "what happens each Day is over at once"
        _refuse(tx, labels(holder.each_day, MODIFIERS), why, "Give it under While in play instead.")


def check_spaces(tx: Transaction, sheet: Sheet, *, standard: bool) -> None:
    """Refuse the idle values of a sheet's spaces. `standard`: it is known to be no Interceptor sheet."""
    rows = {track: tuple(singles.values()) for track, singles in (sheet.spaces or {}).items()} | (sheet.tracks or {})
    for track, spaces in rows.items():
        for space in spaces:
            if isinstance(space, Space):
                as_interceptor = Step(EnterSheet(typed=Sheet(interceptor=True)), "If it is an Interceptor sheet")
                tx.require(not (reason := misplaced(track, space)), reason)
                tx.require(not (reason := misplaced(track, space, standard=standard)), reason, as_interceptor)
                _check_standing(tx, space)


def check_card(tx: Transaction, card: Card) -> None:
    """Refuse the idle effects of any kind of card but a sheet."""
    if isinstance(card, TargetCard):
        _check_standing(tx, card)
    elif isinstance(card, EventCard):
        check_event(tx, card.effects, card.phase)
    elif isinstance(card, AssetCard):
        check_asset(tx, card.effects)
        check_asset(tx, card.veteran_effects)
    for value in non_default_fields(card).values():
        if isinstance(value, Effects):
            check(tx, value)
