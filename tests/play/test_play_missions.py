import pytest
from terminal import Play

DECKS = """
[zampolit]
"Spare Parts" = { effects = { so = "1/2/3" } }
"Special Inspection" = { effects = { stress = 1 } }
"Long Lecture" = { effects = { stress = 1, loyalty = 1 } }

[events]
"Night Navigation" = { phase = "target-bound", effects = { stress = 1 } }
"Hidden Battery" = { phase = "target-bound", attack = [5, 10, 12], cancel = "ground" }
"Steady Nerves" = { phase = "over-target" }
"Fuel to Spare" = { phase = "home-bound", effects = { so = 1 } }
"""


@pytest.fixture
def decks(owner):
    with (owner.home / "box.toml").open("a") as box:
        box.write(DECKS)
    return owner.begin()


def played(game, *answers):
    """What was printed, and the commands that were recorded."""
    done = len(game("history")["entries"])
    ran = game.run("play", "".join(f"{answer}\n" for answer in answers))
    assert ran.status == 0
    return " ".join((ran.out + ran.err).split()), [entry["command"] for entry in game("history")["entries"][done:]]


def test_a_full_day_takes_at_most_75_keys(decks):
    with Play(decks) as play:
        play.answer("Zampolit card", "spare")
        play.answer("3 left", "16 10 44")
        play.answer("Primary", "44")
        play.answer("Pilots", "101 102 103 245 246")
        play.answer("What happened", "night")
        play.answer("[target-bound]")
        play.answer("What happened", "102=2 245=1 246=1")
        play.answer("What happened")
        play.answer("Hits", "20")
        play.answer("Fizkultura")
        keys = play.keys
        play.leave()
    assert keys == 68 <= 75
    assert (decks.status["day"], decks.status["so"], decks.status["vp"]) == (2, 31, 1)
    assert "+1 Night Navigation" in decks.said("history --full")


def test_tab_completes_titles_and_pairs(decks):
    with Play(decks) as play:
        play.answer("Zampolit card", "Long L\t")
        play.answer("4 left", "44")
        play.answer("3 left")
        play.answer("Primary")
        play.answer("Pilots", "102")
        play.answer("What happened", "fue\t")
        play.answer("which phase", "home")
        play.answer("What happened", "102 arm r-7\t")
        play.answer("What happened", "102 damaged pha\thome\t")
        play.leave()
    commands = [entry["command"] for entry in decks("history")["entries"]]
    assert [commands[-7], *commands[-3:]] == [
        "day zampolit long-lecture",
        "mission event fuel-to-spare --phase home-bound",
        "mission arm 102 r-73",
        "mission damaged 102 --phase=home-bound",
    ]


def test_known_decks_are_never_dealt_from(decks):
    _, commands = played(decks, "", "44", "", "", "102", "event")
    assert [command.split()[0] for command in commands] == ["day", "day", "mission", "mission"]
    assert decks.status["so"] == 30


def test_a_mistyped_word_does_not_become_an_event(decks):
    said, commands = played(decks.fly(44, "102"), "statsu", "onyx", "120 damaged")
    assert commands == []
    assert "'statsu' is no command, Pilot or known Event" in said


def test_the_third_event_is_home_bound(decks):
    played(decks.fly(44, "102"), "night", "", "steady", "", "Tail Wind so=2")
    assert "(Home-Bound)" in decks.said("mission destroyed 102")


def test_a_new_event_is_asked_for_its_phase_once(decks):
    answers = ("night", "", "Pursuit", "home", "- 5/10/12 .", "", "1", "pursuit")
    said, commands = played(decks.fly(44, "102"), *answers)
    assert said.count("Its phase (over-target, home-bound or target-bound) [over-target]") == 1
    assert "--phase=home-bound" in commands[1]
    assert "Next: fulcrum roll enemy 5/10/12 --event" in decks.said("status")


def test_on_the_board_the_step_gives_an_events_phase(decks):
    answers = ("board start", "", "event Fog stress=1", "102 nne", "Glare enemy=-1")
    played(decks.fly(44, "102"), *answers)
    assert "Target-Bound" in decks.said("card event Fog")
    assert "Over-Target" in decks.said("card event Glare")


def test_an_events_attack_is_cancelled_by_naming_a_weapon(decks):
    decks.fly(44, "245")("mission arm 245 2xFAB-250 R-60")
    said, commands = played(decks, "hidden", "", "245 FAB-250")
    assert "Firebird 245 has 2xFAB-250." in said
    assert (commands[-1], decks.status["next"].split()[0]) == ("mission expend 245 FAB-250", "debrief")


def test_an_events_attack_may_be_evaded(decks):
    _, commands = played(decks.fly(44, "102"), "Ambush attack=3/6/9 target-bound", "evade", "9", "4")
    assert commands[-1].startswith("roll enemy 3/6/9 --evade --event")
    assert decks.pilot(102)["stress"] == 2


def test_a_weapon_of_two_words_needs_no_quotes(decks):
    decks.fly(44, "245")
    said, commands = played(decks, "245 arm ECM Pod Rockets Fixer", "245 arm Gun Pod", "")
    assert commands == ["mission arm 245 ECM-Pod Rockets Fixer"]
    assert (said.count("one name"), 'mission arm 245 "Gun Pod"' in said) == (1, True)


def test_csar_offers_each_weight_that_is_carried_with_its_odds(decks):
    decks.fly(10, "102 245")("mission arm 245 FAB-500 R-60", "mission destroyed 102")
    said, commands = played(decks, "", "2", "6")
    assert "Quick Under Fire Missing 0 WP 10% 30% 60% 2 WP: 1xFAB-500 30% 30% 40%" in said
    assert (commands, "1 WP:" in said) == (["roll csar --pilot onyx-102 --expend 2 --dice 6"], False)


def test_csar_asks_for_an_unknown_zone_penalty_before_it_gives_odds(bare):
    bare("setup new X --length short --days 2 --so 9", "setup pilot A-1 skilled 9/0/5/9 --cost 0", "setup done --day 1")
    bare("day draw 7 --trait none", "day select 7", "mission launch 1", "mission destroyed 1")
    said, _ = played(bare, "2")
    assert said.index("Weight Point penalty") < said.index("0 WP 30% 70%")
    assert "1 WP" not in said


def test_hits_alone_do_not_stand_for_no_objectives(decks):
    said, _ = played(decks.fly(23, "102"), "3", "2")
    assert ("Objectives" in said, decks.status["vp"]) == (True, 4)


def test_a_known_sheet_begins_again_in_a_few_keys(bare):
    bare.run("play", "Hard Rain\nmedium\n2 9 .\n")
    assert bare.run("play --new", "\n\n").status == 0
    assert (bare.status["length"], bare.status["so"], len(bare("list")["campaigns"])) == ("medium", 9, 2)


def test_a_word_of_a_campaigns_name_is_no_mark(bare):
    bare.run("play", "Night practice length=short days=2 so=9\ndone\n")
    assert bare("history")["entries"][0]["command"] == 'setup new "Night practice" --length=short --days=2 --so=9'


def test_quotes_keep_a_title_whole(decks):
    _, commands = played(decks, '"Squadron grounded"', ".")
    assert commands == ['day zampolit "Squadron grounded"']


def test_a_new_weapon_of_two_words_is_aimed_as_one(decks):
    decks.arrive("245", "board move c --force")("board next")
    said, _ = played(decks, "245 2xIron Bomb target", "")
    assert 'board attack 245 "2xIron Bomb@target"' in said


def test_a_comma_ends_the_name_of_a_weapon_that_only_the_sheet_knows(decks):
    decks.fly(44, "245")("card sheet --special 'Long Tom=1,Big Stick=1'")
    said, _ = played(decks, "245 arm 2xLong Tom, Big Stick")
    assert ("mission arm 245 2xLong-Tom Big-Stick" in said, "one name" in said) == (True, False)


def test_a_known_enemy_after_the_weapons_is_what_they_are_fired_at(decks):
    said, _ = played(decks.fly(44, "102"), "102 attack R-60 F-4")
    assert "roll attack R-60 --at F-4" in said


def test_a_number_is_never_taken_for_the_name_of_a_kill(decks):
    assert played(decks.fly(44, "102"), "102 kill 2")[1] == []


def test_kills_of_the_objective_are_the_usual_answer_at_the_debrief(decks):
    decks("card target 44 --hits none --objectives 3 --objective 'Ox Bomber'")
    decks.fly(44, "102")("mission kill 102 'Ox Bomber'", "mission kill 102 F-4", "mission kill 102 ox-bomber")
    assert played(decks, "debrief", "")[1] == ["debrief --objectives 2"]


def test_an_events_attack_may_be_settled_on_the_table(decks):
    answers = ("Ambush attack=3/6/9 attacks=2 target-bound", "missed", "102 destroyed")
    _, commands = played(decks.fly(44, "102"), *answers)
    assert commands[1:] == ["mission missed", "mission destroyed 102"]


def test_a_cards_words_alone_are_what_it_did_and_no_title(game):
    game.begin().run("play", "Lecture all pilots +1 stress\nall pilots +1 stress\n")
    assert game("history --last 1")["entries"][0]["command"] == 'day zampolit --does "all pilots +1 stress"'
    so = game.fly(16, "102").status["so"]
    game.run("play", "lose 1 so\n")
    assert game.status["so"] == so - 1
