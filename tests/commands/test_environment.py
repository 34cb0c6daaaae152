"""Environment variables that are empty, relative, or name what is not made yet."""

import os
import sys
from pathlib import Path

import pytest

from fulcrum_cli.store import paths

NEED_NO_CAMPAIGN = [
    "card target 7 --vp 9",
    "card zone Far --stress 2 --sheet Rain",
    "card show target 7",
    "card list",
    "card missing",
    "card export -o cards.toml",
    "card forget target 7",
    "card import cards.toml",
    "card import --undo",
    "lookup cool",
    "roll csar --dice 5",
    "odds csar",
    "list",
    "",
]


def test_until_the_named_campaign_is_made_none_is_open(bare, game):
    game.home.joinpath("box.toml").unlink()
    bare.env["FULCRUM_CAMPAIGN"] = "later.toml"
    for line in NEED_NO_CAMPAIGN:
        named, unnamed = (each.text(line).replace(str(each.folder), "") for each in (bare, game))
        assert named == unnamed, line
    bare.refuses("status", "later.toml is missing", 3)
    bare("setup new Testland --length short --days 3 --so 10")
    assert (bare.folder / "later.toml").exists()


def test_the_current_campaign_does_not_stand_in_for_the_one_not_made_yet(game):
    game("setup new Testland --length short")
    journal = game.journal.read_bytes()
    game.env["FULCRUM_CAMPAIGN"] = "later.toml"
    game("card target 7 --vp 9", "roll csar")
    assert game.journal.read_bytes() == journal


def test_a_mistyped_flag_or_a_lost_campaign_file_is_still_an_error(game):
    game.refuses("card target 7 --vp 9 -c typo.toml", "typo.toml is missing", 3)
    game("setup new Testland --length short")
    game.file.unlink()
    game.env["FULCRUM_CAMPAIGN"] = str(game.file)
    game.refuses("card target 7 --vp 9", "rebuild", 3)


def test_an_empty_campaign_variable_names_none(game):
    game.env["FULCRUM_CAMPAIGN"] = ""
    game("setup new Testland --length short")
    assert game.status["name"] == "Testland" and game.file.exists()


@pytest.mark.parametrize("value", ["", "relative", "."])
@pytest.mark.parametrize("name", ["XDG_CONFIG_HOME", "APPDATA", "HOME"])
def test_an_empty_or_relative_folder_counts_as_not_set(monkeypatch, name, value):
    monkeypatch.setenv("FULCRUM_HOME", "")
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.delenv(name, raising=False)
    usual = paths.home().folder
    monkeypatch.setenv(name, value)
    assert paths.home().folder == usual
    assert os.environ.get(name, "") == value


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="these systems have no XDG_CONFIG_HOME")
def test_an_absolute_config_folder_holds_the_box(monkeypatch, tmp_path):
    monkeypatch.delenv("FULCRUM_HOME", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert paths.home().folder == Path(tmp_path).resolve() / "fulcrum"


def test_a_pipe_gets_utf_8_when_the_encoding_variable_is_empty(game):
    game("setup new Köthen --length short --days 3 --so 10")
    env = game.env | {"PYTHONIOENCODING": "", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Köthen".encode() in game.spawn("status", env=env).communicate()[0]


def test_a_refusal_names_a_campaign_that_is_in_another_folder(game):
    game.begin()
    assert "another folder" not in game.run("setup pilot 104 green").err
    game.folder /= "elsewhere"
    game.folder.mkdir()
    game.refuses("setup pilot 104 green", f"The campaign in use is in another folder: {game.file}")
    assert "another folder" not in game.run("setup pilot").err
