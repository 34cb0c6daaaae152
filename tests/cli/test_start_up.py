"""Start-up time is nearly all imports, so what a command leaves alone is pinned here. The benchmark times it."""

import subprocess
import sys

import pytest

HEAVY = {"rich", "jinja2", "prompt_toolkit", "pydantic", "asyncio", "fractions"}
WRITERS = {"filelock", "tomli_w"}
SHOW = "import sys, fulcrum_cli; status = fulcrum_cli.main(); print(*sys.modules, file=sys.stderr); sys.exit(status)"


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("mission stress 102=1", HEAVY - {"asyncio"}),  # some releases of filelock load asyncio
        ("status", HEAVY | WRITERS),
        ("lookup hard", HEAVY | WRITERS),
        ("roll --seed 1 --json", HEAVY | WRITERS | {"tomllib", "fulcrum_cli.app.commit"}),
        ("__complete = mission stress", HEAVY | WRITERS),
    ],
)
def test_a_plain_command_imports_nothing_heavy(game, line, unwanted):
    game.begin().fly(10, "102")
    command = [sys.executable, "-c", SHOW, *line.split()]
    ran = subprocess.run(command, cwd=game.folder, env=game.env, capture_output=True, text=True, check=True)
    assert "typer" in ran.stderr.split()
    assert not unwanted & set(ran.stderr.split())
