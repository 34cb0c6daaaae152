"""The prompts of Daily Operations, the Daily Summary, and the campaign's end."""

from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from fulcrum_cli.guide.clauses import abilities
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions import BLANK, Action, board, day
from fulcrum_cli.model.actions.tools import Show
from fulcrum_cli.model.cards.box import ZAMPOLIT_CARDS
from fulcrum_cli.model.figures import FIZKULTURA_COST
from fulcrum_cli.model.names import listed
from fulcrum_cli.model.vocabulary import by_length, title
from fulcrum_cli.rules.campaign import daily_ops, decks
from fulcrum_cli.rules.core import zones

_REST = Choice("Down Time: rest today", [day.DownTime()], "r", words=("rest", "down time", "downtime"))


def operations(moment: Moment) -> Prompt:
    today, in_play = moment.campaign.daybook, daily_ops.in_play(moment.campaign)
    if today.zampolit_card is None and not today.drawn and moment.is_due("zampolit"):
        return _zampolit_card(moment)
    if not in_play or (moment.overview.draws_left != 0 and moment.is_due("draws", today.drawn)):
        return _draw(moment, in_play)
    return _select(moment, in_play)


def _from_a_deck(
    moment: Moment, prompt: Prompt, usual: Choice | None, known: list[Choice], deal: Action | None
) -> Prompt:
    """A practice campaign has only the program's decks. In any other, the card in the player's hand comes first."""
    deals = [Choice("Deal one from the box", [deal], words=("deal",))] if deal else []
    held = [*filter(None, [usual]), *known]
    if moment.campaign.practice and deals:
        return changed(prompt, choices=[*deals, *held], usual=deals[0], searchable=True)
    return changed(prompt, choices=[*held, *deals], usual=usual, searchable=True)


def _zampolit_card(moment: Moment) -> Prompt:
    reminder = "Draw the Zampolit card first, even for Down Time."
    prompt = Prompt("Zampolit card", reminder=reminder, line=day.ZampolitCard(BLANK), hint="its title")
    known = [Choice(name, [day.ZampolitCard(name)]) for name in moment.titles(ZAMPOLIT_CARDS)]
    nothing = Choice("Nothing to record", moment.passing(("zampolit",)))
    untitled = moment.with_no_card(lambda effects: day.ZampolitCard(effects=effects), moment.campaign.present)
    deal = board.DealZampolit() if known and moment.holds_the_deck(ZAMPOLIT_CARDS) else None
    return _from_a_deck(moment, prompt, nothing, [untitled, *known], deal)


def _draw(moment: Moment, in_play: list[int]) -> Prompt:
    campaign, left = replace(moment.campaign, cards=moment.known), moment.overview.draws_left
    prompt = Prompt(
        "Target drawn" if left is None else f"Target drawn, {left} left",
        reminder="Read the space to the right of each track's counter.",
        line=day.DrawTarget(BLANK),
        hint="the Target's number",
    )
    every = zones.listed_targets(campaign) or set(map(int, campaign.cards.targets))
    known = [
        Choice(campaign.target_name(target), [day.DrawTarget(target)])
        for target in sorted(every - {*in_play, *campaign.destroyed})
    ]
    enough = Choice("Draw no more", moment.passing(("draws", campaign.daybook.drawn))) if in_play else None
    deal = board.DealTarget() if decks.targets_left(moment.campaign) else None
    return _from_a_deck(moment, prompt, enough, [*known, _REST], deal)


def _select(moment: Moment, in_play: list[int], secondary: int | None = None) -> Prompt:
    campaign, scrambles = moment.campaign, moment.overview.scrambles
    prompt = Prompt("Primary", line=day.SelectTargets(BLANK), hint=listed(scrambles or in_play, "or"))
    prompt = changed(prompt, names=lambda: map(str, in_play))
    if scrambles[1:]:
        both = Choice("Fly both Scrambles", [day.SelectTargets(*scrambles[:2])])
        return changed(prompt, choices=[both], usual=both)
    offered = [
        Choice(
            campaign.target_name(target),
            [day.SelectTargets(target, secondary)],
            str(place),
            target=target,
            terms=tuple(map(title, campaign.target(target).every_trait)),
        )
        for place, target in enumerate((each for each in scrambles or in_play if each != secondary), 1)
    ]
    usual = offered[0] if scrambles or len(in_play) == 1 else None
    secondaries = [each for each in in_play if campaign.target(each).has("secondary") and each not in scrambles]
    if secondaries and len(in_play) > 1:
        ring = [None, *secondaries]
        another = partial(_select, moment, in_play, ring[(ring.index(secondary) + 1) % len(ring)])
        offered.append(Choice(f"Secondary: {campaign.target_name(secondary) if secondary else 'none'}", another, "s"))
        reminder = "A Secondary must be declared now. The Primary's track moves will not help it."
        prompt = changed(prompt, hint=f"{listed(in_play, 'or')}, then any Secondary", reminder=reminder)
    return changed(prompt, choices=offered if scrambles else [*offered, _REST], usual=usual)


def summary(moment: Moment) -> Prompt:
    campaign, heading = moment.campaign, "Daily Summary"
    offered = [Choice("End the Day", [day.DailySummary()])]
    if (cost := by_length(FIZKULTURA_COST, campaign.length)) <= campaign.so:
        heading = f"Fizkultura for {cost} SO"
        offered = [
            Choice("No: just end the Day", [day.DailySummary()], words=("no",)),
            Choice("Yes: end it with Fizkultura", [day.DailySummary(fizkultura=True)], "f", words=("yes",)),
        ]
    loyalty = next(line for line in moment.overview.tracks if line.track == "loyalty")
    if "irreplaceable" in campaign.options and (not loyalty.space or loyalty.space.last_turn or loyalty.queued):
        offered.append(Choice("Dismiss the CO", [day.DailySummary(dismiss_co=True)], words=("dismiss",)))
    reminder = "Everyone recovers: Cool for those who flew, and 2 more for the rest. Tracks move now, and XP is posted."
    return Prompt(heading, [*offered, *abilities(moment)], offered[0], reminder=reminder)


def ended(moment: Moment) -> Prompt:
    leave = Choice("Quit", "quit", "q")
    offered = [
        Choice("Read the Player Log", [Show("log")], "l", words=("log",)),
        Choice("Another campaign", "campaigns", "n", words=("new",)),
        leave,
    ]
    return Prompt("The campaign is over", offered, leave, legend=[moment.overview.verdict])
