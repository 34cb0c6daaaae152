"""One question of guided play."""

from collections.abc import Callable
from typing import NamedTuple

Commands = list[list[str]]


class Question(NamedTuple):
    key: str  # its reminder is shown the first time that it comes up
    text: str
    answer: Callable[[str], Commands]  # the commands that an answer stands for; none just moves on
    default: str = ""
    enter: str = ""  # what Enter does, when that is not typing the default
    choices: tuple[str, ...] = ()  # for Tab
    reminder: str = ""
    within: tuple[str, ...] = ()  # groups whose subcommands may be typed here without the group's name
