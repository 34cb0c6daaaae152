"""Every way a command can fail. Each error says what happened and what to type instead."""

from typing import Any, NamedTuple


class FulcrumError(Exception):
    status = 1
    code = "error"

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy


class Refusal(FulcrumError):
    """The rules, or the order of play, do not allow it."""

    code = "refused"


class Unknown(FulcrumError):
    code = "unknown"


class Ambiguous(FulcrumError):
    code = "ambiguous"


class Want(NamedTuple):
    """One value or choice that a rule lacks."""

    flag: str
    question: str
    choices: tuple[str, ...] = ()
    default: str = ""
    optional: bool = False  # worth asking a player at a terminal, but never a reason to refuse
    via: tuple[str, ...] = ()  # the `card` command that takes the flag, when this command does not

    @property
    def key(self) -> str:
        return " ".join((*self.via, self.flag))


class Need(FulcrumError):
    """Everything that a rule lacks, at once."""

    code = "missing"

    def __init__(self, message: str, wants: tuple[Want, ...]) -> None:
        super().__init__(message)
        self.wants = wants


class Usage(FulcrumError):
    status = 2
    code = "usage"


class Damaged(FulcrumError):
    status = 3
    code = "damaged"


class Locked(Damaged):
    code = "locked"


class Unwritable(Damaged):
    code = "unwritable"


class Stopped(Exception):
    """A dry run has reached a die that was not given. It is no failure: `facts` holds the working so far."""

    facts: tuple[Any, ...] = ()
