import pytest

LONG = (
    "101 veteran, 102 skilled, 103 skilled, 104 average, 245 average, 246 average, 247 average, 501 average, "
    "701 average, 242 green, 502 green, 702 newbie"
)


def test_a_support_aircraft_fills_a_place_in_the_quota(game):
    game.draft(LONG, "long")("setup pilot 303 average")
    game.refuses("setup done", "1 Average too many")
    game("setup remove 303", "setup done")
    assert len(game.status["pilots"]) == 12


def test_aircraft_gains_and_costs_break_even(game):
    game("setup new Testland --length long", "setup pilot 303 green", "setup pilot 305 green")
    assert game.status["so"] == 66
    game("setup pilot 801 average")
    assert game.status["so"] == 60


def test_a_random_squadron_follows_the_quota_and_gains_so(game):
    game("setup new Testland --length short --seed 4", "setup random --aircraft MiG-29A,MiG-27")
    status = game.status
    assert sorted(p["level"] for p in status["pilots"].values()) == [
        *["average"] * 4,
        "green",
        "green",
        "newbie",
        "skilled",
    ]
    assert (status["so"], status["pilots"][status["co"]]["level"]) == (36, "skilled")


def test_a_random_squadron_needs_enough_cards(game):
    game("setup new Testland --length short")
    game.refuses("setup random --aircraft Su-27", "real cup")


def test_service_years_include_both_ends(game):
    game("setup new Testland --length short", "setup pilot 101 skilled", "setup pilot 245 average")
    game.refuses("setup pilot Old-1 green 3/0/2/4 --aircraft MiG-15", "1950 to 1960")
    game("setup pilot Old-1 green 3/0/2/4 --aircraft MiG-15 --force")
    assert game("history")["entries"][-1]["marks"] == ["forced"]


def test_the_quota_is_judged_before_bought_promotions(game):
    game.draft()("setup promote 102", "setup promote gci", "setup co 102", "setup done")
    status = game.status
    assert (status["so"], status["co"], status["gci"]["level"]) == (18, "onyx-102", "skilled")


def test_removing_a_pilot_refunds_everything_and_empties_his_post(game):
    game.draft()('setup skill 101 "Fighter Pilot"', "setup promote 101", "setup remove 101")
    assert (game.status["so"], game.status["co"]) == (30, None)


def test_costs_are_netted_before_so_is_checked(game):
    game.draft(new="--so 5")("setup promote 102")
    game.refuses("setup done", "1 SO more")
    game("setup remove 104", "setup pilot 305 newbie", "setup done")
    assert (game.status["so"], game.status["outcome"]) == (0, None)


def test_the_co_is_skilled_and_never_the_zampolit(game):
    game.draft()
    game.refuses("setup co 102", "Skilled or better")
    game.refuses("setup zampolit 101", "is the CO")
    game("setup zampolit --dice 9,2")  # among seven, a 9 is rolled again
    assert game.status["zampolit"] == "firebird-245"


def test_skill_limits(game):
    game.draft()("setup pilot 701 average", "setup skill 102 fighter", 'setup skill 102 "Test Calm"')
    game.refuses('setup skill 102 "Test Jink"', "limit is 2")
    game.refuses('setup skill 101 "Test Orator"', "not the Zampolit")
    game.refuses('setup skill 701 "Test Jink"', "Support")
    game.refuses('setup skill north "Test Jink"', "GCI")
    game('setup skill 103 "Test Orator"', "setup zampolit 245", "setup done --force")
    assert (game.status["so"], game.pilot(103)["skills"]) == (28, [])
    assert (game.pilot(102)["cool"], game.pilot(102)["xp"]) == (1, 2)


def test_a_skill_is_bought_once_its_effect_is_known(game):
    game.draft()("card skill Mystery --cost 1")
    game.refuses("setup skill 102 Mystery", "--does WORDS")
    game("card skill Mystery --ata 1", "setup skill 102 Mystery")
    assert game.pilot(102)["skills"] == ["Mystery"]


def test_a_skills_text_is_applied_if_it_is_understood_and_is_otherwise_a_reminder(game):
    game.draft()('card skill Mystery --text "Hums in flight."', 'card skill Steady --text "+1 Cool."')
    cool = game.pilot(102)["cool"]
    game("setup skill 102 Mystery", "setup skill 102 Steady", "setup done --force", "day draw 2", "day select 2")
    assert game.pilot(102)["cool"] == cool + 1
    assert "Hums in flight." in game.said("mission launch 102")


@pytest.mark.parametrize(
    ("option", "cost"),
    {
        "one-more-or-less": 6,
        "random-squadron": -12,
        "high-stress": 6,
        "gunfighting": 2,
        "persistent-damage": 6,
        "irreplaceable": 2,
    }.items(),
)
def test_medium_prices_of_the_optional_rules(game, option, cost):
    game("setup new Testland --length medium", f"setup option {option}")
    assert game.status["so"] == 40 - cost
    game(f"setup option {option} --off")
    assert game.status["so"] == 40


def test_taking_over_from_paper(game):
    game(
        "setup new Testland --length medium", "setup pilot 101 veteran", "setup pilot 102 veteran", "setup done --day 5"
    )
    game("adjust --vp 9 --infra 2 --destroyed 16 --improvement 12 --co 101 --missing 102", "adjust --xp 3 --pilot co")
    status = game.status
    assert (status["day"], status["vp"], status["improvements"], game.pilot(101)["xp"]) == (5, 9, [12], 3)
    game.refuses("day draw 16", "Destroyed")


def test_a_campaign_is_never_overwritten(game):
    game.draft().refuses("setup new TESTLAND --length long", "already exists")


def test_correcting_an_aircraft_during_set_up_corrects_its_price(game):
    game.draft()("card aircraft MiG-27 --cost 2")
    assert game.status["so"] == 30 - 4 * 2
    assert game("setup remove 245") and game.status["so"] == 30 - 3 * 2
