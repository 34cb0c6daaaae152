import subprocess

import pytest
from terminal import Terminal

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.parser import examples
from fulcrum_cli.commands.words import split
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.clauses.effects import Effects

COMMANDS = [
    words for name in PARSER.listings for words in [f"{name} {each}" for each in PARSER.subcommands(name)] or [name]
]


@pytest.mark.parametrize("words", COMMANDS)
def test_every_command_has_examples_that_parse_and_help_that_fits(bare, words):
    assert examples(PARSER.find(words.split())[1])
    assert all(PARSER.parse(split(line)) for line in examples(PARSER.find(words.split())[1]))
    bare.env["COLUMNS"] = "60"
    for line in bare.text(f"{words} --help").splitlines():
        assert len(line) <= (80 if line.startswith("    fulcrum ") else 60)  # an example is never wrapped


@pytest.mark.parametrize(
    "words", ["", *(name for name, listing in PARSER.listings.items() if listing.about), *COMMANDS]
)
def test_each_help_page_fits_in_48_lines(bare, words):
    assert len(bare.text(f"{words} --help").splitlines()) <= 48


def test_a_group_describes_its_commands_in_whole_sentences(bare):
    assert "what all Pilots of an Aircraft type share." in bare.said("card --help")


def test_the_shared_flags_are_described_once(bare):
    assert "--approach-sites" not in bare.text("debrief --help")
    assert "fulcrum help effects" in bare.said("debrief --help")
    assert {f"--{field.word}" for field in fields_of(Effects).values()} == set(bare("help effects")["flags"])
    assert {"--json", "--dice", "--times"} <= set(bare("help options")["flags"])


def test_a_secondary_may_follow_its_primary(owner):
    owner.begin()("day draw 10", "day draw 2", "day select 10 2")
    assert owner("history")["entries"][-1]["command"] == "--json day select 10 2"
    assert owner("mission launch 101", "debrief --hits 0")["next"] == "mission launch"


def test_the_root_help_is_in_order_of_play(bare):
    text = bare.text("--help")
    assert (
        text.index("  setup")
        < text.index("  day")
        < text.index("  mission")
        < text.index("  debrief")
        < text.index("  summary")
    )


@pytest.mark.parametrize(
    ("line", "saying"), [("stauts", "Did you mean status?"), ("launch 101", "'mission launch'"), ("day", "one of")]
)
def test_a_wrong_command_gets_a_hint(bare, line, saying):
    bare.refuses(line, saying, 2)


def test_bare_fulcrum_says_how_to_begin_and_then_shows_the_status(game):
    assert "fulcrum ui" in game.text([])
    assert game.begin().text([]) == game.text("status")


@pytest.mark.parametrize("columns", [60, 80])
def test_output_fits_the_terminal(game, columns):
    game.env["COLUMNS"] = str(columns)
    game.begin("skill 102 fighter").fly(31, "101 103 245")
    lines = [
        "mission arm 245 2xKAB-500L",
        "status",
        "odds strike",
        "odds enemy Hawk --pilot 245",
        "odds csar",
        "traits",
        "history --full",
    ]
    lines += ["roll attack 2xKAB-500L --pilot 245", "debrief --hits 9", "summary", "status", "roll stats"]
    assert [row for line in lines for row in game.text(line).splitlines() if len(row) > columns] == []


def test_a_long_squadron_is_one_screen(game):
    game(
        "setup new Testland --length long --seed 3",
        "setup random",
        "setup gci North",
        "setup done --force",
        "day draw 12",
        "day draw 2",
    )
    assert len(game.text("status").splitlines()) <= 24


def test_a_users_text_stays_text(game):
    game.draft()
    assert game.text(["note", "[bold]x[/b] :smile: \x1b[2J\x07"]).startswith(
        "Noted: [bold]x[/b] :smile: \\x1b[2J\\x07\n"
    )


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal_that_wants_it(game, env, coloured):
    game.begin()
    with Terminal(lambda **how: game.spawn("status", env=game.env | {"TERM": "xterm"} | env, **how)) as terminal:
        terminal.wait("Next:")
        assert ("\x1b[" in terminal.raw) == coloured


@pytest.mark.parametrize(("flag", "shown"), [("", b"K\xf6then ???"), ("--json", b"K\\u00f6then \\u041c")])
def test_a_cp1252_stream(game, flag, shown):
    game("setup new Testland --length short", 'setup gci "Köthen Мир"')
    out, _ = game.spawn(
        f"status {flag}", env=game.env | {"PYTHONIOENCODING": "cp1252"}, stderr=subprocess.STDOUT
    ).communicate()
    assert shown in out
