"""The process's one way in and one way out."""

import io
import os
import sys
from collections.abc import Sequence


def run(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that a code page lacks must not stop the game
    from fulcrum_cli.cli.desk import Desk

    try:
        return Desk.at_home().attempt(words)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # so that the flush at exit is quiet too
        return 0
    except (KeyboardInterrupt, EOFError):
        print(file=sys.stderr)
        return 130
