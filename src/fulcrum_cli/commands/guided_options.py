"""The options that `play` and `ui` share."""

from typing import Annotated

import typer

Practice = Annotated[bool, typer.Option("--practice", help="Begin a practice campaign, whose figures are invented.")]
Interceptor = Annotated[bool, typer.Option("--interceptor", help="Make a new campaign an Interceptor one.")]
Hard = Annotated[bool, typer.Option("--hard", help="Begin the hard practice campaign, in which Pilots are shot down.")]
OwnDice = Annotated[bool, typer.Option("--own-dice", help="Ask for physical dice in a practice campaign too.")]
