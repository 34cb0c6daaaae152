"""The prompts of Campaign Set Up, and of those who join the squadron later."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Answer, Choice, Prompt
from fulcrum_cli.model.actions import BLANK, Action, setup
from fulcrum_cli.model.actions.day import Replace
from fulcrum_cli.model.actions.tools import OwnExpansions
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import collection
from fulcrum_cli.model.cards.box import SKILLS
from fulcrum_cli.model.cards.schema import CrewCard
from fulcrum_cli.model.cards.series_skills import SERIES_SKILLS
from fulcrum_cli.model.figures import QUOTAS
from fulcrum_cli.model.names import distinct, same, unmarked
from fulcrum_cli.model.vocabulary import Level, OptionalRule, title
from fulcrum_cli.rules.core import crew
from fulcrum_cli.rules.core.unknowns import BUILT_IN
from fulcrum_cli.rules.queries import choices


def next_choice(moment: Moment) -> Prompt:
    step = moment.overview.next
    match step.action if step else None:
        case setup.AddPilot(level=level):
            names = choices.may_join(moment.campaign, moment.known)
            return _expansions(moment, (moment.known.pilots[name] for name in names)) or _pilot(moment, level, names)
        case setup.AddGci():
            known = choices.stations_in_service(moment.campaign, moment.known)
            offered = [Choice(name, [setup.AddGci(name)]) for name in known]
            first = _expansions(moment, (moment.known.gci[name] for name in known))
            return first or _newcomer(moment, "GCI Crew, Average", offered, setup.AddGci(BLANK), "its name")
        case setup.ChooseCo():
            return _commander(moment)
        case setup.ChooseZampolit():
            return _zampolit(moment)
    return _extras(moment)


def _expansions(moment: Moment, offered: Iterable[CrewCard]) -> Prompt | None:
    """Return the question of which expansions the player owns, if a list of these cards depends on it."""
    if all(collection.owns(moment.known, card.expansion) for card in offered):
        return None
    every = [name for name in collection.known(moment.known) if not same(name, [collection.CORE])]
    return Prompt(
        "Expansions that you own",
        [
            Choice("Only the core game", [OwnExpansions(("none",))], words=("none",)),
            Choice("All of them", [OwnExpansions(("all",))], words=("all",)),
        ],
        notes=[f"Name yours, of: {', '.join(every)}. Lists and draws keep to them."],
        line=OwnExpansions(BLANK),
        hint="their names",
        names=lambda: every,
        searchable=True,
    )


def _pilot(moment: Moment, level: Level, names: list[str]) -> Prompt:
    campaign = moment.campaign
    offered = [Choice(name, [setup.AddPilot(name, level)]) for name in names]
    if offered and not campaign.pilots:
        offered.append(Choice("Draw the whole squadron at random", [setup.RandomSquadron()], words=("random",)))
    heading = f"Pilot {len(campaign.present) + 1} of {sum(QUOTAS[campaign.length].values())}, {title(level)}"
    reminder = "Its card's numbers are asked for once, and remembered."
    if campaign.pilots:
        reminder = "If the next callsign differs only in its number, type just that number."
    prompt = _newcomer(moment, heading, offered, setup.AddPilot(BLANK, level), "his callsign", reminder)
    return replace(prompt, meant=partial(in_a_unit, campaign), as_typed="New card")


def in_a_unit(campaign: Campaign, typed: str) -> str:
    """Return the callsign that `22` or `b22` stands for: that number, in the latest unit whose name starts so."""
    units = (unmarked(pilot.callsign).rstrip("0123456789") for pilot in reversed(campaign.pilots.values()))
    if not (short := re.fullmatch(r"([a-z]*) ?([0-9]+)", typed)):
        return typed
    return next((unit + short[2] for unit in units if unit.lower().startswith(short[1])), typed)


def _newcomer(moment: Moment, heading: str, known: list[Choice], line: Action, hint: str, reminder: str = "") -> Prompt:
    """Offer the known cards by name. Any other is typed."""
    usual = known[0] if len(known) == 1 else None
    if moment.campaign.practice:
        usual = Choice("Let the program do the whole set-up", _advised_set_up(moment))
        known = [usual, *known]
    return Prompt(heading, known, usual, reminder=reminder, line=line, hint=hint, searchable=True)


def _advised_set_up(moment: Moment) -> Iterator[Action]:
    session = moment.session
    while session.campaign().phase == "setup" and (actions := session.advice().actions):
        yield from actions


def _commander(moment: Moment) -> Prompt:
    present = list(moment.campaign.present)
    senior = crew.most_senior(moment.campaign, present)[0]
    offered = [moment.pilot(who, [setup.ChooseCo(who)]) for who in sorted(present, key=lambda who: who != senior)]
    return Prompt("Commanding Officer", offered, offered[0], line=setup.ChooseCo(BLANK), names=lambda: present)


def _zampolit(moment: Moment) -> Prompt:
    others = [who for who in moment.campaign.present if who != moment.campaign.co]
    drawn = Choice("Draw one at random", [setup.ChooseZampolit()], words=("random",))
    offered = [drawn, *(moment.pilot(who, [setup.ChooseZampolit(who)]) for who in others)]
    return Prompt("Zampolit", offered, drawn, line=setup.ChooseZampolit(BLANK), names=lambda: others)


def _extras(moment: Moment) -> Prompt:
    campaign = moment.campaign

    def whose(heading: str, answer: Callable[[str], Answer]) -> Prompt:
        return Prompt(heading, [moment.pilot(who, answer(who)) for who in campaign.present])

    def skills(who: str) -> Prompt:
        known = [
            Choice(name, [setup.BuySkill(who, name)], terms=(name,))
            for name in distinct((*BUILT_IN[SKILLS], *moment.titles(SKILLS)))
        ]
        known += [
            Choice(name, [setup.BuySkill(who, name)], details=("(another game's)",), terms=(name,))
            for name in SERIES_SKILLS
            if not moment.campaign.practice and not same(name, moment.titles(SKILLS))
        ]
        line = setup.BuySkill(who, BLANK)
        return Prompt(f"Skill for {campaign.called(who)}", known, line=line, hint="its name", searchable=True)

    def options() -> Prompt:
        rules = [each for each in get_args(OptionalRule) if each not in campaign.options]
        offered = [Choice(title(each), [setup.ChooseOption(each)], terms=(title(each),)) for each in rules]
        return Prompt("Optional rule", offered)

    begin = Choice("Begin Day 1", [setup.FinishSetup()])
    offered = [
        begin,
        Choice("Buy a Skill", partial(whose, "A Skill for", lambda who: partial(skills, who)), "s"),
        Choice("Buy a promotion", partial(whose, "Promote", lambda who: [setup.BuyPromotion(who)]), "p"),
        Choice("Take an optional rule", options, "o"),
    ]
    return Prompt(f"Spend any of your {campaign.so} SO", offered, begin, line=setup.FinishSetup())


def owed(moment: Moment) -> Prompt | None:
    """Return the first question about a replacement that is not passed over."""
    for item in moment.overview.todo:
        if item.kind == "replacement" and isinstance(item.action, Replace) and moment.is_due(item.text):
            known = choices.may_replace(moment.campaign, moment.known, item.subject)
            if first := _expansions(moment, (moment.known.pilots[name] for name in known)):
                return first
            later = Choice("Later", moment.passing((item.text,)))
            offered = [later, *_replacements(known, item.subject)]
            return Prompt(
                "Replacement", offered, later, [item.text], line=item.action, hint="his callsign", searchable=True
            )
    return None


def _replacements(known: list[str], lost: str) -> list[Choice]:
    return [
        *(Choice(name, [Replace(lost, name)]) for name in known),
        Choice("Draw one at random", [Replace(lost)], words=("random",)),
        Choice("Go without", [Replace(lost, decline=True)], words=("none",)),
    ]
