"""Lists and draws keep to the expansions that the player owns, and to the sheet's nations."""

import json

import pytest
import xlsxwriter
from attended import at_a_terminal
from invented_list import LYNX, OX, tabs
from support import replays
from terminal import Play

from fulcrum_cli.guide import day
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.session.session import Session
from fulcrum_cli.store.home import Home

SPOON = 'P-0 "Spoon Rest"'
MORE = {
    "aircrafts": [["Red", SPOON, 1960, 1989, 0, 0, 0, "AWACS"]],
    "pilots": [
        *(["Red", f"Tuff {number}", LYNX] for number in range(11, 21)),
        *(["Red", f"Hill {number}", LYNX] for number in range(21, 27)),
        *(["Red", f"Dune {number}", LYNX] for number in range(31, 41)),
        *(["Tan", f"Sand {number}", LYNX] for number in range(11, 21)),
        ["Red", "Tuff 50", OX],
        ["Red", "Ladle", SPOON],
        ["Poland", "Wren 1", LYNX],
        ["China", "Crane 1", LYNX],
        ["Red", "Twin 7", LYNX],
        ["Tan", "Twin 7", LYNX],
    ],
    "campaigns": [["Frost", 1983, "Red", 1, 3, 30], ["Pact", 1983, "USSR", 1, 3, 30], ["Dry", 1983, "Red", 1, 3, 30]],
    "allowed": [["Frost", 1983, "", "lynx"]],
}
BOXES = {"Hill": "hills", "Dune": "Far Dunes", "Dry": "Far Dunes", "Crane": "hills"}
NUMBERS = "8/1/6/10"


@pytest.fixture
def listed(bare):
    with xlsxwriter.Workbook(bare.folder / "dvg.xlsx") as workbook:
        for name, (headings, *rows) in tabs(**MORE).items():
            tab = workbook.add_worksheet(name)
            tab.write_row(0, 0, ["box", *headings])
            for at, row in enumerate(rows, 1):
                box = next((BOXES[word] for cell in row for word in str(cell).split() if word in BOXES), "core")
                tab.write_row(at, 0, [box, *row])
    bare("card import dvg.xlsx")
    return bare


def begin(game, name="A", seed=1, sheet="Frost"):
    game(f"setup new {name} --sheet {sheet} --length short --seed {seed} --loss-penalty nominal")
    return game


def wanted_sides(game, line):
    wants = json.loads(game.run(f"{line} --json").out)["error"]["wants"]
    return {tuple(want["key"][1:3]) for want in wants if want["key"][0] == "pilots" and want["key"][3:]}


def draw(game):
    """Draw as a script does: give the cards that come up, and repeat the command."""
    sides = wanted_sides(game, "setup random")
    game(*(f'card pilot "{name}" {level} {NUMBERS}' for name, level in sides), "setup random")
    squadron = {(pilot["callsign"], pilot["level"]) for pilot in game.status["pilots"].values()}
    assert sides <= squadron
    return squadron


def test_two_campaigns_draw_two_different_legal_squadrons_from_the_owned_expansions(listed):
    begin(listed).refuses("setup random", "fulcrum card expansions NAME...")
    listed("card expansions hills")
    first, second = draw(listed), draw(begin(listed, "Testland", seed=2))
    legal = {"Flint 1", "Slate 2", "Twin 7 (Red)"}
    legal |= {*(f"Tuff {number}" for number in range(11, 21)), *(f"Hill {number}" for number in range(21, 27))}
    for squadron in (first, second):
        assert {name for name, _ in squadron} <= legal
        assert sorted(level for _, level in squadron) == [*["average"] * 4, "green", "green", "newbie", "skilled"]
    assert {name for name, _ in first} != {name for name, _ in second}
    assert any(name.startswith("Hill") for name, _ in first | second)
    replays(listed)


def test_expansions_are_shown_set_and_never_exported(listed):
    assert listed("card expansions")["known"] == ["core", "Far Dunes", "hills"]
    assert listed("card expansions far-dunes hills")["owned"] == ["core", "Far Dunes", "hills"]
    listed("card expansions HILLS", "card expansions none --dry-run", "card import dvg.xlsx")
    assert "Far Dunes" in listed.run(["card", "expansions", "moon"]).err
    assert listed("card expansions")["owned"] == ["core", "hills"]
    listed("card export -o mine.toml", "card export -o mine.xlsx")
    assert "owned" not in (listed.folder / "mine.toml").read_text(encoding="utf-8")
    (listed.home / "remembered.toml").unlink()
    card = listed("card import mine.xlsx", "card show pilot hill-21")["card"]
    assert (card["expansion"], card["nation"]) == ("hills", "Red")


def test_a_draw_at_a_terminal_asks_for_the_expansions_once(listed):
    sides = [("Promotion", "8 1 6 10 .")] * 8
    at_a_terminal(begin(listed), "setup random", ("Expansions", "none"), *sides)
    assert not [who for who in listed.status["pilots"] if who.startswith(("hill", "dune", "sand"))]
    assert wanted_sides(begin(listed, "B", seed=2), "setup random")


def test_play_asks_for_the_expansions_before_it_lists_pilots(listed):
    with Play(begin(listed)) as play:
        play.answer("Expansions that you own", "hills")
        play.answer("callsign", "\t", end="")
        play.wait("(?s)tuff-20.*callsign")
        offered = play.screen.rpartition("You do not own")[2]
    assert [name for name in ("hill-21", "dune-31", "sand-11", "ladle") if name in offered] == ["hill-21"]


def test_a_replacement_is_drawn_from_every_owned_callsign(listed):
    begin(listed)("card expansions none", f"setup pilot tuff-11 skilled {NUMBERS}", "card sheet --none interceptor")
    listed("setup done --day 2", "card target 5 --hits 4 --vp 1 --complete", "card sheet --complete")
    listed("day draw 5 --zone-stress 0", "day select 5", "mission launch tuff-11", "mission destroyed tuff-11")
    listed("mission csar tuff-11 missing-in-action", "debrief --hits 0 --indicator-stress 0", "summary")
    ((name, level),) = wanted_sides(listed, "replace tuff-11")
    assert name.startswith(("Tuff", "Flint", "Twin 7 (Red)"))
    listed(f'card pilot "{name}" {level} {NUMBERS}', "replace tuff-11")
    assert name in [pilot["callsign"] for pilot in listed.status["pilots"].values()]


@pytest.mark.parametrize(("typed", "who"), [("11", "tuff-11"), ('"Twin 7"', "twin-7-red")])
def test_a_name_that_the_sheet_makes_unique_is_not_ambiguous(listed, typed, who):
    begin(listed)(f"setup pilot {typed} average {NUMBERS}")
    assert list(listed.status["pilots"]) == [who]


@pytest.mark.parametrize(("who", "why"), [("sand-11", "serves Tan"), ("tuff-50", "allows only")])
def test_a_refusal_comes_before_the_cards_numbers_are_wanted(listed, who, why):
    begin(listed).refuses(f"setup pilot {who} average", why)


@pytest.mark.parametrize("sheet", ["Pact", "miller-s-thaw"])
def test_the_warsaw_pact_flies_together_and_without_china(listed, sheet):
    begin(listed, sheet=sheet)(f"setup pilot wren-1 average {NUMBERS}")
    listed.refuses("setup pilot crane-1 average", "serves China")


def test_a_ground_radar_that_is_filed_as_an_awacs_has_a_gci_crew(listed):
    cards = listed("card list")
    assert "ladle" in [card["id"] for card in cards["gci"]]
    assert "Spoon" not in str((cards["pilots"], cards["aircraft"]))


def test_numbers_and_altitudes_are_read_as_fans_write_them(bare):
    bare("card enemy Pike --kind site --attack 0,4,7 --altitude H/L", "card weapon Dart --kind ground --hit 5,7,10")
    pike = bare("card show enemy Pike")["card"]
    assert (pike["attack"], pike["altitude"]) == ([0, 4, 7], ["high", "low"])
    assert bare("card show weapon Dart")["card"]["hit"] == [5, 7, 10]
    assert {bare(f"roll enemy {each} --dice 1")["result"] for each in ("Pike", "0,4,7", "0/4/7")} == {"stressed"}


def test_a_deck_is_not_offered_for_dealing_until_the_player_has_dealt_from_it(game):
    def offers_to_deal():
        session = Session(Home(game.home), str(game.file))
        prompt = day._zampolit_card(Moment(session, session.campaign()))
        return any("deal" in choice.words for choice in prompt.choices)

    game.begin()("card zampolit Lecture --no-effect")
    assert not offers_to_deal()
    game("deck zampolit", "day rest", "summary")
    assert offers_to_deal()
