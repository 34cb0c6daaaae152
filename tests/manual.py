"""The parts of the manual that come from the program itself. `python tests/manual.py` brings them up to date."""

import os
import re
import textwrap

from support import ROOT, fresh_game

from fulcrum_cli.catalog import PARSER
from fulcrum_cli.reference.entries import built_in

PLAYED = ("README.md", "docs/play.md", "docs/board.md", "docs/cards.md", "docs/scripting.md")
EXAMPLE = ROOT / "campaigns" / "example.txt"


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def played(name):
    """The page, with what its console blocks print today. Lines in an HTML comment or a shell block run unseen.

    A block after a comment `FILE has PATTERN` shows the parts of that file which match.
    """
    with fresh_game(box=False) as game:

        def shown(line):
            ran = game.run(line)
            assert ran.status == 0, f"{line}: {ran.err}"
            text = (ran.out + ran.err).replace(f"{game.folder}{os.sep}", "").replace(os.sep, "/")
            text = re.sub(r"(?m)^( *\d+  )\d\d:\d\d", r"\g<1>20:00", re.sub(r", \d{4}-\d\d-\d\d", "", text))
            return f"$ {line}\n{text}"

        def excerpt(name, pattern):
            text = (game.folder / name).read_text(encoding="utf-8")
            return "".join(f"{each.rstrip()}\n" for each in re.findall(pattern, text, re.M | re.S))

        def block(found):
            if found[4]:
                return f"<!-- {found[4]} has {found[5]} -->\n```{found[6]}\n{excerpt(found[4], found[5])}```"
            if found[1]:
                game(found[1])
                return found[0]
            if found[3]:
                for line in re.findall(r"(?m)^fulcrum .*", found[3]):
                    game.text(line)
                return found[0]
            *earlier, last = map(shown, re.findall(r"(?m)^\$ (.*)", found[2]))
            return (
                "```console\n"
                + "".join(re.sub(r"(?m)^Next: .*\n(  or.*\n)?", "", each) for each in earlier)
                + last
                + "```"
            )

        commands = r"<!-- (?!\S+ has )(.*?) -->|```console\n(.*?)```|```sh\n(fulcrum (?!ui).*?)```"
        return re.sub(rf"(?s){commands}|<!-- (\S+) has (.*?) -->\n```(\w+)\n.*?```", block, read(name))


def commands():
    parts = [
        "# Commands",
        "This page is generated from `--help`. The [effect flags](#help-effects) and the [common options]"
        "(#help-options), such as `--json` and `--dry-run`, are given once, at its end.",
    ]
    with fresh_game(box=False) as game:
        parts.append(f"```text\n{game.text('--help')}```")
        for heading, section in PARSER.sections.items():
            parts.append(f"## {heading}")
            for name in section:
                for words in [f"{name} {each}" for each in PARSER.subcommands(name)] or [name]:
                    own = re.sub(r"(?s)\nCommon options:.*?(\n\n|\n$)", r"\n", game.text(f"{words} --help"))
                    parts += [f"### {words}", f"```text\n{own.rstrip()}\n```"]
        for topic in ("effects", "options"):
            parts += [f"### help {topic}", f"```text\n{game.text(f'help {topic}')}```"]
    return "\n\n".join(parts) + "\n"


def rulings():
    names = ", ".join(each.name for each in built_in() if each.kind == "ruling")
    head, mark, _ = read("docs/rulings.md").partition("<!-- rulings -->\n")
    return f"{head}{mark}\n{textwrap.fill(names, 120)}.\n"


def example():
    """The example's two files as its script makes them now."""
    with fresh_game(box=False) as game:
        game.text(["run", str(EXAMPLE)])
        files = ((game.folder / "campaigns" / f"example{end}") for end in (".toml", ".journal.jsonl"))
        return [each.read_text(encoding="utf-8") for each in files]


def current():
    """What each file should hold. The journal has times in it, so it is replaced only when its campaign file is."""
    campaign, journal = example()
    files = {name: played(name) for name in PLAYED}
    files |= {"docs/commands.md": commands(), "docs/rulings.md": rulings()}
    kept = (ROOT / "campaigns/example.toml").exists() and read("campaigns/example.toml") == campaign
    return files | {"campaigns/example.toml": campaign} | ({} if kept else {"campaigns/example.journal.jsonl": journal})


if __name__ == "__main__":
    for name, text in current().items():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
