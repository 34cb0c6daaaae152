import pytest
from support import SHORT


@pytest.fixture
def ramp(game):
    return game.begin(pilots=SHORT + ", 501 average, 801 average").fly(3, "102 245 246 501 801")


@pytest.mark.parametrize("load", ["245 Kh-25MP", "245 KAB-500L-KE", "245 FAB-250 FAB-500 RBK-500", "501 4xR-27E"])
def test_a_listed_weapon_family_and_unguided_weapons_within_the_limit_may_be_carried(ramp, load):
    assert "WP" in [fact["what"] for fact in ramp(f"mission arm {load}")["facts"] if fact["kind"] == "change"]


@pytest.mark.parametrize(
    ("load", "saying"),
    [
        ("102 R-27E", "Only the Su-27"),
        ("245 FAB-1500", "up to 500 kg"),
        ("102 R-33", "cannot carry"),
        ("102 6xR-27", "6 Weight Points"),
        ("102 2xecm-pod", "one ECM Pod"),
        ("245 6xR-60", "5 R-60 counters"),
        ("245 RN-40", "not authorized"),
        ("801 R-60", "AEW"),
        ("102 Mystery", "neither weapon list"),
    ],
)
def test_loads_that_are_refused(ramp, load, saying):
    ramp.refuses(f"mission arm {load}", saying)


def test_special_weapons_are_paid_for_by_the_counter_and_supply_is_shared(ramp):
    so = ramp.status["so"]
    ramp("mission arm 245 3xKAB-500L")
    assert ramp.status["so"] == so - 3
    ramp.refuses("mission arm 246 2xKAB-500L", "this would use 5")


def test_the_zone_cuts_the_payload(game):
    game.begin().fly(16, "102").refuses("mission arm 102 5xR-27", "can carry 4")


def test_what_cannot_be_checked_is_listed_and_allowed(bare):
    bare(
        "setup new X --length short --days 3 --so 5",
        "setup pilot A1 skilled 9/0/6/10 --aircraft T --cost 0",
        "setup done --force",
    )
    bare("card target 7 --trait none", "card weapon Bomb --kind ground --wp 1")
    bare.fly(7, "a1").refuses("mission arm a1 9xBomb", "--special")
    assert ["aircraft", "T", "wp"] in bare("mission arm a1 9xBomb --cost 2")["assumed"]
    assert (bare.status["so"], bare.status["mission"]["aircraft"]["a1"]["weapons"]) == (3, {"Bomb": 9})


def test_a_missile_cancels_one_event_attack_and_the_other_is_rolled(game):
    game.begin().fly(2, "245 102")(
        "mission arm 102 2xR-60", "roll decoy --pilot 245 --dice 4", "mission expend 102 R-60"
    )
    game("roll enemy 2/6/9 --pilot 102 --phase home-bound --dice 2")
    assert (game.pilot(245)["stress"], game.pilot(102)["stress"]) == (0, 1)
    assert game.status["mission"]["aircraft"]["onyx-102"]["weapons"] == {"R-60": 1}


def test_csar_takes_the_counters_that_it_spends(game):
    game.begin().fly(2, "245 102")("mission arm 245 FAB-500 R-60 FAB-500", "mission destroyed 102")
    game.refuses("roll csar --pilot 102 --expend 3", "2 or 4")
    assert game("roll csar --pilot 102 --expend 2 --dice 5")["total"] == 7
    assert game.status["mission"]["aircraft"]["firebird-245"]["weapons"] == {"FAB-500": 1, "R-60": 1}


def test_a_pilot_who_was_never_armed_fires_only_what_he_could_have_carried(game):
    game.begin().fly(44, "102 245")
    game.refuses("roll attack KAB-500L --pilot 102", "The MiG-29A cannot carry KAB-500L")
    game.refuses("roll attack 6xR-60 --pilot 245", "The game has 5 R-60 counters")
    game("roll attack 4xFAB-250 --pilot 102", "mission expend 102 R-73")
    game.refuses("roll attack FAB-250 --pilot 102", "would have fired 6 Weight Points, and he can carry 5")


def test_a_pilot_who_was_never_armed_is_reminded_of_the_price(game):
    game.begin().fly(44, "245")
    assert "2 SO for 2, not charged here" in game.said("roll attack 2xKAB-500L --pilot 245")
    assert game.status["so"] == 30


def test_csar_expends_no_more_than_those_left_could_carry(game):
    game.begin().fly(44, "102 245")("roll attack 2xFAB-250 --pilot 102", "mission destroyed 245")
    game.refuses("roll csar --pilot 245 --expend 4", "more than 3 WP")
