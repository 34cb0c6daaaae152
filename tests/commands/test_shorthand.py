import pytest

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.reader.shorthand import in_full
from fulcrum_cli.commands.words import join, split
from fulcrum_cli.model.names import whole_names


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("debrief hits=4 objectives=1 overkill", "debrief --hits=4 --objectives=1 --overkill"),
        ("debrief Zone_Stress=2 destroyed=no", "debrief --zone-stress=2"),
        ("adjust so=-1 --pilot 102 grounded=yes", "adjust --so=-1 --pilot 102 --grounded"),
        ("summary fizkultura dry-run", "summary --fizkultura --dry-run"),
        ("setup new Hard Rain length=short", 'setup new "Hard Rain" --length=short'),
        ("setup gci force", "setup gci force"),
        ("card enemy Ox Bomber bomber defense=1", 'card enemy "Ox Bomber" --bomber --defense=1'),
        ("day zampolit Show of force so -1 force", 'day zampolit "Show of force" --so=-1 --force'),
        ("day zampolit Q --on-success vp=1 on-failure=so=1", "day zampolit Q --on-success vp=1 --on-failure=so=1"),
        ("mission event Fog stres=1", "mission event Fog --stres=1"),
        ("mission damaged 102 home-bound", "mission damaged 102 --phase=home-bound"),
        ("mission stress gci=1 102=2", "mission stress gci=1 102=2"),
        ("card track loyalty draws=1 draws=2 sheet=X", "card track loyalty draws=1 draws=2 --sheet=X"),
        ("amend 7 insert debrief hits=2 destroyed", "amend 7 --insert debrief --hits=2 --destroyed"),
        ("amend 7 hits=2", "amend 7 --hits=2"),
        ("note so=1 force", "note so=1 force"),
    ],
)  # fmt: skip
def test_pairs_and_bare_marks_are_options_of_any_command(typed, meant):
    assert join(in_full(PARSER, split(typed))) == meant


def test_a_known_name_needs_no_hyphens():
    words = whole_names(split("amber 11 2xIron Bomb Dart --mod -1"), ["Amber 11", "Iron Bomb", "Dart"])
    assert words == ["amber-11", "2xIron-Bomb", "Dart", "--mod", "-1"]
