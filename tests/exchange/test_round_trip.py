"""Export and then import changes nothing, also by way of LibreOffice."""

import csv
import io
import random
import shutil
import subprocess
import zipfile

import pytest
from random_boxes import random_box
from support import Game, sweep

from fulcrum_cli.exchange.layouts import LAYOUTS
from fulcrum_cli.model.cards.box import CARD_TYPES
from fulcrum_cli.store import box_file


def remembering(game, seed):
    (game.home / "remembered.toml").write_bytes(box_file.encode(random_box(random.Random(seed))))
    return remembered(game)


def remembered(game):
    return box_file.read(game.home / "remembered.toml")


def exported(game, ending):
    if ending == "csv":
        return [game(f"card export {shelf.word} -o {shelf.key}.csv")["file"] for shelf in CARD_TYPES]
    return [game(f"card export -o cards.{ending}")["file"]]


def imported(game, files):
    return game("card import " + " ".join(f'"{file}"' for file in files))


def assert_same_cards(giver, files, tmp_path):
    before, done = (giver.home / "remembered.toml").read_bytes(), imported(giver, files)
    assert (done["added"], done["updated"], done["conflicts"], done["notices"]) == ([], [], [], [])
    assert (giver.home / "remembered.toml").read_bytes() == before
    taker = Game(tmp_path / "taker", box=False)
    imported(taker, files)
    assert remembered(taker) == remembered(giver)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "toml"])
@pytest.mark.parametrize("seed", range(sweep(12, quick=3)))
def test_export_and_then_import_changes_nothing(bare, tmp_path, seed, ending):
    remembering(bare, seed)
    assert_same_cards(bare, exported(bare, ending), tmp_path)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "toml"])
def test_a_box_written_by_hand_comes_back_unchanged(owner, ending):
    done = imported(owner, exported(owner, ending))
    assert done["unchanged"]
    assert not (owner.home / "remembered.toml").exists()


@pytest.mark.parametrize("ending", ["csv", "xlsx", "toml"])
def test_a_template_explains_its_columns_and_holds_no_card(bare, ending):
    files = exported(bare, ending)
    if ending == "xlsx":
        text = zipfile.ZipFile(files[0]).read("xl/sharedStrings.xml")
    else:
        text = b"".join((bare.folder / file).read_bytes() for file in files)
    assert b"Weight Points" in text
    done = imported(bare, files)
    assert (done["added"], done["notices"]) == ([], [])


def test_a_text_is_never_a_formula(bare):
    bare('card skill =Ace --text "=1+1"')
    [file] = exported(bare, "xlsx")
    with zipfile.ZipFile(file) as book:
        tabs = b"".join(book.read(name) for name in book.namelist() if "worksheets/" in name)
    assert b"<f>" not in tabs
    assert b"air,ground,pod,nuclear" in tabs  # a drop-down list
    bare("card export skill -o skills.csv")
    [row] = csv.DictReader(io.StringIO((bare.folder / "skills.csv").read_text(encoding="utf-8-sig")))
    assert (row["name"], row["text"]) == ("'=Ace", "'=1+1")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize(
    ("start", "saved_as"),
    [
        ("xlsx", "xlsx"),
        ("xlsx", "ods"),
        ("xlsx", "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"),
        ("csv", "xlsx"),
    ],
)
@pytest.mark.sweep
def test_what_libreoffice_has_saved_again_imports_unchanged(bare, tmp_path, start, saved_as):
    remembering(bare, 1)
    folder, profile = tmp_path / "saved", (tmp_path / "profile").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", saved_as]
    if start == "csv":
        command.append("--infilter=CSV:44,34,76,1,,0,false,true")  # it looks for dates
    subprocess.run([*command, "--outdir", folder, *exported(bare, start)], check=True, capture_output=True)
    files = sorted(folder.iterdir())
    if saved_as.startswith("csv"):
        files.remove(folder / "cards-guide.csv")
        assert len(files) == len(LAYOUTS)
    assert_same_cards(bare, files, tmp_path)
