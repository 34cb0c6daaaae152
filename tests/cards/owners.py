"""Owners who start from an empty box, and read off their cards only what they are asked for."""

import contextlib
import json
import os
from copy import deepcopy
from unittest import mock

from cards.reading import Cards, what_it_does
from cards.script import answer_to, books, flag_of, only, wants_of, write_box

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.options import Options
from fulcrum_cli.commands.shell import Shell
from fulcrum_cli.commands.words import split
from fulcrum_cli.model.cards.box import CardType
from fulcrum_cli.model.cards.known_names import typo_in
from fulcrum_cli.model.cards.missing import NONE, MissingValuesError
from fulcrum_cli.model.clauses.text import write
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


def as_far_as_known(full, mine):
    """A Pilot's Status is null from his promotion until his new side matters."""
    waiting = {who: crew for who, crew in mine.items() if isinstance(crew, dict) and crew.get("status", "") is None}
    return full | {who: full[who] | only(crew, ("status", "can_fly")) for who, crew in waiting.items()}


class Owner:
    def __init__(self, game, hidden):
        self.game, self.hidden = game, hidden
        self.asked = []
        self.played = []

    def follow(self, lines):
        """He keeps the rules, so he never tries what the full box refused: an empty one could not check it."""
        for line in lines:
            if line.books:
                self.played.append(line.words)
                answer = self.play(line)
                assert "error" not in answer, self.story(answer["error"])
                mine = books(answer, self.game.status)
                full = as_far_as_known(line.books, mine)
                assert mine == full, self.story({key: (mine[key], full[key]) for key in full if mine[key] != full[key]})

    def story(self, end):
        return "\n".join((*self.played[-12:], str(end)))

    def note(self, place):
        assert place not in self.asked, self.story(f"asked twice: {place}")
        self.asked.append(place)


class Script(Owner):
    """Copies each wanted key into box.toml, and repeats the command."""

    def __init__(self, game, hidden):
        super().__init__(game, hidden)
        self.box = {}
        self.cards = Cards(hidden).box
        cards = self.cards.targets  # a real card lists the Trait of each Bonus, Penalty and so on
        targets = {number: card | {"traits": cards[number].every_trait} for number, card in hidden["targets"].items()}
        self.hidden = hidden | {"targets": targets}

    def copy(self, keys):
        for key in keys:
            self.note(tuple(key))
            table = self.box
            for part in key[:-1]:
                table = table.setdefault(part, {})
            value = printed(self.hidden, key)
            if key[2:] == ["does"] and (does := what_it_does(CardType.named(key[0]).get(self.cards, key[1]))):
                value = write(does)
            table[key[-1]] = "none" if value is None else deepcopy(value)
        write_box(self.game, self.box)

    def play(self, line):
        said = ""
        while wants := wants_of(answer := answer_to(self.game, f"{line.words} {said}")):
            self.copy(want["key"] for want in wants if want["key"])
            for flag in (flag_of(want) for want in wants if not want["key"]):
                assert flag in line.table and flag not in said.split(), self.story(f"on no card or table: {wants}")
                said += f" {flag} {line.table[flag]}"
        assert not [fact for fact in answer.get("facts", ()) if "not known" in fact.get("note", "")], self.story(answer)
        return answer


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
            assert flag in line.table or want.skippable, self.story(f"on no card or table: {want}")
            return line.table.get(flag, want.default)
        self.note(want.place)
        phase = line.words.partition("--phase ")[2].partition(" ")[0]
        value = self.cards.value(want, self.game.status if want.slot == ("infra_hits",) else None, phase)
        return NONE if value is None else form.read(form.write(value))
