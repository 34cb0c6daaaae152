"""The layers of docs/architecture.md, and the seams between them."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from support import ROOT

from fulcrum_cli.commands.catalog import CATALOG

SOURCE = ROOT / "src" / "fulcrum_cli"
MAY_IMPORT = {
    "model": set(),
    "rules": {"model"},
    "odds": {"model", "rules"},
    "advice": {"model", "rules", "odds"},
    "store": {"model"},
    "exchange": {"model"},
    "app": {"model", "store", "exchange", "rules", "odds", "advice"},
    "reference": {"model"},
    "views": {"model"},
    "cli": {"model", "app", "views", "reference"},
    "ui": {"model", "app", "views", "reference", "cli"},
}
CHAPTERS = ["core", "campaign", "mission", "combat", "board", "queries", "dispatch"]
PURE = {"collections", "typing", "itertools", "functools", "math", "re", "msgspec", "fulcrum_cli"}
COMMAND_TEXT = re.compile(rf"(?<![\w-])--[a-z]{{2}}|fulcrum ({'|'.join(CATALOG)})\b")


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
    launched = {"ui"} if layer == "cli" else set()  # by its own command alone: see tests/commands/test_start_up.py
    assert used <= MAY_IMPORT[layer] | {layer} | launched


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_of_the_rules_uses_only_earlier_ones(chapter):
    used = {name.split(".")[2] for name in used_by(f"rules.{chapter}") if name.startswith("fulcrum_cli.rules.")}
    assert used <= set(CHAPTERS[: CHAPTERS.index(chapter) + 1])


def test_no_import_cycle():
    graph = {module: set(imports(module)) & TREES.keys() - {"fulcrum_cli"} for module in TREES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)


def test_the_rules_touch_no_terminal_file_clock_or_randomness():
    assert {name.split(".")[0] for name in used_by("rules")} <= PURE


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT.keys() - {"cli"}))
def test_only_the_command_line_spells_a_command_or_a_flag(layer):
    spelled = [
        (module, node.value)
        for module in modules(layer)
        for node in ast.walk(TREES[module])
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and COMMAND_TEXT.search(node.value)
    ]
    assert spelled == []


def test_the_session_never_prints_or_prompts():
    called = {node.id for module in modules("app") for node in ast.walk(TREES[module]) if isinstance(node, ast.Name)}
    assert not called & {"print", "input"}
    assert not {name.split(".")[0] for name in used_by("app")} & {"sys", "typer", "rich"}
