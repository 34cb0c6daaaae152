"""Mangled files and commands never give a traceback, and a refusal changes nothing."""

import random
import re

import pytest
from faults import put_back
from support import sweep, to_step

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.parser import examples
from fulcrum_cli.commands.words import split

VALUES = [
    "0",
    "-1",
    "1",
    "999",
    '""',
    '"x"',
    '"onyx-102"',
    '"ended"',
    "true",
    "[]",
    "{}",
    "[1]",
    "1.5",
    "2020-01-01",
    '"1/2"',
    '"\\u0000"',
]
WORDS = [
    "",
    "0",
    "-1",
    "1/2",
    "1/2/3",
    "0/0/0",
    "9" * 30,
    "2x",
    "x2",
    "3x9/",
    "٣",
    "²",
    "--",
    "=",
    ",",
    "102",
    "102=",
    "random",
    "target",
    "é\n",
    "--pilot",
    "--dice",
    "--force",
]
COMMANDS = [
    "status",
    "check",
    "roll attack KAB-500L --pilot 245",
    "roll enemy Hawk --pilot 102",
    "odds strike",
    "plan",
    "skills",
    "debrief --hits 4",
    "summary",
    "day draw 2",
    "undo",
    "report --format html",
    "history --full",
    "amend 16 --strike",
    "rebuild",
]


@pytest.fixture
def flying(game):
    game.begin("skill 102 fighter").fly(16, "102 245 --gci")("mission arm 245 2xKAB-500L")
    return game


def mutated(rng, data):
    lines = data.split(b"\n")
    at = rng.randrange(min(len(lines), rng.choice([40, 150, 9999])))
    values = list(re.finditer(rb'(?<== )("[^"]*"|[^,\s{\[]+)', lines[at]))
    if values and rng.random() < 0.7:
        value = rng.choice(values)
        lines[at] = lines[at][: value.start()] + rng.choice(VALUES).encode() + lines[at][value.end() :]
    else:
        cut = rng.randrange(len(lines[at]) + 1)
        lines[at] = rng.choice(
            [b"", lines[at][:cut], lines[at][:cut] + rng.randbytes(1) + lines[at][cut + 1 :], lines[at - 1]]
        )
    return b"\n".join(lines)


def survives(game, line):
    before, ran = game.files(), game.run(line)
    assert ran.status in (0, 1, 2, 3)
    assert ran.status == 0 or (ran.err and game.files() == before), line


@pytest.mark.parametrize("which", ["campaigns/testland.toml", "campaigns/testland.journal.jsonl", "home/box.toml"])
def test_mutated_files(flying, which):
    rng, files, path = random.Random(which), flying.files(), flying.folder / which
    for _ in range(sweep(25, quick=4)):
        put_back(flying, files | {path: mutated(rng, files[path])})
        for line in COMMANDS:
            survives(flying, line)


def test_a_mutated_board(game):
    game.begin().arrive("102 245", "mission arm 102 R-27", "board move pn --force", "board add an Hawk F-4")
    to_step(game, "enemy")
    rng, files = random.Random(1), game.files()
    head, mark, rest = files[game.file].partition(b"[mission]")
    for _ in range(sweep(40, quick=5)):
        board, cards, tail = rest.partition(b"[cards")
        put_back(game, files | {game.file: head + mark + mutated(rng, board) + cards + tail})
        for line in (
            "board",
            "board shots",
            "board threats 102",
            "board suppress 102 R-27",
            "board take",
            "board take",
        ):
            survives(game, line)
        for line in ("board next", "board next", "debrief", "log"):
            survives(game, line)


def test_mutated_commands(flying):
    rng, files = random.Random(1), flying.files()
    names = [
        words
        for name in PARSER.listings.keys() - {"play", "demo", "run"}
        for words in [f"{name} {each}" for each in PARSER.subcommands(name)] or [name]
    ]
    lines = [example for words in sorted(names) for example in examples(PARSER.find(words.split())[1])]
    for example in lines * sweep(3, quick=1):
        words = split(example)
        at = rng.randrange(min(2, len(words)), len(words) + 1)
        words[at : at + rng.randrange(2)] = [rng.choice(WORDS)]
        survives(flying, words)
        put_back(flying, files)
