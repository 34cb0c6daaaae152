"""The process's one way in and one way out."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from fulcrum_cli.commands import streams


def run(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    with streams.outputs():
        try:
            status = _dispatch(words)
            sys.stdout.flush()
        except OSError as error:  # the store reports its own, so this one is from printing
            with suppress(OSError):
                print(f"{error.strerror}. The command may have been recorded; see: fulcrum history", file=sys.stderr)
            return 3
        except (KeyboardInterrupt, EOFError):
            print("\nInterrupted. To see what is recorded: fulcrum history", file=sys.stderr)
            return 130
        except SystemExit as leaving:  # from `play` or `ui`, at a signal
            return int(leaving.code or 0)
    return status


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["__complete"]:
        return _complete(words[1:])
    from fulcrum_cli.catalog import PARSER
    from fulcrum_cli.commands.shell import Shell
    from fulcrum_cli.play.terminal import Terminal
    from fulcrum_cli.session.session import Session

    attended = streams.is_terminal(sys.stdin) and sys.stderr.isatty()
    return Shell(Session.at_home(), PARSER, Terminal(), asks=attended).attempt(words)


def _complete(words: list[str]) -> int:
    """The shell scripts call `fulcrum __complete =CURRENT WORD...`; the `=` keeps an empty word from vanishing."""
    from fulcrum_cli.catalog import PARSER
    from fulcrum_cli.commands.completer import complete

    current, *before = words or ["="]
    sys.stdout.write("".join(f"{each}\n" for each in complete(PARSER, before, current[1:])))
    return 0
