"""The parts that several menus have."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from fulcrum_cli.guide.question import Question
from fulcrum_cli.ui.controller import Controller
from fulcrum_cli.ui.menu import Choice, Menu
from fulcrum_cli.views.odds import compared
from fulcrum_cli.views.page import Item, Line


def notes(asked: Question) -> list[Item]:
    found: list[Item] = [Line(text) for text in asked.context]
    if asked.odds:
        found.append(compared(asked.odds))
    return [*found, Line(asked.reminder, "dim", 0)] if asked.reminder else found


def usual(control: Controller) -> Iterator[Choice]:
    """What Enter does in `play`."""
    asked = control.moment.asked
    label = asked.enter or asked.default
    if label and (asked.usual or asked.passes):
        yield Choice(label[0].upper() + label[1:], control.take_the_usual)


def each_of(names: Iterable[str], then: Callable[[str], object]) -> list[Choice]:
    return [Choice(name, partial(then, name)) for name in names]


def pilots(control: Controller, among: Iterable[str], then: Callable[[str], object]) -> list[Choice]:
    moment = control.moment
    return [Choice(moment.campaign.called(who), partial(then, who), moment.keys.get(who, "")) for who in among]


def pick(title: str, names: Iterable[str], then: Callable[[str], object]) -> Menu:
    """From the known names, or any other."""
    return Menu(title, each_of(names, then), typed=then, has_usual=False)


def plain_question(control: Controller) -> Menu:
    """Any question can be answered in a line."""
    asked, first = control.moment.asked, list(usual(control))
    others = each_of((each for each in asked.choices if each != asked.default), control.answer)
    return Menu(asked.text, [*first, *others], notes(asked), typed=control.answer, has_usual=bool(first))
