"""What cannot be read never becomes "the card has none", and what is hidden is never imported unsaid."""

import shutil
import subprocess

import invented_list
import pytest
import xlsxwriter
from spreadsheet_files import EMPTY_RESULT, ERROR, MERGED, NO_RESULT, save

HEADS = ["name", "kind", "attack", "range", "defense", "altitude", "radar", "naval", "bomber", "very high", "complete"]
UNREADABLE = [
    ("csv", ERROR, "it holds a formula's error"),
    ("csv", "Err:502", "it holds a formula's error"),
    *((ending, ERROR, "it holds a formula's error") for ending in ("xlsx", "ods")),
    *((ending, NO_RESULT, "its formula has no saved result") for ending in ("xlsx", "ods")),
    *((ending, MERGED, "it is merged with another cell") for ending in ("xlsx", "ods")),
]
every_format = pytest.mark.parametrize("ending", ["csv", "xlsx", "ods"])
workbooks = pytest.mark.parametrize("ending", ["xlsx", "ods"])


def enemy(name, defense=1, complete="yes"):
    return [name, "bandit", "3/6/9", 1, defense, "", "", "", "", "", complete]


def importing(game, ending, hidden=(), **tabs):
    return "card import " + save(game.folder, ending, tabs, hidden)


def card(game, words):
    return game(f"card show {words}")["card"]


def names(done):
    return [each["name"] for each in done["added"]]


@every_format
def test_a_complete_row_with_every_column_is_a_complete_card(bare, ending):
    assert bare(importing(bare, ending, enemies=[HEADS, enemy("Kite")]))["notices"] == []
    assert card(bare, "enemy kite")["complete"]


@pytest.mark.parametrize(("ending", "cell", "why"), UNREADABLE)
def test_an_unreadable_cell_in_a_complete_row_is_a_mistake(bare, ending, cell, why):
    command = importing(bare, ending, enemies=[HEADS, enemy("Kite"), enemy("Wren", cell)])
    bare.refuses(command, f"row 3, column E (defense): {why}", 3)


@pytest.mark.parametrize(("ending", "cell", "why"), UNREADABLE)
def test_an_unreadable_cell_in_another_row_is_unknown_and_named(bare, ending, cell, why):
    [notice] = bare(importing(bare, ending, enemies=[HEADS, enemy("Kite"), enemy("Wren", cell, "")]))["notices"]
    assert f"row 3, column E (defense): {why}" in notice
    assert card(bare, "enemy wren").keys() == {"kind", "attack", "range"}


@workbooks
def test_a_formula_whose_result_is_blank_is_an_empty_cell(bare, ending):
    assert bare(importing(bare, ending, enemies=[HEADS, enemy("Kite", EMPTY_RESULT)]))["notices"] == []


@every_format
def test_an_unreadable_number_does_not_shorten_its_list(bare, ending):
    bare(importing(bare, ending, weapons=[["name", "wp", "hit 1", "hit 2"], ["Bomb", 1, 5, ERROR]]))
    assert card(bare, "weapon bomb") == {"wp": 1}


@every_format
def test_an_error_in_place_of_a_name_is_no_comment(bare, ending):
    bare.refuses(importing(bare, ending, enemies=[HEADS, enemy(ERROR)]), "column A (name): it holds a formula's", 3)


def test_an_unreadable_cell_of_a_track_is_a_mistake(bare):
    rows = [["name", "track", "space", "draws"], ["Rain", "loyalty", 1, ERROR]]
    bare.refuses(importing(bare, "csv", tracks=rows), "column D (draws): it holds a formula's error", 3)


@every_format
def test_a_misspelt_column_of_a_complete_row_is_a_mistake(bare, ending):
    heads = [head.replace("defense", "defence") for head in HEADS]
    bare.refuses(importing(bare, ending, enemies=[heads, enemy("Kite")]), "E (defense): its column's head is miss", 3)


def test_a_misspelt_column_does_not_shorten_a_list(bare):
    bare(importing(bare, "csv", weapons=[["name", "wp", "hit 1", "hti 2"], ["Bomb", 1, 5, 8]]))
    assert card(bare, "weapon bomb") == {"wp": 1}


@every_format
@pytest.mark.parametrize("head", [None, "", "armour", ERROR])
def test_complete_speaks_only_of_the_columns_that_are_there(bare, ending, head):
    rows = [[head if each == "defense" else each for each in HEADS], enemy("Kite")]
    rows = [row[:4] + row[5:] for row in rows] if head is None else rows
    notice = bare(importing(bare, ending, enemies=rows))["notices"][-1]
    assert notice.startswith("With no column for defense,")
    assert notice.endswith("row 2.")
    kite = card(bare, "enemy kite")
    assert kite.keys() == {"kind", "attack", "range", "absent"}
    assert kite["absent"] == ["altitude", "radar", "naval", "bomber", "very_high"]


@pytest.mark.parametrize("kind", ["target", "aircraft", "weapon", "skill", "zampolit", "event", "asset", "sheet"])
def test_a_template_with_a_column_deleted_leaves_just_that_key_unknown(bare, kind):
    bare(f"card export {kind} -o template.csv")
    heads = (bare.folder / "template.csv").read_text(encoding="utf-8-sig").splitlines()[0].split(",")
    gone = next(head for head in heads[1:] if head.isalpha())
    heads.remove(gone)
    rows = [heads, ["7", *[""] * (len(heads) - 2), "yes"]]
    [notice] = bare(importing(bare, "csv", cards=rows) + f" --kind {kind}")["notices"]
    assert notice == f"With no column for {gone}, that stays unknown in a complete row: row 2."
    shown = card(bare, f"{kind} 7")
    assert shown.keys() == {"absent"}
    assert gone not in shown["absent"]


def test_empty_tabs_and_charts_are_passed_over(bare):
    with xlsxwriter.Workbook(bare.folder / "cards.xlsx") as book:
        book.add_worksheet("weapons").write_column(0, 0, ["name", "Bomb"])
        book.add_worksheet()
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=weapons!A1:A2"})
        book.add_chartsheet().set_chart(chart)
    done = bare("card import cards.xlsx")
    assert (names(done), done["notices"]) == (["Bomb"], [])


def test_half_of_a_targets_sites_is_not_complete(bare):
    done = bare(importing(bare, "csv", targets=[["number", "sites approach", "complete"], [7, 2, "x"]]))
    assert "sites" in done["notices"][0]
    assert card(bare, "target 7") == {"sites": {"approach": 2}}


def test_a_complete_sheet_without_the_tab_of_its_zones_may_still_have_zones(bare):
    tabs = {"sheets": [["name", "year", "complete"], ["Rain", "", "x"]], "zones": [["name", "zone"], ["Rain", "Front"]]}
    assert "zones" in bare(importing(bare, "xlsx", ["zones"], **tabs))["notices"][-1]
    assert card(bare, "sheet rain") == {"absent": ["year"]}


def test_a_head_merged_over_several_numbers_is_a_mistake_and_a_merged_caption_is_no_card(bare):
    with xlsxwriter.Workbook(bare.folder / "weapons.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "name")
        sheet.merge_range("B1:C1", "hit")
        sheet.write_row(1, 0, ["Bomb", 5, 8])
    bare.refuses("card import weapons.xlsx", "row 1, column C: it is merged", 3)
    with xlsxwriter.Workbook(bare.folder / "weapons.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "wp"])
        sheet.merge_range("A2:B2", "Bombs")
        sheet.write_row(2, 0, ["Comet", 2])
    assert names(bare("card import weapons.xlsx")) == ["Comet"]


@every_format
def test_unticked_checkboxes_do_not_make_a_row_a_card(bare, ending):
    rows = [["radar", "name", "complete"], [True, "Kite", False], [False, "", False], [False, "Total", False]]
    assert names(bare(importing(bare, ending, enemies=[*rows, [False, "Wren", False]]) + " --kind enemy")) == [
        "Kite",
        "Wren",
    ]
    assert [card(bare, f"enemy {name}") for name in ("kite", "wren")] == [{"radar": True}, {"radar": False}]


@workbooks
def test_hidden_tabs_and_rows_are_passed_over_and_named(bare, ending):
    tabs = {"enemies": [HEADS, enemy("Kite"), enemy("Wren")], "weapons": [["name", "wp"], ["Draft", 1]]}
    done = bare(importing(bare, ending, ["weapons", 3], **tabs))
    assert names(done) == ["Kite"]
    assert done["notices"] == [
        "Hidden tabs were passed over: weapons.",
        "Rows of enemies that are hidden were passed over: 3.",
    ]


@workbooks
def test_a_card_that_is_partly_hidden_is_a_mistake(bare, ending):
    rows = [["name", "length", "days"], ["Rain", "short", 3], ["Rain", "long", 8]]
    bare.refuses(importing(bare, ending, [3], lengths=rows), "row 3: it is hidden, but the rest of Rain is not", 3)


def test_a_hidden_column_is_read_and_said_to_be(bare):
    with xlsxwriter.Workbook(bare.folder / "cards.xlsx") as book:
        sheet = book.add_worksheet("weapons")
        sheet.write_column(0, 0, ["name", "Bomb"])
        sheet.write_column(0, 1, ["wp", 2])
        sheet.set_column(1, 1, None, None, {"hidden": True})
    assert "Hidden columns were read" in bare("card import cards.xlsx")["notices"][0]
    assert card(bare, "weapon bomb") == {"wp": 2}


@workbooks
def test_the_series_list_names_its_hidden_rows_and_its_errors(bare, ending):
    tabs = invented_list.tabs(aircrafts=[["Red", "Elk", ERROR, 1989, 0, 0, 0, "bomber"]])
    notices = "\n".join(bare("card import " + save(bare.folder, ending, tabs, [3]))["notices"])
    assert "Hidden, and read like the others: aircrafts, row 3" in notices
    assert "is left out: aircrafts, row 6" in notices
    assert "years" not in card(bare, "aircraft elk")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@workbooks
def test_libreoffice_marks_cells_and_rows_in_the_same_way(bare, tmp_path, ending):
    rows = [HEADS, enemy("Kite", 1, ""), enemy("Wren", MERGED, ""), enemy("Gull", "", ""), enemy("Old")]
    tabs = {"enemies": [*rows, enemy("Tern", "")], "weapons": [["name", "wp"], ["Draft", 1]]}
    with xlsxwriter.Workbook(bare.folder / "cards.xlsx") as book:
        for name, table in tabs.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(table):
                sheet.write_row(y, 0, row)
        first, second = book.worksheets()
        first.write_formula("E4", "=1/0", None, "")  # with no result, LibreOffice works it out
        first.write_formula("E6", '=IF(1,"","")', None, "")
        first.merge_range("E2:E3", 1)
        first.set_row(4, None, None, {"hidden": True})
        second.hide()
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", ending, "--outdir", bare.folder / "saved", bare.folder / "cards.xlsx"]
    subprocess.run(command, check=True, capture_output=True)
    done = bare(f"card import saved/cards.{ending}")
    assert names(done) == ["Kite", "Wren", "Gull", "Tern"]
    assert "row 3, column E (defense): it is merged" in done["notices"][-1]
    assert "row 4, column E (defense): it holds a formula's error" in done["notices"][-1]
    assert "defense" not in card(bare, "enemy tern")
