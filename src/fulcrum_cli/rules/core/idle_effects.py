"""Refusing an effect that is put where no rule would ever apply it."""

from collections.abc import Collection, Iterable

from fulcrum_cli.model.actions.day import Adjust, EnterSheet
from fulcrum_cli.model.cards.schema import AircraftCard, AssetCard, CrewCard, EventCard, SkillCard, ZampolitDeckCard
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.cards.track import Space, in_play, misplaced
from fulcrum_cli.model.clauses import audience, effects
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import MODIFIERS, at_once, clauses, done_by, moment, together
from fulcrum_cli.model.data import Card
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.remedies import Remedy, Step
from fulcrum_cli.model.vocabulary import TRACKS, Leg
from fulcrum_cli.rules.core.transaction import Transaction

_FOR_LATER = Step(Adjust(), "For an effect that outlasts this Mission, use")


_IN_THE_AIR = ("attacks", "damaged", "rescue")


def _refuse(tx: Transaction, idle: Iterable[str], why: str, remedy: Remedy) -> None:
    if idle := list(idle):
        from fulcrum_cli.model.clauses.writing import label

        tx.require(False, f"{listed(map(label, idle))} would change nothing: {why}.", remedy)


def _read_at(clause: Effects, *steps: effects.Step) -> list[str]:
    """Return the modifiers that can change nothing after one of these steps, and that end with their Mission."""
    if clause.lasts not in (None, "mission", "play") or moment(clause):
        return []
    return [key for key in done_by(clause) if key in MODIFIERS and MODIFIERS[key].step in steps]


def _with_options(what: Effects | None) -> list[Effects]:
    return [each for clause in clauses(what) for each in (clause, *clause.one_of)]


def check(tx: Transaction, clause: Effects, *, in_the_air: bool = False, own: bool = False) -> None:
    """Refuse a limit that limits nothing, or an effect that is out of its place, whichever card it comes from."""
    keys = done_by(clause)
    if clause.only and keys:
        on_targets = any(key in MODIFIERS or key == "remind" for key in keys if key != "draws")
        tx.require(on_targets, "Only a modifier on a Mission can be limited to a Trait.", "Leave the Trait out.")
        _refuse(tx, keys.keys() & {"draws"}, "a Target's Traits are not known until it is drawn", "Leave it out.")
    if not in_the_air or moment(clause):
        _refuse(tx, keys.keys() & _IN_THE_AIR, "only an Event does that", "Keep it as a reminder.")
    if not own and (clause.rested or audience.OTHERS in clause.pilots):
        _refuse(tx, keys, "those words are for a Pilot's own card or Skill", "Keep them as a reminder.")


def check_event(tx: Transaction, what: Effects | None, phase: Leg | None) -> None:
    for clause in _with_options(what):
        check(tx, clause, in_the_air=True)
        late = _read_at(clause, "draw", "launch") + (["wp"] if clause.wp > 0 and not clause.lasts else [])
        _refuse(tx, late, "an Event comes after take-off, and ends with its Mission", _FOR_LATER)
        if phase == "home-bound":
            _refuse(tx, _read_at(clause, "fight"), "a Home-Bound Event comes after the fight", _FOR_LATER)
        if clause.attacks:
            tx.require(len(clause.attacks.numbers) == 3, "An attack on an Aircraft has three numbers, such as 3/6/9.")


def check_asset(tx: Transaction, what: Effects | None) -> None:
    for clause in _with_options(what):
        _refuse(tx, _read_at(clause, "draw"), "a Squadron Asset leaves with its Mission", _FOR_LATER)
        is_an_events = clause.damaged or clause.rescue or (clause.attacks and (clause.pilots or clause.attacks.cancel))
        check(tx, clause, in_the_air=not is_an_events)


def _check_standing(
    tx: Transaction, every: Iterable[Effects], *, at_set_up: Collection[str] = (), own: bool = False
) -> None:
    """Refuse what has no moment, on a card that is never played but only stands."""
    for clause in every:
        check(tx, clause, own=own)
        lasting = done_by(clause).keys() & MODIFIERS
        if not moment(clause):
            say_when = "Say when, as in each Day, after each Mission or once ever."
            _refuse(
                tx, (key for key in at_once(clause) if key not in at_set_up), "nothing says when it happens", say_when
            )
            is_picked = clause.die or set(clause.pilots) & set(audience.PICKS)
            _refuse(tx, lasting if is_picked else (), "nothing says when that is rolled or chosen", say_when)
            if clause.lasts in ("next-mission", "next-day"):
                _refuse(tx, lasting, "nothing says when it begins", say_when)
        elif clause.when == "each-day" and not clause.lasts:
            _refuse(tx, lasting, "what happens each Day is over at once", "Give it under While in play instead.")
        if own and clause.outcome == "destroyed":
            _refuse(tx, done_by(clause), "it is not clear what is Destroyed", "Say: if the Target is Destroyed.")


def check_spaces(tx: Transaction, sheet: Sheet, *, standard: bool) -> None:
    """Refuse the idle values of a sheet's spaces. `standard`: it is known to be no Interceptor sheet."""
    rows = {track: tuple(singles.values()) for track, singles in (sheet.spaces or {}).items()} | (sheet.tracks or {})
    for track, spaces in rows.items():
        for space in spaces:
            if isinstance(space, Space):
                as_interceptor = Step(EnterSheet(typed=Sheet(interceptor=True)), "If it is an Interceptor sheet")
                tx.require(not (reason := misplaced(track, space)), reason)
                tx.require(not (reason := misplaced(track, space, standard=standard)), reason, as_interceptor)
                _check_standing(tx, in_play(space.while_in_play, space.each_day))


def check_card(tx: Transaction, card: Card) -> None:
    """Refuse the idle clauses of any kind of card, apart from a sheet's spaces."""
    if isinstance(card, EventCard):
        check_event(tx, card.effects, card.phase)
    elif isinstance(card, AssetCard):
        check_asset(tx, card.effects)
        check_asset(tx, card.veteran_effects)
    elif isinstance(card, Sheet):
        _check_standing(tx, clauses(card.does), at_set_up=("so", "vp", *TRACKS, "stress", "xp"))
    elif isinstance(card, SkillCard | AircraftCard | CrewCard):
        _check_standing(tx, clauses(card.does), at_set_up=("xp",), own=True)
    elif isinstance(card, TargetCard):
        _check_standing(tx, (*clauses(card.does), *in_play(card.while_in_play, card.each_day)))
        for clause in _with_options(together(filter(None, (card.bonus, card.penalty, card.overkill)))):
            check(tx, clause)
    elif isinstance(card, ZampolitDeckCard):
        for clause in _with_options(together(card.clauses)):
            check(tx, clause)
