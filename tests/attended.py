"""A player at a terminal, who gives the answers in turn and then passes over the rest."""

import contextlib
import io
import os
from unittest import mock

from fulcrum_cli.app.session import Session
from fulcrum_cli.cli.shell import Shell
from fulcrum_cli.cli.words import split


def at_a_terminal(game, line, *answers):
    """The questions that he was asked, and what was shown."""
    left, questions, shown = list(answers), [], io.StringIO()

    def prompt(question, _choices):
        questions.append(" ".join(question.split()))
        assert len(questions) < 60, questions[-1]
        return left.pop(0) if left else ""

    with (
        mock.patch.dict(os.environ, game.env, clear=True),
        contextlib.chdir(game.folder),
        contextlib.redirect_stdout(shown),
        contextlib.redirect_stderr(shown),
    ):
        Shell(Session.at_home(), prompt).execute(split(line))
    assert not left
    return questions, " ".join(shown.getvalue().split())


def last_command(game):
    return game("history")["entries"][-1]["command"]
