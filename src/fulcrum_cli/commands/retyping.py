"""The command as it would have been typed with a player's answers in it, for the journal."""

import re
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from fulcrum_cli.commands import spelling
from fulcrum_cli.commands import words as wording
from fulcrum_cli.model.actions.tools import Amend
from fulcrum_cli.model.cards.known_names import PossibleTypo, typo_in
from fulcrum_cli.model.cards.missing import NONE, Answers
from fulcrum_cli.session.session import Request

Q = TypeVar("Q")


def with_answers(request: Request[Q], words: Sequence[str], answers: Answers) -> tuple[Request[Q], list[str]]:
    """`request` has the answers already. An amendment's are those of the command that it holds, too."""
    action, run_options = request
    asked_of = action.action if isinstance(action, Amend) else action
    if isinstance(action, Amend):
        action = replace(action, command=wording.join(_retyped(wording.split(action.command), asked_of, answers)))
    words = _retyped(words, asked_of, answers)
    return Request(action, run_options._replace(command=wording.join(words))), words


def _retyped(typed: Sequence[str], action: object, answers: Answers) -> list[str]:
    words = list(typed)
    for want, value in answers:
        if typo := typo_in(want):
            words = [_known_name(word, typo) for word in words] if value is True else words
        elif want.slot and value is not None and value is not NONE:
            at = words.index("--") if "--" in words else len(words)
            words[at:at] = spelling.option_of(want, action, value)
    return words


def _known_name(word: str, typo: PossibleTypo) -> str:
    """A name may follow an option, a count or a comma, and come before a comma or what it is aimed at."""
    name = r"\s+".join(map(re.escape, typo.typed.split()))
    pattern = rf"((?:^|[=,])\s*(?:[0-9]+\s*[xX*\N{{MULTIPLICATION SIGN}}]\s*)?){name}(?=\s*(?:$|[,@]))"
    return re.sub(pattern, lambda found: found[1] + typo.known, word)
