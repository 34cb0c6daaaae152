"""Choosing a campaign to go on with, or beginning one."""

from collections.abc import Iterator
from dataclasses import replace

from fulcrum_cli.guide.prompt import Caution, Choice, Note, Prompt
from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Use
from fulcrum_cli.model.cards import collection
from fulcrum_cli.model.cards.sheet import Sheet
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.names import slug
from fulcrum_cli.session import cards, files
from fulcrum_cli.session.live import fresh_seed
from fulcrum_cli.session.new_campaign import practice_campaign
from fulcrum_cli.session.session import Session

_FIRST_TIME = (
    "With the game at hand, type the title of a Campaign Sheet, then Enter.",
    "With none, choose a practice campaign: it needs no cards.",
)
_AGAIN = ("Choose a campaign, or type a name to find or begin one.",)
_REMINDER = "Name it as its Campaign Sheet does, and that sheet is remembered."
_MOST_NAMED = 12


def practice(*, interceptor: bool, hard: bool) -> NewCampaign:
    return practice_campaign(files.free_name("Practice"), fresh_seed(), interceptor=interceptor, hard=hard)


def known_sheets(session: Session) -> list[str]:
    """Return the known sheets, but for those of expansions that the player has said he lacks."""
    box = cards.merged(session.home, None)
    return [name for name, sheet in box.sheets.items() if collection.owns(box, sheet.expansion) is not False]


def new_campaign(session: Session, *, interceptor: bool) -> Prompt:
    """Return the question that begins a campaign: on a known sheet, on a new one, or for practice."""
    notes: list[Note] = []
    try:
        sheets = known_sheets(session)
    except Damaged as error:
        sheets, notes = [], [Caution(f"Your sheets are left out: {error.message.splitlines()[0]}")]
    typed, kind = Sheet(interceptor=interceptor or None), "Interceptor campaign" if interceptor else "campaign"
    known = [
        Choice(
            f"New {kind}: {sheet}", [NewCampaign(sheet, None, fresh_seed(), typed=typed)], details=("(a known sheet)",)
        )
        for sheet in sheets
    ]
    many = f"{len(sheets)} sheets are known. Tab lists them, or completes a name."
    return Prompt(
        "New campaign",
        [*known, *_practice_choices(sheets, interceptor=interceptor)],
        replace(known[0], label=sheets[0]) if len(known) == 1 else None,
        notes,
        _REMINDER,
        line=NewCampaign(BLANK, None, 0, typed=typed),
        names=lambda: sheets,
        tables=[many if len(sheets) > _MOST_NAMED else f"Known sheets: {', '.join(sheets)}"] if sheets[1:] else (),
        searchable=True,
        as_typed=f"New {kind}",
    )


def campaigns(session: Session, *, interceptor: bool) -> Prompt:
    """Return the same question, with the campaigns that are already begun."""
    new, begun = new_campaign(session, interceptor=interceptor), list(_begun(session))
    choices, notes = [*begun, *new.choices], [*(_AGAIN if begun else _FIRST_TIME), *new.notes]
    return replace(new, title="Campaigns", choices=choices, usual=choices[0], notes=notes, reminder="", names=tuple)


def _practice_choices(sheets: list[str], *, interceptor: bool) -> Iterator[Choice]:
    def choice(label: str, *words: str, intercepts: bool = False, hard: bool = False) -> Choice:
        action = practice(interceptor=intercepts, hard=hard)
        return Choice(label, [action], words=words, details=("(every figure is invented)",))

    if interceptor:
        yield choice("Interceptor practice campaign", "practice", intercepts=True)
        return
    yield choice("Practice campaign", "practice")
    yield choice("Interceptor practice campaign", intercepts=True)
    names_a_sheet = any("hard" in slug(sheet) for sheet in sheets)
    yield choice("Hard practice campaign", *([] if names_a_sheet else ["hard"]), hard=True)


def _begun(session: Session) -> Iterator[Choice]:
    current = session.open_path
    for path, campaign, _ in sorted(files.campaigns(session), key=lambda found: found.path != current):
        use, mark = [Use(str(path))], " (current)" if path == current else ""
        if isinstance(campaign, Damaged):
            yield Choice(path.stem + mark, use, details=(f"cannot be opened: {campaign.message.splitlines()[0]}",))
            continue
        sheet = f"{campaign.sheet} (invented)" if campaign.practice else campaign.sheet
        rating = session.overview(campaign).rating
        if rating and not campaign.outcome:
            rating += " so far"
        parts = (
            sheet if sheet != campaign.name else "",
            f"Day {campaign.day} of {campaign.days}",
            f"{campaign.vp} VP",
            rating,
        )
        yield Choice(campaign.name + mark, use, details=(", ".join(filter(None, parts)),), terms=(campaign.sheet,))
