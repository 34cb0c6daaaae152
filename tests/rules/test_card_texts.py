"""Each kind of text that a card may have is typed in words, and played to its moment. Every figure is invented."""

from fractions import Fraction

import pytest
from support import replays, to_step


@pytest.fixture
def game(game):
    yield game
    replays(game)


def stress(game):
    """The Stress of those who have some, by their numbers."""
    return {int(who[-3:]): pilot["stress"] for who, pilot in game.status["pilots"].items() if pilot["stress"]}


def modifier(game, roll):
    """What is added to a die. The odds must add the same."""
    [odds, *_] = game(f"odds {roll}")["rolls"]
    [*_, rolled] = (fact for fact in game(f"roll {roll} --dice 1")["facts"] if fact["kind"] == "roll")
    assert sum(term["amount"] for term in odds["modifiers"]) == rolled["after"] - rolled["before"]
    return rolled["after"] - rolled["before"]


def areas(game, kind):
    return sorted(enemy["area"] for enemy in game.board["enemies"].values() if enemy["kind"] == kind)


def played(game, *lines):
    """All that `play` shows while these lines are typed."""
    ran = game.run("play", "".join(f"{line}\n" for line in lines))
    return " ".join(f"{ran.out} {ran.err}".split())


def event(words, phase="target-bound"):
    return f'mission event Test --phase {phase} --does "{words}"'


def zampolit(words):
    return f'day zampolit Test --does "{words}"'


def improvement(words):
    return f'day draw 60 --trait improvement --hits 1 --vp 1 --does "{words}"'


BOMB = "attack FAB-250 --pilot 245"


# Points and tracks


@pytest.mark.parametrize(
    ("words", "so", "vp"), [("Gain 3/4/5 SO points.", 3, 0), ("lose 2 vp", 0, -2), ("-3 so", -3, 0)]
)
def test_points_are_booked_at_once(game, words, so, vp):
    before = game.begin()("adjust --vp 5", "status")
    after = game(zampolit(words), "status")
    assert (after["so"] - before["so"], after["vp"] - before["vp"]) == (so, vp)


@pytest.mark.parametrize(
    ("words", "moved"), [("Move the Infra counter 3 spaces to the right.", {"infra": 3}), ("intel +1", {"intel": 1})]
)
def test_a_track_moves(game, words, moved):
    tracks = game.begin()(zampolit(words), "status")["tracks"]
    assert {track: steps for track, steps in tracks.items() if steps} == moved


def test_the_player_chooses_the_track(game):
    card = zampolit("Move a track of your choice 2 spaces to the right.")
    game.begin().refuses(card, "--choose")
    assert game(f"{card} --choose infra", "status")["tracks"] == {"loyalty": 0, "intel": 0, "infra": 2, "ops": 0}


# Crews


def test_stress_for_the_mission_spares_those_at_home(game):
    game.begin().fly(44, "102 245")(event("All Pilots on the Mission suffer 2 Stress."))
    assert stress(game) == {102: 2, 245: 2}


def test_a_zampolit_card_for_the_mission_waits_for_take_off_and_spares_the_co(game):
    game.begin()(zampolit("All Pilots on the Mission suffer 2 Stress."))
    assert stress(game) == {}
    assert stress(game.fly(44, "101 102")) == {102: 2}


def test_a_random_pilot_misses_one_mission(game):
    game.begin()(zampolit("One random Pilot misses the next Mission.") + " --dice 245", "day draw 44", "day select 44")
    game.refuses("mission launch 245", "rounded")
    game("mission launch 102", "debrief --hits 0", "summary")
    assert game.pilot(245)["can_fly"]


def test_the_player_chooses_who_sheds_stress(game):
    card = zampolit("Remove 3 Stress from a Pilot of your choice.")
    game.begin()("adjust --stress 4 --pilot 102 --pilot 245")
    game.refuses(card, "--choose")
    game(f"{card} --choose 245")
    assert stress(game) == {102: 4, 245: 1}


def test_each_sentence_has_its_own_audience(game):
    game.begin().fly(44, "102 245")(event("XP 2. A random Pilot takes 3 Stress.") + " --dice 245")
    assert stress(game) == {245: 3}
    game("debrief --hits 0", "summary")
    assert [game.pilot(each)["xp"] for each in (102, 245, 246)] == [3, 3, 0]


# Attacks


def test_each_attack_is_rolled_or_cancelled(game):
    words = "Roll 2 Attacks at 4/7/9 against random Aircraft. Expend an Air-to-Ground counter to cancel each."
    game.begin().fly(44, "102 245")("mission arm 245 FAB-250 R-60", event(words) + " --dice 245,102")
    assert "--pilot firebird-245" in game.said("mission expend 245 R-60")
    assert "--pilot onyx-102" in game.said("mission expend 245 FAB-250")
    assert game("roll enemy 4/7/9 --pilot 102 --dice 7")["result"] == "damaged"
    game("debrief --hits 0")
    assert stress(game) == {102: 2}


def test_a_random_aircraft_is_damaged(game):
    game.begin().fly(44, "102 245")(event("One random Aircraft is Damaged.") + " --dice 245")
    assert [each["state"] for each in game.status["mission"]["aircraft"].values()] == ["flying", "damaged"]
    assert stress(game) == {245: 2}


# Rolls


def test_a_modifier_for_today_holds_for_the_secondary_and_not_tomorrow(game):
    game.begin()(zampolit("-2 on Air-to-Ground rolls today."), "day draw 44", "day draw 2", "day select 44 2")
    game("mission launch 245")
    assert (modifier(game, BOMB), modifier(game, "attack R-60 --pilot 245 --at F-5")) == (-2, 0)
    game("debrief --hits 0", "mission launch 246")
    assert modifier(game, "attack FAB-250 --pilot 246") == -2
    game("debrief --hits 0", "summary")
    assert modifier(game.fly(44, "245"), BOMB) == 0


def test_a_modifier_on_sites_leaves_bandits_alone_and_ends_with_the_mission(game):
    game.begin().fly(44, "102")(event("Sites get +2 on their Attack rolls."))
    assert [modifier(game, f"enemy {each} --pilot 102") for each in ("Hawk", "F-4")] == [2, 0]
    game("debrief --hits 0", "summary")
    assert modifier(game.fly(44, "102"), "enemy Hawk --pilot 102") == 0


def test_the_board_adds_a_modifier_to_a_sites_odds_and_to_its_roll(game):
    game.begin().arrive("102", "board add c Patriot", event("Sites get +2 on their Attack rolls."))
    assert Fraction(to_step(game, "enemy")["incoming"]["take"]["destroyed"]) == Fraction(5, 10)
    assert game("board take --dice 4")["result"] == "damaged"


def test_a_modifier_on_csar(game):
    game.begin().fly(44, "102 245")(event("+3 on CSAR rolls."), "mission destroyed 102")
    assert (modifier(game, BOMB), modifier(game, "csar --pilot 102")) == (0, 3)


# The board


def test_a_site_is_added_to_each_approach_area(game):
    game.begin().arrive("102")(
        event("Add one Site to each Approach Area.", "over-target"), "board next --drawn Hawk,Hawk,Hawk,Hawk"
    )
    assert len(set(areas(game, "site"))) == len(areas(game, "site")) == 4
    assert "center" not in areas(game, "site")


@pytest.mark.parametrize(("kind", "name", "left"), [("site", "Hawk", "bandit"), ("bandit", "F-4", "site")])
def test_the_player_removes_a_bandit_or_a_site(game, kind, name, left):
    game.begin().arrive("102", "board add c Hawk", "board add c F-4")
    game(event("Remove one Bandit or Site.", "over-target") + f" --choose {kind}", "board next")
    game.refuses("board next", "remove")
    game(f"board remove {name}", "board next")
    assert [each["kind"] for each in game.board["enemies"].values()] == [left]


def test_a_site_is_moved_next_door(game):
    game.begin().arrive("102", "board add c Hawk")
    game(event("Move one Site to an adjacent Area.", "over-target"))
    game.refuses("board next", "--choose")
    game("board next --choose east")
    assert areas(game, "site") == ["approach-east"]


def test_a_target_gains_a_trait_for_one_mission(game):
    game.begin().fly(44, "245")(event("The Target gains the Small trait."))
    assert modifier(game, BOMB) == -1
    game("debrief --hits 0", "summary")
    assert modifier(game.fly(44, "245"), BOMB) == 0


# Improvements


def test_an_improvement_adds_a_bandit_to_every_target(game):
    game.begin()(improvement("All Targets get +2 Center Bandit draws."), "day draw 44", "day select 44")
    game("mission launch 102", "board start", "board move nne high", "board next", "board next --drawn F-4,F-5")
    assert areas(game, "bandit") == ["center", "center"]


@pytest.mark.parametrize(("target", "hits", "status"), [(10, 8, "D"), (10, 9, "X"), (32, 7, "X")])
def test_an_improvement_hardens_the_targets_with_a_word_in_their_title(game, target, hits, status):
    game.begin()(improvement("Targets with Strip in their title need 3 more Hits."))
    assert game.fly(target, "102")(f"debrief --hits {hits}")["target_status"] == status


def test_a_greater_weight_point_penalty_lowers_the_payload_and_csar(game):
    game.begin()(improvement("The Weight Point penalty is 2 greater."))
    game.fly(10, "102 103").refuses("mission arm 102 3xR-27", "can carry 2")
    game("mission arm 102 2xR-27", "mission destroyed 103")
    assert modifier(game, "csar --pilot 103") == -3


# Conditions


@pytest.mark.parametrize(("hits", "vp"), [(4, 4), (3, 0)])
def test_a_reward_waits_for_the_secondary(game, hits, vp):
    game.begin()(zampolit("If the Secondary is Destroyed, gain 2 VP."), "day draw 10", "day draw 2", "day select 10 2")
    game("mission launch 102", "debrief --destroyed")
    assert game.status["vp"] == 5
    assert game("mission launch 245", f"debrief --hits {hits}", "status")["vp"] == 5 + vp


@pytest.mark.parametrize(("killed", "lost"), [(0, 4), (1, 4), (2, 0), (3, 0)])
def test_a_penalty_counts_the_objectives_that_survive(game, killed, lost):
    so = game.begin()('card target 37 --does "If 2 or more Objectives survive, lose 4 SO."', "status")["so"]
    assert game.fly(37, "102")(f"debrief --objectives {killed}", "status")["so"] == so - lost


@pytest.mark.parametrize(("die", "gained"), [(7, 0), (8, 2)])
def test_a_die_decides(game, die, gained):
    so = game.begin().status["so"]
    assert game(zampolit("Roll a die: on 8 or more, gain 2 SO.") + f" --dice {die}", "status")["so"] == so + gained


OPTIONAL = zampolit("Optional: You may pay 3 SO for +2 Air-to-Air. To ignore it costs the CO 1 Stress.")


@pytest.mark.parametrize(("flag", "paid", "bonus", "stressed"), [("", 3, 2, {}), ("--override", 0, 0, {101: 1})])
def test_an_optional_card_is_paid_for_or_overridden(game, flag, paid, bonus, stressed):
    so = game.begin().status["so"]
    assert game(f"{OPTIONAL} {flag}", "status")["so"] == so - paid
    assert stress(game) == stressed
    assert modifier(game.fly(44, "245"), "attack R-60 --pilot 245 --at F-5") == bonus


# A sheet's rules


def test_a_sheet_gives_so_each_day(game):
    so = game.begin()('card sheet --does "Gain 2 SO each Day."', "status")["so"]
    assert game("day draw 44", "day rest", "summary", "status")["so"] == so + 2
    assert game.fly(44, "102")("debrief --hits 0", "summary", "status")["so"] == so + 4


def test_a_sheet_ends_the_campaign_on_so_many_failures(game):
    game.begin()('card sheet --does "You lose the campaign on a second failed Mission."')
    game.fly(44, "102")("debrief --hits 0", "summary")
    game.fly(10, "102")("debrief --destroyed", "summary")
    assert game.status["outcome"] is None
    game.fly(44, "245")("debrief --hits 0")
    assert game.status["outcome"]["cause"] == "penalty"


# Aircraft and Squadron Assets


def test_an_aircraft_takes_no_mission_stress(game):
    game.begin()('card aircraft MiG-27 --does "He suffers no Mission Stress."')
    game.fly(10, "102 245")("debrief --hits 0")
    assert stress(game) == {102: 3}


def test_an_aircraft_ignores_the_weight_point_penalty_but_not_for_csar(game):
    game.begin()('card aircraft MiG-27 --does "Ignores the Weight Point penalty."')
    game.fly(10, "102 245").refuses("mission arm 102 5xR-27", "can carry 4")
    game("mission arm 245 4xFAB-500", "mission destroyed 245")
    assert modifier(game, "csar --pilot 245") == -1


def test_with_no_csar_roll_he_is_missing(game):
    game.begin()('card aircraft MiG-27 --does "Make no CSAR roll for it."')
    game.fly(44, "102 245")("mission destroyed 245", "mission destroyed 102")
    assert game.status["mission"]["csar_owed"] == ["onyx-102"]
    game("roll csar --pilot 102 --dice 10", "debrief --hits 0")
    assert [game.pilot(each)["status"] for each in (102, 245)] == ["okay", "missing"]


ASSET = 'card asset Battery --cost 2 --does "One Attack at 3/6/9."'


def test_an_asset_attacks_once(game):
    game.begin()(ASSET)
    game.fly(44, "102")("mission asset Battery", "roll attack --asset Battery --dice 6")
    assert game.status["mission"]["hits"] == 2
    assert not game.attempt("roll attack --asset Battery --dice 6")


def test_an_asset_attacks_once_on_the_board(game):
    game.begin()(ASSET)
    game.arrive("102", "mission asset Battery")
    to_step(game, "fast")
    assert game("board attack Battery --dice 9")["board"]["hits"] == 3
    assert not game.attempt("board attack Battery --dice 9")


# Limited uses


def with_skill(game, words):
    game(f'card skill Keen --does "{words}"')
    return game.begin("skill 245 Keen")


def test_a_use_that_comes_before_the_die_is_offered_with_its_odds_until_it_is_taken(game):
    with_skill(game, "Once per Mission, add 3 to an Air-to-Ground roll.").fly(44, "245")
    shown = played(game, "245 attack FAB-250 dice=4", "no")
    assert "from 40% to 70%" in shown
    assert game.status["mission"]["hits"] == 0
    assert game(f"roll {BOMB} --dice 4 --choose yes")["hits"] == 1
    assert "Use Keen" not in played(game, "245 attack FAB-250 dice=4")
    assert game.status["mission"]["hits"] == 1


def test_a_use_that_comes_after_the_die_is_offered_with_both_results(game):
    with_skill(game, "Once ever, after seeing the die, add 3 to an Air-to-Ground roll.").fly(44, "245")
    shown = played(game, "245 attack FAB-250 dice=4", "yes")
    assert "The die is 4" in shown
    assert game.status["mission"]["hits"] == 1


def test_an_entry_is_amended_with_the_choice_that_was_made(game):
    with_skill(game, "Once ever, after seeing the die, add 3 to an Air-to-Ground roll.").fly(44, "245")
    seq = game(f"roll {BOMB} --dice 4 --choose yes")["seq"]
    game(f"amend {seq} --insert mission hits 2")
    assert game.status["mission"]["hits"] == 3


# What no clause can hold


def test_a_text_is_shown_at_its_step_and_asks_what_happened(game):
    so = game.begin().fly(44, "102")("mission event Goats --phase target-bound --remind 'Feed the goats'", "status")[
        "so"
    ]
    shown = played(game, "lose 2 so")
    assert "Goats: what happened" in shown and "Feed the goats" in shown
    assert game.status["so"] == so - 2


def test_a_skills_text_is_asked_about_only_if_he_flew(game):
    game('card skill Herder --text "Feed the goats" --complete')
    game.begin("skill 102 Herder").fly(44, "245")("debrief --hits 0")
    assert "what happened" not in game.run("play").out
    game("summary")
    assert "Feed the goats" in game.fly(44, "102").said("debrief --hits 0")
    assert "Herder: what happened" in game.run("play").out


def test_one_word_that_is_not_understood_is_named_as_one(game):
    game.begin().refuses("day zampolit Goats --does 'never lose 2 SO'", "word 'never' is not understood", 2)


@pytest.mark.parametrize("start", [["Goats: {}", ""], ["Goats", "", "{}"]])
@pytest.mark.parametrize(("way_out", "lost", "kept"), [("lose 3 so", 3, False), ("keep", 2, True)])
def test_words_that_are_not_understood_are_reworded_or_kept(game, start, way_out, lost, kept):
    so = game.begin().fly(44, "102").status["so"]
    shown = played(game, *(line.format("Lose 2 SO. Feed the goats.") for line in start), "list", way_out)
    assert "'Feed the goats' are not understood" in shown and "On rolls:" in shown
    assert (game.status["so"], "Goats: what happened" in shown) == (so - lost, kept)


def test_a_skills_sheet_is_a_name_and_a_sentence_for_each(game):
    typed = ("Steady", "+1 Cool", "Sharp; +2 on Cannon rolls", "Stern; +3 Cool; zampolit", "")
    played(game.begin(), "card skill", *typed)
    found = {each["name"]: each.get("effects") for each in game("skills")["skills"]}
    assert [found[name]["does"] for name in ("Steady", "Sharp", "Stern")] == [{"cool": 1}, {"cannon": 2}, {"cool": 3}]
    assert [name for name in ("Steady", "Sharp", "Stern") if found[name].get("zampolit")] == ["Stern"]
