"""The drawn Tactical Display."""

import asyncio
import re

import pytest
from msgspec.structs import replace
from rich.cells import cell_len
from textual.app import App

from fulcrum_cli.model.board import Board, Enemy, Position
from fulcrum_cli.model.campaign import Mission, Sortie, blank_campaign
from fulcrum_cli.model.display import ALL_AREAS, ASSUMED, PRE_APPROACH, STATED, map_names
from fulcrum_cli.ui.widgets.board_frame import frame
from fulcrum_cli.ui.widgets.board_map import Marks, TacticalDisplay, draw

KEYS = {f"pilot-{key}": key for key in "123456"}
SIZES = [(45, 17), (46, 18), (61, 22), (85, 33)]


def crowd(area, aircraft, bandits, name="F-16", **more):
    pilots = list(KEYS)[:aircraft]
    enemies = {f"b{at + 1}": Enemy("bandit", name, area) for at in range(bandits)} | more
    board = Board("move", enemies=enemies, aircraft=dict.fromkeys(pilots, Position(area, "low")))
    return replace(blank_campaign(), mission=Mission(1, flight=dict.fromkeys(pilots, Sortie("flying")), board=board))


def picture(campaign, marks, size=(45, 17)):
    return ["".join(line.text for line in row) for row in draw(campaign, marks, *size)]


def inside(area, campaign, marks, size=(45, 17)):
    rows = zip(picture(campaign, marks, size), frame(*size).owners, strict=True)
    return " ".join("".join(cell for cell, owner in zip(*row, strict=True) if owner == area) for row in rows)


def aircraft_in(text):
    return len(re.findall("[0-9](?=[,▼])", text))


@pytest.mark.parametrize("size", SIZES)
def test_areas_share_a_border_just_when_they_are_adjacent(size):
    owners = frame(*size).owners
    lines = [*owners, *zip(*owners, strict=True)]
    facing = {frozenset((line[at], line[at + 2])) for line in lines for at in range(len(line) - 2)}
    assert {pair for pair in facing if len(pair) == 2 and None not in pair} == STATED | ASSUMED


@pytest.mark.parametrize("size", SIZES)
def test_the_map_fills_its_room_and_names_every_area(size):
    rows = picture(crowd("center", 2, 1, "戦闘機"), Marks(KEYS, title="長" * 60), size)
    assert [cell_len(row) for row in rows] == [size[0]] * size[1]
    for area in ALL_AREAS:
        words = inside(area, crowd("center", 2, 1), Marks(KEYS), size).split()
        assert any(words[: len(name.split())] == name.split() for name in map_names(area))


@pytest.mark.parametrize(("area", "shown"), [("center", "Center 1, 2 Low"), ("pre-north", "Pre N 1,2▼")])
def test_the_aircraft_in_one_area_are_told_apart(area, shown):
    campaign = crowd(area, 2, 0)
    marks = Marks(KEYS)
    assert " ".join(inside(area, campaign, marks).split()) == shown


@pytest.mark.parametrize(("area", "aircraft", "bandits"), [("center", 6, 8), *((area, 4, 2) for area in PRE_APPROACH)])
def test_a_usual_crowd_fits_the_smallest_map(area, aircraft, bandits):
    text = inside(area, crowd(area, aircraft, bandits), Marks(KEYS, frozenset(KEYS)))
    assert len(re.findall("b[0-9]", text)) == bandits
    assert f"»{aircraft} AC▼" in text or aircraft_in(text) == aircraft


@pytest.mark.parametrize("area", ALL_AREAS)
def test_counters_that_do_not_fit_are_counted(area):
    text = inside(area, crowd(area, 6, 20), Marks(KEYS, danger={area: "12%"}, cursor=area, enemy="b9"))
    shown = len(re.findall("b[0-9]+", text)) + aircraft_in(text)
    assert shown + int(re.search(r"\+([0-9]+)", text)[1]) == 26
    assert "12%" in text and "►" in text


def test_red_zones_are_hatched_and_most_plainly_that_of_the_site_under_the_cursor():
    sites = {
        key: Enemy("site", "Hawk", "center", red=(area,)) for key, area in (("s1", "pre-north"), ("s2", "pre-east"))
    }
    campaign, marks = crowd("center", 0, 0, **sites), Marks(KEYS, enemy="s1")
    hatched = {area: set(inside(area, campaign, marks)) & set("·░") for area in ALL_AREAS}
    assert {area: glyphs for area, glyphs in hatched.items() if glyphs} == {"pre-north": {"░"}, "pre-east": {"·"}}


def test_a_click_names_its_area_and_a_name_stays_text():
    clicked, name = [], "[red]x[/]"

    class Host(App):
        def compose(self):
            yield TacticalDisplay()

        def on_tactical_display_clicked(self, message):
            clicked.append(message.area)

    async def play():
        async with Host().run_test(size=(45, 17)) as pilot:
            display = pilot.app.query_one(TacticalDisplay)
            display.show(crowd("center", 1, 1, name), Marks(KEYS))
            for offset in ((22, 8), (0, 0), (2, 2)):
                await pilot.click(offset=offset)
            await pilot.resize_terminal(85, 33)
            await pilot.pause()
            assert any(f"b1 {name}" in display.render_line(y).text for y in range(33))
            assert display.render_line(32).text.endswith("╯")

    asyncio.run(play())
    assert clicked == ["center", "standoff-wnw"]
