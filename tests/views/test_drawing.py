"""Lines and tables: they line up, they fit, and nothing in them is cut or obeyed."""

import io
import re

import pytest
from rich.cells import cell_len
from rich.panel import Panel

from fulcrum_cli.views import terminal
from fulcrum_cli.views.page import Columns, Line
from fulcrum_cli.views.text import glued

FAMILY = "\N{MAN}\u200d\N{WOMAN}\u200d\N{GIRL}"
WIDTHS = {"Onyx": 4, FAMILY: 2, "ที่นี่": 2, "火鳥": 4}


class Screen(io.TextIOWrapper):
    def isatty(self):
        return True


def drawn(item, width=60):
    return terminal.plain([item], width).splitlines()


@pytest.fixture
def on_screen(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)

    def show(item, encoding="utf-8"):
        screen = Screen(io.BytesIO(), encoding=encoding)
        terminal.write(screen, [item])
        return screen.buffer.getvalue().decode(encoding)

    return show


def test_columns_line_up_in_any_script():
    rows = drawn(Columns([(name, "7") for name in WIDTHS], "<>"))
    assert rows == [f"{name}{' ' * (6 - cells)}7" for name, cells in WIDTHS.items()]


@pytest.mark.parametrize("align", ["<", "~"])
def test_a_text_is_never_markup_an_emoji_code_or_an_escape(align):
    typed, shown = "[bold]x[/b] :smile: \x1b[2J", "[bold]x[/b] :smile: \\x1b[2J"
    assert drawn(Line(typed)) == drawn(Columns([(typed,)], align)) == [shown]
    assert drawn(Columns([(typed,)], "~"), 20) == ["[bold]x[/b] :smile:", "\\x1b[2J"]


def test_a_line_hangs_and_keeps_glued_words_and_modifiers_together():
    assert drawn(Line(f"one two three {glued('SO 12')} and four -1 zone", hang=2), 17) == [
        "one two three",
        "  SO 12 and four",
        "  -1 zone",
    ]


def test_a_path_or_a_command_is_never_cut():
    path = "/кампании" * 9
    assert drawn(Line(f"Saved as {path} today")) == ["Saved as", f"  {path}", "  today"]
    assert drawn(Line("word " * 20 + "end", hang=None)) == ["word " * 20 + "end"]


def test_a_label_leaves_its_command_when_both_do_not_fit():
    line = Line("To go on: one two", hang=None, lead="To go on:")
    assert drawn(line, 17) == ["To go on: one two"]
    assert drawn(line, 16) == ["To go on:", "  one two"]


def test_a_script_without_spaces_still_fits():
    rows = drawn(Line("火鳥" * 40, hang=0))
    assert "".join(rows) == "火鳥" * 40
    assert max(map(cell_len, rows)) == 60


@pytest.mark.parametrize("width", range(10, 50, 3))
def test_a_table_loses_nothing_however_narrow(width):
    row = ("firebird-242", "123456", "some words that may wrap", "-100")
    assert sorted(" ".join(drawn(Columns([row], "<>~>"), width)).split()) == sorted(" ".join(row).split())


def test_any_renderable_is_written_plain_to_a_pipe():
    pipe = io.StringIO()
    terminal.write(pipe, [Panel(Line("inside", "red")), Columns([("a", ""), ("bb", "c")], "<<", bars=[0, 1])])
    assert "inside" in pipe.getvalue()
    assert pipe.getvalue().endswith("\na\nbb  c  " + "#" * 30 + "\n")


@pytest.mark.parametrize(("encoding", "bar"), [("utf-8", "\N{FULL BLOCK}"), ("cp1252", "#")])
def test_a_bar_is_drawn_with_what_the_terminal_has(on_screen, encoding, bar):
    shown = on_screen(Columns([("Hit",)], "<", bars=[0.5]), encoding)
    assert shown.count(bar) == 15


def test_a_cell_has_its_own_colour(on_screen):
    assert re.match(r"Onyx +\x1b\[31mUnfit\x1b\[0m", on_screen(Columns([("Onyx", Line("Unfit", "red"))], "<<")))


@pytest.mark.parametrize("width", [60, 80])
def test_every_view_fits_with_no_trailing_space(game, width):
    game.begin().arrive("101 102 103")
    game.env["COLUMNS"] = str(width)
    views = ("status", "board", "board shots", "board threats 102", "board layout", "log", "history --full", "traits")
    for view in (*views, "skills", "odds csar", "roll stats", "card pilot 101", "card sheet Testland"):
        for row in game.text(view).splitlines():
            assert row == row.rstrip()
            assert cell_len(row) <= width or "fulcrum " in row, (view, row)
