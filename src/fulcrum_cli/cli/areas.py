"""Areas as a player types them."""

from typer import BadParameter

from fulcrum_cli.model.display import SHORT, Area, area_name
from fulcrum_cli.model.names import did_you_mean, fold


def _spellings(area: Area) -> set[str]:
    ring, short = area.partition("-")[0], SHORT[area]
    side = short if ring == "standoff" else short[1:]
    return {
        fold(each)
        for each in (area, short, area_name(area), ring + side, ring[0] + side, area.replace("pre", "preapproach"))
    }


SPELLINGS: dict[str, Area] = {each: area for area in SHORT for each in _spellings(area)} | {"centre": "center"}
SPELLINGS |= {short: area for area, short in SHORT.items()}


def area(word: str) -> Area:
    if found := SPELLINGS.get(fold(word)):
        return found
    hint = did_you_mean(word.strip(), SHORT)
    raise BadParameter(f"'{word.strip()[:40]}' is no Area.{hint} The short names are: {' '.join(SHORT.values())}.")


area.choices = tuple(SHORT)  # type: ignore[attr-defined]
