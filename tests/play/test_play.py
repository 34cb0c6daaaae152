import pytest
from terminal import Play


def test_a_routine_day_takes_at_most_50_keys(owner):
    with Play(owner.begin()) as play:
        play.answer("Zampolit card")
        play.answer("3 left", "16")
        play.answer("2 left", "10")
        play.answer("1 left")
        play.answer("Primary", "16")
        assert "Hard" in play.answer("Pilots", "101 102 245 246")
        play.answer("What happened", "102=2 245=1")
        play.answer("What happened")
        play.answer("Hits", "4")
        play.answer("Fizkultura")
        keys = play.keys
        play.leave()
    assert keys == 43 <= 50
    assert (owner.status["day"], owner.status["vp"], owner.pilot(102)["stress"], owner.status["gci"]["xp"]) == (
        2,
        3,
        4,
        2,
    )


def test_a_squadron_from_an_empty_box_takes_at_most_300_keys(bare):
    squadron = [
        ("Onyx 101", "9 1 6 10 - MiG-29A", "0 ."),
        ("102", "8 0 5 9 .", None),
        ("103", "8 2 5 9 .", None),
        ("Firebird 245", "7 1 4 7 - MiG-27", "1 ."),
        ("246", "7 0 4 7 .", None),
        ("242", "3 0 2 5 .", None),
        ("Brazier 303", "5 1 3 5 - MiG-21bis", "-1 ."),
        ("305", "4 0 2 4 .", None),
    ]
    with Play(bare) as play:
        for question, answer in (
            ("New campaign", "First Evening"),
            ("Length", ""),
            ("Days", "4 16 ."),
        ):
            play.answer(question, answer)
        for callsign, card, aircraft in squadron:
            play.answer("callsign", callsign)
            play.answer("Promotion", card)
            if aircraft:
                play.answer("SO paid", aircraft)
            else:
                play.answer("Aircraft")
        for question, answer in (
            ("GCI", "North"),
            ("Commanding", ""),
            ("Zampolit", ""),
            ("your die", ""),
            ("Spend any", ""),
        ):
            play.answer(question, answer)
        keys = play.keys
        play.leave()
    assert keys <= 267
    assert (bare.status["phase"], bare.status["so"], bare.pilot(305)["callsign"]) == (
        "daily-operations",
        15,
        "Brazier 305",
    )


@pytest.mark.sweep
def test_a_whole_practice_campaign_by_pressing_enter(bare):
    with Play(bare, "play --practice") as play:
        while "The campaign is over" not in play.asked()[1]:
            assert play.keys < 2000
            play.press("\r")
        assert "Traceback" not in play.screen
    assert (bare.status["phase"], bare("check")["ok"]) == ("ended", True)
    assert not (bare.home / "remembered.toml").exists()


def test_commands_look_ups_and_undo_work_at_any_prompt(owner):
    with Play(owner.begin().fly(10, "101 102")) as play:
        play.answer("What happened", "note it's C:\\games -- #1 'twas")
        play.answer("What happened", "102 d")
        play.answer("What happened")
        play.answer("Hits", "?hard")
        assert "one Hit fewer" in play.answer("Hits", "many")
        assert "whole number" in play.answer("Hits", "undo")
        play.answer("What happened", "event Bad weather so=-2")
        play.answer("Its phase")
        play.answer("What happened", "destr\t ony\t2")
        play.answer("What happened")
        play.answer("CSAR for Onyx 102")
        play.answer("Die 1", "7")
        play.answer("What happened")
        play.answer("Hits", "\x03", end="")
        play.leave("\x03")
    assert (owner.status["next"], owner.status["so"], owner.pilot(102)["stress"]) == ("debrief", 28, 5)
    assert "Noted: it's C:\\games -- #1 'twas" in owner.said("history --full")


def test_a_mission_on_the_board_in_short_answers(owner):
    owner.begin()("day draw 44", "day select 44")
    answers = [
        *("board start", "102 245", "R-27", "2xFAB-250", "", "102 nne; 245 nnw low"),
        *("add an Roland", "pn", "add c F-4", ""),  # the Site's Red Zone is asked for at once
        *("102 R-27 b2", "9"),  # with nobody left to fire, the step ends by itself
        *("245 pn", ""),
        *("evade", "1", "9", "2"),
        *("245 an", "", "", "take", "1", "1"),
        *("245 FAB-250", "8", "leave", "", "", ""),
    ]
    ran = owner.run("play", "\n".join(answers))
    assert (ran.status, ran.err) == (0, "")
    (mission,) = owner("log")["days"][0]["missions"]
    assert (mission["target_status"], mission["sorties"]["onyx-102"]["kills"]) == ("U", ["F-4"])
    assert mission["sorties"]["firebird-245"]["kills"] == ["Roland"]


@pytest.mark.sweep
def test_a_practice_interceptor_campaign_by_pressing_enter(bare):
    assert "The campaign is over" in bare.run("play --practice --interceptor", "\n" * 900).out
    assert (bare.status["interceptor"], bare.status["phase"]) == (True, "ended")


def commands_for(game, *answers):
    done = len(game("history")["entries"])
    ran = game.run("play", "".join(f"{answer}\n" for answer in answers))
    assert (ran.status, "Invalid" in ran.err) == (0, False)
    return [entry["command"] for entry in game("history")["entries"][done:]]


def test_answers_are_read_as_a_player_means_them(owner):
    answers = ("Big lecture loyalty -1 so +2", "#10", "2", "10 and 2", "onyx 102 firebird 245", "245 arm FAB-250")
    flight = ("attack 245 FAB-250", "7", "102 2", "102 destroyed home-bound")
    assert commands_for(owner.begin(), *answers, *flight) == [
        'day zampolit "Big lecture" --loyalty=-1 --so=+2',
        "day draw 10",
        "day draw 2",
        "day select 10 --secondary 2",
        "mission launch onyx-102 firebird-245 --gci",
        "mission arm 245 FAB-250",
        "roll attack FAB-250 --pilot 245 --dice 7",
        "mission stress 102=2",
        "mission destroyed 102 --phase=home-bound",
    ]


def test_an_options_value_is_not_taken_for_a_weapon(owner):
    owner.begin().arrive("101 245", "board move c --force")("board next")
    (line,) = commands_for(owner, "245 FAB-250 --sa-from 101 target", "9")
    assert line == "board attack 245 FAB-250@target --sa-from 101 --dice 9"


def test_each_pasted_line_is_an_answer_until_one_is_refused(owner):
    with Play(owner.begin()) as play:
        play.answer("Zampolit card", "\x1b[200~note one\rLecture so=-1\r10\rsummary\rnote lost\x1b[201~")
        play.wait("paste is dropped: 1 line")
    assert (owner.status["so"], owner.status["drawn"], "lost" in owner.text("history")) == (29, [10], False)


def test_lines_that_are_pasted_into_a_note_answer_no_question(owner):
    with Play(owner.begin()) as play:
        play.answer("Zampolit card", "note \x1b[200~Home on fumes.\rAgain.\x1b[201~")
        play.wait("Noted: Home on fumes. Again.")


def test_sigterm_at_a_question_restores_the_terminal(owner):
    with Play(owner.begin()) as play:
        play.asked()
        play.process.terminate()
        play.wait(r"\x1b\[\?2004l", raw=True)  # the line editor has let go
        assert play.process.wait(30) == 143


def test_numbers_that_contradict_each_other_are_asked_for_again(owner):
    with Play(owner.begin().fly(44, "102")) as play:
        play.answer("", "mission event Ambush --phase over-target")
        play.answer("What it does", "-")
        play.answer("Attack numbers", "5/10/1")
        assert "lowest to highest" in play.answer("Attack numbers", "5/10/12")


def test_a_history_file_that_cannot_be_read_stops_nothing(owner):
    (owner.begin().home / "play-history.txt").mkdir()
    with Play(owner) as play:
        play.answer("Zampolit card", "note one")
        play.leave()
    assert "Traceback" not in play.screen
