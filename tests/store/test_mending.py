"""A damaged line of the journal costs that entry's detail, and no more."""

import json
import shutil

import pytest
from support import ROOT, sweep

EXAMPLE = (ROOT / "campaigns" / "example.journal.jsonl").read_bytes().splitlines(keepends=True)
DAMAGE = {
    "altered": lambda lines, at: [lines[at].replace(b'"command":"', b'"command":"x', 1), *lines[at + 1 :]],
    "halved": lambda lines, at: [lines[at][: len(lines[at]) // 2] + b"\n", *lines[at + 1 :]],
    "deleted": lambda lines, at: lines[at + 1 :],
}
DISORDER = {
    "doubled": lambda lines, at: [lines[at], *lines[at:]],
    "swapped": lambda lines, at: [*lines[at + 1 : at + 2], lines[at], *lines[at + 2 :]],
    "joined": lambda lines, at: [lines[at].rstrip(), *lines[at + 1 :]],
    "marked": lambda lines, at: [b"<<<<<<< HEAD\n", lines[at], b"=======\n", b">>>>>>> other\n", *lines[at + 1 :]],
}


@pytest.fixture
def example(game):
    game.file.parent.mkdir()
    shutil.copyfile(ROOT / "campaigns" / "example.toml", game.file)
    game.journal.write_bytes(b"".join(EXAMPLE))
    game("use testland")
    return game


def lines_of(game):
    return game.journal.read_bytes().splitlines(keepends=True)


def outline(game):
    days = game("log")["days"]
    return [
        (
            day["day"],
            day["so"],
            day["vp"],
            [(each["target"], each["vp"], list(each["sorties"])) for each in day["missions"]],
        )
        for day in days
    ]


def each_line_damaged(game, how):
    """Yields each line's place, once it has been damaged and the campaign rebuilt to the campaign file's state."""
    lines, toml = lines_of(game), game.file.read_bytes()
    every = range(len(lines))
    for at in sweep(every, quick=every if len(lines) < 30 else [*every[::20], every[-1]]):
        for copy in game.file.parent.glob("*.damaged*"):
            copy.unlink()
        game.file.write_bytes(toml)
        game.journal.write_bytes(b"".join([*lines[:at], *how(lines, at)]))
        game("rebuild", "check")
        assert game.file.read_bytes() == toml, at
        yield at


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_line_costs_only_its_own_detail(example, how):
    whole = outline(example)
    for at in each_line_damaged(example, DAMAGE[how]):
        mended = lines_of(example)
        assert mended[:at] + mended[at + 1 :] == EXAMPLE[:at] + EXAMPLE[at + 1 :]
        assert json.loads(mended[at])["state"] == json.loads(EXAMPLE[at])["state"]
        assert outline(example) == whole, at
        if how == "deleted":
            example.text("report")
            example.attempt("amend 3 --strike --dry-run")
            example("undo 3", "check")


@pytest.mark.parametrize("how", DISORDER)
def test_lines_out_of_order_cost_nothing(example, how):
    for _ in each_line_damaged(example, DISORDER[how]):
        assert lines_of(example) == EXAMPLE


def test_a_lost_debrief_still_shows_the_target_destroyed_and_the_flight_home(game):
    game.begin().fly(10, "102")("debrief --destroyed", "note x")
    game.journal.write_bytes(b"".join(line for line in lines_of(game) if b"debrief --destroyed" not in line))
    mission = game("rebuild", "log")["days"][0]["missions"][0]
    assert (mission["target_status"], mission["sorties"]["onyx-102"]["fate"]) == ("X", "returned")


def test_a_lost_entry_can_be_typed_in_again(game):
    game.begin()("adjust --so -1", "adjust --vp 2")
    game.edit("adjust --so -1", "adjust --so -9", game.journal)
    game("rebuild", "amend 14 adjust --so -1", "check")
    assert (game.status["so"], game.status["vp"]) == (29, 2)


def test_a_lost_undo_redo_or_amend_leaves_the_same_books_and_a_history_that_adds_up(game):
    game("setup new Testland --length short", "adjust --so -1", "adjust --so -2", "note x", "undo", "undo", "redo")
    game("adjust --vp 2", "amend 2 adjust --so -5", "adjust --vp 1", "undo 2", "redo", "amend 8 adjust --vp 4")
    for at in each_line_damaged(game, DAMAGE["deleted"]):
        last = game("adjust --vp 1")["seq"]
        game(f"amend {last} --strike", "check")
        assert (game.status["so"], game.status["vp"]) == (23, 4), at


@pytest.mark.parametrize(
    "gone",
    [
        (0, 1),
        (2, 30),
        (4, 12),
        (18, 24, 32, 42, 49, 51),
        (20, 21, 22),
        (5, 25, 40),
        (len(EXAMPLE) - 3, len(EXAMPLE) - 1),
    ],
)
@pytest.mark.parametrize("scrap", [False, True])
def test_several_damaged_lines_leave_the_entries_before_and_after_them(example, gone, scrap):
    toml = example.file.read_bytes()
    lines = list(EXAMPLE)
    for at in gone:
        lines[at] = lines[at].replace(b'"command":"', b'"command":"x', 1) if scrap else b""
    example.journal.write_bytes(b"".join(lines))
    example("rebuild", "check", "log")
    commands = [[json.loads(line)["command"] for line in each] for each in (lines_of(example), EXAMPLE)]
    kept = [at for at, (now, was) in enumerate(zip(*commands, strict=False)) if now == was]
    assert set(kept) >= {*range(gone[0]), *range(gone[-1] + 1, len(EXAMPLE))}
    assert example.file.read_bytes().partition(b"name = ")[2] == toml.partition(b"name = ")[2]
    example.attempt("undo 40")


def test_a_hand_edit_and_its_comment_outlive_the_mending(game):
    game.begin()("adjust --so -1", "adjust --vp 2", "note x")
    game.journal.write_bytes(b"".join(line for line in lines_of(game) if b"--vp 2" not in line))
    game.edit("so = 29", "so = 50 # a gift")
    game("rebuild", "check")
    assert (game.status["so"], game.status["vp"], "a gift" in game.text("history --full")) == (50, 2, True)


def test_without_the_campaign_file_a_damaged_lines_changes_count_if_the_next_hash_agrees(example):
    toml = example.file.read_bytes()
    example.file.unlink()
    example.journal.write_bytes(b"".join([*EXAMPLE[:2], *DAMAGE["altered"](EXAMPLE, 2)]))
    assert "The state is exact" in example.said("rebuild")
    assert example.file.read_bytes() == toml


def test_a_state_that_no_hash_proves_is_not_guessed(game):
    game.begin()("adjust --vp 2", "adjust --so -1")
    game.journal.write_bytes(b"".join(line for line in lines_of(game) if b"--vp 2" not in line))
    game.file.unlink()
    assert "only in the old journal" in game.said("rebuild")
    assert (game.status["so"], game.status["vp"], game("check")["ok"]) == (30, 0, True)


@pytest.mark.parametrize("markers", [(b"", b"", b""), (b"<<<<<<< HEAD\n", b"=======\n", b">>>>>>> other\n")])
@pytest.mark.parametrize("kept", ["ours", "theirs"])
def test_two_diverged_journals_are_never_blended(game, markers, kept):
    shared, toml, sides = lines_of(game.begin()), game.file.read_bytes(), {}
    for side, line in (("ours", "adjust --so -1"), ("theirs", "adjust --vp 2")):
        game.journal.write_bytes(b"".join(shared))
        game.file.write_bytes(toml)
        game(line, line)
        sides[side] = b"".join(lines_of(game)[len(shared) :]), game.file.read_bytes()
    game.journal.write_bytes(
        b"".join([*shared, markers[0], sides["ours"][0], markers[1], sides["theirs"][0], markers[2]])
    )
    game.file.write_bytes(sides[kept][1])
    for line in ("check", "rebuild", "undo", "log"):
        game.refuses(line, "two diverged journals", 3)
    game("rebuild --from-file", "check")
    assert (game.status["so"], game.status["vp"]) == ((28, 0) if kept == "ours" else (30, 4))
    assert lines_of(game)[: len(shared)] == shared


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_journal_in_another_encoding_is_named_and_left_alone(example, encoding):
    example.journal.write_bytes(b"".join(EXAMPLE).decode().encode(encoding))
    for line in ("check", "status", "note x", "rebuild"):
        example.refuses(line, "not saved as UTF-8", 3)
    example.file.unlink()
    example.refuses("setup new Testland --length short", "already exists")


def test_a_journal_with_cr_line_ends_is_mended_whole(example):
    example.journal.write_bytes(b"".join(EXAMPLE).replace(b"\n", b"\r"))
    example.refuses("note x", "line ends", 3)
    example("rebuild")
    assert lines_of(example) == EXAMPLE


@pytest.mark.parametrize("notes", [1, 3])
@pytest.mark.parametrize("flag", ["", "--from-file"])
def test_an_older_journal_is_noticed_though_only_notes_are_missing(game, notes, flag):
    older = game.begin().journal.read_bytes()
    game(*["note x"] * notes)
    game.journal.write_bytes(older)
    for line in ("check", "note y"):
        game.refuses(line, "older copy", 3)
    game(f"rebuild {flag}", "note y", "check")
    assert game.journal.read_bytes().startswith(older)
