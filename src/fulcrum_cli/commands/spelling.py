"""From an action to its words. It is the inverse of the parser; with `card_spelling`, the only code that spells one."""

from functools import singledispatch

from msgspec.structs import replace

from fulcrum_cli.commands import card_spelling
from fulcrum_cli.commands.card_spelling import Placeholder, option, options
from fulcrum_cli.commands.card_spelling import flag as flag
from fulcrum_cli.model.actions import BLANK, Action, board, mission, setup, tools
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import CardType
from fulcrum_cli.model.cards.fields import Field, Nested, declared, fields_of
from fulcrum_cli.model.cards.missing import MissingValue
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.data import ABOUT_THE_CARD, Data, non_default_fields
from fulcrum_cli.model.display import MIDDLE_RINGS
from fulcrum_cli.model.names import slug

_VIEWS = {
    "campaigns": "list",
    "problems": "check",
    "cards": "card list",
    "map": "board show --brief",
    "shots": "board shots",
    "layout": "board layout",
    "phrases": "help effects",
}


def flag_of(want: MissingValue, action: object) -> str:
    """The option that takes it: of the action's own command, or else of the `card` command."""
    prefix = "target-" if isinstance(action, mission.Debrief) and want.slot[:1] == ("typed",) else ""
    return flag(prefix + (want.field.word or want.slot[-1].replace("pilots", "pilot")))


def option_of(want: MissingValue, action: object, value: object) -> list[str]:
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
    return next((variant.command for key, variant in action.variants.items() if getattr(action, key)), action.tag())


@singledispatch
def words_of(action: Action) -> list[str]:
    """Return the command that stands for an action."""
    return _plainly(action)


def _plainly(action: Action, *leaving_out: str) -> list[str]:
    fields, parts = fields_of(type(action)), declared(type(action), Nested)
    given = {
        key: value for key, value in non_default_fields(action).items() if key not in leaving_out and value is not None
    }
    words = name_of(action).split()
    for key, field in fields.items():
        if field.argument and key in given and key not in parts:
            words += _argument(field.text_format, given.pop(key))
    for key, value in given.items():
        if key in parts:
            words += _part(parts[key], fields.get(key), value)
        elif key in fields:
            words += option(fields[key], value)
    return words


def _argument(text_format: formats.TextFormat, value: object) -> list[str]:
    if value is BLANK:
        return [Placeholder(text_format.argument_pattern)]
    return [text_format.write((each,)) for each in value] if isinstance(value, tuple) else [text_format.write(value)]


def _part(part: Nested, field: Field | None, value: Data) -> list[str]:
    """Spell the values that have options of their own; and any others through the field that takes them together."""
    if field and isinstance(value, Effects) and not non_default_fields(value).keys() <= set(part.keys):
        return option(field, value)
    rest = {
        key: each
        for key, each in non_default_fields(value).items()
        if field and key not in (*part.keys, *ABOUT_THE_CARD)
    }
    words = options(replace(value, **dict.fromkeys(rest)), part.prefix)
    return [*words, *option(field, part.kind(**rest))] if field and rest else words


@words_of.register
def _new_campaign(action: setup.NewCampaign) -> list[str]:
    if action.name is BLANK:
        return _plainly(action, "seed", "length")
    return _plainly(action) if action.name else _plainly(action, "name")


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
def _angle(action: board.SetAngle) -> list[str]:
    return [*_plainly(action, "red"), "all"] if action.red == MIDDLE_RINGS else _plainly(action)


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
    return ["card", "forget", CardType.named(action.card_type).word, slug(action.name)]


@words_of.register
def _confirm(action: tools.ConfirmSkill) -> list[str]:
    return ["card", "skill", action.name, "--confirm"]


words_of.register(card_spelling.open_card)
words_of.register(card_spelling.enter_cards)
words_of.register(card_spelling.enter_sheet)
