"""A seeded monkey at the screen. `at_the_screen` fails on any fault in the program, though the screen outlives it."""

import random

import pytest
from keys import at_the_screen

# For each form, the command that opens it and a valid answer to each field in turn.
FORMS = {
    "mission event Ambush target-bound": ["lose 1/2/3 SO, loyalty +1", "5/10/12", "the", "air"],
    "card weapon Dart": ["ground", "2", "6/10", "1-12", "16", "so", "2"],
    "card pilot Gull green": ["Kite", "9", "1", "1", "0-6", "7-10", "fast/slow", "+1/-1", "0/-2"],
    "card aircraft Kite": ["1983-1999", "-1/2/3"],
    "card target 77": ["Depot", "4", "2/3", "1/2", "10", "3", "soft, ov", "inf", "2", "14", "+1 VP"],
    "roll csar": ["10"],
}
TEXTS = [
    *(answer for answers in FORMS.values() for answer in answers),
    *(
        "5/10/1",
        "9/1/6/2",
        "-",
        ".",
        "=",
        "[/b]",
        '"',
        "é漢🙂",
        "\x1b[2J\0",
        "one\r\ntwo\n",
        "9" * 30,
        "Amber 11",
        "44",
    ),
]
COMMANDS = [*FORMS, "undo", "summary", "debrief", "status", "card sheet Other", "adjust --so", "use nowhere", "--help"]
KEYS = [
    *["enter"] * 12,
    *["escape", "down"] * 4,
    *("up", "left", "right", "tab", "shift+tab", "pagedown", "end", "backspace", "delete", "space"),
    *(f"f{number}" for number in (1, 2, 3, 4, 5, 7, 8)),
    *(f"ctrl+{letter}" for letter in "efnprstyz"),
    *"0123456789+-?/abcdeiknstvwxy",
]


async def one_move(keys, dice):
    move = dice.choices(["key", "burst", "repeat", "click", "paste", "prefix", "command"], [6, 3, 2, 4, 1, 2, 1])[0]
    if move == "key":
        await keys.burst([dice.choice(KEYS)])
    elif move == "burst":
        await keys.burst(dice.choices(KEYS, k=4))
    elif move == "repeat":
        await keys.burst([dice.choice(KEYS)] * 3)
    elif move == "click":
        await keys.click((dice.randrange(80), dice.randrange(23)), times=dice.choice([1, 2]))  # above the row with Quit
    elif move == "paste":
        await keys.paste(dice.choice(TEXTS))
    elif move == "prefix":
        text = dice.choice(TEXTS)
        await keys.paste(text[: dice.randint(0, len(text))])
        await keys.burst("⏎")
    else:
        await keys.command(dice.choice(COMMANDS))


def set_up(game):
    game("setup new Testland --length short --days 2 --so 9")


def in_flight(game):
    game.begin().fly(44, "102 103")


def on_the_board(game):
    game.begin().arrive("102 103")


def run_the_monkey(game, start, seed, moves):
    async def play(keys):
        dice = random.Random(seed)
        for _ in range(moves):
            await one_move(keys, dice)
            assert keys.app.return_code is None
            await keys.until(lambda: keys.screen.strip())
        for _ in range(6):
            await keys.burst("⎋")
        await keys.until(lambda: "Undo" in keys.screen and "At work" not in keys.screen)
        await keys.command("note survived")
        await keys.until(lambda: "Noted: survived" in keys.screen)

    start(game)
    at_the_screen(game, play)
    for path in game.file.parent.glob("*.toml"):
        assert game(f"check -c {path.stem}")["ok"]


@pytest.mark.parametrize(("start", "seed"), [(set_up, 1), (on_the_board, 3)])
def test_the_screen_and_the_books_outlive_a_monkey(game, start, seed):
    run_the_monkey(game, start, seed, 10)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(11, 13))
@pytest.mark.parametrize("start", [set_up, in_flight, on_the_board])
def test_the_screen_and_the_books_outlive_a_patient_monkey(game, start, seed):
    run_the_monkey(game, start, seed, 120)


@pytest.mark.parametrize(
    "command", [pytest.param(each, marks=[pytest.mark.sweep] if each.startswith("card") else []) for each in FORMS]
)
def test_every_prefix_of_a_valid_answer_may_stand_in_its_field(game, command):
    async def play(keys):
        await keys.command(command)
        await keys.until(lambda: "^s Done" in keys.screen)
        for answer in FORMS[command]:
            await keys.burst(f"{answer}↓")
        await keys.burst(["ctrl+s"])
        assert "^s Done" not in keys.screen, keys.screen

    before = game.begin().fly(44, "102").journal.read_bytes()
    at_the_screen(game, play)
    assert game.journal.read_bytes() != before
