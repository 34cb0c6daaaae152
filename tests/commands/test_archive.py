from pathlib import Path

NEW = "setup new Trial --practice --length short"


def test_an_archived_campaign_leaves_the_lists_and_opens_whole(bare):
    path = Path(bare(NEW)["file"])
    bare("note A false start")
    before = {each.name: each.read_bytes() for each in path.parent.glob("trial*")}
    aside = Path(bare("archive")["file"])
    assert {each.name: each.read_bytes() for each in aside.parent.glob("trial*")} == before
    assert (bare("list")["campaigns"], bare("career")["campaigns"], list(path.parent.glob("trial*"))) == ([], 0, [])
    bare.refuses("note Nowhere", "No campaign is open")
    bare(f'use "{aside}"')
    assert bare("check")["entries"] == 2


def test_its_name_is_free_again_and_a_second_one_replaces_nothing(bare):
    files = [(bare(NEW), bare("archive trial"))[1]["file"] for _ in range(2)]
    assert [Path(each).name for each in files] == ["trial.toml", "trial-2.toml"]


def test_it_says_which_campaign_is_current_afterwards(bare):
    bare(NEW.replace("Trial", "Real"), NEW)
    assert "real.toml" in bare.text("archive").splitlines()[-1]
    assert bare.status["name"] == "Real"


def test_a_dry_run_moves_nothing_and_only_a_campaign_is_moved(bare):
    path = Path(bare(NEW)["file"])
    bare("archive --dry-run")
    (bare.folder / "notes.toml").write_text("a = 1")
    assert bare.run("archive notes.toml").status == 3
    assert (path.exists(), (bare.folder / "notes.toml").exists()) == (True, True)
