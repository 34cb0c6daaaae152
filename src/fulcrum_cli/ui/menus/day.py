"""Daily Operations, the Daily Summary, and the end."""

from functools import partial

from fulcrum_cli.model.actions import board, day
from fulcrum_cli.model.cards.box import ZAMPOLIT_CARDS
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.menu import Choice, Menu
from fulcrum_cli.ui.menus import common
from fulcrum_cli.views.page import Line


def _with_the_deck(control: Controller, deal: Choice | None, known: list[Choice]) -> Menu:
    """A practice campaign has only the program's decks. In any other, the card in the player's hand comes first."""
    asked, usual = control.moment.asked, list(common.usual(control))
    deals = [deal] if deal else []
    if control.moment.campaign.practice and deals:
        return Menu(asked.text, [*deals, *usual, *known], common.notes(asked), typed=control.answer)
    return Menu(asked.text, [*usual, *known, *deals], common.notes(asked), typed=control.answer, has_usual=bool(usual))


def zampolit_card(control: Controller) -> Menu:
    titles = control.moment.guide.titles(ZAMPOLIT_CARDS)
    known = common.each_of(titles, lambda name: control.run([day.ZampolitCard(name)]))
    deal = Choice("Deal one from the box", control.doing(board.DealZampolit()), name="deal")
    return _with_the_deck(control, deal if titles else None, known)


def draw(control: Controller) -> Menu:
    guide = control.moment.guide
    known = [
        Choice(name, control.doing(day.DrawTarget(target)), name=str(target))
        for target, name in guide.targets_to_draw().items()
    ]
    deal = Choice("Deal one from the sheet's list", control.doing(board.DealTarget()), name="deal")
    rest = Choice("Down Time: rest today", control.doing(day.DownTime()), name="rest")
    return _with_the_deck(control, deal if guide.deals_targets else None, [*known, rest])


def select(control: Controller) -> Menu:
    moment, second = control.moment, control.moment.draft.secondary
    campaign, forced = moment.campaign, moment.overview.scrambles
    in_play = [int(each) for each in moment.asked.choices]
    if len(forced) > 1:
        return Menu("Both are Scrambles", [Choice("Fly both", control.take_the_usual)])
    primaries = [target for target in forced or in_play if target != second]
    choices = [
        Choice(
            "\n".join(filter(None, (campaign.target_name(target), control.forecasts.get(target)))),
            control.doing(day.SelectTargets(target, second)),
            str(place),
            terms=tuple(map(title, campaign.target(target).every_trait)),
        )
        for place, target in enumerate(primaries, 1)
    ]
    secondaries = [each for each in in_play if campaign.target(each).has("secondary") and each not in forced]
    if secondaries and len(in_play) > 1:
        ring = [None, *secondaries]
        change = partial(control.amend_draft, secondary=ring[(ring.index(second) + 1) % len(ring)])
        choices.append(Choice(f"Secondary: {campaign.target_name(second) if second else 'none'}", change, "s"))
    if not forced:
        choices.append(Choice("Down Time: rest today", control.doing(day.DownTime()), "r"))
    return Menu("Primary", choices, common.notes(moment.asked))


def summary(control: Controller) -> Menu:
    asked = control.moment.asked
    choices = [Choice("End the Day", control.take_the_usual)]
    if asked.topic == "fizkultura":
        choices.append(Choice(f"End it with {asked.text}", control.doing(day.DailySummary(fizkultura=True)), "f"))
    choices += [Choice(step.label, control.doing(step.action)) for step in asked.others]
    return Menu("Daily Summary", choices, common.notes(asked))


def ended(control: Controller) -> Menu:
    choices = [
        Choice("Read the Player Log", control.ask_of_the_app("read('log')"), "l"),
        Choice("Another campaign", control.ask_of_the_app("start"), "n"),
        Choice("Quit", control.app.exit, "q"),
    ]
    return Menu(control.moment.asked.text, choices, [Line(control.moment.overview.verdict, "bold")])
