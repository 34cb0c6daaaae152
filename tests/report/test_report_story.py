"""The story in full, instalments, luck, maps and the workbook."""

import json
import re
import shutil
import sys
import zipfile
from itertools import product

import pytest
from support import ROOT, to_step

from fulcrum_cli.exchange import workbook
from fulcrum_cli.exchange.notices import Notices

SAMPLES = sorted((ROOT / "tests/data").glob("*/*.journal.jsonl"))


@pytest.fixture
def flying(game):
    return game.begin().fly(10, "101 102 245")


def seq_of(game, words):
    return next(each["seq"] for each in game("history")["entries"] if words in each["command"])


def test_a_mission_is_told_as_it_was_flown(game):
    game.begin()("day zampolit Lecture --so -1 --on-success loyalty=1")
    game.fly(10, "101 102 245")("mission arm 245 2xKAB-500L", "mission event Flak --stress 1 --pilot 102 --atg -1")
    game("roll attack KAB-500L --pilot 245 --dice 9", "roll enemy 3/6/9 --pilot 102 --no-decoy --evade --dice 10,9")
    game("roll csar --pilot 102 --wp-penalty 0 --dice 10", "adjust --so 2 --why 'miscounted bombs'")
    game.edit("\nvp = 0", "\nvp = 2")
    story, _, log = game.text("report").replace("\\", "").partition("## Roll of honour")
    for line in (
        "The Zampolit has his say: Lecture. It costs the squadron supplies.",
        "Onyx 101 leads Onyx 102 and Firebird 245 against #10 Strip.",
        "Firebird 245 carries 2x KAB-500L.",
        "On the way in: Flak. It tells on Onyx 102. It hinders the bombing.",
        "on the Target with KAB-500L. Onyx 102 tries to Evade, but is shot down.",
        "The rescue crews soon bring Onyx 102 back.",
        "For the record: miscounted bombs.",
    ):
        assert story.count(line) == 1, line
    assert not re.search(r" [+-]\d", story)
    for row in (
        "| Zampolit card: Lecture | -1 SO; if the Primary succeeds, Loyalty +1 |",
        "| Event: Flak | +1 Stress for Onyx 102; -1 Air-to-Ground for Onyx 102 |",
        "| Adjustment: miscounted bombs | +2 SO |",
        "| Corrected by hand | +2 VP |",
    ):
        assert log.count(row) == 1, row


def test_the_player_log_has_each_pilots_promotion_number(flying):
    needed = flying.status["pilots"]["onyx-102"]["promotion"]
    assert flying("log")["pilots"]["onyx-102"]["promotion"] == needed
    assert re.search(rf"Onyx 102 .* Average +0 +{needed} ", flying.text("log"))


def test_a_refund_is_told_with_the_rescue_and_not_with_the_event(flying):
    flying("mission destroyed 102", "mission csar 102 mia", "debrief --hits 0", "summary")
    flying.fly(2, "101")("mission event Search --rescue 102 --so -2")
    assert "Event: Search | \\-2 SO |\n| 2 | Rescue: Onyx 102 | \\+2 SO" in flying.text("report")


def test_an_event_that_attacks_says_so(flying):
    flying("mission event Flak --attack 3/6/9 --pilot 102", "roll enemy 3/6/9 --pilot 102 --event --no-decoy --dice 6")
    assert "- On the way in: Flak. Onyx 102 is Damaged.\n" in flying.text("report")


def test_a_note_keeps_its_line_breaks_and_each_line_stays_text(flying):
    flying.run(["note", "one &lt;\r\n# two\n\nthree"])
    assert "- *one &amp;lt;*  \n  *\\# two*  \n    \n  *three*" in flying.text("report")
    assert "one &amp;lt;<br># two<br><br>three" in flying.text("report --format html")
    assert "[i]one \N{FULLWIDTH AMPERSAND}lt;[/i]\n[i]# two[/i]\n\n[i]three[/i]" in flying.text("report --format bgg")


def test_an_instalment_is_the_campaign_as_it_then_stood(flying):
    then = flying("note First.", "debrief --hits 6", "summary", "log")
    flying("note Second.", "adjust --vp 5 --so -3 --stress 4 --pilot 102", "rename 101 Opal", "day rest", "summary")
    told = flying("report --day 1")
    assert told["days"] == then["days"][:1]
    assert all(told[key] == then[key] for key in ("pilots", "so", "vp"))
    for form in ("markdown", "html", "bgg"):
        first, second = (flying.text(f"report --format {form} --day {day}") for day in (1, 2))
        assert "First." in first and not any(word in first for word in ("Second.", "Opal", "Day 2"))
        assert "Second." in second and "First." not in second
    assert [day["day"] for day in flying("report --day 2-3")["days"]] == [2, 3]


def test_a_day_that_cannot_be_told_is_refused(game):
    game.draft().refuses("report --day 1", "No Day has begun")
    game("setup done --force")
    for days, saying, status in (
        ("0", "no Day 0", 1),
        ("1-9", "only Day 1", 1),
        ("3-1", "as in 1-3", 2),
        ("1-", "such as 3-5", 2),
    ):
        game.refuses(f"report --day {days}", saying, status)


@pytest.mark.parametrize(
    ("roll", "dice", "measure", "score"),
    [
        ("roll attack 4/7/10 --pilot 245 --mod 1", 1, "hits", lambda said: said["hits"]),
        (
            "roll enemy 3/6/9 --pilot 102 --no-decoy --evade",
            2,
            "damaged",
            lambda said: said["result"] == "damaged",
        ),
    ],
)
def test_the_expectation_is_the_mean_over_every_fall_of_the_dice(flying, roll, dice, measure, score):
    falls = [",".join(map(str, faces)) for faces in product(range(1, 11), repeat=dice)]
    scores = [score(flying(f"{roll} --dice {fall} --dry-run")) for fall in falls]
    tally = flying(f"{roll} --dice {falls[-1]}", "report")["luck"]["tallies"][measure]
    assert tally == {"rolls": 1, "actual": scores[-1], "expected": pytest.approx(sum(scores) / len(scores))}


def test_luck_follows_undo_redo_and_amend_and_skips_wasted_counters(flying):
    flying(
        "roll attack 3x6 --at bandit --pilot 102 --mod 0 --dice 1,10",
        "roll enemy 3/6/10 --pilot 245 --no-decoy --dice 10",
    )
    luck = flying("report")["luck"]
    assert (luck["tallies"]["hits"]["rolls"], luck["luckiest"]["dice"]) == (2, [10])
    assert [luck["unluckiest"][key] for key in ("who", "result", "chance")] == ["firebird-245", "destroyed", 0.1]
    assert "harmed" not in flying("undo", "report")["luck"]["tallies"]
    assert flying("redo", "report")["luck"] == luck
    flying(f"amend {seq_of(flying, 'roll attack')} roll attack 3x6 --at bandit --pilot 102 --dice 1,1,1")
    assert flying("report")["luck"]["tallies"]["hits"]["actual"] == 0


def test_an_entry_that_no_longer_replays_is_named_and_still_told(flying, monkeypatch):
    flying("roll attack 4/7/10 --pilot 245 --dice 10")
    monkeypatch.setattr("fulcrum_cli.rules.combat.shots.Shot.rolled_hits", lambda *_: 1)
    luck = flying("report")["luck"]
    assert (luck["tallies"], luck["left_out"]) == ({}, [seq_of(flying, "roll attack")])
    assert "Firebird 245 scores 3 Hits." in flying.text("report")


@pytest.mark.sweep
def test_luck_evens_out_over_several_campaigns(game):
    tallies = []
    for seed in (1, 2, 3):
        game.text(f"demo --hard --seed {seed}")
        luck = game(f"report -c fulcrum-demo/hard-{seed}.toml")["luck"]
        assert not luck["left_out"]
        tallies.append(luck["tallies"])
    for measure in ("hits", "harmed", "decoyed"):
        rolls, actual, expected = (
            sum(each[measure][key] for each in tallies) for key in ("rolls", "actual", "expected")
        )
        assert abs(actual - expected) < 2 * rolls**0.5  # about three standard deviations


@pytest.mark.parametrize("journal", SAMPLES, ids=lambda path: path.name)
def test_a_campaign_of_an_earlier_release_is_told_with_all_its_rolls(game, journal):
    shutil.copytree(journal.parent, game.folder / "old")
    named = f"-c old/{journal.name.replace('.journal.jsonl', '.toml')}"
    told, log = game(f"report {named}"), game(f"log {named}")
    assert not told.pop("luck")["left_out"]
    assert told == log
    assert "<h3>Day 1</h3>" in game.text(f"report --format html --day 1 {named}")


@pytest.mark.parametrize("text_format", ["markdown", "html", "bgg", "bbcode", "csv", "json"])
def test_a_reports_own_text_is_ascii(game, text_format):
    shutil.copytree(ROOT / "campaigns", game.folder / "old")
    assert game.text(f"report --format {text_format} -c old/example.toml").isascii()
    game.begin().fly(10, "101 102 245")("mission arm 245 2xKAB-500L")
    assert game.text(f"report --format {text_format}").isascii()


def test_each_turn_on_the_board_has_a_map_that_is_also_in_words(game):
    to_step(game.begin().arrive("101 102"), "move")
    page = game.text("report --format html")
    assert (page.count("<symbol"), page.count("<use"), page.count(">&#9650;2<")) == (1, 1, 1)
    assert page.isascii()
    assert "NNE Stand-Off: Onyx 101 (High) and Onyx 102 (High)." in page


@pytest.fixture
def book(flying):
    flying("debrief --hits 6", "rename 101 '=1+1 Köthen'", "rename 102 007", "report -o log.xlsx")
    return flying.folder / "log.xlsx"


def test_a_workbook_keeps_accents_numbers_and_text(book):
    if sys.platform == "win32":
        pytest.importorskip("python_calamine", reason="Wine 8 has no bcryptprimitives.dll", exc_type=ImportError)
    tabs = workbook.read(book.read_bytes(), Notices())
    assert {"=1+1 Köthen", "007"} < {row[0] for row in tabs["Squadron"]}
    assert [row[4] for row in tabs["Sorties"]] == ["Callsign", "=1+1 Köthen", "007", "Firebird 245"]
    assert (tabs["Missions"][1][0], tabs["Missions"][1][2]) == (1, "Destroyed")


def test_a_workbook_holds_a_name_as_text_and_no_formula(book):
    with zipfile.ZipFile(book) as archive:
        assert "<t>=1+1 Köthen</t>" in archive.read("xl/sharedStrings.xml").decode()
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_a_report_with_no_journal_behind_it_warns(flying):
    assert not flying.run("report --format csv").err
    flying.journal.unlink()
    assert "journal is missing" in flying.run("report --format csv").err
    assert "journal is missing" in json.dumps(flying("report -o out.html")["notices"])


def test_the_story_tells_what_the_summary_cost_and_nets_stress_marked_point_by_point(game):
    game.begin().fly(44, "102")("mission stress 102=1", "mission stress 102=2", "mission stress 102=-1")
    game("mission kill 102", "mission kill 102", "debrief --hits 0", "summary --fizkultura")
    story = game.said("report")
    assert "Onyx 102 feels the strain. He destroys a Bandit (twice)." in story
    assert "Bookkeeping | SO -6 (Fizkultura)" in story


def test_pilots_who_do_the_same_share_a_sentence(flying):
    flying(*(f"roll attack 4/7/10 --pilot {who} --mod 0 --dice 2" for who in (101, 102, 245)))
    flying("mission damaged 101", "mission damaged 102")
    story = flying.said("report")
    assert re.search(r"Onyx 101 misses the Target[^.]*, as do Onyx 102 and Firebird 245\.", story)
    assert "Onyx 101 is Damaged, as is Onyx 102." in story


def test_a_mission_spends_so_on_purchases_and_not_on_events(flying):
    before = flying.status["so"]
    flying("mission arm 245 2xKAB-500L", "mission event Flak --so -3", "debrief --hits 0")
    [mission] = flying("log")["days"][0]["missions"]
    assert (mission["so_spent"], mission["so_left"]) == (2, before - 5)


def test_only_a_day_that_is_not_over_is_marked(flying):
    flying("debrief --hits 6", "summary")
    assert "| 2, so far |" in flying.text("report")
    assert "so far |" not in flying.text("report --day 1")


def test_with_no_journal_it_shows_no_set_up_and_no_empty_table(flying):
    flying("debrief --hits 6", "summary")
    flying.journal.unlink()
    text = flying.text("report")
    assert "Set-up" not in text
    assert "Roll of honour" not in text


def test_an_improvement_that_a_debrief_discards_is_told(game):
    game.begin()("day draw 12")
    game.fly(2, "102")("debrief --hits 4 --discard 12")
    assert "The Improvement #12 Dispersal is discarded." in game.text("report")


def test_undo_shows_xp_earned_in_the_air_as_a_number(flying):
    flying("mission event Nav --xp 1")
    assert "Onyx 102 XP: 1 -> 0" in flying.text("undo")
