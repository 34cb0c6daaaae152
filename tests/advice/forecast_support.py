"""A campaign to forecast, and a trial that a worker can import."""

import multiprocessing
import os

from fulcrum_cli.model.errors import Refusal

SQUADRON = "21 skilled, 11 average, 22 average, 23 average, 24 average, 12 green, 32 green, 33 newbie"


def begin(game, new="--practice --seed 1", sheet="Practice Range"):
    game.prepare(f'setup new Testland --sheet "{sheet}" --length short {new}')
    game.prepare(*(f"setup pilot {each}" for each in SQUADRON.split(",")), "setup gci Hilltop", "setup co 21")
    game.prepare("setup zampolit 11", "setup done")
    return game


def dies_in_a_worker(_seed):
    if multiprocessing.parent_process():
        os._exit(1)
    return {"digit": 0}


def last_digit(seed):
    if seed == "9 3":
        raise Refusal("Not this run.")
    return {"digit": int(seed[-1])}
