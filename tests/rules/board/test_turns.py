"""The Turn: movement, Fast and Slow, Situational Awareness, and going home."""

import pytest
from support import to_step


def put(game, pilots, place):
    game(f"board move {pilots} {place} --force")


def test_aircraft_start_in_stand_off_areas(game):
    game.begin().fly(44, "101 102")("board start")
    game.refuses("board move 101 pn", "start in a Stand-Off Area")
    game("board move 101 ssw low")
    game.refuses("board next", "Not yet placed: onyx-102")


def test_an_aircraft_moves_once_a_turn_to_an_adjacent_area_at_either_altitude(game):
    game.begin().arrive("101", "board move ae --force")
    to_step(game, "move")
    places = game("board threats 101")["places"]
    assert len(places) == 14
    assert {place["area"] for place in places} == {
        *("approach-east", "center", "approach-north", "approach-south"),
        *("pre-northeast", "pre-east", "pre-southeast"),
    }
    game.refuses("board move 101 aw", "can stay, or move to: Center, App N, App S, Pre NE, Pre E, Pre SE")
    game("board move 101 c low")
    game.refuses("board move 101 aw", "has moved this Turn")


def test_all_may_leave_at_a_movement_step_and_must_after_turn_5(game):
    game.begin().arrive("101")
    to_step(game, "fast", 3)
    game.refuses("board leave", "leave in the movement step")
    to_step(game, "move", 3)
    assert game("board leave")["next"] == "debrief"
    game("undo")
    to_step(game, "move", 5)
    assert game("board next")["board"]["step"] == "home-bound"


def bandit_after_turn_1(game, bandit, *places):
    pilots = ["101", "102"][: len(places)]
    moves = (f"board move {who} {place} --force" for who, place in zip(pilots, places, strict=True))
    game.arrive(" ".join(pilots), *moves, f'board add c "{bandit}"')
    to_step(game, "move")
    return game("board next")["board"]["enemies"]["b1"]["area"]


def test_a_bandit_closes_by_the_shortest_path(game):
    assert bandit_after_turn_1(game.begin(), "F-5", "ps") == "approach-south"


def test_a_tie_between_two_aircraft_is_random(game):
    seen = {bandit_after_turn_1(game.begin(), "F-104G", "pn", "ps")}
    for _ in range(8):
        game("undo", "roll d10")
        seen.add(game("board next")["board"]["enemies"]["b1"]["area"])
    assert seen == {"approach-north", "approach-south"}


def test_a_bandit_in_range_stays(game):
    assert bandit_after_turn_1(game.begin(), "Mirage III", "an") == "center"


def test_the_other_step_takes_sa_and_only_the_leader_and_gci_share(game):
    game.begin().arrive("101 103 245 246 --gci", "board move c low --force")
    to_step(game, "fast")
    game.refuses("board attack 245 FAB-250 --at target", "acting in the Fast step takes SA")
    game.refuses("board attack 245 FAB-250 --at target --sa-from 103", "only the Flight Leader, GCI and AEW share")
    game("board attack 245 FAB-250 --at target --sa-from 101 --dice 7")
    game.refuses("board attack 245 FAB-250 --at target --sa", "has acted in this step")
    board = game("board attack 246 FAB-250 --at target --sa --dice 10")["board"]
    assert (board["hits"], board["gci_sa"], board["aircraft"]["onyx-101"]["sa"]) == (3, 0, 0)
    to_step(game, "slow")
    assert game("board attack 245 FAB-250 --at target --dice 7")["board"]["hits"] == 4


def test_a_pilot_shaken_in_mid_turn_is_slow_from_the_next(game):
    game.begin().arrive("102", "board move c low --force")
    to_step(game, "fast")
    game("mission stress 102=6", "board attack 102 cannon --at target --dice 1")
    to_step(game, "move")
    assert game("board next")["board"]["aircraft"]["onyx-102"]["speed"] == "slow"
    assert game.board["step"] == "slow"


@pytest.mark.parametrize("line", ["board attack 101 cannon", "board take", "board leave", "board start"])
def test_a_step_out_of_order_changes_nothing(game, line):
    game.begin().fly(44, "101")("board start")
    game.refuses(line, "fulcrum board")


def test_the_ledger_takes_over_at_any_moment(game):
    game.begin().arrive("245", "board move c --force", "mission arm 245 2xFAB-250")
    to_step(game, "slow")
    game("board attack 245 FAB-250 --dice 10", "board stop", "roll attack FAB-250 --pilot 245 --dice 7")
    assert (game.status["mission"]["hits"], game.status["mission"]["board"]) == (3, None)


def test_shots_give_the_chance_of_overkill_until_it_is_reached(game):
    def bombs():
        return next(shot for shot in game("board shots")["shots"] if shot["weapon"] == "FAB-250")

    game.edit("hits = 20, vp = 1,", "hits = 1, vp = 1, overkill = { hits = 4, vp = 1 },", game.home / "box.toml")
    game.begin().arrive("245 246", "board move c --force", "mission arm 245 2xFAB-250", "mission arm 246 2xFAB-250")
    to_step(game, "slow")
    assert bombs()["overkill"] == "1/100"  # both dice must show 10
    assert "Overkill" in game.text("board shots")
    game("board attack 245 2xFAB-250 --dice 10,10")
    assert bombs()["overkill"] is None


@pytest.mark.parametrize("columns", [60, 80])
def test_the_display_fits_and_reads_without_colour(game, columns):
    game.begin().arrive("101 102 245", "board move 245 low", "board add c Hawk Roland F-4 F-5", "board add an Hawk")
    game.env["COLUMNS"] = str(columns)
    for line in ("board", "board shots", "board threats 245", "board layout"):
        assert max(map(len, game.text(line).splitlines())) <= columns
    assert all(token in game.text("board") for token in ("101, 102", "245 Low", "Sites s1", "Site s5"))
