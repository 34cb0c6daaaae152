"""`outlook`, and the tables of crews and of loads that guided play shows too."""

from collections.abc import Iterator, Sequence

from fulcrum_cli.model.actions.tools import OpenCard
from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.cards.box import SHEETS, TARGETS
from fulcrum_cli.model.cards.missing import MissingValue, once_each
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.remedies import Add, Step
from fulcrum_cli.model.vocabulary import Status, title
from fulcrum_cli.rules.queries.results import (
    CrewOutlook,
    Loadout,
    Ops,
    Outlook,
    Rating,
    Roster,
    TargetOutlook,
    Tomorrow,
    WeaponOffer,
)
from fulcrum_cli.views import remedies
from fulcrum_cli.views.page import STATUS_STYLES, Columns, Item, Line, Page
from fulcrum_cli.views.remedies import Speller
from fulcrum_cli.views.result import PRACTICE
from fulcrum_cli.views.text import glued

_HEADS = ("Pilot", "Aircraft", "AtA", "AtG", "Speed", "SA", "Needs", "Now", "Flown", "Rested")
_COMPARED = ("target", "vp", "moves", "stress", "can_fly", "stay_okay", "fatal")
_REACH = {True: "in reach", False: "more than the Targets can give", None: ""}
_KINDS = {"air": "Air-to-Air", "ground": "Air-to-Ground", "pod": "Pod", "nuclear": "Nuclear", None: "?"}


def outlook_page(campaign: Campaign, outlook: Outlook, speller: Speller | None) -> Page:
    """Return the outlook. With no `speller` it lists no commands, as on a screen whose menus do their work."""
    return Page(lambda: _data(campaign, outlook), lambda width: _lines(campaign, outlook, speller, width))


def _data(campaign: Campaign, outlook: Outlook) -> dict[str, object]:
    ratings, crews = outlook.ratings, {crew.id: _crew_data(crew) for crew in outlook.roster.crews}
    gci = crews.pop(GCI, None)
    stress = outlook.roster.mission_stress | {each.target: each.stress for each in outlook.choices}
    return {
        "days_left": outlook.days_left,
        "days_to_fly": outlook.days_to_fly,
        "vp": campaign.vp,
        "needs": ratings and {rating.name: rating.needed for rating in ratings},
        "needs_per_day": ratings and {rating.name: rating.per_day for rating in ratings},
        "in_reach": ratings and {rating.name: rating.in_reach for rating in ratings},
        "standing_vp": outlook.standing_vp,
        "most_vp": outlook.most_vp,
        "so": campaign.so,
        "so_per_day": outlook.so_per_day,
        "tonight": {"so": outlook.so_tonight, "vp": outlook.vp_tonight},
        "fizkultura": outlook.fizkultura,
        "ops": outlook.ops._asdict(),
        "target": outlook.target,
        "mission_stress": {str(key): each for key, each in stress.items()},
        "choices": [{key: getattr(each, key) for key in _COMPARED} for each in outlook.choices],
        "pilots": crews,
        "gci": gci,
        "unknown": list(dict.fromkeys(want.key for want in _unknown(outlook))),
        "assumed": [],
    }


def _crew_data(crew: CrewOutlook) -> dict[str, object]:
    cases = {"flown": crew.flown, "rested": crew.rested}
    return {
        "name": crew.name,
        "aircraft": crew.aircraft or None,
        **{key: getattr(crew, key) for key in ("level", "stress", "status", "xp_needed")},
        **crew.modifiers._asdict(),
        "barred": crew.barred or None,
        **{key: case and {"stress": case.stress, "status": case.status} for key, case in cases.items()},
        "promoted": {key: case and case.promoted for key, case in cases.items()},
    }


def _unknown(outlook: Outlook) -> tuple[MissingValue, ...]:
    return once_each((*outlook.unknown, *(want for crew in outlook.roster.crews for want in crew.unknown)))


def _lines(campaign: Campaign, outlook: Outlook, speller: Speller | None, width: int) -> Iterator[Item]:
    yield Line(outlook.verdict or _when(campaign, outlook), "bold")
    if campaign.practice:
        yield Line(PRACTICE, "yellow")
    if outlook.verdict:
        yield from gap_lines("Not known", outlook.unknown, speller)
        return
    if outlook.ratings:
        yield Columns([_rating(rating) for rating in outlook.ratings], "~<<~")
    yield from _means(campaign, outlook, speller)
    if outlook.choices:
        yield Line()
        yield from choice_lines(outlook.choices)
    if outlook.roster.crews:
        yield Line()
        yield from roster_lines(outlook.roster, width)
        yield from _target_to_choose(campaign, outlook, speller)
    yield from gap_lines("Not known", _unknown(outlook), speller)


def _when(campaign: Campaign, outlook: Outlook) -> str:
    if campaign.phase == "setup":
        return f"Set-up, with {counted(outlook.days_left, 'Day')} to fly."
    left = f"{counted(outlook.days_to_fly, 'Day')} left to fly"
    if outlook.days_left == 1:
        left = "the last"
    return f"Day {campaign.day} of {campaign.days}, {left}. {campaign.vp} VP so far."


def _rating(rating: Rating) -> tuple[str | Line, ...]:
    if not rating.needed:
        return rating.name, Line("reached", "green"), "", ""
    pace = "" if rating.per_day is None else f"{rating.per_day:.1f} a Day"
    return (
        rating.name,
        f"{rating.needed} VP more",
        pace,
        Line(_REACH[rating.in_reach], "" if rating.in_reach else "red"),
    )


def _means(campaign: Campaign, outlook: Outlook, speller: Speller | None) -> Iterator[Line]:
    if outlook.standing_vp is not None:
        yield Line(f"Targets standing: {outlook.standing_vp} VP, and at most {outlook.most_vp} in the Days left.")
    elif outlook.ratings and not any(want.key[0] == TARGETS.key for want in outlook.unknown):
        zones = OpenCard((SHEETS.key, campaign.sheet, "zones"))
        yield from _step(Step(zones, "The sheet's Targets are not all known"), speller, "dim")
    price = f"Fizkultura costs {outlook.fizkultura}" + (", too much" if outlook.fizkultura > campaign.so else "")
    tonight = "" if outlook.days_to_fly == outlook.days_left else ", counting today"
    yield Line(f"SO: {campaign.so}, or {outlook.so_per_day:.1f} a Day{tonight}. {price}.")
    due = [f"{amount:+} {unit}" for amount, unit in ((outlook.so_tonight, "SO"), (outlook.vp_tonight, "VP")) if amount]
    if campaign.so + (outlook.so_tonight or 0) < 0 and campaign.phase != "setup":
        yield Line(f"Due tonight: {listed(due)}. SO below 0 is a defeat.", "red")
    elif due:
        yield Line(f"Due tonight: {listed(due)}.", "yellow")
    yield from _ops(outlook.ops)


def _ops(ops: Ops) -> Iterator[Line]:
    if ops.to_defeat is None:
        if ops.tonight:
            yield Line(f"Ops: {ops.tonight:+} tonight.")
        return
    now = f"Ops: {counted(ops.to_defeat, 'step')} from defeat"
    if not ops.tonight:
        yield Line(f"{now}.")
    elif ops.to_defeat_tomorrow:
        yield Line(f"{now}, and {ops.to_defeat_tomorrow} after tonight's {ops.tonight:+}.")
    else:
        yield Line(f"{now}, and tonight's {ops.tonight:+} ends the campaign.", "red")


def choice_lines(choices: Sequence[TargetOutlook]) -> Iterator[Item]:
    """Yield the drawn Targets side by side, by the ledger's values."""
    heads = ("Target", "VP", "Track moves", "Stress", "Can fly", "Okay after")
    yield Columns([heads, *map(_choice_row, choices)], "<>~>>>", headed=True)
    yield from (
        Line(f"Destroying #{each.target} would lose the campaign by Ops.", "red") for each in choices if each.fatal
    )


def _choice_row(drawn: TargetOutlook) -> list[str]:
    moves = ", ".join(glued(f"{title(track)} {steps:+}") for track, steps in (drawn.moves or {}).items())
    okay = None if drawn.stay_okay is None else len(drawn.stay_okay)
    cells = (drawn.vp, None if drawn.moves is None else moves or "none", drawn.stress, len(drawn.can_fly), okay)
    return [f"#{drawn.target}", *("?" if cell is None else str(cell) for cell in cells)]


def _target_to_choose(campaign: Campaign, outlook: Outlook, speller: Speller | None) -> Iterator[Line]:
    if speller and not outlook.target and campaign.phase != "daily-summary":
        yield from remedies.lines([Add("target", "To fill in Flown for a Target")], speller)


def _mission_stress(by_target: dict[int, int | None]) -> str:
    each = (glued(f"{'?' if stress is None else stress} for #{target}") for target, stress in by_target.items())
    return f"Mission Stress: {', '.join(each)}."


def roster_lines(roster: Roster, width: int) -> Iterator[Item]:
    """Yield the roster as one table if it fits, or else with a second for the Aircraft and the modifiers."""
    rows = [_HEADS, *map(_row, roster.crews)]
    tables = (Columns(rows, "<<>><>><<<", headed=True, gap=gap) for gap in (2, 1))
    if whole := next((table for table in tables if table.fits(width)), None):
        yield whole
    else:
        yield Columns([row[:6] for row in rows], "~~>><>", headed=True)
        yield Columns([(row[0], *row[6:]) for row in rows], "~><<<", headed=True)
    yield Line("Needs: XP to promotion. Flown, Rested: Stress after tonight, if unhurt.", "dim")
    if any(case and case.promoted for crew in roster.crews for case in (crew.flown, crew.rested)):
        yield Line("* Promoted tonight, so the Status is from his next side.", "dim")
    barred: dict[str, list[str]] = {}
    for crew in roster.crews:
        if crew.barred and (not crew.flown or crew.flown.stress is None):
            barred.setdefault(crew.barred, []).append(glued(crew.name))
    yield from (Line(f"{', '.join(names)}: {reason}.") for reason, names in barred.items())
    if roster.mission_stress:
        yield Line(_mission_stress(roster.mission_stress))


def _row(crew: CrewOutlook) -> tuple[str | Line, ...]:
    unknown = {want.key[-1] for want in crew.unknown}

    def cell(key: str, value: object, text_format: str = "") -> str:
        if value is None:
            return "?" if key in unknown else "-"
        return format(value, text_format)

    ata, atg, speed, sa = crew.modifiers
    return (
        crew.name,
        cell("aircraft", crew.aircraft or None),
        cell("ata", ata, "+"),
        cell("atg", atg, "+"),
        cell("speed", speed and title(speed)),
        cell("sa", sa),
        cell("promotion", crew.xp_needed),
        _stress(crew.stress, crew.status),
        _tomorrow(crew.flown),
        _tomorrow(crew.rested),
    )


def _stress(stress: int, status: Status | None, mark: str = "") -> Line:
    if status in ("missing", "dismissed"):
        return Line(title(status), STATUS_STYLES[status])
    return Line(f"{stress} {title(status or '?')}{mark}", STATUS_STYLES.get(status or "", ""))


def _tomorrow(case: Tomorrow | None) -> str | Line:
    if not case:
        return "-"
    return "?" if case.stress is None else _stress(case.stress, case.status, "*" if case.promoted else "")


def gap_lines(heading: str, wants: Sequence[MissingValue], speller: Speller | None) -> Iterator[Line]:
    """Yield the missing values with the commands that supply them. Cards that lack the same ones share one."""
    alike: dict[tuple[str, ...], list[tuple[OpenCard, list[MissingValue]]]] = {}
    for opening, lacked in remedies.for_wants(wants).items():
        alike.setdefault((opening.key[0], *(want.field.word for want in lacked)), []).append((opening, lacked))
    if alike:
        yield from (Line(), Line(f"{heading}:", "yellow"))
    for (opening, lacked), *others in alike.values():
        label = f"For {lacked[0].about}, {listed(want.field.label for want in lacked)}"
        yield from _step(Step(opening, label), speller)
        if others:
            yield Line(f"  Likewise for {listed(glued(each[0].about) for _, each in others)}.")


def _step(step: Step, speller: Speller | None, style: str = "") -> Iterator[Line]:
    yield from remedies.lines([step], speller, style) if speller else [Line(f"{step.label}.", style)]


def loadout_lines(loadout: Loadout) -> Iterator[Item]:
    room = "payload not known" if loadout.payload is None else f"{loadout.room} of {loadout.payload} WP free"
    who = f"{loadout.name} ({loadout.aircraft})" if loadout.aircraft else loadout.name
    yield Line(f"{who}: {room}, {loadout.so} SO in hand", "bold")
    if loadout.legal:
        yield Columns([("Weapon", "Kind", "WP", "SO", "Left"), *map(_offer_row, loadout.legal)], "~<>>>", headed=True)
    if barred := [f"{offer.name} ({offer.barred})" for offer in loadout.offers if offer.barred]:
        yield Line(f"Not now: {', '.join(barred)}", "dim")
    if not loadout.lists_known:
        yield Line("The Aircraft's or the sheet's weapon list is not known, so go by the cards.", "dim")


def _offer_row(offer: WeaponOffer) -> list[str]:
    figures = ("?" if figure is None else str(figure) for figure in (offer.wp, offer.price, offer.left))
    return [offer.name, _KINDS[offer.kind], *figures]
