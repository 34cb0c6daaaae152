"""From an action to its words. It is the inverse of the parser; with `card_spelling`, the only code that spells one."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.commands import card_spelling
from fulcrum_cli.commands.card_spelling import Placeholder, options
from fulcrum_cli.commands.card_spelling import flag as flag
from fulcrum_cli.model.actions import BLANK, Action, board, day, mission, rolls, setup, tools
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import CardType
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.cards.target import TRACK_MOVES, TargetCard
from fulcrum_cli.model.data import non_default_fields
from fulcrum_cli.model.display import MIDDLE_RINGS, SHORT
from fulcrum_cli.model.effects import FX, Effects
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import TRACKS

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
    tools.Rescore: "amend",
    tools.OpenCard: "card",
    tools.ForgetCard: "card forget",
}
_VIEWS = {
    "gaps": "card missing",
    "campaigns": "list",
    "problems": "check",
    "cards": "card list",
    "shots": "board shots",
    "layout": "board layout",
}
_PLACEHOLDERS = {"pilot": "PILOT", "co": "PILOT", "at": "ID", "sa_from": "PILOT", "drawn": "ENEMY", "zampolit": "PILOT"}


def flag_of(want: MissingValue, action: object) -> str:
    """The option that takes it: of the action's own command, or else of the `card` command."""
    prefix = "target-" if isinstance(action, mission.Debrief) and want.slot[:1] == ("typed",) else ""
    return flag(prefix + (want.field.word or want.slot[-1].replace("pilots", "pilot")))


def option_of(want: MissingValue, action: object, value: Any) -> list[str]:
    """The words that would have given this answer."""
    if want.field.text_format is formats.MARK:
        return [flag_of(want, action)] if value else []
    return [flag_of(want, action), want.field.text_format.write(value)]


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
    given = non_default_fields(action)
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
    return "@".join([formats.COUNTERS.write((count, name)), *filter(None, aim)])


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


@words_of.register
def _new_campaign(action: setup.NewCampaign) -> list[str]:
    if action.name is BLANK:
        return _plainly(action, "seed", "length")
    words = _plainly(action) if action.length else _plainly(action, "length")
    return words if action.name else [word for word in words if word]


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
        words += ["--target-tracks", TRACK_MOVES.text_format.write(card)]
    return words


@words_of.register(board.DealZampolit)
@words_of.register(board.DealEvent)
def _deal(action: Action) -> list[str]:
    """Its choice is yes or no, or not made yet."""
    key = "override" if isinstance(action, board.DealZampolit) else "ignore"
    choice = getattr(action, key)
    return _plainly(action, key) + ([] if choice is None else [flag(key), formats.YES_NO.write(choice)])


@words_of.register
def _show(action: tools.Show) -> list[str]:
    return name_of(action).split()


@words_of.register
def _odds(action: tools.ShowOdds) -> list[str]:
    return ["odds", *words_of(action.roll)[1:]]


@words_of.register
def _rescore(action: tools.Rescore) -> list[str]:
    return ["amend", str(action.seq), "--rescore"]


@words_of.register
def _amend(action: tools.Amend) -> list[str]:
    if not action.action:
        return ["amend", str(action.seq), "--strike"]
    return amendment(action.seq, words_of(action.action), insert=action.insert)


def amendment(seq: int, words: list[str], *, insert: bool) -> list[str]:
    return ["amend", str(seq), *(["--insert"] if insert else []), *words]


@words_of.register
def _forget(action: tools.ForgetCard) -> list[str]:
    return ["card", "forget", CardType.named(action.card_type).word, slug(action.name)]


words_of.register(card_spelling.open_card)
words_of.register(card_spelling.enter_cards)
words_of.register(card_spelling.enter_sheet)
