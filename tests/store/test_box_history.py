"""Changes to the box are taken back key by key, and nothing that was given since is lost."""

import json
import random
import shutil
import tomllib

import pytest
from attended import at_a_terminal
from faults import HOW, put_back, run_with_fault
from support import BOX

from fulcrum_cli.store import box_history

NEW = "setup new Testland --length short --days 3 --so 10"
OTHER = "setup new Other --length short --days 3 --so 10"


def box(game):
    """What the next campaign would be served."""
    path = game.home / "remembered.toml"
    document = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {key: value for key, value in document.items() if key != "format"}


def target(game):
    return box(game).get("targets", {}).get("7")


def importing(game, text, name="theirs.toml"):
    (game.folder / name).write_text(text, encoding="utf-8")
    return f"card import {name} --replace"


def names(done):
    return [[card["name"] for card in done[key]] for key in ("restored", "kept")]


# Imports


def test_an_import_is_taken_back_but_not_what_was_typed_since(bare):
    bare("card target 7 --hits 8", importing(bare, "[targets.7]\nhits = 5\nvp = 2\n[targets.8]\nvp = 1"))
    bare("card target 7 --vp 9")
    assert names(bare("card import --undo --dry-run")) == names(bare("card import --undo")) == [["7", "8"], ["7"]]
    assert box(bare) == {"targets": {"7": {"hits": 8, "vp": 9}}}


def test_an_import_is_taken_back_only_once(bare):
    bare(importing(bare, "[targets.7]\nvp = 2"), "card import --undo", "card target 7 --vp 2")
    bare.refuses("card import --undo", "no import to take back")


def test_a_value_that_was_typed_again_outlives_the_import_that_agreed_with_it(bare):
    bare(importing(bare, "[weapons.COMET]\nwp = 2\nhit = [7]"), "card weapon Comet --wp 2", "card import --undo")
    assert box(bare) == {"weapons": {"COMET": {"wp": 2}}}


def test_of_several_imports_the_last_that_changed_anything_is_taken_back(bare):
    bare(importing(bare, "[targets.7]\nvp = 1", "first.toml"), importing(bare, "[targets.7]\nvp = 2\nhits = 3"))
    bare("card import theirs.toml")
    bare.refuses(importing(bare, "[targets.7]\nvp = 'many'"), "mistakes", 3)
    bare("card import --undo")
    assert target(bare) == {"vp": 1}
    bare.refuses("card import --undo", "only once")


def test_a_whole_box_goes_in_and_out_again(bare):
    shutil.copyfile(BOX, bare.folder / "all.toml")
    bare("card target 32 --hits 1 --none trait")
    before = box(bare)
    bare("card import all.toml --replace")
    whole = box(bare)
    bare(f"card forget sheet '{next(iter(whole['sheets']))}'", "card forget --undo")
    assert box(bare) == whole
    assert names(bare("card import --undo"))[1] == []
    assert box(bare) == before


def test_a_hand_edit_outlives_the_import_that_made_its_card(bare):
    bare(importing(bare, "[targets.7]\nvp = 2\nhits = 3"))
    bare.edit("vp = 2", "vp = 4", bare.home / "remembered.toml")
    bare("card import --undo")
    assert target(bare) == {"vp": 4}


def test_a_card_whose_old_and_new_values_would_clash_stays_whole(bare):
    bare("card pilot 'Amber 11' skilled --okay 2 --shaken 4")
    bare(importing(bare, "[pilots.'Amber 11'.skilled]\nshaken = 9"), "card pilot amber-11 skilled --okay 6")
    assert names(bare("card import --undo")) == [[], ["Amber 11"]]
    assert box(bare)["pilots"]["Amber 11"]["skilled"] == {"okay": 6, "shaken": 9}


def test_what_is_left_of_an_imported_sheet_does_not_pass_for_all_of_it(bare):
    sheet = "[[sheets.Rain.zones]]\nname = 'Near'\nstress = 1\n[sheets.Rain.tracks]\ninfra = [{hits = 0}]"
    bare(importing(bare, sheet), "card zone Far --stress 2 --sheet Rain", "card track intel 0 1/1 --sheet Rain")
    bare("card import --undo")
    left = box(bare)["sheets"]["Rain"]
    assert ([zone["name"] for zone in left["zones"]], list(left["tracks"])) == (["Far"], ["intel"])
    assert left["more_targets"] and left["more_tracks"]


# A campaign's card commands


def test_undo_and_redo_of_a_card_command_reach_the_box(bare):
    bare(NEW, "card target 7 --vp 3 --hits 4", "card target 7 --vp 9")
    bare("undo --dry-run")
    assert target(bare)["vp"] == 9
    assert "Undone in your box too: Target 7" in bare.said("undo")
    assert target(bare) == {"vp": 3, "hits": 4}
    assert "stays in your box" not in bare.said("undo")
    assert target(bare) is None
    bare("redo 2")
    assert target(bare) == {"vp": 9, "hits": 4}


@pytest.mark.parametrize(
    "line",
    ["card target 7 --vp none", "card skill Keen --cost 2", "card zone Far --stress 2", "card track intel 0 1/1"],
)
def test_any_card_command_is_undone_and_redone_exactly(bare, line):
    bare(NEW, "card target 7 --vp 3", "card zone Near --stress 1")
    before = box(bare)
    bare(line)
    after = box(bare)
    bare("undo")
    assert box(bare) == before != after
    bare("redo")
    assert box(bare) == after


def test_a_value_from_another_campaign_stands_until_it_is_undone_too(bare):
    bare("card target 7 --vp 1", NEW, "card target 7 --vp 9 --hits 4", OTHER, "card target 7 --vp 5")
    assert "keeps what you have typed since of Target 7" in bare.said("undo -c testland")
    assert target(bare) == {"vp": 5}
    bare("undo")
    assert target(bare) == {"vp": 1}


def test_undoing_a_figure_for_one_campaign_leaves_the_box_alone(bare):
    bare("card target 7 --vp 1", NEW, "card target 7 --vp 9 --this-campaign", "undo", "redo")
    assert target(bare) == {"vp": 1}


def test_an_answer_survives_the_undo_of_its_move_and_of_the_card_command_before(bare):
    bare(NEW, "card pilot 'Amber 11' green --cool 0")
    at_a_terminal(
        bare, "setup pilot amber-11 skilled", ("Promotion", "9 1 5 9"), ("Aircraft type", "Jet"), ("SO paid", "0")
    )
    answered = box(bare)["pilots"]["Amber 11"]["skilled"]
    bare("undo 2")
    card = box(bare)["pilots"]["Amber 11"]
    assert card["skilled"] == answered and "green" not in card


def test_an_amended_card_command_is_amended_in_the_box(bare):
    bare(NEW, "card target 8 --vp 9 --hits 4", "amend 2 card target 7 --vp 9")
    assert box(bare)["targets"] == {"7": {"vp": 9}}
    bare("amend 2 card target 7 --vp 9")
    assert target(bare) == {"vp": 9}
    bare("amend 2 --strike")
    assert target(bare) is None
    bare("undo 3")
    assert box(bare)["targets"] == {"8": {"vp": 9, "hits": 4}}
    bare("redo")
    assert box(bare)["targets"] == {"7": {"vp": 9}}


def test_amending_an_old_card_command_does_not_replace_a_later_figure(bare):
    bare(NEW, "card target 7 --vp 1", "card target 7 --vp 9")
    assert "Replaced" not in bare.said("amend 2 card target 7 --vp 2 --hits 4")
    assert target(bare) == {"vp": 9, "hits": 4}


# Forgetting


def test_a_forgotten_card_comes_back_once_under_what_was_typed_since(bare):
    bare("card target 7 --vp 1 --hits 4", "card forget target 7", "card target 7 --vp 2", "card forget --undo")
    assert target(bare) == {"vp": 2, "hits": 4}
    bare.refuses("card forget --undo", "only once")
    bare.refuses("card forget target 7 --undo", "--undo alone", 2)
    bare.refuses("card forget target", "Name a kind and a card", 2)


def test_neither_undo_nor_redo_brings_a_forgotten_card_back(bare):
    bare(NEW, "card target 7 --vp 1", "card target 7 --vp 2", "card forget target 7", "undo")
    assert target(bare) is None
    bare("redo")
    assert target(bare) is None


# Mishaps


def test_a_damaged_history_is_set_aside_and_loses_no_card(bare):
    bare(NEW, "card target 7 --vp 1")
    (bare.home / "remembered.history.json").write_text("[{")
    bare("card target 7 --vp 2", "undo")
    assert target(bare) == {"vp": 1}
    assert (bare.home / "remembered.history.json.damaged").read_text() == "[{"


def after_each_fault(game, line, how):
    files, step, struck = game.files(), 0, True
    while struck:
        put_back(game, files)
        struck, ran = run_with_fault(game, line, step, how)
        yield ran
        step += 1
    assert step > 8


@pytest.mark.parametrize("how", HOW)
def test_an_import_that_is_cut_short_leaves_the_last_one_to_take_back(bare, how):
    bare(importing(bare, "[targets.7]\nvp = 1"))
    for _ in after_each_fault(bare, importing(bare, "[targets.7]\nvp = 2"), how):
        vp = target(bare)["vp"]
        bare("card import --undo")
        assert target(bare) == {1: None, 2: {"vp": 1}}[vp]


@pytest.mark.parametrize("how", ["error", "dropped"])
def test_an_undo_that_is_cut_short_can_be_repeated(bare, how):
    bare("card target 7 --vp 1", NEW, "card target 7 --vp 2")
    for ran in after_each_fault(bare, "undo", how):
        if ran and ran.status:
            assert target(bare) == {"vp": 2}
        if len(bare("history")["entries"]) == 2:
            bare("undo")
        assert target(bare) == {"vp": 1}


@pytest.mark.parametrize("seed", range(4))
def test_the_box_is_what_the_commands_in_effect_say(bare, seed):
    chance, said, undone = random.Random(seed), [], set()
    stacks = {name: {"undo": [], "redo": []} for name in ("testland", "other")}
    bare(NEW, OTHER)
    for _ in range(30):
        campaign, way = chance.choice(list(stacks)), chance.choice(["undo", "undo", "redo", "card", "card"])
        stack = stacks[campaign]
        if way == "card":
            key, value = chance.choice(["vp", "hits"]), chance.randint(1, 3)
            bare(f"card target 7 --{key} {value} -c {campaign}")
            stacks[campaign] = {"undo": [*stack["undo"], len(said)], "redo": []}
            said.append((key, value))
        elif stack[way]:
            bare(f"{way} -c {campaign}")
            undone ^= {stack[way][-1]}
            stack["redo" if way == "undo" else "undo"].append(stack[way].pop())
        assert (target(bare) or {}) == dict(each for at, each in enumerate(said) if at not in undone)


def test_the_history_keeps_its_last_steps_and_the_box_every_card(game, monkeypatch):
    monkeypatch.setattr(box_history, "KEPT", 4)
    game.begin()(*(f"card target {number} --vp 1" for number in range(50, 60)), "card target 50 --vp 2")
    game("undo 2", "redo")
    assert len(json.loads((game.home / "remembered.history.json").read_bytes())) == 5
    targets = tomllib.loads((game.home / "remembered.toml").read_text())["targets"]
    assert {int(number): card["vp"] for number, card in targets.items()} == dict.fromkeys(range(50, 60), 1)
