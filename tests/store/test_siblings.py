"""Each campaign file has a journal of its own, whatever it is called."""

import shutil

import pytest

NAMES = ["testland.bak", "testland", "testland.toml.bak", "testland.bak.toml", "testland.1"]


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_has_the_history_and_never_changes_the_original(game, name):
    game.begin()("adjust --so -1")
    before = game.file.read_bytes(), game.journal.read_bytes()
    shutil.copy(game.file, game.file.with_name(name))
    game(f"undo -c campaigns/{name}", f"check -c campaigns/{name}")
    assert game(f"status -c campaigns/{name}")["so"] == 30
    assert (game.file.read_bytes(), game.journal.read_bytes()) == before


def test_names_that_differ_only_in_their_ending_are_different_campaigns(game):
    names = ["v1.2", "v1.3", "v1.toml", "v1.2.toml"]
    for vp, name in enumerate(names, 1):
        game(f"setup new Testland --length short -c {name}", f"adjust --vp {vp} -c {name}")
    assert [(game(f"status -c {name}")["vp"], game(f"check -c {name}")["entries"]) for name in names] == [
        (vp, 2) for vp in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize("found", ["sound", "missing", "damaged", "torn", "behind"])
def test_a_file_that_the_first_release_named_by_its_stem_keeps_its_history(game, found):
    old = game.begin().file.read_bytes()
    game("adjust --so -1")
    file, journal = game.file.rename(game.folder / "v1.2"), game.journal.rename(game.folder / "v1.journal.jsonl")
    if found == "missing":
        file.unlink()
    elif found == "damaged":
        game.edit("setup gci", "setup gcj", journal)
    elif found == "torn":
        journal.write_bytes(journal.read_bytes()[:-50])
    elif found == "behind":
        file.write_bytes(old)
    before = journal.read_bytes()
    if found in ("missing", "damaged"):
        game("rebuild -c v1.2")
    game("setup new Other --sheet Testland --length short -c v1.3", "undo -c v1.2")
    assert (game("check -c v1.2")["entries"], game("status -c v1.2")["so"], journal.read_bytes()) == (15, 30, before)
    shutil.copy(file, file.with_suffix(".bak"))
    assert game("redo -c v1.bak", "status -c v1.bak")["so"] == 29


@pytest.mark.parametrize(
    "name",
    [
        "testland (Laptop's conflicted copy 2026-01-02).toml",
        "testland.journal (conflicted copy 2026-01-02 101500).jsonl",
        "testland (conflicted copy).journal.jsonl",
        "testland.sync-conflict-20260102-101500-ABCDEFG.toml",
        "testland.journal.sync-conflict-20260102-101500-ABCDEFG.jsonl",
        "testland (1).toml",
        "testland.journal 2.jsonl",
        "testland-DESKTOP-4F2.toml",
    ],
)
def test_check_and_list_point_out_a_conflicted_copy(game, name):
    game("setup new Testland --length short")
    shutil.copy(game.file, game.file.with_name(name))
    assert name in game("check")["notices"][0]
    assert name in game.said("list")


def test_another_campaign_with_a_like_name_is_no_conflicted_copy(game):
    for name in ("testland-conflict", "testland 2", "testland-B", "testland"):
        game(f"setup new Testland --length short -c 'campaigns/{name}.toml'")
    assert game("check")["notices"] == []


def test_check_lists_each_of_a_boxs_many_mistakes(game):
    (game.home / "box.toml").write_text("".join(f"[weapons.W{number}]\nwq = 1\n" for number in range(2000)))
    game.refuses("check", "2000 problems found", 3)
