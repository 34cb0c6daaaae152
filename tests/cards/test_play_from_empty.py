"""A whole campaign through `play` in a pseudo-terminal, from an empty box."""

import re

import pytest
from cards.boxes import hidden_box
from cards.owners import Attended, as_far_as_known
from cards.player import Player
from cards.script import books
from support import Game
from terminal import Play

from fulcrum_cli.model.cards.formats import MARK
from fulcrum_cli.model.cards.missing import NONE
from fulcrum_cli.model.clauses.text import FX, without_commas

SEED = 5
BY_ENTER = re.compile(
    r"Die |\d+ dice|[^:]*: your die|The Decoy has failed"
)  # the program rolls, and nobody reacts unless he said so
# The guide's own questions, and the part of a command that answers each. At any other, the command is typed whole.
GUIDED = {
    "GCI Crew": r'setup gci "(.*)"',
    "Commanding Officer": r"setup co (.*)",
    "Zampolit card": r'day zampolit "(.*)"',
    "Target drawn": r"day draw (\d+)",
    "Primary": r"day select (\d+)",
}


class Rehearsal(Attended):
    """Finds out, in a folder of its own, what each line will want and what the cards say to that."""

    def play(self, line):
        self.due = []
        return super().play(line)

    def answer(self, want, line):
        value = super().answer(want, line)
        if not (want.field.traits and want.kind == "rare"):  # the card's Traits answer those
            self.due.append((want, value))
        return value


def written(want, value):
    """Effects are given as pairs, since a card's own words are taken as all that it says."""
    if want.field.text_format is FX and value is not NONE:
        return ",".join(without_commas(value)) or "none"
    return "none" if value is NONE else want.field.text_format.write(value)


def reply(question, due):
    """The answer to the question on the screen. The wants that it settles leave `due`."""
    if BY_ENTER.match(question):
        return ""
    for each in due:
        if re.match(rf"{re.escape(each[0].field.label)}( [(\[]|:)", question):
            due.remove(each)
            return written(*each)
    listed = re.findall(r"[( ]([a-z-]+)(?=[= ;)])", question.partition(" (")[2].join("()"))
    group = [each for each in due if each[0].card == due[0][0].card and each[0].field.word in listed]
    assert group, f"{question!r} is none of {[want.field.label for want, _ in due]}"
    due[:] = [each for each in due if each not in group]
    there = [(want, value) for want, value in group if value is not NONE and value is not False]
    named = (
        w.field.word if w.field.text_format is MARK else f"{w.field.word}={written(w, value)}" for w, value in there
    )
    return " ".join(named) or "none"


def typed_at(question, words):
    for start, pattern in GUIDED.items():
        if question.startswith(start) and (found := re.fullmatch(pattern, words)):
            return found[1]
    return words


@pytest.mark.sweep
def test_a_campaign_in_play_from_an_empty_box_keeps_the_books_of_the_full_box(bare, tmp_path):
    box = hidden_box(SEED, days=2)
    lines = Player(box, SEED, ["ledger", "dice"]).campaign("First", "short")
    rehearsal = Rehearsal(Game(tmp_path / "rehearsal", box=False), box)
    with Play(bare) as play:
        _, question = play.asked()
        for line in (each for each in lines if each.books):  # an empty box could not refuse the others
            rehearsal.play(line)
            play.press(typed_at(question, line.words) + "\r")
            while BY_ENTER.match(question := play.asked()[1]) or rehearsal.due:
                play.press(reply(question, rehearsal.due) + "\r")
            kept = books({}, bare.status)
            assert kept == as_far_as_known(line.books | {"rolled": {}}, kept), play.screen[-3000:]
        play.press("quit\r")
        play.wait("Everything is saved")
    assert bare.status["phase"] == "ended"
    assert not (bare.home / "box.toml").exists()
    assert bare("check")["ok"]
