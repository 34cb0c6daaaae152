"""Actions of Campaign Set Up."""

from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards.schema import AircraftCard, Side
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.vocabulary import Length, Level, OptionalRule, Ruling


class NewCampaign(Action, frozen=True, tag="setup new"):
    name: str
    length: Length | None
    seed: int
    sheet: str | None = None
    typed: Sheet = Sheet()
    practice: bool = False
    days: int | None = None  # the sheet's figures for this length
    so: int | str | None = None


class AddPilot(Action, frozen=True, tag="setup pilot"):
    callsign: str
    level: Level
    side: Side = Side()
    aircraft: str | None = None
    typed: AircraftCard = AircraftCard()


class AddGci(Action, frozen=True, tag="setup gci"):
    name: str
    level: Level = "average"
    side: Side = Side()


class Remove(Action, frozen=True, tag="setup remove"):
    name: str


class RandomSquadron(Action, frozen=True, tag="setup random"):
    aircraft: tuple[str, ...] = ()


class ChooseCo(Action, frozen=True, tag="setup co"):
    pilot: str


class ChooseZampolit(Action, frozen=True, tag="setup zampolit"):
    pilot: str | None = None


class BuySkill(Action, frozen=True, tag="setup skill"):
    pilot: str
    skill: str
    cost: int | str | None = None
    off: bool = False


class BuyPromotion(Action, frozen=True, tag="setup promote"):
    name: str


class ChooseOption(Action, frozen=True, tag="setup option"):
    option: OptionalRule
    off: bool = False


class ChooseRuling(Action, frozen=True, tag="setup ruling"):
    name: Ruling
    value: str


class FinishSetup(Action, frozen=True, tag="setup done"):
    day: int | None = None
