"""Start-up time is nearly all imports, so what a command leaves alone is pinned here. The benchmark times it."""

import subprocess
import sys

import pytest

HEAVY = {
    "charset_normalizer",
    "python_calamine",
    "xlsxwriter",
    "jinja2",
    "prompt_toolkit",
    "pydantic",
    "asyncio",
    "fractions",
}
BOARD = {"fulcrum_cli.rules.board.sighting"}
WRITERS = {"filelock", "tomli_w"}
QUERIES = {"fulcrum_cli.advice.results", "fulcrum_cli.rules.queries.results", "fulcrum_cli.model.clauses.scanning"}
CAMPAIGN = {"tomllib", "fulcrum_cli.session.commit", "fulcrum_cli.rules.mission.flight"}
NEVER_DRAWN = {"textual", "rich.syntax", "rich.markdown", "rich.traceback", "rich.progress", "pygments", "markdown_it"}
SHOW = "import sys, fulcrum_cli; status = fulcrum_cli.main(); print(*sys.modules, file=sys.stderr); sys.exit(status)"


def imported(game, line, status=0):
    game.begin().fly(10, "102")
    command = [sys.executable, "-c", SHOW, *line.split()]
    ran = subprocess.run(command, cwd=game.folder, env=game.env, capture_output=True, text=True, check=False)
    assert ran.returncode == status, ran.stderr
    assert "typer" in ran.stderr.split()
    return set(ran.stderr.split())


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("mission stress 102=1", HEAVY - {"asyncio"} | BOARD | QUERIES),  # some releases of filelock load asyncio
        ("status --json", HEAVY | WRITERS),
        ("status", (HEAVY | WRITERS) - {"fractions"}),  # which rich's tables load
        ("lookup hard", HEAVY | WRITERS),
        ("roll --seed 1 --json", HEAVY | WRITERS | BOARD | QUERIES | CAMPAIGN),
        ("roll csar --seed 1 --json", HEAVY | WRITERS | BOARD | QUERIES | CAMPAIGN),
        ("__complete = mission stress", HEAVY | WRITERS | {"fulcrum_cli.rules"}),
    ],
)
def test_a_plain_command_imports_nothing_heavy(game, line, unwanted):
    assert not (unwanted | NEVER_DRAWN) & imported(game, line)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("__complete = mission stress", 0),
        ("mission stress 102=1 --json", 0),
        ("board layout --json", 0),
        ("status --json", 0),
        ("log --json", 0),
        ("history --full --json", 0),
        ("skills --json", 0),
        ("card pilot 102 --json", 0),
        ("odds csar --json", 0),
        ("roll --times 3 --json", 0),
        ("summary --json", 1),
    ],
)
def test_json_and_completion_never_import_rich(game, line, status):
    assert "rich" not in imported(game, line, status)
