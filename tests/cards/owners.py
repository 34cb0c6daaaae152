"""Owners who start from an empty box, and read off their cards only what they are asked for."""

import contextlib
import json
import os
from unittest import mock

from cards.reading import Cards
from cards.script import answer_to, books, flag_of, wants_of, write_box

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.options import Options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.words import split
from fulcrum_cli.model.cards.known_names import typo_in
from fulcrum_cli.model.cards.missing import NONE, MissingValuesError
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.model.names import same
from fulcrum_cli.play.terminal import Terminal
from fulcrum_cli.session.live import RunOptions
from fulcrum_cli.session.session import Request, Session
from fulcrum_cli.views.terminal import json_line


def printed(hidden, key):
    """The value at a path of the hidden box; None if there is none."""
    value = hidden
    for part in key:
        value = value.get(same(part, value) or part) if isinstance(value, dict) else None
    return value


class Owner:
    def __init__(self, game, hidden):
        self.game, self.hidden = game, hidden
        self.asked = []
        self.played = []

    def follow(self, lines):
        for line in lines:
            self.played.append(line.words)
            answer = self.play(line)
            assert self.books(answer) == line.books, self.story(answer.get("error"))

    def books(self, answer):
        return None if "error" in answer else books(answer, self.game.status)

    def story(self, end):
        return "\n".join((*self.played[-12:], str(end)))

    def note(self, place):
        assert place not in self.asked, self.story(f"asked twice: {place}")
        self.asked.append(place)


class StrictScript(Owner):
    """Copies each wanted key into box.toml, and repeats the command."""

    def __init__(self, game, hidden):
        super().__init__(game, hidden)
        self.box = {}

    def copy(self, keys):
        for key in keys:
            self.note(tuple(key))
            table = self.box
            for part in key[:-1]:
                table = table.setdefault(part, {})
            value = printed(self.hidden, key)
            table[key[-1]] = "none" if value is None else value
        write_box(self.game, self.box)

    def play(self, line, strictness="--strict"):
        said = ""
        while wants := wants_of(answer := answer_to(self.game, f"{line.words} {said} {strictness}")):
            self.copy(want["key"] for want in wants if want["key"])
            for flag in (flag_of(want) for want in wants if not want["key"]):
                if flag not in line.table and not strictness:  # such as a draw that the card would have made needless
                    return StrictScript.play(self, line)
                assert flag in line.table and flag not in said.split(), self.story(f"on no card or table: {wants}")
                said += f" {flag} {line.table[flag]}"
        return answer


class LaxScript(StrictScript):
    """Gives only what it must. Whatever was assumed it copies too, and repeats; where nothing was, it must be right."""

    def __init__(self, game, hidden):
        super().__init__(game, hidden)
        cards = Cards(hidden).box.targets  # Traits that are written down are taken to be all, so it gives all
        targets = {number: card | {"traits": cards[number].every_trait} for number, card in hidden["targets"].items()}
        self.hidden = hidden | {"targets": targets}

    def play(self, line, strictness=""):
        if line.words.startswith("setup new"):  # it cannot be undone
            return super().play(line)
        while True:
            answer = super().play(line, strictness)
            if "error" in answer:
                return super().play(line) if line.books else answer
            if "assumed" not in answer:
                return answer
            assert any(fact["kind"] == "warning" for fact in answer["facts"]), self.story("no warning")
            self.game("undo")
            if not answer["assumed"]:  # a result on the table
                return super().play(line)
            self.copy(answer["assumed"])


class Attended(Owner):
    """At a terminal: each answer goes through its text form and `Session.answer`, and box.toml stays empty."""

    def __init__(self, game, hidden):
        super().__init__(game, hidden)
        self.cards = Cards(hidden)

    def play(self, line):
        with mock.patch.dict(os.environ, self.game.env, clear=True), contextlib.chdir(self.game.folder):
            session = Session.at_home()
            action, options, *_ = PARSER.parse(split(line.words))
            request = Request(action, RunOptions(line.words, force=options.force, asked=frozenset()))
            while True:
                try:
                    result = session.perform(request)
                except MissingValuesError as need:
                    request = session.answer(request, [(want, self.answer(want, line)) for want in need.wants])
                except FulcrumError as error:
                    return {"error": error.message}
                else:
                    page = Shell(session, PARSER, Terminal(), options=Options(json=True)).page(
                        result, rolled=line.words.startswith("roll")
                    )
                    return json.loads(json_line(page.data()))

    def answer(self, want, line):
        form = want.field.text_format
        if typo_in(want):
            return False
        if not want.key:
            flag = f"--{want.slot[-1]}"
            assert flag in line.table or want.weight == "offered", self.story(f"on no card or table: {want}")
            return line.table.get(flag, want.default)
        self.note(want.place)
        phase = line.words.partition("--phase ")[2].partition(" ")[0]
        value = self.cards.value(want, self.game.status if want.slot == ("infra_hits",) else None, phase)
        return NONE if value is None else form.read(form.write(value))
