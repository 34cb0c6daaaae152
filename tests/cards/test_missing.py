"""`card missing` agrees with what the rules ask."""

import re

import pytest
from attended import at_a_terminal
from cards.boxes import hidden_box
from cards.owners import Script
from cards.player import Player
from cards.script import answer_to, flag_of, wants_of, write_box
from support import sweep

from fulcrum_cli.store.box_file import PRACTICE

DICE_WORK = ("roll", "mission arm", "mission expend", "mission rec")
NAMES_A_NEW_CARD = ("setup", "replace", "adjust", "summary", "day zampolit", "mission event", "mission asset")


def keys(game, purpose="forecast"):
    return [each["key"] for each in game(f"card missing --for {purpose}")["missing"]]


def begin(game):
    game('setup new "My War" --length short --days 3 --so 9')
    game('setup pilot "Onyx 1" average 5/1/4/8 --aircraft Gull --cost 0', "setup gci North")


@pytest.mark.parametrize(
    ("purpose", "seed"), sweep([("ledger", 0), ("dice", 1), ("board", 2), ("board", 3)], quick=[("ledger", 0)])
)
def test_once_nothing_is_missing_play_in_that_style_asks_nothing_of_a_card(bare, purpose, seed):
    hidden = hidden_box(seed, days=2, interceptor=seed == 3)
    owner, checked, stale = Script(bare, hidden), 0, True
    lines = Player(hidden, seed, [purpose]).campaign("First", "short")
    for line in lines:
        if line.words.startswith(NAMES_A_NEW_CARD) or (purpose == "ledger" and line.words.startswith(DICE_WORK)):
            owner.play(line)
            stale = True
            continue
        while stale and (lacking := keys(bare, purpose)):
            owner.copy(list(map(list, dict.fromkeys(map(tuple, lacking)))))
        stale = False
        if line.books:
            answer = answer_to(bare, f"{line.words} --dry-run")
            if told := [f"{flag_of(want)} {line.table[flag_of(want)]}" for want in wants_of(answer) if not want["key"]]:
                answer = answer_to(bare, f"{line.words} {' '.join(told)} --dry-run")
            asked = [*answer.get("assumed", ()), *(want["key"] for want in wants_of(answer) if want["key"])]
            strays = [key for key in asked if is_stray(key, hidden, lines)]
            assert asked == strays, line.words
            checked += 1
        owner.play(line)
    assert checked > 5


def is_stray(key, hidden, lines):
    """The random player also names weapons that nobody can load, and enemies that are in no cup."""
    if key[0] == "weapons":
        return not any(line.books and re.match(rf'mission arm .*x{key[1]}"', line.words) for line in lines)
    if key[0] == "enemies":
        (sheet,) = hidden["sheets"].values()
        met = [counter.get(side) for counter in sheet.get("cup", ()) for side in ("site", "bandit")]
        return key[1] not in met and not any(key[1] in card.get("objective", "") for card in hidden["targets"].values())
    return False


def test_a_complete_box_and_the_practice_set_lack_nothing(bare):
    (bare.home / "box.toml").write_text(f"complete = true\n{PRACTICE.read_text(encoding='utf-8')}", encoding="utf-8")
    assert keys(bare) == []
    bare(
        'setup new Mine --sheet "Practice Range" --length short', 'setup pilot "Amber 11" average', "setup gci Hilltop"
    )
    assert bare("card missing")["ready"] == dict.fromkeys(["ledger", "dice", "board", "forecast"], True)
    assert "?" not in bare.text("card list").partition("? is not typed")[0]
    write_box(bare, {})
    bare('setup new Trial --practice --sheet "Practice Range" --length short', 'setup pilot "Amber 11" average')
    assert keys(bare) == []
    assert "?" not in bare.text("card list")


def test_each_purpose_needs_more_than_the_one_before(bare):
    begin(bare)
    first = {tuple(each["key"]): each["for"] for each in bare("card missing")["missing"]}
    assert first["sheets", "My War", "zones"] == "ledger"
    assert first["pilots", "Onyx 1", "average", "ata"] == "dice"
    assert first["pilots", "Onyx 1", "average", "speed"] == first["sheets", "My War", "cup"] == "board"
    assert first["pilots", "Onyx 1", "skilled", "cool"] == first["events",] == "forecast"
    assert ("pilots", "Onyx 1", "green", "cool") not in first
    assert {tuple(key) for key in keys(bare, "ledger")} == {key for key in first if first[key] == "ledger"}


def test_what_the_traits_rule_out_is_no_gap(bare):
    write_box(bare, {"targets": {"7": {"hits": 4, "traits": ["bonus"]}}})
    lacking = {key[-1] for key in keys(bare, "ledger")}
    assert lacking == {"vp", "max_aircraft", "loyalty", "intel", "infra", "ops", "bonus"}
    assert "7 ? 4 ? ? ? ? Traits: Bonus, track moves ?, Bonus ?" in bare.said("card list target")


FILLED = {
    "N": "2", "YEAR": "1984", "LEVEL": "nominal", "AIRCRAFT": "Gull", "WEAPON": "Dart", "WEAPON=N": "Lance=1",
    "NAME=N": "Great=9", "YES|NO": "yes", "SPACE...": "none", "COUNTER...": "Gun/Wasp", "FROM-TO": "1980-1990",
    "ROLE": "combat", "KG": "250", "S/S": "fast/slow", "N/N": "1/2", "NAME": "Near", "WORDS": "so=1", "N...": "7",
    "...": "", "KIND": "site", "N-N": "0-1", "ALT": "low", "N/N/N": "3/6/9", "AREAS": "pn", "TRAIT": "soft",
    "APP/CEN": "1/1",
}  # fmt: skip


@pytest.mark.parametrize("open_campaign", [True, False])
def test_its_commands_close_the_gaps(bare, open_campaign):
    if open_campaign:
        begin(bare)
    else:
        write_box(bare, {"sheets": {"My War": {"year": 1984, "interceptor": False}}, "pilots": {"Onyx 1": {}}})
    for _ in range(6):
        for command in dict.fromkeys(each["command"] for each in bare("card missing")["missing"]):
            words = " ".join(FILLED.get(word, word) for word in command.split()[1:])
            bare(re.sub(r"(card weapon .*--kind) site", r"\1 air", words))
            if "--targets" in command:
                bare('card sheet "My War" --all-targets')
    assert keys(bare) == []


def test_a_terminal_saves_each_card_and_stop_keeps_the_one_in_hand(bare):
    write_box(bare, {"enemies": {"Gun": {"kind": "site"}, "Wasp": {"kind": "bandit"}, "Moth": {}}})
    questions, shown = at_a_terminal(
        bare, "card missing", ("Attack", "3/6/9 0 ."), ("Attack", "4/7/10"), ("Range", "stop")
    )
    assert len(questions) == 3
    assert bare("card show enemy wasp")["card"]["attack"] == [4, 7, 10]
    assert {key[1] for key in keys(bare)} == {"Wasp", "Moth"}
    assert "fulcrum card enemy Wasp --range N" in shown
    assert at_a_terminal(bare, "card missing --list")[0] == []


def test_answers_at_a_terminal_reach_the_campaign_and_replay(bare):
    begin(bare)
    bare("card zone Near --targets 7 --stress 1", "card sheet --all-targets")
    answers = [
        ("Year", "1984 - nominal rules=none -"),
        ("Least VP", "Great=9"),
        ("Loyalty track", "2,start 3"),
        ("Intel", "none"),
    ]
    answers += [("extras", "."), ("Hits", "4 2 3"), ("Service years", "1980-1990 combat")]
    at_a_terminal(bare, "card missing --for ledger", ("Year", "stop"))
    before = keys(bare, "ledger")
    at_a_terminal(bare, "card missing --for ledger", *answers)
    closed = {tuple(key[2:]) for key in before if key not in keys(bare, "ledger")}
    assert closed >= {("year",), ("lengths", "short", "ratings"), ("zones",), ("vp",), ("years",)}
    assert bare("check")["ok"]


def test_the_tables_fit_80_columns_and_tell_unknown_from_none(game):
    game("card aircraft Gull --wp 4 --ecm none", "card weapon Pin --kind air")
    assert "Gull ? ? 4 ? - " in game.said("card list aircraft")
    assert "Pin Air ? ? ? ? Altitudes ?, marks ?" in game.said("card list weapon")
    assert max(len(line) for line in game.text("card list").splitlines() if str(game.home) not in line) <= 80


def test_the_list_marks_what_is_unknown_of_each_part_of_a_sheet(bare):
    bare("card sheet Mine --length short --days 3", "card zone Rear --stress 1 --targets 3,4=1 --sheet Mine")
    listed = bare.said("card list sheet")
    assert "Loyalty track ?" in listed
    assert "Length Days SO Also Short 3 ? Least VP for each rating ?" in listed
    assert "Zone Stress WP penalty Also Rear 1 ? #3, #4 (+1 Stress), extras ?" in listed


def test_the_practice_set_is_listed_within_80_columns(bare):
    bare("setup new Trial --practice --length short")
    assert max(len(line) for line in bare.text("card list").splitlines() if str(bare.home) not in line) <= 80
    assert "Name Kind Attack Range Defense Also Gun Pit Site 6/9/12 0 - Low" in bare.said("card list enemy")


def test_a_wordy_track_is_listed_a_space_to_a_line(bare):
    bare("setup new Trial --practice --length short")
    lines = bare.text("card list sheet").splitlines()
    assert "  Ops: - | - | nuclear | nuclear | Runaway Escalation, defeat" in lines
    assert "  Ops, space 2: White, order Escort, Identify 2+, Escort 4+" in lines
