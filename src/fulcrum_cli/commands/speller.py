"""Commands as they are printed: quoted for the player's shell, and aimed at the campaign in hand."""

import os
import re
import shlex
from pathlib import Path

from fulcrum_cli.commands import spelling, words
from fulcrum_cli.commands.card_spelling import Placeholder
from fulcrum_cli.model.actions import Action, tools
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.cards.missing import MissingValue


def quoted(word: str) -> str:
    """Windows shells share only the double quote; PowerShell expands `$` inside it."""
    if isinstance(word, Placeholder) or re.fullmatch(r"[\w@%+=:./-]+|[\w,./-]+", word):
        return word
    if os.name != "nt":
        return shlex.quote(word) if re.search(r'[$`\\"!]', word) else f'"{word}"'
    return f"'{word}'" if re.search(r"[$`]", word) and "'" not in word else f'"{word}"'


def shortest(path: Path) -> str:
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


class CommandSpeller:
    def __init__(self, campaign: Path | None = None) -> None:
        """`campaign` is the file that was named, which a bare command would not find."""
        self.campaign = campaign

    def name(self, action: Action) -> str:
        return spelling.name_of(action)

    def command(self, action: Action) -> str:
        spelled = spelling.words_of(action)
        return " ".join(word if isinstance(word, Placeholder) else words.join([word]) for word in spelled)

    def line(self, action: Action) -> str:
        spelled = ["fulcrum", *spelling.words_of(action)]
        elsewhere = isinstance(action, NewCampaign | tools.Use) or action == tools.Show("campaigns")
        if self.campaign and not elsewhere and "--campaign" not in spelled:
            spelled += ["-c", shortest(self.campaign)]
        return " ".join(map(quoted, spelled))

    def field(self, name: str) -> str:
        return spelling.flag(name)

    def want(self, want: MissingValue, action: object) -> str:
        return spelling.flag_of(want, action)
