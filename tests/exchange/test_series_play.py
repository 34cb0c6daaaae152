"""Setting up a campaign from the series' list."""

import pytest
import xlsxwriter
from attended import at_a_terminal
from invented_list import LYNX, LYNX_M, OX, THAW, tabs
from terminal import Play

MORE = {
    "aircrafts": [["Red", "Elk", 1986, 1989, 0, 0, 0, "bomber"], ["Red", "Dish", 1987, 1989, 0, 0, 0, "GCI"]],
    "pilots": [
        *(["Red", f"Tuff {number}", LYNX] for number in range(11, 19)),
        ["Red", "Marl 1", "Elk"],
        ["Red", "Slate 2", OX],
        ["Red", "Hollow", "Dish"],
    ],
    "campaigns": [[THAW, 1988, "*", 1, 5, 9]],
    "allowed": [[THAW, 1983, "", "lynx"], [THAW, 1983, "", "elk"], [THAW, 1983, "", "ox", "", 1]],
}
NEW = "setup new --sheet miller-s-thaw-1983 --length short --seed 1"


@pytest.fixture
def listed(bare):
    with xlsxwriter.Workbook(bare.folder / "dvg.xlsx") as workbook:
        for name, rows in tabs(**MORE).items():
            tab = workbook.add_worksheet(name)
            for at, row in enumerate(rows):
                tab.write_row(at, 0, row)
    assert "told apart" in bare.said("card import dvg.xlsx")
    return bare


def test_a_second_import_changes_nothing(listed):
    again = listed("card import dvg.xlsx")
    assert (again["added"], again["updated"], again["conflicts"]) == ([], [], [])


def test_a_script_begins_a_listed_sheet_with_nothing_assumed(listed):
    assert "assumed" not in listed(NEW)


def test_a_player_is_asked_once_whether_a_listed_sheet_is_for_interceptors(listed):
    at_a_terminal(listed, NEW, ("Interceptor", "yes"))
    assert listed.status["interceptor"]
    assert at_a_terminal(listed, NEW)[0] == []


@pytest.mark.parametrize(("flag", "interceptor"), [("--interceptor", True), ("--none interceptor", False)])
def test_a_script_says_before_day_1_whether_a_listed_sheet_is_for_interceptors(listed, flag, interceptor):
    listed(NEW, "setup pilot tuff-11 skilled 8/1/6/10")
    listed.refuses("setup done --day 1", f"card sheet {flag}")
    assert listed(f"card sheet {flag}", "setup done --day 1", "status")["interceptor"] is interceptor


def test_a_name_that_two_sheets_share_chooses_neither(listed):
    assert f"could be {THAW} (1983) or" in " ".join(listed.run(["setup", "new", THAW]).err.split())


@pytest.mark.parametrize(
    ("before", "typed", "words"),
    [
        ("setup new", '"Miller\u2019s t', ["miller-s-thaw-1983", "miller-s-thaw-1988"]),
        ("setup pilot", "'Chalk 3/", ["chalk-3-4"]),
        ("setup gci", "Höh", ["hohe"]),
    ],
)
def test_a_shell_completes_a_name_that_is_begun_as_printed(listed, before, typed, words):
    assert listed.text(["__complete", f"={typed}", *before.split()]).split() == words


def test_tab_offers_whom_the_sheet_allows_and_only_what_the_list_lacks_is_asked(listed):
    with Play(listed) as play:
        play.answer("New campaign", "Miller's\t", end="")
        play.wait("thaw-198")
        play.press("3\r")
        play.answer("Length (short, long)")
        play.answer("Interceptor", "no .")
        play.answer("callsign", "Chalk 3/4")
        play.answer("Promotion", "9 1 6 10 .")
        play.answer("callsign", "\t", end="")
        play.wait("(?s)tuff-18.*callsign")  # the question is put again below the list
        offered = play.screen.rpartition("joins as Skilled")[2]
        play.press("Slate 2\r")
        play.answer("Promotion", "8 1 6 10 .")
        assert f"flying the {LYNX_M}" in play.answer("callsign", "quit")
    on_offer = [name for name in ("flint-1", "slate-2-lynx", "slate-2-ox", "marl-1", "chalk") if name in offered]
    assert on_offer == ["flint-1", "slate-2-lynx"]
    assert (listed.status["days"], listed.status["so"]) == (3, 11)


def test_a_random_squadron_is_drawn_from_the_names(listed):
    listed(NEW)
    with Play(listed) as play:
        play.answer("callsign", "random")
        play.answer("your die", "")
        for _ in range(8):
            play.answer("Promotion", "8 1 6 10 .")
        play.answer("GCI Crew", "Hö\t", end="")
        play.wait("hohe")
    assert len(listed.status["pilots"]) == 8
    assert "marl-1" not in listed.status["pilots"]
