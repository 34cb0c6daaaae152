"""What an import takes, refuses, and leaves alone."""

import datetime

import pytest
import xlsxwriter

BOMB = "Name,Kind,WP,Hit,Range,Altitude,Soft\nComet Bomb,ground,2,5/8/10,0-1,high,none\n"
CARD = {"kind": "ground", "wp": 2, "hit": [5, 8, 10], "range": [0, 1], "altitude": ["high"], "absent": ["soft"]}


def save(game, text, name="cards.csv"):
    (game.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def workbook(game, **tabs):
    with xlsxwriter.Workbook(game.folder / "cards.xlsx", {"default_date_format": "d/m/yy"}) as book:
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            for at, row in rows.items():
                sheet.write_row(at - 1, 0, row)
    return "cards.xlsx"


def card(game, words):
    return game(f"card show {words}")["card"]


@pytest.mark.parametrize(
    "text",
    [
        BOMB,
        BOMB.replace(",", ";"),
        BOMB.replace(",", "\t"),
        BOMB.replace(",", ", "),
        "\ufeff" + BOMB.replace("\n", "\r\n"),
        "My weapons, so far\n\n" + BOMB.replace("\n", "\n,,,\n"),
        "sep=;\n" + BOMB.replace(",", ";").replace(";2;", ";2,0;"),
        '"' + BOMB.replace(",", '";"').replace("\n", '"\n"')[:-1],
        BOMB.upper(),
        BOMB.replace(",2,", ",2.0,"),
        BOMB + BOMB,
        "hit_1,HIT 2,Hit3,range 1,range 2,name,kind,wp,altitude,soft\n5,8,10.0,0,1,Comet Bomb,ground,2,high,none",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_card(bare, text):
    assert bare(f"card import {save(bare, text)}")["notices"] == []
    assert card(bare, "weapon comet") == CARD


@pytest.mark.parametrize("name", ["Flèche", "Commander\u2019s Brücke", "ÄÖÜ", "Bomb €1", "É 5°", "½ load"])
@pytest.mark.parametrize(
    ("encoding", "said"), [("utf-8", ""), ("utf-8-sig", ""), ("utf-16", "UTF-16"), ("cp1252", "Windows-1252")]
)
def test_a_name_is_the_same_in_each_encoding_and_any_but_utf_8_is_named(bare, name, encoding, said):
    done = bare("card import " + save(bare, f"name;wp;hit\r\n{name};2;-\r\n".encode(encoding)))
    assert done["added"] == [{"kind": "weapon", "name": name}]
    assert done["notices"] == ([f"The file was read as {said}."] if said else [])


def test_a_spare_column_is_named(bare):
    [notice] = bare("card import " + save(bare, "name,wp,hit,Altitdue\nBomb,1,7,high"))["notices"]
    assert "'Altitdue'" in notice
    assert "Did you mean altitude?" in notice


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (BOMB.encode("utf-16-le"), "Save it again as CSV UTF-8"),
        (BOMB.encode() + b"\x81", "Save it again as CSV UTF-8"),
        (BOMB.replace("5/8/10", "05/08/10"), "row 2, column D (hit): the spreadsheet has made a date"),
        (BOMB.replace("0-1", "1-Mar"), "column E (range): the spreadsheet has made a date"),
        (BOMB.replace("high", "high,low"), "the row is longer than the header"),
        (BOMB.replace("Comet", '"Comet'), "quotation marks"),
        (BOMB + "comet bomb,air", "row 3, column B (kind): row 2 gives comet bomb another value"),
        (BOMB + ",air", "row 3, column A (name): this row needs its name"),
        (BOMB.replace("Soft", "wp"), "wp is there twice"),
        ("name,hit 1,hit 2,hit 3\nBomb,5,,9", "column C (hit 2): it is empty"),
        ("name,hit 1,hit 2\nBomb,9,5", "row 2, column hit: the hit numbers must run from lowest"),
        ("name,level,okay,aircraft\nOnyx 1,,3", "this row needs its level"),
        ("name,track,space,draws\nRain,loyalty,2,3", "no row for space 1"),
        ("", "no row is a header"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_imported(bare, text, saying):
    bare.refuses(f"card import {save(bare, text)}", saying, 3)


def test_every_mistake_is_listed_at_once_by_tab_row_and_column(bare):
    file = workbook(
        bare,
        Weapons={2: ["name", "wp", "hit"], 3: ["Good", 1, 7], 5: ["Bad", 1.5, datetime.date(2009, 3, 6)]},
        Targets={1: ["number", "traits"], 2: [7, "hardd"]},
    )
    for place in ("Weapons, row 5, column B (wp)", "Weapons, row 5, column C (hit)", "Targets, row 2, column B"):
        bare.refuses(f"card import {save(bare, BOMB)} {file}", f"tab {place}", 3)


def test_a_row_of_totals_is_no_card(bare):
    done = bare("card import " + save(bare, BOMB + "Total,,2"))
    assert (len(done["added"]), done["notices"]) == (1, ["Row 3 of weapons is a total. It was passed over."])


def test_a_formula_gives_its_value_and_its_error_is_named(bare):
    with xlsxwriter.Workbook(bare.folder / "weapons.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "wp", "supply"])
        sheet.write(1, 0, "Bomb")
        sheet.write_formula(1, 1, "=1+1", None, 2)
        sheet.write_formula(1, 2, "=1/0", None, "#DIV/0!")
    [notice] = bare("card import weapons.xlsx")["notices"]
    assert "stays unknown in these cells: tab Sheet1, row 2, column C (supply)" in notice
    assert card(bare, "weapon bomb") == {"wp": 2}


def test_the_rows_of_one_pilot_may_spell_his_aircraft_differently(bare):
    rows = "name,level,aircraft,cool\nAsh 1,green,Fl\u00e8che,0\nAsh 1,average,FLE\u0300CHE,1\n"
    (bare.folder / "pilots.csv").write_text(rows, encoding="utf-8")
    bare("card import pilots.csv")
    assert card(bare, "pilot ash-1")["aircraft"] == "Fl\u00e8che"


def test_a_header_that_suits_several_kinds_needs_a_name(bare):
    text = "name,cost\nGull,2"
    bare.refuses(f"card import {save(bare, text)}", "--kind")
    assert bare("card import cards.csv --kind asset")["added"] == [{"kind": "asset", "name": "Gull"}]
    assert bare("card import " + save(bare, text, "my-skills.csv"))["added"] == [{"kind": "skill", "name": "Gull"}]


def test_mine_stands_unless_i_say_replace(bare):
    bare('card weapon "comet bomb" --wp 1 --soft 2')
    done = bare(f"card import {save(bare, BOMB)}")
    assert [(each["key"], each["mine"], each["theirs"]) for each in done["conflicts"]] == [
        ("wp", 1, 2),
        ("soft", 2, "none"),
    ]
    assert "weapon comet bomb wp 1 2 mine" in bare.said("card import cards.csv")
    assert card(bare, "weapon comet-bomb")["wp"] == 1
    assert card(bare, "weapon comet-bomb")["hit"] == [5, 8, 10]
    bare("card import cards.csv --replace")
    assert card(bare, "weapon comet-bomb") == CARD


def test_only_a_whole_name_matches(bare):
    bare("card weapon Comet --wp 3")
    assert bare(f"card import {save(bare, BOMB)}")["added"] == [{"kind": "weapon", "name": "Comet Bomb"}]


def test_a_price_for_one_length_is_compared_at_that_length(bare):
    bare("card import " + save(bare, "name,cost short\nGull,2", "aircraft.csv"))
    [conflict] = bare("card import " + save(bare, "name,cost\nGull,1/2/3", "aircraft.csv"))["conflicts"]
    assert (conflict["key"], conflict["mine"], conflict["theirs"]) == ("cost.short", 2, 1)
    assert card(bare, "aircraft gull") == {"cost": "1/2/3", "cost_by_length": {"short": 2}}


def test_a_target_stays_in_my_zone(bare):
    bare("card import " + save(bare, "name,zone,targets\nRain,Front,7"))
    [conflict] = bare("card import " + save(bare, 'name,zone,targets\nRain,Rear,"7,8"'))["conflicts"]
    assert (conflict["mine"], conflict["theirs"]) == ("Front", "Rear")
    assert [zone["targets"] for zone in card(bare, "sheet rain")["zones"]] == [{"7": 0}, {"8": 0}]


def test_box_toml_is_never_rewritten_and_an_import_that_it_overrules_says_so(game):
    before = (game.home / "box.toml").read_bytes()
    done = game("card import --replace " + save(game, "number,hits\n10,99"))
    assert "box.toml is never rewritten, and overrules" in done["notices"][0]
    assert (done["updated"], done["conflicts"][0]["stands"]) == ([], "mine")
    assert (game.home / "box.toml").read_bytes() == before


def test_an_open_campaign_keeps_its_copy_and_says_so(game):
    game.begin()("card target 77 --hits 4")
    [notice] = game("card import --replace " + save(game, "number,hits,vp\n77,6,2"))["notices"]
    assert "The open campaign keeps its own figures (target: 77)" in notice
    assert card(game, "target 77") == {"hits": 4, "vp": 2}


def test_a_dry_run_writes_nothing(bare):
    save(bare, BOMB)
    before = bare.files()
    assert bare("card import cards.csv --dry-run")["added"]
    assert bare.files() == before


def test_an_export_never_replaces_a_campaign_or_the_box(game):
    game.begin()("card export -o cards.xlsx")
    game.refuses("card export -o cards.xlsx", "--force")
    game.refuses("card export --force -o campaigns/testland.toml", "could be a campaign")
    game.refuses("card export --force -o home/box.toml", "your own box")
    game.refuses("card import campaigns/testland.toml", "is a campaign, not a box")
