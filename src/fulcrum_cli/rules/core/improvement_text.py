"""An Improvement's text as effects. It is understood whole, or not at all."""

import re
from functools import cache
from typing import Any, get_args

from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.names import keyword
from fulcrum_cli.model.vocabulary import Trait

_WHOSE = re.compile(r"(?:(?P<trait>[a-z ]+?) )?targets(?: (?:get|gain|have|add)|:)? (?P<rest>.*)")
_CLAUSE = re.compile(r"(?:(?P<count>[+-]?[0-9]{1,2}) )?(?:(?P<ring>cen|app)[a-z]*\.? )?(?P<kind>site|bandit)s?")


@cache
def effects_of(text: str) -> Effects | None:
    """Such as `+1 Center Bandit`, `+1 Center Site and Bandit` or `Naval Targets get +1 Approach Site`."""
    text = " ".join(text.lower().replace("\N{MINUS SIGN}", "-").split()).rstrip(".")
    values: dict[str, Any] = {}
    if whose := _WHOSE.fullmatch(text):
        text = whose["rest"]
        if whose["trait"] not in (None, "all"):
            values["only"] = keyword(whose["trait"], get_args(Trait))
            if not values["only"]:
                return None
    count = ring = None
    for part in re.split(r"(?:[,;.] (?:and )?| and | & )(?<!cen\. )(?<!app\. )", text):
        clause = _CLAUSE.fullmatch(part)
        if not clause or (clause["count"] and not clause["ring"]):
            return None
        count, ring = clause["count"] or count, clause["ring"] or ring
        if not count or not ring:
            return None
        key = f"approach_{clause['kind']}s" if ring == "app" else f"{clause['kind']}s"
        values[key] = values.get(key, 0) + int(count)
    return Effects(**values)
