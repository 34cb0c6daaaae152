"""Set-up, and replacements."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from msgspec.structs import replace

from fulcrum_cli.model.actions import Action, setup
from fulcrum_cli.model.cards.box import SKILLS
from fulcrum_cli.model.vocabulary import OptionalRule, title
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.menu import Choice, Menu
from fulcrum_cli.ui.menus import common


def newcomer(control: Controller) -> Menu:
    """A known card by its name, and any other by typing it."""
    guide, asked = control.moment.guide, control.moment.asked
    field = "name" if asked.topic == "gci" else "callsign"
    known = common.each_of(guide.newcomers(asked), lambda name: control.run([replace(asked.action, **{field: name})]))
    first = list(common.usual(control))
    others = common.each_of(asked.choices, control.answer)
    if asked.topic == "pilot" and known and not guide.campaign.pilots:
        others.append(Choice("Draw the whole squadron at random", control.doing(setup.RandomSquadron()), name="random"))
    if guide.campaign.practice and guide.campaign.phase == "setup":
        first = [Choice("Let the program do the whole set-up", partial(control.run, _advised(control)))]
    usual = bool(first) or len(known) == 1
    return Menu(asked.text, [*first, *known, *others], common.notes(asked), typed=control.answer, has_usual=usual)


def _advised(control: Controller) -> Iterator[Action]:
    while control.session.campaign().phase == "setup" and (actions := control.session.advice().actions):
        yield from actions


def officer(control: Controller) -> Menu:
    asked, campaign = control.moment.asked, control.moment.campaign
    label = campaign.called(asked.default) if asked.default in campaign.pilots else "Draw one at random"
    others = common.pilots(
        control, (who for who in asked.choices if who not in (asked.default, campaign.co)), control.answer
    )
    return Menu(
        asked.text, [Choice(label, control.take_the_usual, control.moment.keys.get(asked.default, "")), *others]
    )


def extras(control: Controller) -> Menu:
    guide, campaign = control.moment.guide, control.moment.campaign

    def whose(heading: str, then: Callable[[str], object]) -> Menu:
        return Menu(heading, common.pilots(control, campaign.present, then))

    def skill(who: str) -> None:
        def buy(name: str) -> None:
            control.run([setup.BuySkill(who, name)])

        control.open(partial(common.pick, f"Skill for {campaign.called(who)}", guide.titles(SKILLS), buy))

    def promote(who: str) -> None:
        control.run([setup.BuyPromotion(who)])

    def options() -> Menu:
        rules = [each for each in get_args(OptionalRule) if each not in campaign.options]
        choices = [Choice(title(each), control.doing(setup.ChooseOption(each)), terms=(title(each),)) for each in rules]
        return Menu("Optional rule", choices)

    choices = [
        *common.usual(control),
        Choice("Buy a Skill", partial(control.open, partial(whose, "A Skill for", skill)), "s"),
        Choice("Buy a promotion", partial(control.open, partial(whose, "Promote", promote)), "p"),
        Choice("Take an optional rule", partial(control.open, options), "o"),
    ]
    return Menu(control.moment.asked.text, choices)
