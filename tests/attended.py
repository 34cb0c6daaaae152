"""A player at a terminal, who gives each answer when its question comes and passes over the rest."""

import contextlib
import io
import os
from unittest import mock

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.words import split
from fulcrum_cli.play.terminal import Terminal
from fulcrum_cli.session.session import Session


def at_a_terminal(game, line, *answers):
    """An answer is a part of a question, and what he types. Returns the questions asked, and what was shown."""
    left, questions, shown = list(answers), [], io.StringIO()

    def prompt(question, _choices):
        questions.append(" ".join(question.split()))
        assert len(questions) < 60, questions[-1]
        return left.pop(0)[1] if left and left[0][0] in questions[-1] else ""

    terminal = Terminal()
    terminal.read = prompt
    with (
        mock.patch.dict(os.environ, game.env, clear=True),
        contextlib.chdir(game.folder),
        contextlib.redirect_stdout(shown),
        contextlib.redirect_stderr(shown),
    ):
        Shell(Session.at_home(), PARSER, terminal, asks=True).execute(split(line))
    assert not left
    return questions, " ".join(shown.getvalue().split())


def last_command(game):
    return game("history")["entries"][-1]["command"]
