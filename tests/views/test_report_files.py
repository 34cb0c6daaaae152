"""`report -o` replaces an earlier report whole, and nothing of the player's own."""

import codecs
import io
import os
import shutil
import stat
import zipfile

import pytest
from faults import HOW, put_back, run_with_fault
from support import ROOT

from fulcrum_cli.store import causes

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


@pytest.mark.parametrize("form", FORMATS)
def test_an_earlier_report_is_replaced_at_any_stage_however_it_was_saved(small, out, form):
    shutil.copytree(ROOT / "campaigns", small.folder / "other")
    small("setup new '# [b] 1. Köthen' --length long --days 9 --so 50 --interceptor", "use testland")
    (odd,) = small.file.parent.glob("b-*.toml")
    for campaign in ("testland", "other/example.toml", str(odd)):
        text = small.text(["report", "--format", form, "-c", campaign])
        for saved in (text.encode(), codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()):
            out.write_bytes(saved)
            assert_replaced(small, out)


@pytest.mark.parametrize("sample", sorted((ROOT / "tests/data/reports").iterdir()), ids=lambda path: path.name)
def test_a_report_from_the_first_release_is_replaced(small, out, sample):
    shutil.copyfile(sample, out)
    assert_replaced(small, out)


def test_a_workbook_is_replaced_only_as_it_was_written(small):
    book = small.folder / "log.xlsx"
    small.refuses("report --format xlsx", "-o report.xlsx", 2)
    assert small("report -o log.xlsx", "report -o log.xlsx")["format"] == "xlsx"
    with zipfile.ZipFile(io.BytesIO(book.read_bytes())) as old, zipfile.ZipFile(book, "w") as saved_again:
        for name in old.namelist():
            saved_again.writestr(name, old.read(name))
    small.refuses("report -o log.xlsx", "--force")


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


@pytest.mark.parametrize("form", FORMATS)
def test_a_report_that_was_added_to_is_the_players_own(small, out, form):
    text = small.text(f"report --format {form}")
    for own in (f"My notes.\n{text}", f"{text}My notes.\n"):
        out.write_bytes(own.encode())
        small.refuses("report -o out.txt", "--force")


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
    small.refuses("report -o nowhere/out.md", "does not exist", 3)
    small.refuses("report -o folder.md --force", "it is a folder", 3)
    small.refuses("report -o file/out.md", "is a file, not a folder", 3)


def test_a_read_only_report_is_left_alone(small, out, monkeypatch):
    small("report -o out.txt")
    out.chmod(0o444)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # as it is for anyone but root
    small.refuses("report -o out.txt --format csv", "it is read-only", 3)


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
    monkeypatch.setattr(causes, "WINDOWS", True)
    small.refuses("report -o aux.html --force", "for a device")
