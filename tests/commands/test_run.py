import json

import pytest

from fulcrum_cli.commands.words import join, split


def test_a_script_stops_at_the_first_error_and_names_its_line(game):
    (game.folder / "s.txt").write_bytes(
        "\ufeff# set-up\r\nsetup new Testland --length short # short\r\n\r\nsummary\r\nnote no".encode()
    )
    ran = game.run("run s.txt --json")
    assert (ran.status, len(ran.out.splitlines())) == (1, 2)
    assert "s.txt line 4" in ran.err
    assert len(game("history")["entries"]) == 1


def test_a_script_cannot_run_itself(game):
    (game.folder / "s.txt").write_text("run s.txt")
    game.refuses("run s.txt", "cannot run another", 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note it's the CO's fault", ["note", "it's", "the", "CO's", "fault"]),
        (r'use "C:\My Games\a.toml"', ["use", r"C:\My Games\a.toml"]),
        ("fulcrum setup pilot 'Onyx 1' green", ["setup", "pilot", "Onyx 1", "green"]),
        ("day draw #16 # the bridge", ["day", "draw", "#16"]),
        ('note 5" and 3" guns', ["note", '5"', "and", '3"', "guns"]),
        ('adjust --why "the 5" gun jammed"', ["adjust", "--why", 'the 5" gun jammed']),
        ('mission arm "Onyx 1" 2x"Iron Bomb"', ["mission", "arm", "Onyx 1", "2xIron Bomb"]),
        ("setup pilot \u201cOnyx 1\u201d green", ["setup", "pilot", "Onyx 1", "green"]),
        ("setup gci \u201eBad Saarow\u201c", ["setup", "gci", "Bad Saarow"]),
        ("day zampolit \u2018CO\u2019s Day\u2019", ["day", "zampolit", "CO\u2019s Day"]),
        ("note \u201cAll well\u201d", ["note", "All well"]),
        ("note He said \u201cgo\u201d", ["note", "He", "said", "\u201cgo\u201d"]),
        ("note 'tis the pilots' day", ["note", "'tis", "the", "pilots'", "day"]),
        ('adjust --why="a # b"', ["adjust", "--why=a # b"]),
    ],
)
def test_apostrophes_and_backslashes_survive(line, words):
    assert split(line) == words == split(join(words))


@pytest.mark.parametrize("between", ["\r", "\r\n\ufeff", "\ufeff", "\r\n\x1a"])
def test_any_line_end_and_joined_files(game, between):
    (game.begin().folder / "s.txt").write_bytes(f"\ufeffnote one{between}note two".encode())
    game("run s.txt")
    assert [entry["command"] for entry in game("history --last 2")["entries"]] == ["note one", "note two"]


@pytest.mark.parametrize("piece", [" 'a", ' 5"', " \u201ca", " \u2018a", "a='"])
def test_a_long_line_of_open_quotes_keeps_them(piece):
    assert "".join(split("x" + piece * 50_000 + "z")) == "x" + piece.strip() * 50_000 + "z"


def test_the_pointer_to_the_current_campaign_as_notepad_saves_it(game):
    pointer = game.begin().home / "current.txt"
    pointer.write_bytes(b"\xef\xbb\xbf" + pointer.read_bytes().replace(b"\n", b" \r\n"))
    assert game.status["name"] == "Testland"


def files_in(game):
    return {
        path: path.read_bytes() for folder in (game.folder, game.home) for path in folder.rglob("*") if path.is_file()
    }


def test_a_stop_gives_the_command_that_goes_on(game):
    script = game.begin().folder / "s.txt"
    script.write_text("note one\n\nnot two\nnote three")
    assert "fulcrum run s.txt --from 3" in game.run("run s.txt").err
    script.write_text("note one\n\nnote two\nnote three")
    game("run s.txt --from 3")
    commands = [entry["command"] for entry in game("history --last 3")["entries"]]
    assert commands == ["note one", "note two", "note three"]
    game.refuses("run s.txt --from 5", "no command at line 5", 2)


def test_a_rehearsal_plays_each_line_on_the_last_and_writes_nothing(game):
    lines = (
        "note one",
        "card weapon Pebble --wp 1",
        "undo",
        "redo",
        "report -o story.md",
        "setup new Other --practice --length short",
    )
    (game.begin().folder / "s.txt").write_text("\n".join((*lines, "status", "list", "use other", "check")))
    before = files_in(game)
    assert game("run s.txt --dry-run") == {"dry_run": True, "commands": 10}
    assert files_in(game) == before
    assert game.status["name"] == "Testland"


def test_a_rehearsal_follows_a_campaign_into_the_archive(game):
    game.begin()
    (game.folder / "s.txt").write_text("archive\nsetup new Testland --length short\n", encoding="utf-8")
    before = files_in(game)
    assert game("run s.txt --dry-run") == {"dry_run": True, "commands": 2}
    assert files_in(game) == before


def test_a_rehearsal_lists_all_that_a_script_lacks(bare):
    lines = (
        "setup new Trial --length short --days 2 --so 10",
        'setup pilot "Onyx 1" green --aircraft Fighter --cost 0',
        'setup pilot "Onyx 2" green 5/1/3/6 --aircraft Striker',
        "setup done",
        "setup dome",
    )
    (bare.folder / "s.txt").write_text("\n".join(lines))
    before, ran = files_in(bare), bare.run("run s.txt --dry-run --json")
    error = json.loads(ran.out)["error"]
    assert (ran.status, error["code"], files_in(bare)) == (1, "missing", before)
    assert [line.split(":")[0].strip() for line in error["message"].splitlines()[1:]] == [
        f"line {n}" for n in (2, 3, 4, 5)
    ]
    keys = [want["key"] for want in error["wants"]]
    assert ["pilots", "Onyx 1", "green", "cool"] in keys
    assert ["aircraft", "Striker", "cost"] in keys
