"""`setup`."""

from typing import Annotated, Any

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Opt, command
from fulcrum_cli.cli.flags import LevelArg, NumbersArg, PilotArg, SideFlags
from fulcrum_cli.cli.values import amount, count, each, name, one_of, positive
from fulcrum_cli.gate.tables import fresh_seed
from fulcrum_cli.model.actions import setup
from fulcrum_cli.model.box import overlay
from fulcrum_cli.model.cards import AircraftCard, Duration, Sheet, Side
from fulcrum_cli.model.errors import Need, Want
from fulcrum_cli.model.vocabulary import (
    LENGTHS,
    RULINGS,
    Length,
    Level,
    LossPenalty,
    OptionalRule,
    Role,
    Ruling,
    by_length,
)

PRACTICE_SHEETS = {False: "Practice Range", True: "Practice Frontier"}

CrewArg = Annotated[str, Arg("PILOT", "A Pilot, or the GCI Crew.")]
Off = Annotated[bool, Opt("Take it back, with a refund.")]


@command("setup new")
def new(
    title: Annotated[str, Arg("NAME", "The campaign's name.")],
    length: Annotated[Length | None, Opt("The campaign's length.", "LENGTH", one_of(Length))] = None,
    sheet: Annotated[str | None, Opt("The Campaign Sheet, if NAME is not its title.", "SHEET", name)] = None,
    days: Annotated[int | None, Opt("Days at this length.", "N", positive)] = None,
    so: Annotated[Any, Opt("Starting SO at this length.", "N", amount)] = None,
    loss_penalty: Annotated[LossPenalty | None, Opt("The Pilot Loss Penalty.", "LEVEL", one_of(LossPenalty))] = None,
    year: Annotated[int | None, Opt("The campaign's year.", "YEAR", values.year)] = None,
    interceptor: Annotated[bool, Opt("An Interceptor campaign (chapter 16).")] = False,
    seed: Annotated[int | None, Opt("Seed the program's dice.", "N", values.seed)] = None,
    practice: Annotated[bool, Opt("Use the built-in practice set, whose figures are invented.")] = False,
) -> setup.NewCampaign:
    """Begin a campaign, and make it the current one.

    It is saved as campaigns/NAME.toml under the working folder, unless -c names a file. Nothing is ever overwritten.

    fulcrum setup new "First Try" --length short --days 4 --so 16
    """
    if not length:
        raise Need("A campaign has a length.", (Want("--length", "Length", LENGTHS, "short"),))
    so = None if so is None else count(str(by_length(so, length)))
    lengths = {length: Duration(days, so)} if days is not None or so is not None else None
    typed = Sheet(year, interceptor or None, loss_penalty, lengths)
    sheet = sheet or (PRACTICE_SHEETS[interceptor] if practice else None)
    return setup.NewCampaign(title, length, fresh_seed() if seed is None else seed, sheet, typed, practice)


@command("setup pilot")
def pilot(
    callsign: Annotated[str, Arg("CALLSIGN", "As on the card.")],
    level: LevelArg,
    side: SideFlags,
    numbers: NumbersArg = None,
    aircraft: Annotated[str | None, Opt("The Aircraft type.", "AIRCRAFT", name)] = None,
    cost: Annotated[Any, Opt("SO paid for each of this type; negative gains.", "N", amount)] = None,
    role: Annotated[Role | None, Opt("The type's role.", "ROLE", one_of(Role))] = None,
) -> setup.AddPilot:
    """Add a Pilot. His numbers are remembered for later campaigns.

    fulcrum setup pilot "Onyx 101" skilled 9/1/6/10 --aircraft MiG-29A --cost 0
    fulcrum setup pilot onyx-101 skilled
    """
    return setup.AddPilot(
        callsign, level, overlay(numbers or Side(), side), aircraft, AircraftCard(cost=cost, role=role)
    )


@command("setup gci")
def gci(
    station: Annotated[str, Arg("STATION", "The radar station on the card.")],
    promotion: Annotated[int | None, Opt("XP needed for the next level.", "N", positive)] = None,
    level: Annotated[Level, Opt("For a campaign begun on paper.", "LEVEL", one_of(Level))] = "average",
) -> setup.AddGci:
    """Add the GCI Crew.

    fulcrum setup gci North --promotion 10
    """
    return setup.AddGci(station, level, Side(promotion))


@command("setup remove")
def remove(who: CrewArg) -> setup.Remove:
    """Take a Pilot or the GCI Crew out again, with a full refund.

    fulcrum setup remove 102
    """
    return setup.Remove(who)


@command("setup random")
def random(
    aircraft: Annotated[tuple[str, ...], Opt("Draw only these types.", "AIRCRAFT", each(name))] = (),
) -> setup.RandomSquadron:
    """Draw the squadron from the box, and gain that option's SO.

    Each place is drawn from the Pilots in service whose side at that level is in the box. To draw from the real cup,
    use `setup option random-squadron` and add the Pilots yourself.

    fulcrum setup random
    """
    return setup.RandomSquadron(aircraft)


@command("setup co")
def co(who: PilotArg) -> setup.ChooseCo:
    """Name the Commanding Officer, who is Skilled or better.

    fulcrum setup co 101
    """
    return setup.ChooseCo(who)


@command("setup zampolit")
def zampolit(who: Annotated[str | None, Arg("PILOT", "Drawn at random if not given.")] = None) -> setup.ChooseZampolit:
    """Name or draw the Zampolit.

    fulcrum setup zampolit
    """
    return setup.ChooseZampolit(who)


@command("setup skill")
def skill(
    who: PilotArg,
    bought: Annotated[str, Arg("SKILL", "Its name on the Skills sheet.")],
    cost: Annotated[Any, Opt("Its price, if not the usual one.", "N", amount)] = None,
    off: Off = False,
) -> setup.BuySkill:
    """Buy a Skill for a Pilot: two each at most.

    fulcrum setup skill 102 "Fighter Pilot"
    """
    return setup.BuySkill(who, bought, cost, off)


@command("setup promote")
def promote(who: CrewArg) -> setup.BuyPromotion:
    """Buy one promotion for a Pilot or the GCI Crew.

    fulcrum setup promote 102
    """
    return setup.BuyPromotion(who)


@command("setup option")
def option(
    rule: Annotated[OptionalRule, Arg("RULE", "The rule.", one_of(OptionalRule))], off: Off = False
) -> setup.ChooseOption:
    """Pay for an Optional Rule.

    fulcrum setup option gunfighting
    """
    return setup.ChooseOption(rule, off)


@command("setup ruling")
def ruling(
    switch: Annotated[Ruling, Arg("NAME", "The switch.", one_of(Ruling))],
    value: Annotated[
        str, Arg("VALUE", "; ".join(f"{key}: {' or '.join(pair)}" for key, pair in RULINGS.items()) + ".")
    ],
) -> setup.ChooseRuling:
    """Read an unclear rule the other way. The first value is the default.

    fulcrum setup ruling abort-stress zone
    """
    return setup.ChooseRuling(switch, one_of(RULINGS[switch])(value))


@command("setup done")
def done(
    day: Annotated[int | None, Opt("Take over a campaign begun on paper, at this Day.", "N", positive)] = None,
) -> setup.FinishSetup:
    """Check the squadron, and begin Day 1.

    fulcrum setup done
    """
    return setup.FinishSetup(day)
