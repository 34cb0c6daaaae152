"""From an action to its words. It is the inverse of the parser, and the only code that spells a command."""

from collections.abc import Callable, Iterator
from functools import singledispatch
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.model import forms
from fulcrum_cli.model.actions import BLANK, Action, board, day, mission, rolls, setup, tools
from fulcrum_cli.model.box import SHELVES, Shelf
from fulcrum_cli.model.cards import (
    BOOKKEEPING,
    SIDE_NUMBERS,
    TRACK_MOVES,
    CrewCard,
    EnemyCard,
    Side,
    TargetCard,
    WeaponCard,
)
from fulcrum_cli.model.data import Card, said
from fulcrum_cli.model.display import MIDDLE_RINGS, SHORT
from fulcrum_cli.model.effects import FX, Effects
from fulcrum_cli.model.fields import fields_of
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.sheet import COUNTER, RED_ZONE, Duration, Sheet, Zone, write_space
from fulcrum_cli.model.vocabulary import LEVELS, TRACKS
from fulcrum_cli.model.wants import Want


class Placeholder(str):
    """A word that stands for what the player has yet to choose, and so is never quoted."""


# The fields that are typed without a flag, in order, each with its placeholder.
_ARGUMENTS: dict[type[Action], dict[str, str]] = {
    setup.NewCampaign: {"name": "NAME"},
    setup.AddPilot: {"callsign": "CALLSIGN", "level": "LEVEL"},
    setup.AddGci: {"name": "STATION"},
    setup.Remove: {"name": "PILOT"},
    setup.ChooseCo: {"pilot": "PILOT"},
    setup.ChooseZampolit: {"pilot": "PILOT"},
    setup.BuySkill: {"pilot": "PILOT", "skill": "SKILL"},
    setup.BuyPromotion: {"name": "PILOT"},
    setup.ChooseOption: {"option": "RULE"},
    setup.ChooseRuling: {"name": "NAME", "value": "VALUE"},
    day.ZampolitCard: {"title": "TITLE"},
    day.DrawTarget: {"target": "TARGET"},
    day.SelectTargets: {"target": "TARGET"},
    day.Replace: {"lost": "PILOT", "callsign": "[CALLSIGN | --decline]", "level": "LEVEL"},
    day.Note: {"text": "TEXT"},
    day.Rename: {"pilot": "PILOT", "callsign": "CALLSIGN"},
    mission.Launch: {"pilots": "PILOT..."},
    mission.BuyAsset: {"name": "NAME"},
    mission.Spend: {"amount": "N"},
    mission.Event: {"title": "TITLE"},
    mission.Abort: {"pilots": "PILOT..."},
    mission.AddStress: {"marks": "PILOT=N"},
    mission.Evade: {"pilot": "PILOT"},
    mission.MarkDamaged: {"pilot": "PILOT"},
    mission.MarkDestroyed: {"pilot": "PILOT"},
    mission.RecordCsar: {"pilot": "PILOT", "result": "RESULT"},
    mission.AddHits: {"hits": "N"},
    mission.RecordKill: {"pilot": "PILOT", "enemy": "ENEMY"},
    mission.Arm: {"pilot": "PILOT", "weapons": "WEAPON..."},
    mission.Expend: {"pilot": "PILOT", "weapons": "WEAPON..."},
    mission.Jam: {"pilot": "PILOT", "technique": "TECHNIQUE"},
    mission.ChooseTactic: {"tactic": "TACTIC"},
    mission.ReleaseEscort: {"pilot": "PILOT"},
    rolls.RollPick: {"among": "CHOICE..."},
    rolls.RollIgnore: {"number": "N"},
    rolls.RollAttack: {"weapons": "WEAPON..."},
    rolls.RollNuclear: {"weapon": "WEAPON"},
    rolls.RollDecoy: {"ecm": "N"},
    rolls.RollEnemy: {"enemy": "ENEMY"},
    rolls.RollIdentify: {"number": "N"},
    rolls.RollEscort: {"number": "N"},
    board.Move: {"pilots": "PILOT...", "area": "AREA", "altitude": "ALT"},
    board.AddEnemy: {"area": "AREA", "names": "ENEMY..."},
    board.RemoveEnemy: {"enemies": "ID"},
    board.ShiftEnemy: {"enemy": "ID", "area": "AREA"},
    board.SetAngle: {"site": "ID", "red": "AREA..."},
    board.Attack: {"pilot": "PILOT", "weapons": "WEAPON..."},
    board.Identify: {"pilot": "PILOT"},
    board.Escort: {"pilot": "PILOT"},
    board.AimEnemy: {"enemy": "ID", "pilot": "PILOT"},
    board.Suppress: {"pilot": "PILOT", "weapons": "WEAPON..."},
    board.DealEvent: {"phase": "PHASE"},
    tools.Use: {"file": "FILE"},
}
# A mark that has a command of its own.
_VARIANTS: dict[type[Action], tuple[str, str]] = {
    rolls.RollAttack: ("suppress", "roll suppress"),
    rolls.RollEnemy: ("interfere", "roll interfere"),
    board.TakeFire: ("evade", "board evade"),
}
_TOOLS: dict[type[Action], str] = {
    tools.Undo: "undo",
    tools.Rebuild: "rebuild",
    tools.Use: "use",
    tools.Amend: "amend",
    tools.OpenCard: "card",
    tools.ForgetCard: "card forget",
}
_VIEWS = {
    "campaigns": "list",
    "problems": "check",
    "cards": "card list",
    "shots": "board shots",
    "layout": "board layout",
}
_BY_TITLE = ("sheets", "zampolit", "events", "assets")  # the shelves whose cards are often new, and keep their titles
_ALSO_TAKEN: dict[str, tuple[type, ...]] = {"sheets": (Duration,), "targets": (day.ZoneFigures,)}
_FLAGS = {"skills": "skill", "traits": "trait", "improvements": "improvement", "purpose": "for", "file": "campaign"}
_PLACEHOLDERS = {"pilot": "PILOT", "co": "PILOT", "at": "ID", "sa_from": "PILOT", "drawn": "ENEMY", "zampolit": "PILOT"}


def flag(field: str) -> str:
    return f"--{_FLAGS.get(field, field).replace('_', '-')}"


def flag_of(want: Want, action: object) -> str:
    """The option that takes it: of the action's own command, or else of the `card` command."""
    prefix = "target-" if isinstance(action, mission.Debrief) and want.slot[:1] == ("typed",) else ""
    return flag(prefix + (want.field.word or want.slot[-1].replace("pilots", "pilot")))


def option_of(want: Want, action: object, value: Any) -> list[str]:
    """The words that would have given this answer."""
    if want.field.form is forms.MARK:
        return [flag_of(want, action)] if value else []
    return [flag_of(want, action), want.field.form.write(value)]


def name_of(action: Action) -> str:
    """Such as `day select`."""
    if isinstance(action, tools.Show):
        return _VIEWS.get(action.view, action.view)
    if isinstance(action, tools.ShowOdds):
        return name_of(action.roll).replace("roll", "odds")
    mark, variant = _VARIANTS.get(type(action), ("", ""))
    if mark and getattr(action, mark):
        return variant
    return _TOOLS.get(type(action)) or str(action.__struct_config__.tag)


@singledispatch
def words_of(action: Action) -> list[str]:
    """The command that stands for an action."""
    return _plainly(action)


def _plainly(action: Action, *leaving_out: str) -> list[str]:
    words = name_of(action).split()
    arguments = _ARGUMENTS.get(type(action), {})
    given = said(action)
    for key, placeholder in arguments.items():
        if key in given:
            words += [Placeholder(placeholder)] if given[key] is BLANK else _argument(key, given[key])
    for key, value in given.items():
        if key not in (*arguments, *leaving_out, _VARIANTS.get(type(action), ("",))[0]):
            words += _option(key, value)
    return words


def _argument(key: str, value: Any) -> list[str]:
    write: Callable[[Any], str] = _WRITERS.get(key, str)
    if key == "red" and value == MIDDLE_RINGS:
        return ["all"]
    return [write(each) for each in value] if isinstance(value, tuple) else [write(value)]


def _counters(counters: tuple[Any, ...]) -> str:
    """On the board, they may say what they are aimed at."""
    count, name, *aim = counters
    return "@".join([forms.COUNTERS.write((count, name)), *filter(None, aim)])


_WRITERS: dict[str, Callable[[Any], str]] = {
    "weapons": _counters,
    "marks": lambda mark: f"{mark[0]}={mark[1]}",
    "area": SHORT.__getitem__,
    "red": SHORT.__getitem__,
}


def _option(key: str, value: Any) -> list[str]:
    if value is BLANK:
        return [flag(key), Placeholder(_PLACEHOLDERS.get(key, "N"))]
    if value is True:
        return [flag(key)]
    if isinstance(value, Effects) and key != "effects":
        return [flag(key), FX.write(value)]
    if hasattr(value, "__struct_fields__"):
        return options(value)
    return [flag(key), ",".join(map(str, value)) if isinstance(value, tuple) else str(value)]


def options(card: Any, prefix: str = "") -> list[str]:
    """The options that give a card's values."""
    words: list[str] = []
    fields = fields_of(type(card))
    for key, value in said(card).items():
        if key not in fields:
            continue
        option, form = f"--{prefix}{fields[key].word}", fields[key].form
        if value is BLANK:
            words += [option, Placeholder(form.pattern)]
        elif form is forms.MARK:
            words += [option] if value else ["--unmark", fields[key].word]
        elif key == "overkill" and not value.hits:
            words += ["--on-overkill", FX.write(value.reward)]
        else:
            words += [option, form.write(value)]
    for key in getattr(card, "absent", ()):
        words += [f"--{prefix}{fields[key].word}", "none"]
    return words


def _whole_card(card: Card) -> list[str]:
    """As a `card` command takes it, with what it lacks in one option. Only two commands can clear a mark."""
    fields = fields_of(type(card))
    cleared = [key for key in fields if getattr(card, key) is False and fields[key].form is forms.MARK]
    if isinstance(card, WeaponCard | EnemyCard):
        cleared = []
    words = options(replace(card, absent=(), **dict.fromkeys(cleared)))
    if lacking := [fields[key].word for key in (*card.absent, *cleared) if key in fields]:
        words += ["--none", ",".join(lacking)]
    return [*words, "--complete"] if card.complete else words


@words_of.register
def _new_campaign(action: setup.NewCampaign) -> list[str]:
    if action.name is BLANK:
        return _plainly(action, "seed", "length")
    return _plainly(action) if action.length else _plainly(action, "length")


@words_of.register
def _arm(action: mission.Arm) -> list[str]:
    """A load gives every count, even of one."""
    if action.weapons is BLANK:
        return _plainly(action)
    load = [f"{count}x{name}" for count, name in action.weapons]
    return [*_plainly(replace(action, weapons=())), *load]


@words_of.register
def _abort(action: mission.Abort) -> list[str]:
    return _plainly(action) if action.pilots else [*_plainly(action), "--all"]


@words_of.register
def _debrief(action: mission.Debrief) -> list[str]:
    moves = {track: getattr(action.typed, track) for track in TRACKS}
    words = [*_plainly(action, "typed"), *options(replace(action.typed, **dict.fromkeys(moves)), "target-")]
    if (card := TargetCard(**moves)) != TargetCard():
        words += ["--target-tracks", TRACK_MOVES.form.write(card)]
    return words


@words_of.register(board.DealZampolit)
@words_of.register(board.DealEvent)
def _deal(action: Action) -> list[str]:
    """Its choice is yes or no, or not made yet."""
    key = "override" if isinstance(action, board.DealZampolit) else "ignore"
    choice = getattr(action, key)
    return _plainly(action, key) + ([] if choice is None else [flag(key), forms.YES_NO.write(choice)])


@words_of.register
def _show(action: tools.Show) -> list[str]:
    return name_of(action).split()


@words_of.register
def _odds(action: tools.ShowOdds) -> list[str]:
    return ["odds", *words_of(action.roll)[1:]]


@words_of.register
def _amend(action: tools.Amend) -> list[str]:
    if not action.action:
        return ["amend", str(action.seq), "--strike"]
    return ["amend", str(action.seq), *(["--insert"] if action.insert else []), *words_of(action.action)]


@words_of.register
def _forget(action: tools.ForgetCard) -> list[str]:
    return ["card", "forget", Shelf.named(action.shelf).word, slug(action.name)]


@words_of.register
def _open_card(action: tools.OpenCard) -> list[str]:
    shelf, name, part = Shelf.named(action.key[0]), action.key[1:2], action.key[2:]
    if shelf.key == "sheets" and part:
        return _open_sheet_part(action)
    spell = str if shelf.key in _BY_TITLE else slug
    words = ["card", shelf.word, *(Placeholder("NAME") if each is BLANK else spell(each) for each in name)]
    if shelf.key == "areas":
        return [*words, Placeholder("AREA...")]
    if shelf.key == "events":
        return [*words, *(["--phase", *part] if part else []), *_to_fill_in(action, type(shelf.blank))]
    if part and not action.fields and not action.lacking:
        return [*words, *part, Placeholder(SIDE_NUMBERS.pattern)]
    kinds = _ALSO_TAKEN.get(shelf.key, ())
    return [*words, *part, *_to_fill_in(action, Side if part else type(shelf.blank), *kinds)]


def _open_sheet_part(action: tools.OpenCard) -> list[str]:
    part, *which = action.key[2:]
    if part == "tracks":
        return ["card", "track", *(which or action.fields[:1]), Placeholder("SPACE...")]
    if part == "zones" and which:
        return ["card", "zone", Placeholder("NAME") if which[0] is BLANK else which[0], *_to_fill_in(action, Zone)]
    if part == "zones":
        return ["card", "zone", Placeholder("NAME"), "--targets", Placeholder("N..."), Placeholder("...")]
    if part == "lengths":
        return ["card", "sheet", action.key[1], "--length", *which, *_to_fill_in(action, Duration)]
    if part == "cup":
        return ["card", "cup", Placeholder("COUNTER...")]
    if part == "angles":
        return ["card", "cup", "--angle", Placeholder(RED_ZONE.pattern)]
    return ["card", "cup", *_to_fill_in(action, Sheet)]


def _to_fill_in(action: tools.OpenCard, *kinds: type) -> list[str]:
    words = []
    for kind in kinds:
        for key, field in fields_of(kind).items():
            if key in action.fields or field.word in action.fields:
                words += [flag(field.word), *map(Placeholder, field.form.pattern.split())]
    return [*words, "--none", ",".join(action.lacking)] if action.lacking else words


@words_of.register
def _enter_cards(action: day.EnterCards) -> list[str]:
    """One card, and one side of it."""
    shelf = next(shelf for shelf in SHELVES if shelf.of(action.cards))
    name, card = next(iter(shelf.of(action.cards).items()))
    if isinstance(card, Sheet):
        return words_of(day.EnterSheet(name, card))
    words = ["card", shelf.word, name]
    if shelf.key == "areas":
        return [*words, *map(SHORT.__getitem__, card.touches)]
    if isinstance(card, CrewCard):
        words += next(([level, *_side(side)] for level in LEVELS if (side := card.side(level))), [])
    return [*words, *_whole_card(card), *options(action.zone)]


def _side(side: Side) -> Iterator[str]:
    if None not in (side.cool, side.okay, side.shaken):
        yield SIDE_NUMBERS.write(side)
        side = replace(side, **dict.fromkeys(BOOKKEEPING))
    yield from _whole_card(side)


@words_of.register
def _enter_sheet(action: day.EnterSheet) -> list[str]:
    """One track, one zone, the cup, or the sheet's other parts."""
    typed, which = action.typed, ["--sheet", action.sheet] if action.sheet else []
    for track, spaces in (typed.tracks or {}).items():
        return ["card", "track", track, *(map(write_space, spaces) if spaces else ["none"]), *which]
    for zone in typed.zones or ():
        words = _whole_card(replace(zone, no_gci=zone.no_gci or None))
        return ["card", "zone", zone.name, *words, *(["--gci"] if zone.no_gci is False else []), *which]
    if typed.cup or typed.angles or typed.angle_of_attack is not None or typed.naval_angles is not None:
        angles = [word for red in typed.angles or () for word in ("--angle", RED_ZONE.write(red))]
        return ["card", "cup", *map(COUNTER.write, typed.cup or ()), *angles, *options(typed), *which]
    words = ["card", "sheet", *which[1:], *_whole_card(typed), *options(action.duration)]
    if action.length:
        words += ["--length", action.length]
    return words if typed.more_targets is None else [*words, "--all-targets"]
