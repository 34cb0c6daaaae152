"""The layers of docs/architecture.md, and the seams between them."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

import pytest
from support import ROOT

from fulcrum_cli.catalog import PARSER

SOURCE = ROOT / "src" / "fulcrum_cli"
MAY_IMPORT = {"model": set(), "rules": {"model"}, "store": {"model"}}
for _layer, _uses in {
    "odds": ["rules"],
    "advice": ["odds"],
    "exchange": ["rules", "store"],
    "session": ["advice", "store"],
    "guide": ["session"],
    "reference": ["session"],
    "views": ["guide", "exchange", "reference"],
    "report": ["views"],
    "commands": ["report"],
    "play": ["commands"],
    "ui": ["commands"],
}.items():
    MAY_IMPORT[_layer] = set(_uses).union(*map(MAY_IMPORT.get, _uses))
CHAPTERS = ["core", "campaign", "mission", "combat", "board", "queries", "dispatch"]
PURE = {
    "collections",
    "typing",
    "itertools",
    "functools",
    "math",
    "re",
    "inspect",
    "importlib",
    "msgspec",
    "fulcrum_cli",
}
COMMAND_TEXT = re.compile(rf"(?<![\w-])--[a-z]{{2}}|fulcrum ({'|'.join(PARSER.listings)})\b")


def module_name(path):
    return ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


TREES = {module_name(path): ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py")}


def imports(module):
    """Wherever they stand: inside a function, or only for the type checker."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in TREES else node.module for name in names)


def modules(package):
    return [module for module in TREES if f"{module}.".startswith(f"fulcrum_cli.{package}.")]


def used_by(package):
    return {name for module in modules(package) for name in imports(module)}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    used = {name.split(".")[1] for name in used_by(layer) if name.startswith("fulcrum_cli.")}
    assert used <= MAY_IMPORT[layer] | {layer}


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_of_the_rules_uses_only_earlier_ones(chapter):
    used = {name.split(".")[2] for name in used_by(f"rules.{chapter}") if name.startswith("fulcrum_cli.rules.")}
    assert used <= set(CHAPTERS[: CHAPTERS.index(chapter) + 1])


def test_no_import_cycle():
    """The catalog and the dispatcher load modules by name, so those count as imported too."""
    graph = {module: set(imports(module)) & TREES.keys() - {"fulcrum_cli"} for module in TREES}
    graph["fulcrum_cli.catalog"] |= {*modules("commands.functions"), *modules("play"), *modules("ui")}
    assert {module for module in TREES if "import_module" in ast.dump(TREES[module])} == {
        "fulcrum_cli.catalog",
        "fulcrum_cli.rules.dispatch",
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)


def test_the_rules_touch_no_terminal_file_clock_or_randomness():
    assert {name.split(".")[0] for name in used_by("rules")} <= PURE


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT.keys() - {"commands", "play"}))
def test_only_the_command_line_spells_a_command_or_a_flag(layer):
    """Apart from the help that an action, or the `ui` command, is declared with."""
    spelled = [
        (module, node.value)
        for module in modules(layer)
        if not module.startswith(("fulcrum_cli.model.actions.", "fulcrum_cli.ui.command"))
        for node in ast.walk(TREES[module])
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and COMMAND_TEXT.search(node.value)
    ]
    assert spelled == []


def names_in(package):
    return {node.id for module in modules(package) for node in ast.walk(TREES[module]) if isinstance(node, ast.Name)}


@pytest.mark.parametrize("layer", ["session", "guide"])
def test_the_session_and_the_guide_never_print_or_prompt(layer):
    assert not names_in(layer) & {"print", "input"}
    assert not {name.split(".")[0] for name in used_by(layer)} & {"sys", "typer", "rich"}


@pytest.mark.parametrize("layer", ["play", "ui"])
def test_a_front_end_captures_no_output(layer):
    assert not names_in(layer) & {"redirect_stdout", "redirect_stderr", "StringIO"}


def test_no_two_classes_have_one_name():
    names = Counter(node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
