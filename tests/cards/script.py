"""A campaign as a list of command lines, each with what the full box made of it."""

import json
import shutil
import tempfile
import weakref
from typing import NamedTuple

import tomli_w
from support import Game

from fulcrum_cli.commands.words import split

CAMPAIGN = ("day", "days", "phase", "so", "vp", "tracks", "queued", "co", "zampolit", "outcome")
TARGETS = ("drawn", "improvements", "destroyed", "mission")
CREW = ("level", "stress", "xp", "status", "can_fly")
ROLLS = ("dice", "total", "result", "hits", "stress", "target_status", "vp")
BOARD = ("step", "turn", "turns", "enemies")


class Line(NamedTuple):
    words: str
    table: dict  # what the player would say of the table, by flag, if he were asked
    books: dict | None  # None: it was refused


def only(data, keys):
    return {key: data[key] for key in keys if key in (data or {})}


def books(answer, status):
    """All that must agree. How much is known of a card need not."""
    board = answer.get("board") or {}
    crews = status["pilots"] | {"gci": status["gci"]}
    return {
        **only(status, (*CAMPAIGN, *TARGETS)),
        **{who: only(crew, CREW) for who, crew in crews.items()},
        "rolled": only(answer, ROLLS),
        "board": only(board, BOARD) | {"incoming": only(board.get("incoming"), ("enemy", "pilot", "range"))},
    }


def answer_to(game, words):
    ran = game.run(["--json", *split(words)])
    assert ran.status in (0, 1), f"{words}: {ran.err}"
    return json.loads(ran.out)


def wants_of(answer):
    return answer.get("error", {}).get("wants", [])


def flag_of(want):
    return want["flag"].split()[0]


def write_box(game, box):
    (game.home / "box.toml").write_text(tomli_w.dumps(box), encoding="utf-8")


class Recorder:
    """Plays with the full box, and keeps each line."""

    def __init__(self, box):
        self.game = Game(tempfile.mkdtemp(), box=False)
        weakref.finalize(self, shutil.rmtree, self.game.folder)
        write_box(self.game, {"complete": True} | box)
        self.lines, self.status, self.board = [], None, None
        self.unanswered = []  # what even the full box was asked for

    def __call__(self, words, table=None, choose=None):
        """The answer, or None if it was refused. `choose` gives the words for a draw or a choice that is wanted."""
        table, said = table or {}, ""
        while wants := wants_of(answer := answer_to(self.game, f"{words} {said} --strict")):
            flag = flag_of(wants[0])
            if not wants[0]["key"] and flag in table and flag not in said:
                said += f" {flag} {table[flag]}"
            elif not wants[0]["key"] and choose and (chosen := choose(flag, wants[0]["question"])):
                words += f" {chosen}"
            else:
                self.unanswered.append((words, wants))
                return None
        if "error" in answer:
            self.lines.append(Line(words, table, None))
            return None
        self.status, self.board = self.game.status, answer.get("board")
        self.lines.append(Line(words, table, books(answer, self.status)))
        return answer
