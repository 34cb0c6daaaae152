import pytest
from attended import at_a_terminal, last_command

from fulcrum_cli.model import names
from fulcrum_cli.model.errors import Ambiguous

KNOWN = ["KAB-500L-KE", "Long Lance", "Hard Rain North", "Hard Frost", "Striker", "Amber 11", "R-27R"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("strik", "Striker"), ("hard ra", "Hard Rain North"), ("Rain North", "Hard Rain North"), ("fro", "Hard Frost"),
     ("11", "Amber 11"), ("KAB-500L", None), ("Amber 1", None), ("ker", None)],
)  # fmt: skip
def test_a_card_is_found_by_a_unique_part(typed, meant):
    assert names.find_card(typed, KNOWN) == meant


def test_a_part_of_two_names_is_refused():
    with pytest.raises(Ambiguous, match="Hard Rain North or Hard Frost"):
        names.find_card("hard", KNOWN)


@pytest.mark.parametrize(
    ("typed", "like"),
    [("Strikker", "Striker"), ("Lance", "Long Lance"), ("KAB-500L", "KAB-500L-KE"), ("Ambr 11", "Amber 11"),
     ("Amber 12", None), ("Amber 1", None), ("R-27T", None), ("Heron", None)],
)  # fmt: skip
def test_a_look_alike_is_a_part_or_a_near_spelling_with_the_same_digits(typed, like):
    assert names.look_alike(typed, KNOWN) == like


@pytest.mark.parametrize(
    "mention", ["aircraft Su-27 --weapons Lance", "sheet --standard Lance", "weapon Pike --parent Lance"]
)
def test_a_weapon_that_is_only_mentioned_is_not_taken_for_a_longer_name(game, mention):
    game('card weapon "Long Lance" --kind air --wp 1 --hit 4')
    game.begin()
    assert game("roll attack lance --dice 5")["dice"] == [5]
    game(f"card {mention} --force")
    game.refuses("roll attack lance --dice 5", "Lance")
    game.refuses("card weapon lance", "no weapon")


@pytest.fixture
def striker(bare):
    bare("card aircraft Striker --cost 1", "setup new A --length short --days 4 --so 16")
    return bare


def aircraft(game):
    return [card["name"] for card in game("card list aircraft")["aircraft"]]


def test_a_script_makes_the_new_card_and_is_warned(striker):
    assert "Did you mean Striker?" in striker.said("card aircraft Strikker --wp 4")
    assert aircraft(striker) == ["Striker", "Strikker"]


@pytest.mark.parametrize(
    "line",
    [
        "card aircraft {} --wp 4",
        'setup pilot "Amber 11" skilled 9/1/5/9 --aircraft={} --cost 1',
        "amend 2 card aircraft {} --wp 4",
    ],
)
def test_on_yes_the_action_and_the_journal_have_the_known_name(striker, line):
    striker("note placeholder")
    at_a_terminal(striker, line.format("strik"), ("Did you mean Striker", "y"))
    assert (aircraft(striker), last_command(striker)) == (["Striker"], line.format("Striker"))
    assert "strik " not in striker.journal.with_name("a.journal.jsonl").read_text()


def test_on_no_the_card_is_new_and_nothing_more_is_said(striker):
    questions, shown = at_a_terminal(striker, "card aircraft Strikker --wp 4", ("Did you mean", "no"))
    assert (len(questions), aircraft(striker)) == (1, ["Striker", "Strikker"])
    assert "taken as a new name" not in shown
