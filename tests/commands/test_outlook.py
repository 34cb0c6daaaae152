"""`outlook` says what playing on would bring."""

import pytest

UNKNOWN = {"stress": None, "status": None}


def cases(game, number, options=""):
    pilot = next(each for who, each in game(f"outlook {options}")["pilots"].items() if who.endswith(str(number)))
    return tuple(case and (case["stress"], case["status"]) for case in (pilot["flown"], pilot["rested"]))


def barest(bare, callsign="Onyx 101"):
    bare("setup new Bare --length short --days 3 --so 10", f'setup pilot "{callsign}" skilled 9/1/6/10 --cost 0')
    bare('setup pilot "Onyx 102" average 8/0/5/9 --cost 0', "setup co 101", "setup zampolit 102", "setup done --force")
    return bare


@pytest.mark.parametrize("target", [10, 31, 40, 42])
@pytest.mark.parametrize("ruling", ["zone", "full"])
def test_at_each_moment_of_a_day_it_foretells_tomorrow(game, target, ruling):
    game.begin('skill 102 "Test Calm"', 'skill 103 "Test Orator"', f"ruling abort-stress {ruling}")
    game("adjust --stress 5 --pilot 101,102,103,245,246", "adjust --xp 7 --pilot 245", f"day draw {target}")
    flight, foretold = ("onyx-102", "onyx-103", "firebird-245"), []
    steps = (f"day select {target}", "mission launch 102 103 245", "debrief --hits 0 --objectives 0", "summary")
    for line in steps:
        pilots = game("outlook")["pilots"]
        foretold.append({who: each["flown" if who in flight else "rested"] for who, each in pilots.items()})
        game(line)
    tomorrow = {who: {key: each[key] for key in UNKNOWN} for who, each in game.status["pilots"].items()}
    assert foretold == [tomorrow] * len(steps)


def test_a_promotion_tonight_changes_tomorrows_bands(game):
    game.begin()("adjust --stress 2 --xp 2 --pilot 104", "adjust --stress 2 --xp 1 --pilot 242", "day draw 38")
    assert cases(game, 104) == ((3, "okay"), (0, "okay"))
    assert game("outlook")["pilots"]["onyx-104"]["promoted"] == {"flown": "green", "rested": None}
    assert "3 Okay*" in game.text("outlook")


def test_xp_that_is_due_tonight_is_no_longer_needed(game):
    game.begin().fly(16, "102")("debrief --hits 4")
    assert game("outlook")["pilots"]["onyx-102"]["xp_needed"] == 6
    assert cases(game, 102, "--target 16") == ((2, "okay"), None)


@pytest.mark.parametrize(("ruling", "stress"), [("zone", 2), ("full", 3)])
def test_an_abort_follows_its_ruling(game, ruling, stress):
    game.begin(f"ruling abort-stress {ruling}").fly(10, "102 245")("mission abort 102")
    assert cases(game, 102) == ((stress, "okay"), None)


def test_who_cannot_fly_can_only_rest(game):
    game.begin()("adjust --stress 10 --pilot 102", "day draw 16")
    assert cases(game, 102) == (None, (8, "shaken"))
    assert "Onyx 102: Unfit at 10 Stress" in game.said("outlook")


def test_a_pilot_shot_down_is_unknown_until_his_csar(game):
    game.begin().fly(16, "102 245")("mission destroyed 102")
    assert cases(game, 102) == ((None, None), None)
    game("mission csar 102 missing")
    assert cases(game, 102) == ((0, "missing"), None)
    so = game("outlook")["so"] + game("outlook")["tonight"]["so"]
    game("debrief --hits 0", "summary")
    assert game.status["so"] == so < 30


def test_a_pilot_rescued_today_does_not_recover(game):
    game.begin().fly(16, "102 245")("mission destroyed 102", "mission csar 102 missing", "debrief --hits 0", "summary")
    game.fly(10, "245")("mission event --rescue 102")
    assert cases(game, 102) == (None, (3, "okay"))


def test_a_grounded_pilot_misses_only_the_primary(game):
    game.begin()("day zampolit --grounded --pilot 102", "day draw 16", "day draw 38", "day select 16 --secondary 38")
    assert (cases(game, 102)[0], cases(game, 102, "--target 38")[0]) == (None, (1, "okay"))


def test_after_launch_the_rest_may_fly_only_a_secondary(game):
    game.begin()("day draw 16", "day draw 38", "day select 16 --secondary 38", "mission launch 102")
    assert (cases(game, 102), cases(game, 245)) == (((2, "okay"), None), ((1, "okay"), (0, "okay")))
    game("debrief --hits 0", "mission launch 245")
    assert (cases(game, 102), cases(game, 246)) == (((2, "okay"), None), (None, (0, "okay")))


def test_with_several_targets_drawn_one_must_be_named(game):
    game.begin()("day draw 16", "day draw 2")
    assert game("outlook")["mission_stress"] == {"16": 2, "2": 0}
    assert cases(game, 102)[0] == (None, None)
    assert cases(game, 102, "--target 31")[0] == (3, "okay")
    assert game("outlook --target 31")["gci"]["flown"] is None
    game.refuses("outlook --target 99", "Target 99 is not known")


def test_modifiers_follow_status_and_skills(game):
    game.begin("skill 102 fighter")("adjust --stress 6 --pilot 102")
    pilot = game("outlook")["pilots"]["onyx-102"]
    assert [pilot[key] for key in ("aircraft", "ata", "atg", "speed")] == ["MiG-29A", 1, None, "slow"]


def test_the_last_day_can_give_only_the_chosen_targets(game):
    game.begin()("day rest", "summary", "day rest", "summary", "adjust --vp 3", "day draw 16", "day select 16")
    outlook = game("outlook")
    assert (outlook["days_left"], outlook["most_vp"]) == (1, 3)
    assert outlook["needs"] == game.status["needs"] == {"Great": 7, "Good": 3, "Poor": 0}
    assert outlook["in_reach"] == {"Great": False, "Good": True, "Poor": True}
    assert "Rating so far: Poor. VP still needed: Good 3, Great 7." in game.said("status")
    game("mission launch 102", "debrief --hits 4", "summary")
    assert (game("outlook")["days_left"], cases(game, 102)) == (0, (None, None))
    assert "Campaign complete with 6 VP: Good." in game.said("outlook")


def test_ops_counts_the_moves_that_are_queued(game):
    game.begin().fly(41, "102")("debrief --hits 3")
    assert game("outlook")["ops"] == {"tonight": 2, "to_defeat": 6, "to_defeat_tomorrow": 4}


def test_the_barest_box_gives_nulls_and_the_commands_that_fill_them(bare):
    barest(bare)("day draw 5 --trait none")
    before, outlook, text = bare.files(), bare("outlook --strict"), bare.said("outlook")
    assert (outlook["needs"], outlook["standing_vp"], outlook["ops"]["to_defeat"]) == (None, None, None)
    assert outlook["pilots"]["onyx-101"]["flown"] == UNKNOWN
    assert all(command in text for command in ("--ratings", "card track ops", "card target 5"))
    assert bare.files() == before


def test_an_older_side_does_not_stand_in_for_tomorrows(bare):
    barest(bare)("adjust --stress 7 --xp 7 --pilot 102", "day draw 5 --trait none --zone-stress 1 --indicator-stress 0")
    assert cases(bare, 102) == ((8, None), (5, "okay"))
    assert ["pilots", "Onyx 102", "skilled", "okay"] in bare("outlook")["unknown"]


def test_the_practice_set_has_nothing_unknown(bare):
    bare.run("play --practice", "\n" * 14 + "quit\n")
    outlook = bare("outlook")
    assert (len(outlook["pilots"]), outlook["unknown"], outlook["assumed"]) == (8, [], [])


def test_long_callsigns_fit_80_columns(bare):
    barest(bare, "Wolfgang Amadeus Mozartkugel 101")(
        "adjust --stress 8 --pilot 101", "day draw 5 --trait none --zone-stress 1 --indicator-stress 0"
    )
    rows = bare.text("outlook").splitlines()
    assert sum(row.startswith("Wolfgang Amadeus Mozartkugel 101") for row in rows) == 2
    assert max(map(len, rows)) <= 80


def test_play_shows_the_roster_when_it_asks_who_flies(game):
    game.begin()("adjust --stress 4 --pilot 102", "day draw 16", "day select 16")
    assert "4 Okay 6 Shaken 2 Okay" in " ".join(game.run("play", "quit\n").out.split())
