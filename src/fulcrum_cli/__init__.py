"""An unofficial companion and campaign recorder for the board game Fulcrum Leader.

The public Python surface is `main` and `__version__`. Every submodule is internal and may change.
"""

from collections.abc import Sequence

__version__ = "0.1.0"
__all__ = ["__version__", "main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run one `fulcrum` command line (default: the process's own) and return its exit status."""
    from fulcrum_cli.entry import run

    return run(argv)
