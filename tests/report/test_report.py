import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest

HOSTILE = "=1+1 <script>alert(1)</script> [b]x[/b] [/code] *y* | https://example.org \x1b[31m"


@pytest.fixture
def played(game):
    game.begin("option gunfighting", "ruling abort-stress zone", "skill 102 fighter")
    game("day zampolit Lecture --no-effect", "day draw 16", "day draw 2", "day select 16 --secondary 2")
    game("mission launch 101 102 245 --gci", "mission arm 245 2xKAB-500L", "mission kill 102 F-4 --cannon")
    game("roll attack KAB-500L --pilot 245 --dice 9", "mission destroyed 101", "mission csar 101 quick")
    game("note Came home on fumes.", "debrief --hits 4", "mission launch 242 246", "mission abort 246")
    game("debrief --hits 1", "summary", "day rest", "summary")
    return game


def test_the_log_holds_each_mission_and_each_day(played):
    log = played("log")
    primary, secondary = log["days"][0]["missions"]
    assert [primary[key] for key in ("target_status", "vp", "so_spent", "so_left")] == ["X", 3, 2, 26]
    assert (secondary["target_status"], secondary["sorties"]["firebird-246"]["fate"]) == ("D", "aborted")
    assert [day["down_time"] for day in log["days"]] == [False, True, False]
    assert [day["crews"]["onyx-101"]["stress"] for day in log["days"]] == [4, 1, 1]
    said = played.said("log")
    assert all(part in said for part in ("Gunfighting", "abort-stress zone", "CO", "Fighter Pilot"))
    assert all(
        row in said
        for row in ("Onyx 101 4 1 1", "1 Primary Firebird 245, Onyx 101 (shot down), ", "Bridge Destroyed 3 2 26")
    )


def test_a_career(played):
    career = played("log --pilot 102")
    assert (career["sorties"], career["kills"], career["missions"][0]["xp_gained"]) == (1, ["F-4"], 2)
    assert "1 shoot-down" in played.said("log --pilot co")
    assert played("log --pilot north")["sorties"] == 1
    played.refuses("log --pilot 999", "No Pilot")


def test_only_entries_still_in_effect_are_told(played):
    played("note Undone.", "undo")
    seq = next(each["seq"] for each in played("history")["entries"] if "debrief --hits 4" in each["command"])
    played(f"amend {seq} debrief --hits 3")
    text = played.text("report")
    assert ("Undone" in text, "Bridge is Damaged, but still stands" in text, "- *Came home on fumes.*" in text) == (
        False,
        True,
        True,
    )


def test_csv_has_a_row_for_each_pilot_on_each_mission(played):
    rows = list(csv.DictReader(io.StringIO(played.text("report --format csv"))))
    assert [(row["target_name"], row["callsign"]) for row in rows] == [
        *(("Bridge", name) for name in ("Onyx 101", "Onyx 102", "Firebird 245")),
        *(("Column", name) for name in ("Firebird 242", "Firebird 246")),
    ]
    assert (rows[0]["csar"], rows[0]["roles"], rows[2]["hits"]) == ("quick-recovery", "co leader", "3")


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_html_is_one_page_with_five_charts_and_nothing_to_fetch(played):
    page = Tags(played.text("report --format html"))
    assert (page.tags.count("svg"), page.tags.count("table")) == (5, 10)
    assert not ({"script", "link", "img"} & set(page.tags) or {"src", "href"} & page.attributes)
    assert all(word in page.text for word in ("Great", "Roll of honour", "Came home on fumes."))


def test_a_users_text_stays_text_in_every_format(game):
    game.draft()
    for line in (
        ["setup", "pilot", HOSTILE, "green", "5/0/3/6", "--cost", "0"],
        ["setup", "done", "--force"],
        ["note", HOSTILE],
    ):
        assert game.run(line).status == 0
    assert game.run(["day", "draw", "10", "--name", HOSTILE]).status == 0
    game("day select 10", "mission launch script", "debrief --hits 6")
    html, markdown, bbcode, sheet = (game.text(f"report --format {each}") for each in ("html", "md", "bbcode", "csv"))
    assert "\x1b" not in html + markdown + bbcode + sheet + game.text("log")
    assert "script" not in Tags(html).tags and "<script>alert(1)</script>" in Tags(html).text
    assert not re.search(r"<|(?<!\\)\[|\*y\*|https://", markdown)
    assert "[b]x" not in bbcode and bbcode.count("[code]") == bbcode.count("[/code]")
    bgg = game.text("report --format bgg")
    assert not re.search(r"<|\[b\]x|\[/?code\]|\x1b", bgg) and bgg.count("[c]") == bgg.count("[/c]") > 0
    assert [cell[:3] for cell in list(csv.reader(io.StringIO(sheet)))[1] if "1+1" in cell] == ["'=1", "'=1"]
    assert json.loads(game.text("report --format json"))["days"][0]["story"][0]["detail"] == HOSTILE


def test_a_report_file_takes_its_format_from_its_name_and_never_replaces_a_campaign(played):
    assert played("report -o out.html")["format"] == "html"
    assert (played.folder / "out.html").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")
    played.refuses("report -o campaigns/testland.toml --format csv", "could be a campaign")
    played.refuses("report -o nowhere/out.md", "cannot be written", status=3)


@pytest.mark.parametrize("form", ["html", "markdown", "bbcode", "bgg", "csv", "json"])
def test_a_report_works_at_every_stage(game, form):
    game("setup new Testland --length short")
    assert game.text(f"report --format {form}")
    game("setup pilot 101 skilled", "setup done --day 2")
    game.fly(10, "101")
    assert "101" in game.text(f"report --format {form}")
    game("adjust --so -99")
    assert "101" in game.text(f"report --format {form}")


@pytest.mark.parametrize("columns", [60, 80])
def test_fifteen_days_fit(game, columns):
    game.begin(length="long")
    for _ in range(15):
        game("day draw 10", "day select 10", "mission launch 101 102 245 --gci --force", "debrief --hits 1", "summary")
    game.env["COLUMNS"] = str(columns)
    lines = game.text("log").splitlines()
    assert max(map(len, lines)) <= columns
    assert sum(line.startswith("Onyx 102") for line in lines) == 3


def test_a_renamed_pilot_keeps_his_post_and_his_career(played):
    played('rename 101 "Opal 111"')
    career = played("log --pilot opal")
    assert (played.status["co"], career["sorties"], career["shot_down"]) == ("opal-111", 1, 1)
    assert "Onyx 101" not in played.text("report")
    played.refuses('rename 102 "opal 111"', "already on the roster")


def test_a_salvaged_journal_tells_no_false_past(played):
    days = [(day["day"], day["vp"]) for day in played("log")["days"]]
    played.edit("Came home", "Came h0me", played.journal)
    log = played("rebuild", "log")
    assert (log["complete"], [(day["day"], day["vp"]) for day in log["days"]]) == (False, days)
    assert "part of the past is missing" in played.said("log")


def test_a_missions_vp_is_its_net_and_an_adjustment_is_told_apart(game):
    game.begin().fly(10, "102")("mission event --vp 2", "adjust --vp -1", "debrief --destroyed")
    assert game("log")["days"][0]["missions"][0]["vp"] == 7
    assert "| Adjustment | \\-1 VP |" in game.text("report")
