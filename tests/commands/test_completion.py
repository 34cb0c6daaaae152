import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT
from terminal import Terminal

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.functions.help import SCRIPTS
from fulcrum_cli.commands.words import split


def offered(game, line):
    before, _, current = line.rpartition(" ")
    return game.text(["__complete", f"={current}", *split(before)]).split()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("deb", ["debrief"]),
        ("mission de", ["destroyed"]),
        ("debrief --de", ["--destroyed"]),
        ("mission launch 101 --leader Onyx-10", ["onyx-101", "onyx-102", "onyx-103", "onyx-104"]),
        ("adjust --pilot onyx-101,firebird-242", ["onyx-101,firebird-242"]),
        ("--json day select ", ["16", "2"]),
        ("mission arm onyx-101 2xr-2", ["2xr-27", "2xr-27e"]),
        ("setup pilot sable-501 ve", ["veteran"]),
        ("day draw 7 --trait fr", ["friendly-fire"]),
        ("lookup scr", ["scramble"]),
        ("forecast c", ["campaign"]),
        ("forecast firebird-242", ["firebird-242"]),
        ("nonsense ", []),
    ],
)
def test_what_is_offered(game, line, words):
    game.begin()("day draw 16", "day draw 2")
    before = game.files()
    assert sorted(offered(game, line)) == sorted(words)
    assert game.files() == before


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("day zampolit Sp", "spare-parts"),
        ("card zampolit sp", "spare-parts"),
        ("mission event he", "headwind"),
        ("card event he", "headwind"),
        ("card forget event he", "headwind"),
        ("mission asset t", "tanker-support"),
        ("card asset t", "tanker-support"),
        ("setup new t", "testland"),
        ("card sheet t", "testland"),
        ("setup pilot 101 green --aircraft su", "su-27"),
        ("card aircraft su", "su-27"),
    ],
)
def test_the_titles_of_known_cards_are_offered(game, line, title):
    with (game.home / "box.toml").open("a") as box:
        box.write('[zampolit."Spare Parts"]\n[events.Headwind]\n[assets."Tanker Support"]\n')
    assert offered(game, line) == [title]


def test_damaged_files_offer_nothing_and_raise_nothing(game):
    game.begin().file.write_text("pilots = 3")
    (game.home / "box.toml").write_text("[")
    assert offered(game, "mission evade ") == []
    assert offered(game, "roll attack ") == ["cannon"]


@pytest.mark.parametrize(("shell", "name"), SCRIPTS.items())
def test_the_folder_holds_what_the_command_prints(bare, shell, name):
    assert bare.text(f"completion {shell}") == (ROOT / "completions" / name).read_text(encoding="utf-8")


def test_the_bash_script_slices_the_words_before_it_sets_ifs(bare):
    """The other way round, the bash 3.2 of macOS joins them into one word."""
    script = bare.text("completion bash")
    assert script.rindex("${COMP_WORDS[@]:") < script.index("IFS=")


SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(fulcrum completion bash)"'),
    "zsh": (["-f", "-i"], 'autoload -U compinit; compinit -u -D; eval "$(fulcrum completion zsh)"'),
    "fish": (["-N", "-i"], "fulcrum completion fish | source"),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_in_a_real_shell(game, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    launcher = game.begin().folder / "fulcrum"
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m fulcrum_cli "$@"\n')
    launcher.chmod(0o755)
    env = game.env | {
        "PATH": f"{game.folder}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(game.folder),
        "TERM": "dumb",
    }
    flags, load = SHELLS[shell]
    if shell == "fish":  # it can be asked without a terminal
        script = f"{load}; complete -C 'fulcrum adjust --pilot firebird-242'; complete -C 'fulcrum mission laun'"
        found = subprocess.run(
            [shell, "-N", "-c", script], env=env, cwd=game.folder, capture_output=True, text=True, check=True
        )
        assert found.stdout.split() == ["firebird-242", "launch"]
        return
    with Terminal(lambda **how: subprocess.Popen([shell, *flags], env=env, cwd=game.folder, **how)) as terminal:
        terminal.press(f"{load}; echo re''ady\n")
        terminal.wait("ready")
        terminal.press("fulcrum adj\t--stress 2 --pil\tfirebird-242\t\n")
        terminal.wait("adjusted")
    assert game.pilot(242)["stress"] == 2


@pytest.mark.parametrize("top", PARSER.listings)
def test_tab_works_after_every_command_and_every_flag(game, top):
    game.begin()
    for name in PARSER.subcommands(top) or [""]:
        words = f"{top} {name}".split()
        flags = [flag for each in PARSER.find(words)[1].params for flag in each.opts if flag.startswith("-")]
        for rest in ([], ["x"], ["x", "y"], ["x", "y", "z"], ["--"], *([flag] for flag in flags)):
            assert game.run(["__complete", "=", *words, *rest]).status == 0
