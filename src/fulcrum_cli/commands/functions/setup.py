"""`setup`."""

from typing import Annotated, Any, get_args

import typer

from fulcrum_cli.commands import values
from fulcrum_cli.commands.card_options import NumbersArgument, PilotArgument, options_of
from fulcrum_cli.commands.options import acting, with_options
from fulcrum_cli.model.actions import setup
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import overlay
from fulcrum_cli.model.cards.schema import BOOKKEEPING, AircraftCard, Side
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import LEVELS, RULINGS, Length, OptionalRule, Ruling
from fulcrum_cli.session.live import fresh_seed
from fulcrum_cli.session.practice import SHEETS

app = typer.Typer()


CrewArgument = Annotated[str, typer.Argument(parser=values.pilot, metavar="PILOT", help="A Pilot, or the GCI Crew.")]
OffOption = Annotated[bool, typer.Option("--off", help="Take it back, with a refund.")]
_SWITCHES = "; ".join(f"{name}: {' or '.join(pair)}" for name, pair in RULINGS.items())


@app.command("new")
@with_options(acting, typed=options_of(Sheet, "loss_penalty", "year", "interceptor", "aircraft", "difficulty", "rules"))
def new(
    typed: Sheet,
    title: Annotated[
        str | None,
        typer.Argument(parser=values.name, metavar="[NAME]", help="The campaign's name. With none, it is the sheet's."),
    ] = None,
    length: Annotated[Any, typer.Option(parser=values.one_of(Length), help="The campaign's length.")] = None,
    sheet: Annotated[
        str | None, typer.Option(parser=values.name_of("SHEET"), help="The Campaign Sheet, if NAME is not its title.")
    ] = None,
    days: Annotated[int | None, typer.Option(parser=values.positive, help="Days at this length.")] = None,
    so: Annotated[Any, typer.Option(parser=values.amount, help="Starting SO at this length.")] = None,
    seed: Annotated[int | None, typer.Option(parser=values.seed, help="Seed the program's dice.")] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Use the built-in practice set, whose figures are invented.")
    ] = False,
) -> setup.NewCampaign:
    """Begin a campaign, and make it the current one.

    It is saved as campaigns/NAME.toml under the working folder, unless -c names a file. Nothing is ever overwritten:
    at a terminal, or with no NAME, a sheet that is played again gives a numbered name, such as "First Try 2".

    \b
    Examples:
      fulcrum setup new --sheet "Hard Rain" --length long --days 12 --so 40
      fulcrum setup new "First Try" --length short --days 4 --so 16
    """
    if practice and not sheet:
        sheet = SHEETS[bool(typed.interceptor)]
    if not title and not sheet:
        raise typer.BadParameter("give the campaign a NAME, or name its sheet with --sheet.")
    seed = fresh_seed() if seed is None else seed
    return setup.NewCampaign(title or "", length, seed, sheet, typed, practice, days, so)


@app.command("pilot")
@with_options(acting, side=options_of(Side, *BOOKKEEPING), typed=options_of(AircraftCard, "cost", "role"))
def pilot(
    callsign: Annotated[str, typer.Argument(parser=values.name, metavar="CALLSIGN", help="As on the card.")],
    level: Annotated[Any, typer.Argument(parser=values.level, metavar="LEVEL", help=f"{listed(LEVELS, 'or')}.")],
    side: Side,
    typed: AircraftCard,
    numbers: NumbersArgument = None,
    aircraft: Annotated[str | None, typer.Option(parser=values.name_of("AIRCRAFT"), help="The Aircraft type.")] = None,
) -> setup.AddPilot:
    """Add a Pilot. His numbers are remembered for later campaigns.

    \b
    Examples:
      fulcrum setup pilot "Onyx 101" skilled 9/1/6/10 --aircraft MiG-29A --cost 0
      fulcrum setup pilot onyx-101 skilled
    """
    return setup.AddPilot(callsign, level, overlay(numbers, side), aircraft, typed)


@app.command("gci")
@with_options(acting, side=options_of(Side, "promotion"))
def gci(
    station: Annotated[
        str, typer.Argument(parser=values.name, metavar="STATION", help="The radar station on the card.")
    ],
    side: Side,
    level: Annotated[Any, typer.Option(parser=values.level, help="For a campaign begun on paper.")] = "average",
) -> setup.AddGci:
    """Add the GCI Crew.

    \b
    Example:
      fulcrum setup gci North --promotion 10
    """
    return setup.AddGci(station, level, side)


@app.command("remove")
@with_options(acting)
def remove(who: CrewArgument) -> setup.Remove:
    """Take a Pilot or the GCI Crew out again, with a full refund.

    \b
    Example:
      fulcrum setup remove 102
    """
    return setup.Remove(who)


@app.command("random")
@with_options(acting)
def random(
    aircraft: Annotated[
        list[str], typer.Option(parser=values.each(formats.name_of("AIRCRAFT")), help="Draw only these types.")
    ] = [],
) -> setup.RandomSquadron:
    """Draw the squadron from the box, and gain that option's SO.

    Each place is drawn from the Pilots in service whose side at that level is in the box. To draw from the real cup,
    use `setup option random-squadron` and add the Pilots yourself.

    \b
    Example:
      fulcrum setup random
    """
    return setup.RandomSquadron(tuple(aircraft))


@app.command("co")
@with_options(acting)
def co(who: PilotArgument) -> setup.ChooseCo:
    """Name the Commanding Officer, who is Skilled or better.

    \b
    Example:
      fulcrum setup co 101
    """
    return setup.ChooseCo(who)


@app.command("zampolit")
@with_options(acting)
def zampolit(
    who: Annotated[
        str | None, typer.Argument(parser=values.pilot, metavar="[PILOT]", help="Drawn at random if not given.")
    ] = None,
) -> setup.ChooseZampolit:
    """Name or draw the Zampolit.

    \b
    Example:
      fulcrum setup zampolit
    """
    return setup.ChooseZampolit(who)


@app.command("skill")
@with_options(acting)
def skill(
    who: PilotArgument,
    bought: Annotated[str, typer.Argument(parser=values.name, metavar="SKILL", help="Its name on the Skills sheet.")],
    cost: Annotated[Any, typer.Option(parser=values.amount, help="Its price, if not the usual one.")] = None,
    off: OffOption = False,
) -> setup.BuySkill:
    """Buy a Skill for a Pilot: two each at most.

    \b
    Example:
      fulcrum setup skill 102 "Fighter Pilot"
    """
    return setup.BuySkill(who, bought, cost, off)


@app.command("promote")
@with_options(acting)
def promote(who: CrewArgument) -> setup.BuyPromotion:
    """Buy one promotion for a Pilot or the GCI Crew.

    \b
    Example:
      fulcrum setup promote 102
    """
    return setup.BuyPromotion(who)


@app.command("option")
@with_options(acting)
def option(
    rule: Annotated[
        Any,
        typer.Argument(
            parser=values.one_of(OptionalRule), metavar="RULE", help=f"{listed(get_args(OptionalRule), 'or')}."
        ),
    ],
    off: OffOption = False,
) -> setup.ChooseOption:
    """Pay for an Optional Rule.

    \b
    Example:
      fulcrum setup option gunfighting
    """
    return setup.ChooseOption(rule, off)


@app.command("ruling")
@with_options(acting)
def ruling(
    switch: Annotated[Any, typer.Argument(parser=values.one_of(Ruling), metavar="NAME", help="The switch.")],
    value: Annotated[str, typer.Argument(parser=values.name, metavar="VALUE", help=f"{_SWITCHES}.")],
) -> setup.ChooseRuling:
    """Read an unclear rule the other way. The first value is the default.

    \b
    Example:
      fulcrum setup ruling abort-stress zone
    """
    return setup.ChooseRuling(switch, formats.one_of(RULINGS[switch]).read(value))


@app.command("done")
@with_options(acting)
def done(
    day: Annotated[
        int | None, typer.Option(parser=values.positive, help="Take over a campaign begun on paper, at this Day.")
    ] = None,
) -> setup.FinishSetup:
    """Check the squadron, and begin Day 1.

    \b
    Example:
      fulcrum setup done
    """
    return setup.FinishSetup(day)
