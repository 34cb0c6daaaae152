"""The rules' read-only answers, for the layers that may not import the rules."""

from fulcrum_cli.rules.overview import overview, todo
from fulcrum_cli.rules.sequence import next_step

__all__ = ["next_step", "overview", "todo"]
