import pytest


def lose(game, pilot, result="mia"):
    game.fly(2, f"{pilot} 246")(f"mission destroyed {pilot}", f"mission csar {pilot} {result}", "debrief --hits 0")
    return game


def test_fliers_recover_their_cool_and_those_who_rest_two_more(game):
    game.begin()("adjust --stress 4 --pilot 103")
    game.fly(16, "103")("mission stress 103=1", "mission evade 103", "debrief --hits 0")
    assert game.pilot(103)["stress"] == 8
    game("summary")
    assert (game.pilot(103)["stress"], game.pilot(103)["status"]) == (6, "shaken")
    game("day rest", "summary")
    assert (game.pilot(103)["stress"], game.pilot(103)["status"]) == (2, "okay")


@pytest.mark.parametrize(
    ("ruling", "flies", "left"),
    [("plus-2", 103, 5), ("plus-2", 102, 3), ("plus-2-and-cool", 103, 3), ("plus-2-and-cool", 102, 1)],
)
def test_fizkultura_sheds_two_more_stress_and_cool_again_if_so_ruled(game, ruling, flies, left):
    game.begin(f"ruling fizkultura {ruling}")("adjust --stress 9 --pilot 103")
    game.fly(2, flies)("debrief --hits 0", "summary --fizkultura")
    assert (game.pilot(103)["stress"], game.status["so"]) == (left, 24)


@pytest.mark.parametrize(("vp", "rating"), [(30, "Great"), (28, "Great"), (27, "Good"), (7, "Dismal"), (-2, "Dismal")])
def test_the_rating_is_the_highest_band_that_the_vp_reach(game, vp, rating):
    game.draft(length="medium")("setup done --day 8", f"adjust --vp {vp}", "day rest", "summary")
    assert (game.status["outcome"], game.status["day"]) == ({"cause": "completed", "rating": rating}, 8)


def test_promotion_carries_xp_and_stress_over(game):
    game.begin()("adjust --xp 2 --stress 3 --pilot 242")
    assert game.pilot(242)["status"] == "shaken"
    game.fly(2, "242")("debrief --hits 4", "summary")
    assert [game.pilot(242)[key] for key in ("level", "xp", "stress", "status", "cool")] == ["average", 1, 3, "okay", 2]


def test_a_double_promotion_and_the_legendary_cap(game):
    game.begin()("adjust --xp 9 --pilot 104", "adjust --xp 50 --pilot 101", "day rest", "summary")
    assert [(game.pilot(n)["level"], game.pilot(n)["xp"]) for n in (104, 101)] == [("average", 1), ("legendary", 28)]


def test_a_new_side_is_needed_at_once_if_xp_is_left_over(bare):
    bare(
        "setup new X --length short --days 3 --so 5",
        "setup pilot A1 green 2/1/3/5 --aircraft T --cost 0",
        "setup done --force",
    )
    bare("adjust --xp 6 --pilot a1", "day rest --no-targets-left")
    bare.refuses("summary", "card pilot a1 average --promotion N")
    bare("card pilot a1 average 4/1/6/9", "summary", "adjust --stress 3 --pilot a1")
    assert [bare.pilot("a1")[key] for key in ("level", "xp", "status", "side_known")] == ["skilled", 0, None, False]
    assert "0/? 3 ? ?" in bare.said("status")


def test_defeat_on_the_sixth_of_eight_printed_ops_spaces(game):
    game.begin()("adjust --ops 5")
    assert game.status["outcome"] is None
    game("day zampolit --ops 1")
    assert game.status["outcome"] == {"cause": "ops", "rating": None}


@pytest.mark.parametrize(("so", "outcome"), [(4, None), (3, {"cause": "so", "rating": None})])
def test_a_moderate_loss_to_exactly_zero_is_safe(game, so, outcome):
    lose(game.begin(length="medium", new=f"--so {so}"), 102)("summary")
    assert (game.status["so"], game.status["outcome"]) == (so - 4, outcome)


@pytest.mark.parametrize(
    ("ruling", "result", "vp"), [("missing", "mia", -1), ("missing", "quick", 0), ("destroyed", "quick", -1)]
)
def test_severe_losses_cost_vp_once(game, ruling, result, vp):
    lose(game.begin(f"ruling severe-loss {ruling}", new="--loss-penalty severe"), 102, result)(
        "summary", "day rest", "summary"
    )
    assert game.status["vp"] == vp


@pytest.mark.parametrize(
    ("penalty", "lost", "level"),
    [("negligible", 102, "green"), ("negligible", 104, "newbie"), ("nominal", 104, "green")],
)
def test_replacement_levels(game, penalty, lost, level):
    lose(game.begin(new=f"--loss-penalty {penalty}"), lost)
    assert [item["kind"] for item in game("summary")["todo"]] == ["replacement"]
    game.refuses(f"replace {lost}", "--decline")
    game.refuses(f"replace {lost} 501", "must fly the MiG-29A")
    assert game(f'replace {lost} "Onyx 109" 4/0/2/5')["todo"] == []
    assert (game.pilot(109)["level"], game.pilot(109)["aircraft"], game.status["so"]) == (level, "MiG-29A", 30)


def test_a_replacement_is_drawn_from_unused_pilots_of_the_type(game):
    lose(game.begin("pilot 303 green", new="--loss-penalty nominal"), 303)("summary", "replace 303")
    assert game.pilot(305)["level"] == "green"


def test_a_replacement_who_outranks_the_new_co_takes_the_post(game):
    lose(game.begin("promote 101", new="--loss-penalty negligible"), 101)(
        "summary --co 102", "replace 101 Onyx-9 9/1/6/10"
    )
    assert game.status["co"] == "onyx-9"


def test_new_officers_are_asked_for_together(game):
    game.begin().fly(2, "101 103")("mission destroyed 101", "mission destroyed 103", "mission csar 101 mia")
    game("mission csar 103 mia", "debrief --hits 0")
    game.refuses("summary", "new CO and Zampolit")
    game.refuses("summary --co 242 --zampolit 104", "highest Skill Level")
    game("summary --co 245 --zampolit 104")
    assert (game.status["co"], game.status["zampolit"]) == ("firebird-245", "onyx-104")


def test_dismissing_the_co(game):
    game.begin("option irreplaceable").fly(2, "102")("debrief --hits 0")
    game.refuses("summary --dismiss-co --co 102", "Last Turn")
    game("summary", "day rest", "summary --dismiss-co --co 102")
    status = game.status
    assert (status["tracks"]["loyalty"], status["co"], status["so"], game.pilot(101)["status"]) == (
        0,
        "onyx-102",
        29,
        "dismissed",
    )


def test_a_replacement_is_owed_once_and_may_be_declined(game):
    game.begin(new="--loss-penalty nominal").fly(2, "102")(
        "mission destroyed 102", "mission csar 102 mia", "debrief --hits 0"
    )
    game.refuses("replace 102", "No replacement is owed")
    assert game("summary", "replace 102 --decline")["todo"] == []
    game.refuses("replace 102", "No replacement is owed")
