"""A small file that stands for a vast table is read in part, or refused, in a process with little memory."""

import os
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter
from spreadsheet_files import ods_cell, write_ods

from fulcrum_cli.model import limits

MEMORY = 500 * 2**20
BOMB = {"A1": "name", "B1": "wp", "A2": "Bomb", "B2": 2}
FAR = {"A1": "notes", "ALL1000": 1}


def xlsx(tabs, merged=None):
    def make(folder):
        with xlsxwriter.Workbook(folder / "cards.xlsx") as book:
            for name, cells in tabs.items():
                sheet = book.add_worksheet(name)
                for place, cell in cells.items():
                    sheet.write(place, cell)
                sheet.merge += [merged] if merged else []  # merge_range would write each of its cells
        return "cards.xlsx"

    return make


def ods(*tabs):
    """Each tab is its rows, and each row is how often it is repeated, and its cells."""

    def make(folder):
        row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
        bodies = ("".join(row.format(*each) for each in rows) for rows in tabs)
        tables = (f'<table:table table:name="weapons {n}">{body}</table:table>' for n, body in enumerate(bodies))
        write_ods(folder / "cards.ods", "".join(tables))
        return "cards.ods"

    return make


def text(content):
    def make(folder):
        (folder / "weapons.csv").write_text(content)
        return "weapons.csv"

    return make


def packed_spaces(folder):
    with zipfile.ZipFile(folder / "big.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * (limits.UNPACKED_BYTES + 1))
    return "big.ods"


ODS_BOMB = [(1, ods_cell("name") + ods_cell("wp")), (1, ods_cell("Bomb") + ods_cell(2))]
ODS_FAR = [*ODS_BOMB, (9997, ods_cell("")), (1, ods_cell("", repeated=99) + ods_cell("x"))]
FAR_TABS = {f"Sheet{n}": FAR for n in range(200)}
LONG_TEXTS = {f"C{n}": "x" * 30_000 for n in range(2, 1000)}
READ = {
    "200 far tabs beside the cards": xlsx(FAR_TABS | {"weapons": BOMB}),
    "the farthest cell on a spare tab": xlsx({"weapons": BOMB, "notes": {"XFD1048576": 1}}),
    "a far cell within the limit": xlsx({"weapons": BOMB | {"CV10000": 1}}),
    "a vast merged range": xlsx({"weapons": BOMB}, [2, 0, 1_048_575, 16_383]),
    "empty rows and columns to the end": ods([*ODS_BOMB, (1_048_574, ods_cell("", repeated=16_384))]),
}
REFUSED = {
    "200 far tabs": (xlsx(FAR_TABS), "1,000,000 cells in all tabs"),
    "200 far tabs of cards": (xlsx({f"weapons {n}": BOMB | FAR for n in range(200)}), "1,000,000 cells in all tabs"),
    "the farthest cell": (xlsx({"weapons": BOMB | {"XFD1048576": 1}}), "reaches row 1048576 and column XFD"),
    "many tabs": (xlsx({f"weapons {n}": BOMB for n in range(limits.TABS + 1)}), "limit of 250 tabs"),
    "one long text in many cells": (xlsx({"weapons": BOMB | LONG_TEXTS}), "limit of 20 MB"),
    "200 far tabs of an .ods": (ods(*[ODS_FAR] * 200), "1,000,000 cells in all tabs"),
    "repeated rows and columns": (ods([(1_000_000, ods_cell("x", repeated=16_000))]), "1,000,000 cells"),
    "a repeated card": (ods([ODS_BOMB[0], (400_000, ODS_BOMB[1][1])]), "limit of 50,000 rows"),
    "a repeated long text": (ods([(1000, ods_cell("x" * 30_000, repeated=100))]), "limit of 20 MB"),
    "a large file once unpacked": (packed_spaces, "limit of 20 MB"),
    "a large file": (text("a" * (limits.FILE_BYTES + 1)), "limit of 2 MB"),
    "a million commas": (text("name" + "," * 1_000_000 + "\nBomb"), "1,000,000 cells"),
    "many heads": (text("name," + ",".join(f"h{n}" for n in range(200_000))), "limit of 1,000 columns"),
    "a long row": (text("name,wp\nBomb" + ",1" * 900_000), "1,000,000 cells"),
    "a long field": (text("name,wp\n" + "x" * 2_000_000), "row 2: field larger than"),
    "many rows": (text("name\n" + "".join(f"{n}\n" for n in range(250_000))), "limit of 50,000 rows"),
    "two million empty lines": (text("name" + "\n" * 2_000_000), "1,000,000 cells"),
}


def imported(game, make):
    code = "import sys, fulcrum_cli; sys.exit(fulcrum_cli.main(sys.argv[1:]))"
    if sys.platform == "linux":
        code = f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY})); {code}"
    command = [sys.executable, "-c", code, "card", "import", make(game.folder)]
    environment = os.environ | {"FULCRUM_HOME": str(game.home)}
    return subprocess.run(command, cwd=game.folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("case", READ)
def test_the_cards_are_read_whatever_lies_around_them(bare, case):
    ran = imported(bare, READ[case])
    assert ran.returncode == 0, ran.stderr
    assert bare("card show weapon bomb")["card"] == {"wp": 2}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_past_a_limit_is_refused(bare, case):
    make, saying = REFUSED[case]
    ran = imported(bare, make)
    assert ran.returncode == 3, ran.stderr
    assert saying in " ".join(ran.stderr.split())


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_a_file_that_is_no_workbook_is_refused(bare, ending):
    (bare.folder / f"text.{ending}").write_text("name,wp")
    bare.refuses(f"card import text.{ending}", "it is no workbook", 3)
    with zipfile.ZipFile(bare.folder / f"other.{ending}", "w") as archive:
        archive.writestr("content.xml" if ending == "ods" else "word/document.xml", "<cut")
    bare.refuses(f"card import other.{ending}", "it is no workbook", 3)


def with_a_vast_number(folder, number, number_format):
    with xlsxwriter.Workbook(folder / "cards.xlsx") as book:
        sheet = book.add_worksheet("weapons")
        for place, cell in (BOMB | {"C1": "notes"}).items():
            sheet.write(place, cell)
        sheet.write_number("C2", number, book.add_format({"num_format": number_format}))


@pytest.mark.parametrize(("number", "number_format"), [(-1e20, "yyyy-mm-dd"), (-2e11, "[h]:mm:ss"), (1e9, "[h]:mm:ss")])
def test_a_date_or_a_time_out_of_all_range_is_refused_by_its_cell(bare, number, number_format):
    with_a_vast_number(bare.folder, number, number_format)
    bare.refuses("card import cards.xlsx", "tab weapons: a number is too large to read, in C2", 3)


def test_a_barcode_beside_a_card_does_no_harm(bare):
    with_a_vast_number(bare.folder, 4006381333931, "0")
    assert [card["name"] for card in bare("card import cards.xlsx")["added"]] == ["Bomb"]
