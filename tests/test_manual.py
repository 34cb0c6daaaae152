"""The manual shows what the program does. If it does not, run `python tests/manual.py` and read the difference."""

import importlib
import pkgutil
import re
import shutil
import tomllib

import manual
import pytest
from support import ROOT

import fulcrum_cli
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.reference.entries import built_in


def test_every_generated_part_is_current():
    assert [name for name, text in manual.current().items() if text != manual.read(name)] == []


def test_every_error_code_is_listed_beside_its_exit_status():
    for module in pkgutil.walk_packages(fulcrum_cli.__path__, "fulcrum_cli."):
        importlib.import_module(module.name)
    kinds = FulcrumError.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    rows = re.findall(r"(?m)^\| (\d+) \|.*\| `([a-z -]+)`[^|]*\|$", manual.read("docs/scripting.md"))
    listed = {(int(status), code) for status, codes in rows for code in codes.split()}
    assert {(kind.status, kind.code) for kind in kinds} == listed
    sources = (ROOT / "src").rglob("*.py")
    assert [path for path in sources if "FulcrumError(" in path.read_text(encoding="utf-8")] == [
        ROOT / "src/fulcrum_cli/model/errors.py"
    ]  # the base class has no code, so it is never made


def test_the_examples_journal_is_its_script_and_rebuilds_its_file(bare):
    shutil.copytree(ROOT / "campaigns", bare.folder / "campaigns")
    bare("use example", "check")
    script = [line for line in manual.read(manual.EXAMPLE).splitlines() if line and not line.startswith("#")]
    assert [entry["command"] for entry in bare("history")["entries"]] == script
    assert bare.status["outcome"]["cause"] == "completed"


def test_the_box_template_is_empty_as_it_stands():
    assert tomllib.loads(manual.read("campaigns/box-template.toml")) == {"format": 2}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_and_test_paths_exist(page):
    text = page.read_text(encoding="utf-8")
    paths = [page.parent / each for each in re.findall(r"\]\((?!https:)([^)#]+)", text)]
    paths += [ROOT / each for each in re.findall(r"\btests/[\w/]+\.py", text)]
    assert [path for path in paths if not path.exists()] == []


def test_every_ruling_that_the_code_cites_has_an_entry():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    cited = {
        each for citation in re.findall(r"rulings? ([^)]*)", source) for each in re.findall(r"\b[A-Z]\d\d?\b", citation)
    }
    assert cited <= {each for topic in built_in() for each in topic.source.partition(", ruling ")[2].split(", ")}
    assert len(cited) > 50
