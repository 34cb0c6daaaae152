"""The manual shows what the program does. If it does not, run `python tests/manual.py` and read the difference."""

import re
import shutil
import tomllib

import manual
import pytest
from support import ROOT

from fulcrum_cli.reference.entries import built_in


def test_every_generated_part_is_current():
    assert [name for name, text in manual.current().items() if text != manual.read(name)] == []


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
