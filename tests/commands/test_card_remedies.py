"""What a strict script is told to type in first is a command that works, for every kind of want."""

import json
import shlex

from fulcrum_cli.commands.words import split

# Invented figures, by option, or else by placeholder.
FIGURES = {
    "--kind": "ground", "--hit": "5/9", "--range": "0", "--attack": "3/6/9", "--speed": "fast/slow", "--ata": "1/0",
    "--atg": "1/0", "--altitude": "none", "--trait": "hard", "--weapons": "Bomb", "--aircraft": "Jet", "--wp": "1",
    "--ratings": "Great=9", "--indicator": "square=1", "--years": "1970-1990", "--sites": "0/1", "--bandits": "0/0",
    "--standard": "Bomb", "--special": "none", "--loss-penalty": "nominal", "--wp-penalty": "0", "--role": "combat",
    "--max-aircraft": "4", "--year": "1980", "--unguided-kg": "none",
    "NAME": "Rear", "ENEMY": "Gun",
    "WORDS": "so=1", "N": "2", "YES|NO": "yes", "AREAS": "pn,pne", "COUNTER...": "3xGun/none", "TEXT": "Invented.",
}  # fmt: skip


def filled_in(words):
    if words[1] == "track":
        return [*words[:-1], "-"]
    figures = FIGURES | ({"--kind": "site"} if words[1] == "enemy" else {})
    return [
        figures.get(before, figures.get(word)) if word.isupper() else word
        for before, word in zip(["", *words], words, strict=False)
    ]


def follow(game, line):
    """Do as each error says until the command goes through. It gives the commands that were followed."""
    followed = []
    while (ran := game.run(["--json", "--strict", *split(line)])).status:
        error = json.loads(ran.out)["error"]
        firsts = [each.partition("fulcrum ")[2] for each in error["remedy"].splitlines() if each.startswith("First")]
        if not firsts:
            line += "".join(f" {flag} {FIGURES.get(flag, 0)}" for flag in error["flags"])
            assert len(line) < 200
        assert not set(firsts) & set(followed), (line, error)
        for first in firsts:
            words = filled_in(shlex.split(first))
            assert None not in words, first
            assert (done := game.run(words)).status == 0, (words, done.err)
        followed += firsts
    return followed


def test_following_the_remedies_plays_a_day_from_an_empty_box(bare):
    day = [
        'setup new "Far Away" --length short --days 1 --so 9',
        "setup pilot Ace-1 skilled 9/1/6/10 --aircraft Jet --cost 0",
        "setup gci Peak --promotion 9",
        "setup done --day 1",
        'day zampolit "Spare Parts"',
        "day draw 7",
        "day select 7",
        "mission launch 1",
        "mission arm 1 Bomb",
        'mission event "Odd Luck" --phase target-bound',
        'mission event "Odd Luck" --phase over-target',
        "roll attack Bomb --pilot 1 --at target --dice 9",
        "debrief --hits 9",
        "summary --co 1",
    ]
    followed = "\n".join(first for line in day for first in follow(bare, line))
    for kind in ("sheet", "track", "zone", "zampolit", "event", "target", "weapon", "aircraft", "pilot"):
        assert f"card {kind} " in followed
    assert [each["name"] for each in bare("card list")["events"]] == ["Odd Luck", "Odd Luck (over-target)"]
    assert bare.status["phase"] == "ended"


def test_following_the_remedies_sets_up_the_board(bare):
    bare("setup new X --length short --days 2 --so 9", "setup pilot Ace-1 skilled 9/1/6/10 --aircraft Jet --cost 0")
    bare("setup done --day 1", "card zone Rear --targets 7=square", "day draw 7 --trait none", "day select 7")
    followed = [
        first
        for line in (
            "mission launch 1",
            "board start --drawn none,none,none,none,none",
            "board stop",
            "debrief --hits 0",
        )
        for first in follow(bare, line)
    ]
    assert "card track intel --at 0 SPACE" in followed
    assert any(first.startswith("card zone Rear --") for first in followed)


def test_the_rare_values_of_a_side_are_offered_with_its_skill_level(bare):
    bare("setup new Far --length short --days 1 --so 9", "setup pilot Ace skilled 9/1/6/10 --aircraft Jet --cost 0")
    bare("setup co ace", "setup done --force", "day draw 7 --trait none", "day select 7", "mission launch ace")
    said = bare.run("roll attack 3/5/7 --pilot ace").err
    assert "fulcrum card pilot ace skilled --skill SKILL" in said
    assert bare.run("card pilot ace skilled --skill fighter-pilot").status == 0


def test_a_card_that_is_not_in_the_box_is_added_by_a_command_that_exists(bare):
    assert "To add it: fulcrum card area AREA AREA..." in bare.run("card show area nne").err
    bare("card area nne nnw pn")
    assert bare.text("card show area nne").startswith("NNE Stand-Off, from remembered.toml")
