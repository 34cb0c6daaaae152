"""The README's picture of the board screen: `python tests/screenshot.py [FILE COLUMNS ROWS]`."""

import re
import sys

from keys import at_the_screen
from support import ROOT, fresh_game


def to_the_approach(game):
    """The hard practice campaign, played as advised until the flight is about to enter an Approach Area."""
    game("setup new Winter --length short --practice --sheet hard --seed 8")
    while not (game.status["mission"] and game.status["next"] == "board next" and _about_to_strike(game.board)):
        game(*game("advise")["commands"])


def _about_to_strike(board):
    return (board["turn"], board["step"]) == (2, "move")


async def shoot(keys):
    await keys.type("⏎")
    await keys.pilot.pause()
    return keys.app.export_screenshot(title="fulcrum ui", simplify=True)


def main(file=ROOT / "docs" / "board.svg", columns="132", rows="38"):
    with fresh_game(box=False) as game:
        game.env["FULCRUM_CAMPAIGN"] = str(game.file)
        to_the_approach(game)
        picture = at_the_screen(game, shoot, size=(int(columns), int(rows)))
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # so that it fetches nothing
    (ROOT / file).write_text(picture.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas"), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
