"""Each thing that can be found on opening a campaign."""

import os
import shutil
import stat
import sys

import pytest
from support import sweep

from fulcrum_cli.store import disk


@pytest.fixture
def saved(game):
    game.begin()("adjust --so -1")
    return game


def notices(game):
    return " ".join(game.status["notices"])


def test_a_file_one_entry_behind_rolls_forward(saved):
    old = saved.file.read_bytes()
    saved("adjust --so -2")
    saved.file.write_bytes(old)
    assert ("rolled forward" in notices(saved), saved.status["so"], saved.file.read_bytes()) == (True, 27, old)
    saved("note x")
    assert notices(saved) == ""


def test_the_last_entry_cut_at_every_byte(saved):
    toml, before = saved.file.read_bytes(), saved.journal.read_bytes()
    saved("adjust --so -2")
    whole = saved.journal.read_bytes()
    sizes = range(len(before), len(whole) + 1)
    for size in sweep(sizes, quick=[*sizes[:2], *(size for size in sizes if size % 40 == 0), *sizes[-3:]]):
        saved.file.write_bytes(toml)
        saved.journal.write_bytes(whole[:size])
        so = 27 if size >= len(whole) - 1 else 29
        assert saved.status["so"] == so
        if size % 40 == 0 or size >= len(whole) - 2:
            saved("adjust --so -5", "check")
            assert saved.status["so"] == so - 5
            torn = whole[len(before) : size] if so == 29 else b""
            assert not torn or torn in saved.journal.with_suffix(".jsonl.torn").read_bytes()


def test_a_torn_last_entry_that_the_file_already_shows_is_not_lost(saved):
    saved.journal.write_bytes(saved.journal.read_bytes()[:-50])
    saved("note x", "check")
    assert saved.status["so"] == 29


def test_a_hand_edit_is_journaled_and_undoable(saved):
    saved.edit("so = 29", "so = 50")
    saved("adjust --so 1")
    assert (saved.status["so"], saved("history")["entries"][-2]["marks"]) == (51, ["hand-edited"])
    saved("undo 2")
    assert saved.status["so"] == 29


def test_a_save_from_an_editor_opened_long_ago_is_merged_by_key(saved):
    old = saved.file.read_text()
    saved("adjust --so -2", "day draw 10", "adjust --stress 2 --pilot 102")
    saved.file.write_text(old.replace("vp = 0", "vp = 5"))
    saved("note x")
    assert (saved.status["vp"], saved.status["so"], saved.pilot(102)["stress"]) == (5, 27, 2)
    saved.file.write_text(old.replace("so = 29", "so = 1"))
    saved.refuses("note x", "so: the file has 1, the game 27", 3)


def test_a_save_in_the_middle_of_a_commit_is_not_overwritten(saved, monkeypatch):
    append = disk.append
    monkeypatch.setattr(disk, "append", lambda *args: (append(*args), saved.edit("vp = 0", "vp = 5")))
    assert "was recorded" in saved("adjust --so -2")["notices"][0]
    assert (saved.status["vp"], saved.status["so"]) == (5, 27)


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b" = ", b"="),
        lambda data: data.replace(b'"average"', b'"Average"').replace(b"\nso =", b"\nSO ="),
    ],
)
def test_a_file_that_was_only_saved_again_is_unchanged(saved, resave):
    saved.file.write_bytes(resave(saved.file.read_bytes()))
    saved.journal.write_bytes(b"\xef\xbb\xbf" + saved.journal.read_bytes().replace(b"\n", b"\r\n"))
    assert (saved("note x")["seq"], saved("check")["notices"]) == (15, [])


def test_comments_move_to_the_journal_where_undo_steps_over_them(saved):
    saved.edit('name = "Testland"', 'name = "Testland" # my "best" run')
    assert "moved to the journal" in saved("undo")["notices"][0]
    assert (saved.status["so"], 'Noted: my "best" run' in saved.text("history --full")) == (30, True)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("so = 29", "so = ", "line 10"),
        ("so = 29", 'so = "lots"', "so: expected a whole number"),
        ("stress = 0", "stress = -1", "pilots.onyx-101.stress"),
        ("stress = 0", "stres = 0", "Did you mean stress?"),
        ('co = "onyx-101"', 'co = "onyx-103"', "cannot also be the Zampolit"),
        ("day = 1", "day = 9", "beyond days"),
    ],
)
def test_a_broken_file_names_the_place_and_rebuild_keeps_it(saved, old, new, place):
    saved.edit(old, new)
    broken = saved.file.read_bytes()
    saved.refuses("note x", place, 3)
    saved("rebuild")
    assert (saved.status["so"], saved.file.with_suffix(".toml.broken").read_bytes()) == (29, broken)


def test_a_missing_file_is_rebuilt(saved):
    before = saved.file.read_bytes()
    saved.file.unlink()
    saved.refuses("status", "fulcrum rebuild", 3)
    saved.refuses("setup new Testland --length short", "restore it")
    saved("rebuild")
    assert saved.file.read_bytes() == before


def test_a_missing_journal_starts_again_from_the_file(saved):
    saved.journal.unlink()
    assert "new one starts" in saved("adjust --so -1")["notices"][0]
    assert (saved("check")["entries"], saved.status["so"]) == (2, 28)


@pytest.mark.parametrize("move", [shutil.copy, shutil.move])
def test_a_copied_or_renamed_file_finds_its_history(saved, move):
    before = saved.journal.read_bytes()
    move(saved.file, saved.file.with_name("other.toml"))
    saved("undo -c other")
    assert (saved("status -c other")["so"], saved.journal.read_bytes()) == (30, before)


@pytest.mark.parametrize(("flag", "so"), [("", 20), ("--from-file", 29)])
@pytest.mark.parametrize("stamp", ['"14:', '"77:'])
def test_an_old_copy_or_an_unknown_stamp_is_the_players_choice(saved, stamp, flag, so):
    old = saved.file.read_text()
    saved("adjust --so -4", "adjust --so -5")
    saved.file.write_text(old.replace('"14:', stamp))
    saved.refuses("note x", "rebuild --from-file", 3)
    saved(f"rebuild {flag}", "check")
    assert saved.status["so"] == so


@pytest.mark.parametrize("flag", ["", "--from-file"])
def test_a_journal_damaged_earlier(saved, flag):
    saved("adjust --so -4", "note x")
    saved.edit("adjust --so -1", "adjust --so -9", saved.journal)
    damaged = saved.journal.read_bytes()
    saved.refuses("undo", "line 14", 3)
    saved.refuses("check", "line 14", 3)
    saved(f"rebuild {flag}", "note y", "check")
    assert (saved.status["so"], saved.journal.with_suffix(".jsonl.damaged").read_bytes()) == (25, damaged)


@pytest.mark.parametrize("line", ["status", "note x", "rebuild", "rebuild --from-file"])
def test_a_newer_format_is_left_alone(saved, line):
    saved.edit("format = 2", "format = 3")
    saved.refuses(line, "Upgrade", 3)


def test_check_lists_every_problem_at_once(saved):
    saved.edit("so = 29", "so = true")
    saved.edit("setup gci", "setup gcj", saved.journal)
    saved.edit("hits = 4", "hist = 4", saved.home / "box.toml")
    saved.refuses("check", "3 problems found", 3)


def test_a_held_lock_is_a_plain_message(saved, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0.05)
    with disk.lock(saved.file):
        saved.refuses("note x", "locked by another", 3)
        assert saved.status["so"] == 29


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX links and modes")
def test_a_link_stays_a_link_and_the_mode_is_kept(saved):
    saved.file.chmod(0o600)
    (link := saved.folder / "link.toml").symlink_to(saved.file)
    saved("adjust --so -1 -c link.toml")
    assert (link.is_symlink(), stat.S_IMODE(saved.file.stat().st_mode), saved.status["so"]) == (True, 0o600, 28)


@pytest.mark.parametrize("name", ["../../escape", "/etc/passwd", "..\\up", "CON", "a\x1b[31mb"])
def test_a_name_cannot_place_its_file_outside_the_folder(game, name):
    game.text(["setup", "new", name, "--length", "short", "--sheet", "Testland"])
    assert os.path.dirname(game("list")["campaigns"][0]["file"]) == str(game.file.parent)  # noqa: PTH120
    assert "\x1b" not in game.text("status")


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        pytest.param("#" * 3_000_000, "limit of 2 MB", id="size"),
        pytest.param("a = " + "[" * 5000, "limit of 12", id="lists"),
        pytest.param("a" + ".a" * 200_000 + " = 1", "limit of 12", id="keys"),
        pytest.param("so = " + "9" * 9000, "not valid TOML", id="number"),
    ],
)
def test_limits_on_files(saved, text, saying):
    saved.file.write_text(text)
    saved.refuses("status", saying, 3)


def test_limits_on_what_is_typed(saved):
    saved.refuses(["note", "x" * 4001], "limit is 4000", 2)
    saved.refuses("adjust --so 1000", "up to 999", 2)
    saved.edit("so = 29", "so = 99999")
    saved.refuses("adjust --so 1", "out of bounds")


def test_a_file_saved_as_utf_16_names_the_cause(saved):
    saved.file.write_text(saved.file.read_text(), encoding="utf-16")
    saved.refuses("status", "not saved as UTF-8", 3)


def test_an_editor_that_saves_twice_can_take_its_edit_back(game):
    buffer = game.begin().file.read_text(encoding="utf-8")
    for text in (buffer.replace("\nvp = 0", "\nvp = 90"), buffer.replace("\nso = 30", "\nso = 20")):
        game.file.write_text(text, encoding="utf-8")
        game("note Saved")
    assert (game.status["vp"], game.status["so"]) == (0, 20)


def test_another_campaigns_journal_is_named_and_set_aside(game):
    game.begin()("setup new Other --sheet Testland --length short --seed 2", "use testland")
    game.journal.write_bytes(game.journal.with_name("other.journal.jsonl").read_bytes())
    game.refuses("status", "another campaign, 'Other'", status=3)
    assert game("rebuild --from-file", "log")["complete"] is False
    assert game.status["name"] == "Testland"


def test_swapped_files_are_named(game):
    campaign, journal = game.begin().file.read_bytes(), game.journal.read_bytes()
    game.file.write_bytes(journal)
    game.journal.write_bytes(campaign)
    game.refuses("rebuild", "swap them back", status=3)
