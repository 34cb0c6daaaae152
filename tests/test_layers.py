import ast
import typing

import pytest
from support import ROOT

from fulcrum_cli import rules

SOURCE = ROOT / "src" / "fulcrum_cli"
MAY_IMPORT = {
    "model": set(),
    "rules": {"model"},
    "odds": {"model", "rules"},
    "store": {"model"},
    "gate": {"model", "store", "rules"},
    "reference": {"model"},
    "views": {"model"},
    "cli": {"model", "gate", "views", "odds", "reference"},
}
PURE = {"collections", "typing", "importlib", "itertools", "functools", "re", "msgspec", "fulcrum_cli"}


def imports(layer):
    for path in (SOURCE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    used = {name.split(".")[1] for name in imports(layer) if name.startswith("fulcrum_cli.")}
    assert used - {"__version__"} <= MAY_IMPORT[layer] | {layer}


def test_the_rules_touch_no_terminal_file_clock_or_randomness():
    assert {name.split(".")[0] for name in imports("rules")} <= PURE


@pytest.mark.parametrize("tag", rules.RULES)
def test_each_rule_takes_the_action_that_it_is_listed_for(tag):
    action = typing.get_type_hints(rules.rule_for(tag))["action"]
    assert tag in [each.__struct_config__.tag for each in typing.get_args(action) or [action]]
