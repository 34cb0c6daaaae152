"""Every way a command can fail. Each error says what happened and what to do instead."""

from typing import Any

from fulcrum_cli.model.remedies import Remedy


class FulcrumError(Exception):
    """Only its subclasses are raised, each of which has a documented `code`."""

    status = 1
    code: str

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.message = message
        self.file: str | None = None  # the campaign that was named, which its remedies must name too
        self.remedies = tuple(remedy for remedy in remedies if remedy)


class Refusal(FulcrumError):
    """The rules, or the order of play, do not allow it."""

    code = "refused"


class Unknown(FulcrumError):
    code = "unknown"


class Ambiguous(FulcrumError):
    code = "ambiguous"


class Usage(FulcrumError):
    status = 2
    code = "usage"


class BadValue(Usage):
    """A word that is not of the form asked for."""


class Damaged(FulcrumError):
    status = 3
    code = "damaged"


class Locked(Damaged):
    code = "locked"


class Unwritable(Damaged):
    code = "unwritable"


class WorkerLost(FulcrumError):
    """A process that was doing part of the work was ended from outside."""

    code = "worker-lost"


class Interrupted(FulcrumError):
    status = 130
    code = "interrupted"


class Stopped(Exception):
    """A dry run has reached a die that was not given. It is no failure: `facts` holds the working so far."""

    facts: tuple[Any, ...] = ()
