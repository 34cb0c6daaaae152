"""Random legal play on the board never meets a dead end. Whatever the program offers, it must accept."""

import random

import pytest
from support import sweep

from fulcrum_cli.model.names import slug

SQUADRON = "21 skilled, 11 average, 12 average, 22 average, 41 average, 13 green, 31 green, 33 newbie"
LOADS = [
    "dart",
    "lance",
    "long-lance",
    "iron-bomb",
    "guided-bomb",
    "radar-hunter",
    "rocket-pod",
    "jammer-pod",
    "sunburst",
]
TACTICS = ["stern", "beam", "pincer", "high-aspect"]


def begin(game, flags=""):
    game.prepare(f"setup new Testland --length short --practice --seed 1 {flags}")
    game.prepare(*(f"setup pilot {each}" for each in SQUADRON.split(",")), "setup gci Hilltop", "setup co 21")
    game.prepare("setup zampolit", "setup option high-stress", "setup done")


def shoot(game, rng, board):
    if not (shots := game("board shots")["shots"]) or rng.random() < 0.15:
        return False
    shot = rng.choice(shots)
    own_step = board["aircraft"][shot["pilot"]]["speed"] == board["step"] or board["step"] == "extended-range"
    sa = "" if own_step else "--sa"
    if shot["weapon"] in ("identify", "escort"):
        return game(f"board {shot['weapon']} {shot['pilot']} {sa}")
    return game(
        f"board attack {shot['pilot']} {rng.randint(1, shot['carried'])}x{slug(shot['weapon'])}@{shot['at']} {sa}"
    )


def move(game, rng, board):
    for who in board["aircraft"]:
        places = game(f"board threats {who}")["places"]
        if board["step"] == "closing":
            here = board["aircraft"][who]
            places = [each for each in places if each["area"] != here["area"] and each["altitude"] == here["altitude"]]
        inward = [place for place in places if place["area"].startswith(("center", "approach"))] or places
        place = rng.choice(rng.choice([inward, inward, places]))
        game(f"board move {who} {place['area']} {place['altitude']}")


def take_a_step(game, rng, due):
    board = game.board
    if attack := board["incoming"]:
        shots = [f"suppress {each['pilot']} {slug(each['weapon'])}" for each in attack["suppress"]]
        game("board " + rng.choice(["take", *["evade"] * bool(attack["evade"]), *shots[:2]]))
    elif due == "board remove":
        assert any(game.attempt(f"board remove {key}") for key in board["enemies"])
    elif due == "mission tactic":
        game(f"mission tactic {rng.choice(TACTICS)}")
    elif board["step"] in ("placement", "closing", "move"):
        move(game, rng, board)
        game("board next")
    elif not shoot(game, rng, board):
        game("board next")


def fly(game, rng):
    fit = [who for who, pilot in game.status["pilots"].items() if pilot["can_fly"]]
    if not fit:
        return game("debrief")
    crew = rng.sample(fit, min(len(fit), 2))
    game("board start", f"mission launch {' '.join(crew)}")
    for who in crew:
        for weapon in rng.sample(LOADS, 6):
            game.attempt(f"mission arm {who} {weapon}")
    game("deck event")
    for _ in range(400):
        status = game.status
        if (due := status["next"]) == "debrief":
            return game("debrief")
        if due == "roll csar":
            game(f"roll csar --pilot {status['mission']['csar_owed'][0]}")
        elif due == "roll enemy":
            game(game.text("status").rpartition("Next: ")[2])
        else:
            take_a_step(game, rng, due)
    pytest.fail("the Mission does not end")


@pytest.mark.parametrize("target", sweep(range(901, 915, 2), quick=[901, 907]))
def test_a_random_mission_reaches_its_debrief_and_replays(bare, target):
    rng = random.Random(target)
    begin(bare)
    seq = bare("note Typo")["seq"]
    bare(f"adjust --ops 2 --intel {rng.randrange(5)}", f"day draw {target}", f"day select {target}")
    assert fly(bare, rng)["target_status"] in "XDU"
    assert bare("check")["ok"]
    assert "changes" not in bare(f"amend {seq} note Mended")


@pytest.mark.parametrize(("ops", "condition"), sweep([(0, "white"), (2, "yellow"), (4, "red")], quick=[(0, "white")]))
def test_a_random_interceptor_campaign_ends(bare, ops, condition):
    rng = random.Random(ops)
    begin(bare, "--interceptor --days 3")
    bare(f"adjust --ops {ops} --so 20")
    assert bare.status["spaces"]["ops"]["condition"] == condition
    while (status := bare.status)["phase"] != "ended":
        if status["phase"] == "daily-operations":
            bare("deck zampolit", "deck target")
            bare(f"day select {bare.status['drawn'][0]}")
        elif status["phase"] == "mission":
            fly(bare, rng)
        else:
            choices = ("", *(f"--co {who}" for who in status["pilots"]))
            zampolit = "" if status["zampolit"] else "--zampolit random"
            assert any(bare.attempt(f"summary {co} {zampolit}") for co in choices)
    assert bare("check")["ok"]
