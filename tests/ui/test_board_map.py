"""The drawn Tactical Display."""

import asyncio
import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from textual.app import App

from fulcrum_cli.model.board import Board, Enemy, Position
from fulcrum_cli.model.display import ALL_AREAS, ASSUMED, PRE_APPROACH, STATED, map_names
from fulcrum_cli.ui.widgets.board_map import TacticalDisplay
from fulcrum_cli.ui.widgets.board_scene import BoardScene

PILOTS = {f"pilot-{key}": (key, f"Amber 1{key}") for key in "123456"}
SIZES = [(45, 17), (46, 18), (61, 22), (85, 33)]


def crowd(area, aircraft, bandits, name="F-16", **more):
    enemies = {f"b{at + 1}": Enemy("bandit", name, area) for at in range(bandits)} | more
    placed = dict.fromkeys(list(PILOTS)[:aircraft], Position(area, "low"))
    return BoardScene(Board("move", enemies=enemies, aircraft=placed), PILOTS)


def picture(scene, size=(45, 17)):
    return ["".join(line.text for line in row) for row in scene.drawn(scene.outline(*size))]


def owners(outline):
    return [[area for area, text in row for _ in text] for row in outline.runs()]


def inside(area, scene, size=(45, 17)):
    rows = zip(picture(scene, size), owners(scene.outline(*size)), strict=True)
    text = " ".join("".join(cell for cell, owner in zip(*row, strict=True) if owner == area) for row in rows)
    return " ".join(text.split()).replace(", ", ",")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("crowded", ["center", "pre-north", "pre-west"])
def test_areas_share_a_border_just_when_they_are_adjacent(size, crowded):
    cells = owners(crowd(crowded, 6, 9).outline(*size))
    lines = [*cells, *zip(*cells, strict=True)]
    facing = {frozenset((line[at], line[at + 2])) for line in lines for at in range(len(line) - 2)}
    assert {pair for pair in facing if len(pair) == 2 and None not in pair} == STATED | ASSUMED


@pytest.mark.parametrize("size", SIZES)
def test_the_map_fills_its_room_and_names_every_area(size):
    rows = picture(replace(crowd("center", 2, 1, "戦闘機"), title="長" * 60), size)
    assert [cell_len(row) for row in rows] == [size[0]] * size[1]
    for area in ALL_AREAS:
        assert inside(area, crowd("center", 2, 1), size).startswith(map_names(area))


@pytest.mark.parametrize(
    ("size", "shown"),
    [((45, 17), "Pre N Pilots 1,2 Low"), ((85, 33), "Pre-Approach N Amber 11 Low Amber 12 Low")],
)
def test_the_aircraft_in_one_area_are_told_apart(size, shown):
    assert inside("pre-north", crowd("pre-north", 2, 0), size) == shown


@pytest.mark.parametrize("area", ALL_AREAS)
def test_a_crowd_is_put_in_words_on_the_smallest_map(area):
    text = inside(area, replace(crowd(area, 4, 3), risks={area: "12%"}, cursor=area))
    assert re.search("1,2,3,4 Low|4 Aircraft", text) and "►12%" in text
    assert re.search("3 Bandits|Bandits b1,b2,b3|F-16 b1 F-16 b2 F-16 b3", text)


def test_every_counter_is_accounted_for_when_every_area_is_crowded():
    enemies = {f"b{at}": Enemy("bandit", "F-16", area) for at, area in enumerate(ALL_AREAS * 7, 1)}
    scene = BoardScene(Board("move", enemies=enemies))
    for area in ALL_AREAS:
        text = inside(area, scene)
        assert re.search(r"(^| )7( Bandits| counters|$)", text) or len(re.findall("b[0-9]+", text)) == 7


def test_no_border_moves_with_the_cursor():
    scene = replace(crowd("pre-north", 4, 1), risks=dict.fromkeys(PRE_APPROACH, "12%"))
    assert all(replace(scene, cursor=area).outline(45, 17) == scene.outline(45, 17) for area in PRE_APPROACH)


def test_red_zones_are_hatched_and_most_plainly_that_of_the_site_under_the_cursor():
    sites = {
        key: Enemy("site", "Hawk", "center", red=(area,)) for key, area in (("s1", "pre-north"), ("s2", "pre-east"))
    }
    scene = replace(crowd("center", 0, 0, **sites), selected=frozenset({"s1"}))
    hatched = {area: set(inside(area, scene)) & set("·░") for area in ALL_AREAS}
    assert {area: glyphs for area, glyphs in hatched.items() if glyphs} == {"pre-north": {"░"}, "pre-east": {"·"}}
    assert "Red Zones are shaded" in picture(scene)[-1]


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
            display.show(crowd("center", 1, 1, name))
            for offset in ((22, 8), (0, 0), (2, 2)):
                await pilot.click(offset=offset)
            await pilot.resize_terminal(85, 33)
            await pilot.pause()
            assert any(f"{name} b1" in display.render_line(y).text for y in range(33))
            assert display.render_line(32).text.endswith("╯")

    asyncio.run(play())
    assert clicked == ["center", "standoff-wnw"]
