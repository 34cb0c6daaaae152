"""The `fulcrum` process."""

import gc
import sys

from fulcrum_cli import main


def script() -> int:
    """Most of a command's time goes on imports, whose objects all live to the end, so the collector is told to rest."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(script())
