"""A Mission, apart from the fight on the board: the crew, arming, Events, the ledger's marks, and CSAR."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands import words as wording
from fulcrum_cli.commands.reader import shorthand
from fulcrum_cli.model.actions import board, mission
from fulcrum_cli.model.cards.box import ASSETS
from fulcrum_cli.model.vocabulary import LEGS, CsarResult, Leg, title
from fulcrum_cli.rules.queries.outlook_result import CrewOutlook
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.menu import Choice, Key, Menu
from fulcrum_cli.ui.menus import common
from fulcrum_cli.views.odds import percent
from fulcrum_cli.views.page import Line

_CSAR_RESULTS: dict[str, CsarResult] = {"q": "quick-recovery", "u": "recovered-under-fire", "m": "missing-in-action"}


def marks(control: Controller) -> dict[str, Key]:
    """The single keys that record what has happened to the Pilot under the roster's cursor."""
    who, flown = control.pilot, control.moment.campaign.mission
    if not who or not flown or who not in flown.flight:
        return {}
    return {
        "+": Key("Stress", control.doing(mission.AddStress(((who, 1),)))),
        "-": Key("less", control.doing(mission.AddStress(((who, -1),)))),
        "v": Key("Evade", control.doing(mission.Evade(who))),
        "d": Key("Damaged", control.doing(mission.MarkDamaged(who, control.leg))),
        "x": Key("shot down", control.doing(mission.MarkDestroyed(who, control.leg))),
        "k": Key("kill", control.doing(mission.RecordKill(who))),
        "a": Key("Abort", control.doing(mission.Abort((who,)))),
    }


def _outlook(crew: CrewOutlook) -> str:
    def signed(figure: int | None) -> str:
        return " ?" if figure is None else f"{figure:+}"

    flown, rested = (
        str(each.stress) if each and each.stress is not None else "?" for each in (crew.flown, crew.rested)
    )
    if crew.flown and crew.flown.status in ("shaken", "unfit"):
        flown += f" {title(crew.flown.status)}"
    return f"{signed(crew.modifiers.ata)} {signed(crew.modifiers.atg)}  {rested}/{flown}"


def launch(control: Controller) -> Menu:
    moment, draft = control.moment, control.moment.draft
    action, crews = moment.guide.launch(draft.pilots, gci=not draft.no_gci), moment.asked.roster
    fit = [crew for crew in (crews.crews if crews else ()) if crew.id in moment.asked.choices]
    width = max(len(crew.name) for crew in fit)
    go = control.doing(action) if draft.pilots else partial(control.say, Line("First choose who flies, by their keys."))
    choices = [Choice(f"Launch {len(draft.pilots)} Aircraft" + (", with GCI" if action.gci else ""), go, style="bold")]
    if not moment.campaign.board:
        start = Choice("Referee it on the board", control.doing(board.StartBoard()), "b")
        choices.insert(0 if moment.campaign.practice and not draft.pilots else 1, start)
    for crew in fit:
        label = f"{'[x]' if crew.id in draft.pilots else '[ ]'} {crew.name:{width}} {_outlook(crew)}"
        choices.append(Choice(label, partial(control.toggle, crew.id), moment.keys[crew.id], pilots=(crew.id,)))
    keys = {"g": Key("GCI", partial(control.amend_draft, no_gci=not draft.no_gci))} if moment.campaign.gci else {}
    legend = Line("AtA, AtG, Stress if rested/flown", "dim")
    return Menu("Who flies", choices, [legend], keys, "1-9 Pilots", on_pilot=control.toggle)


def _titles(control: Controller, leg: Leg | None = None) -> list[Choice]:
    """With no phase, a known card tells its own."""
    return common.each_of(control.moment.guide.events(leg), lambda name: control.run([mission.Event(name, phase=leg)]))


def event(control: Controller) -> Menu:
    asked = control.moment.asked
    nothing = Choice("Nothing to record", control.pass_over, name="none")
    deal = (
        [Choice("Deal one from the box", control.doing(asked.action), name="deal")] if "deal" in asked.choices else []
    )
    known = _titles(control, asked.action.phase)
    choices = [*deal, nothing, *known] if asked.usual else [nothing, *known, *deal]

    return Menu(
        asked.text.partition(":")[0],
        choices,
        common.notes(asked),
        typed=partial(_new_event, control, asked.action.phase),
    )


def _new_event(control: Controller, leg: Leg | None, text: str) -> None:
    """Effects may follow its title. Where its phase is not certain, the first that is still to come is offered."""
    if leg:
        words = shorthand.in_full([*spelling.name_of(mission.Event()).split(), *wording.split(text)])
        control.run([[*words, spelling.flag("phase"), leg]])
        return
    flown = control.moment.campaign.mission
    legs = sorted(LEGS, key=lambda each: bool(flown and each in flown.events))
    choices = [Choice(title(each), partial(_new_event, control, each, text), each[0]) for each in legs]
    control.open(partial(Menu, "The Event's phase", choices))


def in_flight(control: Controller) -> Menu:
    """The fight is on the table, and this is its record."""
    moment, asked = control.moment, control.moment.asked

    def events() -> Menu:
        return Menu("Event", _titles(control), typed=partial(_new_event, control, moment.guide.leg), has_usual=False)

    def change_phase(step: int = 1) -> None:
        control.leg = LEGS[(LEGS.index(control.leg) + step) % len(LEGS)]
        control.redraw()

    choices = [
        *common.usual(control),
        Choice("An Event", partial(control.open, events), "e"),
        Choice(f"Phase of what is marked: {title(control.leg)}", change_phase, "p", adjust=change_phase),
        Choice("Anything else, as in play", partial(control.open, partial(common.plain_question, control)), "t"),
    ]
    if not moment.campaign.board:
        choices += [
            Choice("Arm the Aircraft", control.ask_of_the_app("arm"), "w"),
            Choice("Referee it on the board", control.doing(board.StartBoard()), "b"),
        ]
    keys = marks(control)
    whom = (
        f"The keys mark {moment.campaign.called(control.pilot)}."
        if control.pilot and keys
        else "A Pilot's key chooses him."
    )
    return Menu(asked.text, choices, [Line(whom), *common.notes(asked)], keys, "1-9 Pilot", on_pilot=control.point_at)


def arm(control: Controller) -> Menu:
    def leave() -> None:
        control.moment.guide.pass_arming()
        control.pass_over()

    def buy(name: str) -> None:
        control.run([mission.BuyAsset(name)])

    assets = partial(common.pick, "Squadron Asset", control.moment.guide.titles(ASSETS), buy)
    choices = [
        Choice("Arm the Aircraft", control.ask_of_the_app("arm")),
        Choice("Buy a Squadron Asset", partial(control.open, assets), "s"),
        Choice("Arm no more: keep the counters on the table", leave, "n"),
    ]
    return Menu("Pre-Flight", choices, common.notes(control.moment.asked))


def event_attack(control: Controller) -> Menu:
    asked = control.moment.asked
    choices = [
        Choice("Take it (any ECM is tried first)", control.take_the_usual, "t"),
        Choice("Evade, for 1 Stress", control.doing(replace(asked.action, evade=True)), "e"),
    ]
    choices += [Choice(step.label, control.doing(step.action)) for step in asked.answers]
    return Menu("The Event attacks", choices, [Line(asked.text.partition(":")[0] + ".")])


def csar(control: Controller) -> Menu:
    asked, choices = control.moment.asked, []
    for step in asked.answers:
        found = 1 - (asked.odds or {})[step.label].get("missing-in-action", Fraction(0))
        choices.append(Choice(f"{percent(found):>4} found, with {step.label}", control.doing(step.action)))
    for key, result in _CSAR_RESULTS.items():
        record = mission.RecordCsar(asked.action.pilot, result)
        choices.append(Choice(f"I rolled it: {title(result)}", control.doing(record), key))
    return Menu(f"CSAR for {control.moment.campaign.called(asked.action.pilot)}", choices)
