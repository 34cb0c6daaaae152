"""Reading the series' list."""

import datetime

import pytest
from invented_list import LYNX, LYNX_M, MAST, OX, THAW, tabs

from fulcrum_cli.exchange import series_list
from fulcrum_cli.exchange.notices import Notices
from fulcrum_cli.model.cards.schema import AircraftCard, GciCard, PilotCard
from fulcrum_cli.model.cards.sheet import Duration
from fulcrum_cli.model.cards.sheet_notation import Allowance
from fulcrum_cli.model.names import covering, fold
from fulcrum_cli.model.vocabulary import by_length


def imported(given):
    notices = Notices()
    return series_list.read(given, notices), notices.lines()


def read(**more):
    box, notices = imported(tabs(**more))
    return box, "\n".join(notices)


def terms(**more):
    """What the sheet says of each type, as the rules find it."""
    box, notices = read(**more)
    sheet = box.sheets[THAW].aircraft
    return [sheet.get(covering(name, sheet)) for name in (LYNX, LYNX_M, OX)], notices


def test_a_clean_list_gives_what_it_says_and_no_more():
    box, notices = read()
    assert notices == ""
    assert box.aircraft == {
        LYNX: AircraftCard(years=(1971, 1989), cost="-2/-3/-5", role="combat"),
        LYNX_M: AircraftCard(years=(1977, 1989), cost=0, role="combat"),
        OX: AircraftCard(years=(1981, 1989), cost="3/5/7", role="support"),
    }
    assert box.pilots["Chalk 3/4"] == PilotCard(aircraft=OX, nation="Red")
    assert box.gci == {"Höhe": GciCard(years=(1966, 1989), nation="Red")}
    sheet = box.sheets[THAW]
    assert (sheet.year, sheet.difficulty, sheet.more_lengths) == (1983, "Standard", False)
    assert sheet.lengths == {"short": Duration(3, 14), "long": Duration(8, 31)}
    assert [sheet.unknown(key) for key in ("interceptor", "loss_penalty", "aircraft")] == [True, True, False]


def test_only_the_list_is_recognised():
    assert series_list.recognises(tabs())
    assert not series_list.recognises({"pilots": [["name", "aircraft"], ["Flint 1", LYNX]], "campaigns": []})


def test_the_layout_and_the_types_of_cells_do_not_matter():
    def retyped(rows):
        width = len(rows[0])
        headings, *body = ([*row, *[""] * (width - len(row)), "spare"][::-1] for row in rows)
        body = [[f" {cell} " if cell != "FL" else "fl" for cell in row] for row in body]
        return [["A title"], [], [heading.upper() for heading in headings], [], *body]

    changed = {tab.title(): retyped(rows) for tab, rows in reversed(tabs().items())} | {"notes": [["a"]]}
    assert imported(changed) == imported(tabs())


def test_other_games_and_repeats_add_nothing():
    given = tabs(pilots=[["Red", "Flint 1", LYNX]] * 2 + [["Red", "HOHE", MAST.lower()]])
    given["pilots"].append(["ZL", "Blue", "Stranger", LYNX])
    box, notices = imported(given)
    assert box == read()[0]
    assert notices == ["Repeated, and read once: 2 rows of pilots.", "Listed twice, and taken as one card: Höhe."]


def test_an_aircraft_of_several_nations_has_the_widest_years_and_only_the_costs_that_agree():
    box, notices = read(aircrafts=[["Tan", LYNX.upper(), 1975, 1990, -2, -3, -4, "fighter"]])
    assert box.aircraft[LYNX] == AircraftCard((1971, 1990), None, {"short": -2, "medium": -3}, "combat")
    assert f"widest are taken: {LYNX} 1971-1990" in notices
    assert f"stay unknown: the cost of the {LYNX}" in notices


@pytest.mark.parametrize("costs", [(-1, 0, 2), (0, -1, -2), (2, 2, 2), (1, -1, 1)])
def test_each_cost_keeps_its_sign(costs):
    cost = read(aircrafts=[["Red", "Elk", 1970, 1980, *costs]])[0].aircraft["Elk"].cost
    assert tuple(by_length(cost, length) for length in ("short", "medium", "long")) == costs


@pytest.mark.parametrize("wrong", ["19x5", 1985.5, 85, True, datetime.date(1985, 1, 1), float("inf")])
def test_a_wrong_cell_is_reported_by_place_and_the_rest_of_its_row_is_kept(wrong):
    box, notices = read(aircrafts=[["Red", "Elk", wrong, 1989, 1, 2, 3, "liaison"]])
    assert box.aircraft["Elk"] == AircraftCard(cost="1/2/3")
    assert notices.count("aircrafts, row 6, year in") == 1
    assert "liaison" in notices


def test_the_bonus_marks_a_station_too():
    box, _ = read(aircrafts=[["Red", "Dish", 1970, 1980, 0, 0, 0, "", "X"]], pilots=[["Red", "Ford", "dish"]])
    assert (box.gci["Ford"].years, "Dish" in box.aircraft) == ((1970, 1980), False)


def test_a_pilot_is_kept_whatever_is_wrong_with_his_aircraft():
    box, notices = read(
        pilots=[["Red", 707.0, "Elk"], ["Red", "Tuff 5", ""], ["Red", "Marl 6", "lynx-2"], ["Red", "?"]]
    )
    assert [box.pilots[name].aircraft for name in ("707", "Tuff 5", "Marl 6")] == ["Elk", None, LYNX]
    assert "pilots, row 9: it has no pilot" in notices
    assert "Aircraft: Elk" in notices


def test_namesakes_are_told_apart():
    box, _ = read(
        pilots=[["Red", "flint-1", OX], ["Tan", "Slate 2", LYNX_M]],
        campaigns=[[THAW, 1988, "*", 1, 5, 9], [THAW, 1988, "Tan", 1, 6, 9]],
        allowed=[[THAW, 1988, "Tan", "ox"]],
    )
    assert set(box.pilots) == {"Flint 1 (Lynx-2)", "flint-1 (Ox-7/8)", "Slate 2 (Red)", "Slate 2 (Tan)", "Chalk 3/4"}
    assert {name: sheet.aircraft for name, sheet in box.sheets.items()} == {
        f"{THAW} (1983)": None,
        f"{THAW} (1988)": None,
        f"{THAW} (1988, Tan)": {"Ox": Allowance()},
    }


def test_one_name_in_two_boxes_is_two_sheets():
    given = tabs(campaigns=[[THAW, 1983, "*", 1, 5, 9]], allowed=[[THAW, 1983, "", "ox"]])
    for tab, boxes in {"campaigns": ["box", "base", "extra"], "allowed": ["box", "extra"]}.items():
        given[tab] = [[box, *row] for box, row in zip(boxes, given[tab], strict=True)]
    sheets = imported(given)[0].sheets
    assert {name: (sheet.lengths["short"].days, sheet.aircraft) for name, sheet in sheets.items()} == {
        f"{THAW} (base)": (3, None),
        f"{THAW} (extra)": (5, {"Ox": Allowance()}),
    }


def test_long_names_are_cut_and_stay_distinct():
    box, notices = read(pilots=[["Red", "Long " * 20 + ending, LYNX] for ending in "abc"])
    assert len({fold(name) for name in box.pilots}) == 6
    assert max(map(len, box.pilots)) <= 80
    assert notices.count("cut to 80") == 1


def test_half_a_length_stays_half_known():
    box, notices = read(campaigns=[["Frost", "", "*", 9, 4, "", "six", 20, "", "", "2+2+4+1+0+0"]])
    sheet = box.sheets["Frost"]
    assert sheet.lengths == {"short": Duration(4, None), "medium": Duration(None, 20)}
    assert (sheet.year, sheet.difficulty, sheet.more_lengths) == (None, None, True)
    assert "rulebook's, which is used: Frost (Short)" in notices


def test_a_prefix_shares_one_limit_among_its_variants():
    box, notices = read(allowed=[["miller's THAW", 1983, "Red", name, "", 3] for name in ("LYNX", "Elk", "p-1")])
    assert box.sheets[THAW].aircraft == {"Lynx": Allowance(max=3)}
    assert notices == f"Left out, as the list has no such Aircraft: Elk in {THAW}."


def test_a_price_for_one_variant_leaves_the_others_alone():
    found, notices = terms(allowed=[[THAW, 1983, "", "lynx", 2]], campaign_costs=[[THAW, 1983, "*", LYNX_M, 1]])
    assert found == [Allowance(max=2), Allowance(max=2, cost=1), None]
    assert "counted apart" in notices
    assert "not enforced as a minimum" in notices


def test_a_price_alone_bars_nothing():
    assert terms(campaign_costs=[[THAW, 1983, "*", OX, 0]])[0] == [Allowance(), Allowance(), Allowance(cost=0)]


def test_a_price_alone_does_not_bar_a_type_that_was_typed_without_its_nickname():
    box, _ = read(campaign_costs=[[THAW, 1983, "*", LYNX, 0]])
    assert box.sheets[THAW].aircraft == {"Lynx-2": Allowance(cost=0), "Lynx-2M": Allowance(), "Ox-7/8": Allowance()}


def test_forbidden_aircraft_are_barred():
    assert terms(forbidden=[[THAW, 1983, "*", "lynx"]])[0] == [None, None, Allowance()]
    found, _ = terms(allowed=[[THAW, 1983, "", "lynx"]], forbidden=[[THAW, 1983, "*", LYNX]])
    assert found == [Allowance(max=0), Allowance(), None]


@pytest.mark.parametrize("row", [[THAW, 1983, "", "Elk"], ["Millers thow", 1983, "", "Lynx"]])
def test_a_limit_that_cannot_be_read_stays_unknown(row):
    box, notices = read(allowed=[row])
    assert box.sheets[THAW].unknown("aircraft")
    assert "no such" in notices


def test_a_lost_tab_or_column_loses_nothing_else():
    given = tabs()
    del given["allowed"]
    given["pilots"][0][2] = "who"
    box, notices = imported(given)
    assert (len(box.aircraft), box.pilots, box.sheets[THAW].unknown("aircraft")) == (3, {}, True)
    assert len(notices) == 2


def test_an_oddity_in_many_rows_takes_one_short_line():
    _, notices = read(pilots=[["Red", f"Shale {number}", ""] for number in range(40)])
    assert notices.endswith("Shale 5 and 34 more.")
    assert "\n" not in notices
