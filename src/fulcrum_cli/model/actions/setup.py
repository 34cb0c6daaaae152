"""Actions of Campaign Set Up."""

from __future__ import annotations

from typing import Annotated, get_args

from fulcrum_cli.model.actions import Action, Pilot
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.fields import Field, Nested, argument
from fulcrum_cli.model.cards.formats import AMOUNT, MARK, POSITIVE, each, name_of, one_of
from fulcrum_cli.model.cards.schema import BOOKKEEPING, SIDE_NUMBERS, AircraftCard, Side
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import LEVELS, RULINGS, Length, Level, OptionalRule, Ruling

_SWITCHES = "; ".join(f"{name}: {' or '.join(pair)}" for name, pair in RULINGS.items())
_SHEET_KEYS = ("loss_penalty", "year", "interceptor", "aircraft", "difficulty", "does", "rules", "start_effects")

Crew = Annotated[str, argument("A Pilot, or the GCI Crew", formats.PILOT)]
Off = Annotated[bool, Field("Take it back, with a refund", MARK)]


class NewCampaign(Action, frozen=True, tag="setup new"):
    """Begin a campaign, and make it the current one.

    It is saved as campaigns/NAME.toml under the working folder, unless -c names a file. Nothing is ever overwritten:
    at a terminal, or with no NAME, a sheet that is played again gives a numbered name, such as "First Try 2".

    Examples:
      fulcrum setup new --sheet "Hard Rain" --length long --days 12 --so 40
      fulcrum setup new "First Try" --length short --days 4 --so 16
    """

    name: Annotated[str, argument("The campaign's name. With none, it is the sheet's", name_of("NAME|SHEET"))]
    length: Annotated[Length | None, Field("The campaign's length", one_of(Length))]
    seed: Annotated[int, Field("Seed the program's dice", formats.SEED)]
    sheet: Annotated[str | None, Field("The Campaign Sheet, if NAME is not its title", name_of("SHEET"))] = None
    typed: Annotated[Sheet, Nested(Sheet, _SHEET_KEYS)] = Sheet()
    practice: Annotated[bool, Field("Use the built-in practice set, whose figures are invented", MARK)] = False
    days: Annotated[int | None, Field("Days at this length", POSITIVE)] = None
    so: Annotated[int | str | None, Field("Starting SO at this length", AMOUNT)] = None


class AddPilot(Action, frozen=True, tag="setup pilot"):
    """Add a Pilot. His numbers are remembered for later campaigns.

    Examples:
      fulcrum setup pilot "Onyx 101" skilled 9/1/6/10 --aircraft MiG-29A --cost 0
      fulcrum setup pilot onyx-101 skilled
    """

    callsign: Annotated[str, argument("As on the card", name_of("CALLSIGN"))]
    level: Annotated[Level, argument(listed(LEVELS, "or"), formats.LEVEL)]
    side: Annotated[Side, argument("His four numbers, such as 9/1/6/10", SIDE_NUMBERS), Nested(Side, BOOKKEEPING)] = (
        Side()
    )
    aircraft: Annotated[str | None, Field("The Aircraft type", name_of("AIRCRAFT"))] = None
    typed: Annotated[AircraftCard, Nested(AircraftCard, ("cost", "role"))] = AircraftCard()


class AddGci(Action, frozen=True, tag="setup gci"):
    """Add the GCI Crew.

    Example:
      fulcrum setup gci North --promotion 10
    """

    name: Annotated[str, argument("The radar station on the card", name_of("STATION"))]
    level: Annotated[Level, Field("For a campaign begun on paper", formats.LEVEL)] = "average"
    side: Annotated[Side, Nested(Side, ("promotion",))] = Side()


class Remove(Action, frozen=True, tag="setup remove"):
    """Take a Pilot or the GCI Crew out again, with a full refund.

    Example:
      fulcrum setup remove 102
    """

    name: Crew


class RandomSquadron(Action, frozen=True, tag="setup random"):
    """Draw the squadron from the box, and gain that option's SO.

    Each place is drawn from all the callsigns that you own and the sheet allows. To draw from the real cup, use
    `setup option random-squadron` and add the Pilots yourself.

    Example:
      fulcrum setup random
    """

    aircraft: Annotated[tuple[str, ...], Field("Draw only these types", each(name_of("AIRCRAFT")))] = ()


class ChooseCo(Action, frozen=True, tag="setup co"):
    """Name the Commanding Officer, who is Skilled or better.

    Example:
      fulcrum setup co 101
    """

    pilot: Pilot


class ChooseZampolit(Action, frozen=True, tag="setup zampolit"):
    """Name or draw the Zampolit.

    Example:
      fulcrum setup zampolit
    """

    pilot: Annotated[str | None, argument("Drawn at random if not given", formats.PILOT)] = None


class BuySkill(Action, frozen=True, tag="setup skill"):
    """Buy a Skill for a Pilot: two each at most.

    Example:
      fulcrum setup skill 102 "Fighter Pilot"
    """

    pilot: Pilot
    skill: Annotated[str, argument("Its name on the Skills sheet", name_of("SKILL"))]
    cost: Annotated[int | str | None, Field("Its price, if not the usual one", AMOUNT)] = None
    off: Off = False


class BuyPromotion(Action, frozen=True, tag="setup promote"):
    """Buy one promotion for a Pilot or the GCI Crew.

    Example:
      fulcrum setup promote 102
    """

    name: Crew


class ChooseOption(Action, frozen=True, tag="setup option"):
    """Pay for an Optional Rule.

    Example:
      fulcrum setup option gunfighting
    """

    option: Annotated[OptionalRule, argument(listed(get_args(OptionalRule), "or"), one_of(OptionalRule, "RULE"))]
    off: Off = False


class ChooseRuling(Action, frozen=True, tag="setup ruling"):
    """Read an unclear rule the other way. The first value is the default.

    Example:
      fulcrum setup ruling abort-stress zone
    """

    name: Annotated[Ruling, argument("The switch", one_of(Ruling, "NAME"))]
    value: Annotated[str, argument(_SWITCHES, name_of("VALUE"))]


class FinishSetup(Action, frozen=True, tag="setup done"):
    """Check the squadron, and begin Day 1.

    Example:
      fulcrum setup done
    """

    day: Annotated[int | None, Field("Take over a campaign begun on paper, at this Day", POSITIVE)] = None
