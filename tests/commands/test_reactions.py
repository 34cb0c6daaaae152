import pytest
from terminal import Terminal


@pytest.fixture
def flying(owner):
    """Firebird 245 has ECM 8, and Onyx 102 has none."""
    owner.begin().fly(10, "102 245")("mission arm 102 2xR-60", "mission arm 245 R-60")
    return owner


def played(game, *answers):
    """What was printed, and the commands that were recorded."""
    done = len(game("history")["entries"])
    ran = game.run("play", "".join(f"{answer}\n" for answer in answers))
    assert (ran.status, game("check")["ok"]) == (0, True)
    return " ".join((ran.out + ran.err).split()), [entry["command"] for entry in game("history")["entries"][done:]]


def test_evading_after_a_failed_decoy_is_one_entry_that_can_be_amended(flying):
    said, commands = played(flying, "245 enemy 3/6/9", "2", "evade", "9", "4")
    assert commands == ["roll enemy 3/6/9 --pilot 245 --dice 2 --evade --dice 9 --dice 4"]
    assert said.index("Failed") < said.index("Take 20% 30% 30% 20% Evade 36% 39% 21% 4%") < said.index("2 dice")
    assert flying.pilot(245)["stress"] == 2
    flying(f"amend {flying('history')['entries'][-1]['seq']} roll enemy 5/6/9 --pilot 245 --evade")
    assert flying.pilot(245)["stress"] == 1


def test_a_suppression_that_hits_ends_the_attack(flying):
    _, commands = played(flying, "245 enemy 3/6/9", "2", "102 R-60", "10")
    assert commands == [
        "roll decoy --pilot firebird-245 --dice 2",
        "roll suppress R-60 --at 3/6/9 --pilot 102 --dice 10",
    ]
    said, _ = played(flying, "245 enemy 3/6/9", "8")
    assert ("Decoyed" in said, flying.pilot(245)["stress"]) == (True, 0)


def test_evasion_is_still_offered_after_a_suppression_that_fails(flying):
    said, commands = played(flying, "245 enemy 3/6/9", "2", "102 R-73", "suppress R-60", "1", "", "3")
    assert "has no R-73 left" in said
    assert "The Decoy has failed (take or evade) [take]" in said
    assert [command.split()[1] for command in commands] == ["decoy", "suppress", "enemy"]
    assert flying.pilot(245)["stress"] == 1


@pytest.mark.parametrize("victim", ["245", "random"])
def test_the_decoy_that_is_recorded_is_the_one_that_was_shown(flying, victim):
    said, _ = played(flying, f"roll enemy 3/6/9 ecm=11 pilot={victim}", "", "102 R-60", "", "", "")
    decoy = next(entry for entry in flying("history")["entries"] if entry["command"].startswith("roll decoy"))
    recorded = flying.said("history --full").partition(decoy["command"])[2].partition("Failed")[0]
    assert recorded[recorded.index("Decoy 11+") - 12 :] in said


@pytest.mark.parametrize(
    "answers",
    [
        ("245 enemy 3/6/9", "8"),
        ("102 enemy 3/6/9", "1"),
        ("245 enemy 3/6/9 dice=2,1",),
        ("245 enemy 3/6/9 --strict", "2", "1"),
        ("245 enemy 3/6/9 evade home-bound", "2", "1", "1"),
    ],
)
def test_nothing_is_offered_where_no_choice_is_left(flying, answers):
    said, commands = played(flying, *answers)
    assert ("The Decoy has failed" in said, len(commands)) == (False, 1)


def test_it_is_offered_when_the_ecm_has_just_been_asked_for(game):
    game.edit("complete = true\n", "", game.home / "box.toml")
    game("card target 10 --trait none")
    game.begin().fly(10, "102")
    said, commands = played(game, "102 enemy 3/6/9", "9", "-", "2", "evade", "1", "1")
    assert said.index("Internal ECM") < said.index("The Decoy has failed")
    assert "--evade" in commands[0]


def test_a_plain_command_offers_it_too_and_needs_no_campaign(bare):
    with Terminal(lambda **how: bare.spawn("roll enemy 3/6/9 --ecm 8 --dice 2", **how)) as terminal:
        for question, answer in (("suppress WEAPON", "suppress 8"), ("Die 1", "3"), ("take or evade", "e")):
            terminal.wait(question)
            terminal.press(f"{answer}\n")
        terminal.wait("2 dice")
        terminal.press("9,1\n")
        terminal.wait("Missed")
        assert terminal.process.wait(20) == 0
