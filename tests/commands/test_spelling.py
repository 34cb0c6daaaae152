"""An action and its words are inverses, and a printed command works when it is pasted."""

import json
import re
import shlex
import shutil
import sys

import msgspec
import pytest

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.commands.parser import examples
from fulcrum_cli.commands.spelling import words_of
from fulcrum_cli.commands.words import split
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.recorded import RECORDED
from fulcrum_cli.rules.core.transaction import RULES
from fulcrum_cli.rules.dispatch import load_rule, modules_for

NAMES = [words for name in PARSER.listings for words in [[name, each] for each in PARSER.subcommands(name)] or [[name]]]
MORE = [
    "setup new X --length long --practice --interceptor --year 1980 --loss-penalty severe --so 1/2/3",
    "day draw 7 --overkill 9 --on-overkill vp=1 --sites 1/2 --trait none --zone Rear --no-gci --bonus so=2,grounded",
    'day zampolit Talk --on-failure "so=-1/2/3,remind=a, b" --pilot co,random --optional --override-stress 0',
    "debrief --target-hits 0 --target-vp 2 --target-tracks intel=1,infra=2 --zone-xp 1 --so -2",
    "deck event home-bound --ignore no",
    "board angle s1 all",
    "mission abort --all",
    "mission hits 0 --objectives 2",
    'replace 305 "Brazier 307" green 5/1/3/5 --co',
    "card pilot A legendary -/2/7/12 --speed fast/slow --rec sirena=1 --skill A,B --aircraft Jet",
    "card weapon W --range 0-2 --unmark radar --fixed",
    "card track ops white,identify,identify=3 - defeat --sheet X",
    "card weapon W --hit none --none fixed,soft --complete",
    "card pilot A green --sa none --aircraft none --complete",
    "card event E --phase home-bound --no-effect --ground --none rescue",
    "card zone Rear --xp none --none no-gci",
    "day draw 7 --overkill none --bonus none",
    "card zone Rear --gci --targets 2,3=square",
    "card sheet X --special A=1/2/3 --all-targets --length short --days 2",
]
LINES = [line for name in NAMES for line in examples(PARSER.find(name)[1])] + MORE
ACTIONS = {line: action for line in LINES if isinstance(action := PARSER.parse(split(line)).what, Action)}


@pytest.mark.parametrize("line", ACTIONS)
def test_an_actions_words_give_the_action_back(line):
    assert PARSER.parse(words_of(ACTIONS[line])).what == ACTIONS[line]


def test_every_kind_of_action_is_among_those_and_survives_the_journal():
    assert set(RECORDED.values()) <= {type(action) for action in ACTIONS.values()}
    for action in ACTIONS.values():
        assert msgspec.convert(json.loads(msgspec.json.encode(action)), type(action)) == action


def pasted(text, label):
    (line,) = re.findall(rf"{label}.*?:\s+fulcrum (.*)", text)
    return split(line) if sys.platform == "win32" else shlex.split(line)


@pytest.mark.parametrize("folder", ["plain", "my games " * 9 + "here", "it's $HOME; (really)"])
def test_a_printed_remedy_mends_the_campaign_that_was_named(game, folder):
    other = game.begin().folder / folder / "other.toml"
    other.parent.mkdir()
    shutil.copy(game.journal, other.with_name("other.journal.jsonl"))
    other.write_text("so = ")
    before = game.file.read_bytes()
    assert game.run(pasted(game.run(["status", "-c", str(other)]).err, "restore it")).status == 0
    assert other.read_bytes() == before


def test_the_next_step_and_what_is_owed_name_the_campaign_too(game):
    game.begin().fly(10, "102 245")("mission destroyed 102", "setup new Other --length short --sheet Testland")
    for label in ("Next", "To do"):
        assert pasted(game.text("status -c testland"), label)[-2:] == ["-c", str(game.file.relative_to(game.folder))]
    assert game.run(pasted(game.run("summary -c testland").err, "Next")).status == 0
    assert " -c " not in game.text("status")


def test_every_action_has_a_rule_where_the_dispatcher_looks_for_it():
    for kind in RECORDED.values():
        load_rule(kind)
        assert RULES[kind].__module__.removeprefix("fulcrum_cli.rules.") in modules_for(kind)
