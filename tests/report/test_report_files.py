"""`report -o` replaces the campaign's own unedited report whole, and nothing of the player's own."""

import codecs
import io
import os
import shutil
import stat
import zipfile

import pytest
from faults import HOW, put_back, run_with_fault

from fulcrum_cli.store import disk

FORMATS = ["html", "markdown", "bbcode", "bgg", "csv", "json"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links, modes or special files")


@pytest.fixture
def small(game):
    game("setup new Testland --length short")
    return game


@pytest.fixture
def out(small):
    return small.folder / "out.txt"


def assert_replaced(game, out):
    game("report -o out.txt --format csv")
    assert out.read_bytes() == game.text("report --format csv").encode()


@pytest.mark.parametrize("form", [*FORMATS, "xlsx"])
def test_the_campaigns_own_report_is_replaced_after_more_play(small, out, form):
    small(f"report -o out.txt --format {form}", "note More")
    assert_replaced(small, out)


def test_a_bom_and_crlf_are_no_edit(small, out):
    small("report -o out.txt")
    out.write_bytes(codecs.BOM_UTF8 + out.read_bytes().replace(b"\n", b"\r\n"))
    assert_replaced(small, out)


@pytest.mark.parametrize("form", FORMATS)
def test_a_report_that_was_edited_anywhere_is_the_players_own(small, out, form):
    small(f"report -o out.txt --format {form}")
    text = out.read_bytes()
    for at in (0, len(text) // 2, len(text)):
        out.write_bytes(text[:at] + b"Mine" + text[at:])
        small.refuses(f"report -o out.txt --format {form}", "--force")


@pytest.mark.parametrize("form", [*FORMATS, "xlsx"])
def test_another_campaigns_report_is_kept(game, form):
    game.begin().fly(44, "101 102")
    game(f"report -o out.txt --format {form}", "setup new Testland --length short -c other.toml")
    game.refuses(f"report -o out.txt --format {form}", "--force")


def test_the_report_of_a_copy_or_of_an_earlier_campaign_in_the_same_file_is_kept(small):
    shutil.copytree(small.file.parent, small.folder / "copy")
    small("note First", "report -o out.txt")
    small.refuses("report -o out.txt -c copy/testland.toml", "--force")
    shutil.rmtree(small.file.parent)
    small("setup new Testland --length short")
    small.refuses("report -o out.txt", "--force")


def test_a_workbook_is_replaced_only_as_it_was_written(small):
    book = small.folder / "log.xlsx"
    small.refuses("report --format xlsx", "-o report.xlsx", 2)
    assert small("report -o log.xlsx", "report -o log.xlsx")["format"] == "xlsx"
    with zipfile.ZipFile(io.BytesIO(book.read_bytes())) as old, zipfile.ZipFile(book, "w") as saved_again:
        for name in old.namelist():
            saved_again.writestr(name, old.read(name))
    small.refuses("report -o log.xlsx", "--force")


def test_a_comment_in_the_campaign_file_is_in_the_journal_and_in_no_report(game):
    game.begin()("note Public")
    game.edit('name = "Testland"', 'name = "Testland" # Private')
    for line in ("status", "day draw 44"):  # before the comment is journaled, and after
        game(line, "report -o log.xlsx")
        with zipfile.ZipFile(game.folder / "log.xlsx") as book:
            assert not any(b"Private" in book.read(name) for name in book.namelist())
        for command in ("log", "log --json", "report --day 1", *(f"report --format {form}" for form in FORMATS)):
            assert "Private" not in game.text(command)
        assert "Public" in game.text("report") and "Private" in game.text("history --full")


def test_an_empty_file_is_replaced(small, out):
    out.touch()
    assert_replaced(small, out)


@pytest.mark.parametrize(
    "own",
    [
        b"day rest\n",
        b"# Testland\n\nMy notes.\n",
        b"<!DOCTYPE html>\n</html>",
        b'{"name": "x"}',
        b"day,vp\n",
        b"\xff\0",
    ],
)
def test_a_players_own_file_is_replaced_only_by_force(small, out, own):
    for forced in ("report -o out.txt --force", "--force report -o out.txt"):
        out.write_bytes(own)
        small.refuses("report -o out.txt", "--force")
        small(forced)
        assert out.read_bytes() == small.text("report").encode()


def test_force_never_replaces_a_campaign_a_journal_or_a_box_under_any_name(small, out):
    for record in (small.file, small.journal, small.home / "box.toml"):
        small.refuses(["report", "--force", "--format", "csv", "-o", str(record)], "could be a campaign")
        shutil.copyfile(record, out)
        small.refuses("report --force -o out.txt", "could be a campaign")


@pytest.mark.parametrize("how", HOW)
def test_a_fault_at_any_step_leaves_the_old_report_or_the_new(small, out, how):
    small("report -o out.txt --format html")
    files, old, new = small.files(), out.read_bytes(), small.text("report").encode()
    step, struck = 0, True
    while struck:
        put_back(small, files)
        struck, ran = run_with_fault(small, "report -o out.txt", step, how)
        assert out.read_bytes() in (old, new)
        if ran:
            assert (ran.status, out.read_bytes()) in ((0, new), (3, old))
            assert small.files().keys() == files.keys()
        step += 1
    assert step > 4


def test_the_real_cause_is_named(small):
    (small.folder / "folder.md").mkdir()
    (small.folder / "file").touch()
    small.refuses("report -o nowhere/out.md", "no such file or directory", 3)
    small.refuses("report -o folder.md --force", "director", 3)
    small.refuses("report -o file/out.md", "not a directory", 3)


def test_a_read_only_report_is_left_alone(small, out, monkeypatch):
    small("report -o out.txt")
    out.chmod(0o444)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # as it is for anyone but root
    small.refuses("report -o out.txt --format csv", "permission denied", 3)


@posix_only
def test_a_link_is_followed_and_the_mode_kept(small, out):
    target = small.folder / "site.md"
    out.symlink_to(target)
    small("report -o out.txt")
    target.chmod(0o600)
    assert_replaced(small, target)
    assert out.is_symlink() and stat.S_IMODE(target.stat().st_mode) == 0o600


@posix_only
def test_a_box_that_is_a_link_is_still_a_box(small, out):
    out.write_text("# My cards\n")
    (small.home / "box.toml").unlink()
    (small.home / "box.toml").symlink_to(out)
    small.refuses("report --force -o out.txt", "could be a campaign")


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(small, out):
    os.mkfifo(out)
    with os.fdopen(os.open(out, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        small("report -o out.txt")
        assert pipe.read() == small.text("report").encode()
    assert out.is_fifo()
    assert small.spawn("report -o /dev/stdout").communicate()[0].startswith(b"# Testland\n")


@posix_only
def test_a_device_is_written_to_and_not_replaced(small):
    assert small("report -o /dev/null")["file"] == "/dev/null"
    assert stat.S_ISCHR(os.stat("/dev/null").st_mode)  # noqa: PTH116


@pytest.mark.skipif(os.name == "nt", reason="if the guard failed there, a real device would be opened")
def test_a_device_name_is_refused_on_windows_alone(small, monkeypatch):
    small("report -o aux.html")
    monkeypatch.setattr(disk, "WINDOWS", True)
    small.refuses("report -o aux.html --force", "for a device")
