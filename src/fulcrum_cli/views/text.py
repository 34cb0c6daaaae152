"""Making a text safe to show, and marking where it must not be broken."""

import re

GLUE = "\N{NO-BREAK SPACE}"  # keeps words on one line when wrapping; printed as a plain space

_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def harmless(text: str) -> str:
    """Escape control characters, so that a terminal shows them and does not obey them."""
    if unglued(text).isprintable():  # as nearly all is, so that the pattern is seldom compiled
        return text
    return re.sub(_UNSAFE, lambda found: " " if found[0] in "\t\r\n" else ascii(found[0])[1:-1], text)


def glued(text: str) -> str:
    return text.replace(" ", GLUE)


def unglued(text: str) -> str:
    return text.replace(GLUE, " ")
