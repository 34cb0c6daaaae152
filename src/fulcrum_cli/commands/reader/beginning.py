"""The commands that begin a campaign, for every front end that asks which."""

import re
from collections.abc import Iterator

from fulcrum_cli.commands import words as wording
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.cards.box import SHEETS
from fulcrum_cli.model.names import find_card
from fulcrum_cli.session import cards, files
from fulcrum_cli.session.live import fresh_seed
from fulcrum_cli.session.practice import practice_campaign
from fulcrum_cli.session.session import Session


def known_sheets(session: Session) -> list[str]:
    return list(cards.of_one_type(session.home, None, SHEETS.key).sheets)


def new_campaign(answer: str, sheets: list[str], *, interceptor: bool) -> Iterator[list[str]]:
    """A part of a known sheet's title stands for it."""
    name, *rest = re.split(r"\s+(?=--[a-z]|[a-z-]+=)", answer, maxsplit=1)
    name, options = wording.unquoted(name), wording.split("".join(rest))
    yield ["setup", "new", find_card(name, sheets) or name, *options, *(["--interceptor"] if interceptor else [])]


def practice(*, interceptor: bool, hard: bool) -> Action:
    return practice_campaign(files.free_name("Practice"), fresh_seed(), interceptor=interceptor, hard=hard)
