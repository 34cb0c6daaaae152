"""`career` and `list`: all of a player's campaigns at once."""

import shutil

import pytest
from support import ROOT

from fulcrum_cli.store import journal


def solo(game, name, pilot="Amber 1", new="--sheet Testland"):
    """A campaign on its last Day, with one Pilot."""
    game(f'setup new "{name}" {new} --length short --days 3 --so 30')
    game(f'setup pilot "{pilot}" green 9/1/5/9 --aircraft MiG-29A', "setup done --day 3 --force")
    return game


def finish(game, vp):
    if not game("card sheet").get("card", {}).get("tracks"):
        game("card sheet --complete")
    game(f"adjust --vp {vp}", "day rest", "summary")


def pilots(game):
    return {pilot.pop("callsign"): pilot for pilot in game("career")["pilots"]}


def test_with_no_campaign_the_career_is_empty(bare):
    nothing = {"campaigns": 0, "results": [], "pilots": []}
    assert bare("career") == nothing | {"practice": nothing, "skipped": [], "copies": [], "incomplete": []}
    assert bare.said("career") == "0 campaigns"


def test_results_are_summed_by_sheet_and_length_and_vp_only_of_those_that_ended(game):
    for name, vp in (("A", 7), ("B", 12), ("C", 6)):
        finish(solo(game, name), vp)
    solo(game, "D")("adjust --vp 1", "adjust --so -99")
    assert "Day 3 of 3, a defeat, 1 VP" in game.said("list")
    solo(game, "E")("adjust --vp 50")
    game("setup new F --sheet Testland --length medium")
    short, medium = game("career")["results"]
    assert short == {
        "sheet": "Testland", "length": "short", "played": 5, "unfinished": 1, "ratings": {"Great": 1, "Good": 2},
        "unrated": 0, "defeats": 1, "best_vp": 12, "mean_vp": 6.5,
    }  # fmt: skip
    assert (medium["length"], medium["unfinished"], medium["mean_vp"]) == ("medium", 1, None)
    assert "Testland Short 5 12 6.5 1 Great, 2 Good, 1 defeat," in game.said("career")


def test_a_campaign_on_a_sheet_with_no_ratings_is_unrated(game):
    finish(solo(game, "A", new="--sheet Elsewhere"), 4)
    assert "Elsewhere Short 1 4 4.0 1 unrated" in game.said("career")


def test_a_pilot_is_one_man_in_any_letter_case_and_under_his_new_name(game):
    solo(game, "A", "Köthen 1").fly(2, "1")("debrief --hits 0", "adjust --xp 9 --pilot 1", "summary")
    (game.home / "remembered.toml").unlink()
    solo(game, "B", "Typo 7").fly(2, "7")("debrief --hits 0", 'rename 7 "KOTHEN 1"')
    (only,) = pilots(game).values()
    assert (only["campaigns"], only["sorties"], only["best_level"]) == (2, 2, "average")


def test_undone_and_struck_entries_do_not_count(game):
    game.begin().fly(2, "101 102")
    kills = [game(f"roll attack 1/2/3 --pilot {who} --at bandit --dice 9 --force")["seq"] for who in (101, 101, 102)]
    assert (pilots(game)["Onyx 101"]["kills"], pilots(game)["Onyx 102"]["kills"]) == (2, 1)
    game("undo", f"amend {kills[0]} --strike", "mission destroyed 102", "undo", "debrief --hits 0")
    one, other = pilots(game)["Onyx 101"], pilots(game)["Onyx 102"]
    assert (one["kills"], other["kills"], other["shot_down"]) == (1, 0, 0)


def test_a_missing_pilot_keeps_his_record_and_his_replacement_starts_his_own(game):
    game.edit('"moderate"', '"nominal"', game.home / "box.toml")
    game.begin().fly(2, "102 246")("mission destroyed 102", "mission csar 102 mia", "debrief --hits 0", "summary")
    game('replace 102 "Novice 9" green 9/1/5/9')
    game.fly(44, "novice")("debrief --hits 0")
    lost, new = pilots(game)["Onyx 102"], pilots(game)["Novice 9"]
    assert [(each["sorties"], each["shot_down"], each["missing"]) for each in (lost, new)] == [(1, 1, 1), (1, 0, 0)]


def test_the_first_releases_campaigns_count_with_practice_apart_and_nothing_is_written(bare):
    shutil.copytree(ROOT / "tests" / "data" / "format-1" / "testland", bare.folder / "campaigns")
    before, career = bare.files(), bare("career")
    assert [each["sheet"] for each in career["results"]] == ["Testland"]
    assert [each["ratings"] for each in career["practice"]["results"]] == [{"Good": 1}]
    assert pilots(bare)["Onyx 101"]["shot_down"] == 1
    assert "Amber 11" not in pilots(bare)
    assert "Example (practice): Day 4 of 4, rated Good, 13 VP Practice Range, Short, played" in bare.said("list")
    assert bare.files() == before


@pytest.mark.parametrize("with_journal", [True, False])
@pytest.mark.parametrize("folder", ["campaigns", "backup"])
def test_a_copy_counts_once_as_it_was_last_played(game, folder, with_journal):
    game.begin()
    (game.folder / folder).mkdir(exist_ok=True)
    copy = shutil.copy(game.file, game.folder / folder / "copy.toml")
    if with_journal:
        shutil.copy(game.journal, copy.with_name("copy.journal.jsonl"))
    game.fly(2, "101")("debrief --hits 0", f"use {folder}/copy.toml")
    career = game("career")
    assert (career["campaigns"], career["copies"]) == (1, [{"file": str(copy), "of": str(game.file)}])
    assert pilots(game)["Onyx 101"]["sorties"] == 1


def test_two_campaigns_of_one_name_and_seed_are_two(game):
    game(*(f"-c {file}.toml setup new Testland --length short --seed 1" for file in "ab"))
    assert game("career")["campaigns"] == 2


@pytest.mark.parametrize("spoiled", ["file", "journal"])
def test_an_unreadable_campaign_is_named_and_skipped(game, spoiled):
    finish(solo(game.begin(), "Sound"), 7)
    game.edit("Testland", "Test\nland", getattr(game, spoiled))
    career = game("career")
    assert (career["campaigns"], [each["file"] for each in career["skipped"]]) == (1, [str(game.file)])
    assert "testland.toml is skipped" in game.said("career")


def test_a_campaign_with_no_journal_counts_for_its_result_and_says_so(game):
    finish(solo(game, "Testland"), 7)
    game.journal.unlink()
    career = game("career")
    assert (career["results"][0]["ratings"], career["incomplete"]) == ({"Good": 1}, [str(game.file)])
    assert "has no journal" in game.said("career")
    assert game("list")["campaigns"][0]["last_played"] is None
    game("note back")
    assert "Testland, Short, last played" in game.said("list")


def test_list_takes_its_dates_from_the_ends_of_the_journal(game, monkeypatch):
    monkeypatch.setattr(journal, "now", lambda: "2024-01-31T20:00:00+01:00")
    game.begin()
    monkeypatch.setattr(journal, "now", lambda: "2024-03-02T21:00:00+01:00")
    game("day rest")
    monkeypatch.delattr(journal, "scan")
    assert "Testland, Short, played 2024-01-31 to 2024-03-02" in game.said("list")


def test_long_names_fit_80_columns_and_stay_text(game):
    name = "[red]Long[/] " + "night of the northern front " * 2 + "again"
    finish(solo(game, name, name + " 1", new=f'--sheet "{name}"'), 4)
    for command in ("list", "career"):
        lines = [line for line in game.text(command).splitlines() if str(game.folder) not in line]
        assert max(map(len, lines)) <= 80
        assert "".join(lines).count("[red]Long[/]") == 2
