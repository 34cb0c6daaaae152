import pytest
from support import SHORT


def modifiers(result, place=0):
    roll = [fact for fact in result["facts"] if fact["kind"] == "roll"][place]
    return {term["label"]: term["amount"] for term in roll["why"]}


@pytest.mark.parametrize(
    ("line", "hits"),
    [
        *((f"KAB-500L --dice {face}", hits) for face, hits in enumerate([0, 0, 1, 1, 2, 2, 3, 3, 4, 4], 1)),
        ("FAB-250 --dice 10", 2),
        ("RBK-500 --at Hawk --dice 5", 1),
        ("RBK-500 --trait soft --dice 5", 1),
        ("RBK-500 --dice 8", 0),
        ("Rockets --at Hawk --dice 7", 0),
        ("Rockets --trait vehicle --dice 6", 1),
        ("3/5/7 --trait hard,dispersed --dice 7", 1),  # C3
        ("Scatter --trait dispersed --dice 9", 2),
        ("7 --trait big --dice 6", 1),
        ("7 --trait small --dice 7", 0),
        ("Fixer --at 12 --dice 4", 1),
        ("Kh-58U --at Hawk --er --dice 9,4", 1),
        ("R-27E --at F-15 --er --dice 10,5", 0),
        *((f"R-27 --at F-15 --range {distance} --dice 7", 1) for distance in (1, 2, 3)),
        ("2xR-60 2xR-73 --at F-15 --range 1 --altitude high --dice 1,1,1,5", 1),
        ("4xFAB-250 --at Patriot --range 0 --altitude low --dice 7", 1),
        ("cannon --cannon 9 --trait hard --dice 10", 0),
    ],
)
def test_hits_with_no_campaign(game, line, hits):
    assert game(f"roll attack {line}")["hits"] == hits


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Fixer --at 3", "Fixed Trait"),
        ("R-27 --at F-4 --range 0", "Range 1 to 3"),
        ("cannon --cannon 10 --at F-15 --range 1", "Range 0"),
        ("KAB-500L --at Patriot --altitude low", "High Altitude"),
        ("FAB-250 --at Hawk --range 1", "Range 0"),
        ("cannon --cannon 10 --at Hawk --altitude high", "Low Altitude"),
        ("R-60 --at Hawk", "Air-to-Air weapon"),
        ("FAB-250 --at F-4", "Air-to-Ground weapon"),
        ("Kh-25MP --at Bofors", "Radar Sites"),
        ("Shipper --at 16", "Naval"),
        ("R-27 --er", "Extended Range takes 5"),
        ("R-60 --at SR-71", "Range of 2"),
        ("cannon R-60", "never both"),
        ("RN-40", "roll nuclear"),
        ("ecm-pod", "no weapon"),
        ("R-28", "card weapon r-28"),
    ],
)
def test_illegal_shots_say_why(game, line, saying):
    game.refuses(f"roll attack {line}", saying)


@pytest.mark.parametrize("line", ["1000000x7", "150x7 150x7", "9/3", "1/2/3/4/5", "0x7"])
def test_silly_salvos_are_bad_usage(game, line):
    assert game.run(f"roll attack {line}").status == 2


def test_okay_and_shaken_modifiers_are_named(game):
    game.begin("skill 102 fighter").fly(2, "102")
    result = game("roll attack R-27 --pilot 102 --at tornado --range 1 --dice 3")
    assert (result["hits"], modifiers(result)) == (1, {"AtA": 2, "Fighter Pilot": 1, "defense": 1})
    game("mission stress 102=7")
    assert [game(f"roll attack cannon --pilot 102 --at F-4 --dice {face}")["hits"] for face in (7, 8)] == [0, 1]


def test_an_asset_attacks_once_and_traits_apply(game):
    game.begin().fly(16, "102")("mission asset Su-25 --cost 2", "roll attack 4/7/10 --asset su-25 --dice 10")
    assert game.status["mission"]["hits"] == 2
    game.refuses("roll attack 4/7/10 --asset su-25", "has made its attack")


def test_suppression_spends_the_weapon_and_kills_nothing(game):
    game.begin().fly(2, "245")("mission arm 245 Rockets")
    result = game("roll suppress Rockets --pilot 245 --at Roland --dice 5")
    assert (result["result"], modifiers(result)) == ("suppressed", {"Suppression": 3})
    assert not any(fact["what"] == "kill" for fact in result["facts"])
    game.refuses("roll suppress Rockets --pilot 245 --at Roland", "no Rockets left")


@pytest.mark.parametrize(("target", "rolled"), [(10, 2), (32, 4)])
def test_the_rest_of_a_salvo_is_wasted_unless_overkill_is_possible(game, target, rolled):
    game.begin().fly(target, "245")("mission arm 245 3xKAB-500L FAB-250")
    assert len(game("roll attack 3xKAB-500L FAB-250 --pilot 245 --dice 9,9,9,9")["dice"]) == rolled
    assert game.status["mission"]["aircraft"]["firebird-245"]["weapons"] == {}


def test_friendly_fire_costs_one_stress_for_each_miss(game):
    game.begin().fly(3, "245")(
        "roll attack 3xFAB-250 --pilot 245 --dice 1,10,2", "roll attack cannon --pilot 245 --at target --dice 1"
    )
    assert (game.pilot(245)["stress"], game.status["mission"]["hits"]) == (2, 1)


@pytest.mark.parametrize(("bombs", "penalty"), [(2, 0), (3, -1), (4, -2), (5, -3), (6, -3)])
def test_the_load_penalty_at_range_zero_only(game, bombs, penalty):
    game.begin().fly(2, "245")(f"mission arm 245 {bombs}xFAB-250 R-60 ecm-pod")
    assert modifiers(game("roll attack cannon --pilot 245 --at F-5")).get("load", 0) == penalty
    assert modifiers(game("roll attack R-60 --pilot 245 --at F-5 --range 1")) == {}


def test_gci_event_and_zampolit_modifiers_last_as_long_as_they_should(game):
    game.begin()(
        "day zampolit --ata -1", "day draw 10", "day draw 2", "day select 10 --secondary 2", "mission launch 104 --gci"
    )
    game("mission event Sun --ata 2")
    assert modifiers(game("roll attack R-60 --pilot 104")) == {"GCI": 1, "Zampolit": -1, "Sun": 2}
    assert modifiers(game("debrief --hits 0", "mission launch 103", "roll attack R-60 --pilot 103")) == {}


def test_an_unfit_aew_gives_no_bonus(game):
    game.begin(pilots=SHORT + ", 801 average").fly(2, "245 801")
    assert modifiers(game("roll attack FAB-250 --pilot 245 --dice 1")) == {"AEW": 1}
    assert modifiers(game("mission stress 801=10", "roll attack FAB-250 --pilot 245")) == {}


def test_high_stress_is_paid_first_and_can_stop_the_attack(game):
    game.begin("option high-stress").fly(2, "102")("mission stress 102=5")
    assert modifiers(game("roll attack R-60 --pilot 102 --high-stress")) == {"High Stress": 1}  # now Shaken: AtA 0
    assert game("roll attack R-60 --pilot 102 --same-turn --dice 6")["hits"] == 1
    assert game("mission stress 102=3", "roll attack R-60 --pilot 102 --high-stress")["dice"] == []
    game.refuses("roll attack R-60 --pilot 102", "Unfit")


def test_skills_with_conditions_and_limited_uses(game):
    game.begin('skill 102 "Test Lucky"', 'skill 102 "Test Low"', "option gunfighting").fly(2, "102")
    assert modifiers(game("roll attack FAB-250 --pilot 102 --altitude low --dice 1")) == {"Test Low": 2}
    assert modifiers(game("roll attack FAB-250 --pilot 102 --altitude high --dice 1")) == {}
    assert modifiers(game("roll attack cannon --pilot 102 --at F-5 --skill lucky --dice 5"))["Test Lucky"] == 3
    game("debrief --hits 0", "summary")
    assert game.pilot(102)["xp"] == 2
    game.fly(10, "102").refuses("roll attack R-60 --pilot 102 --skill lucky", "used up")


def test_killing_the_named_objective_counts_it(game):
    game.begin().fly(37, "102")(*["roll attack R-60 --pilot 102 --at F-111 --dice 9"] * 3)
    assert game("debrief --hits 0")["target_status"] == "X"


def test_a_nuclear_roll_beside_the_board_is_refused_since_it_would_clear_nothing(game):
    game.begin()("adjust --ops 3")
    game.arrive("242", "mission arm 242 RN-40").refuses("roll nuclear --pilot 242", "board attack")


def test_a_nuclear_weapon_takes_no_modifier_and_earns_overkill(game):
    game.begin()("adjust --ops 3")
    game.fly(32, "242 102")("mission arm 242 RN-40")
    game.refuses("roll nuclear --pilot 242 --mod 5", "No modifier applies", 2)
    assert game("roll nuclear --pilot 242 --dice 7")["result"] == "failed"
    game("undo", "roll nuclear --pilot 242 --caught 102 --dice 8", "mission csar 102 quick")
    assert game("debrief --hits 0")["vp"] == 4


@pytest.mark.parametrize(
    ("face", "area"), list(enumerate(["east", "east", "south", "south", "west", "west", "north", "north"], 1))
)
def test_the_intel_die_gives_each_approach_two_faces(game, face, area):
    assert game(f"roll placement --dice {face}")["result"] == f"approach-{area}"


def test_ignoring_an_event_and_picking_a_victim(game):
    game.begin().fly(2, "102 245 --gci")
    assert [game(f"roll ignore --dice {face}")["result"] for face in (7, 8)] == ["failed", "ignored"]
    assert game("roll pick --dice 4")["result"] == "onyx-102"
