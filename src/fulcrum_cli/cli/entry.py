"""The process's one way in and one way out."""

import io
import os
import sys
from collections.abc import Sequence


def run(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # either may be closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that a code page lacks must not stop the game
    try:
        if words[:1] == ["__complete"]:
            return _complete(words[1:])
        from fulcrum_cli.cli.desk import Desk

        return Desk.at_home().attempt(words)
    except OSError as error:  # the store reports its own, so this one is from printing
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # so that the flush at exit is quiet
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"{error.strerror}. The command may have been recorded; see: fulcrum history", file=sys.stderr)
        return 3
    except (KeyboardInterrupt, EOFError):
        print(file=sys.stderr)
        return 130


def _complete(words: list[str]) -> int:
    """The shell scripts call `fulcrum __complete =CURRENT WORD...`; the `=` keeps an empty word from vanishing."""
    from fulcrum_cli.cli.completer import complete
    from fulcrum_cli.gate.places import home

    current, *before = words or ["="]
    sys.stdout.write("".join(f"{each}\n" for each in complete(before, current[1:], home())))
    return 0
