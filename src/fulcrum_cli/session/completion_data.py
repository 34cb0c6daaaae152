"""The names in the player's files, read quickly for completion. Nothing else in them is checked."""

import os

import msgspec
from msgspec import Struct, field

from fulcrum_cli.model import limits
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.store import disk, paths, toml_text


class BoardNames(Struct):
    enemies: dict[str, object] = {}


class MissionNames(Struct):
    flight: dict[str, object] = {}
    assets: list[str] = []
    board: BoardNames = field(default_factory=BoardNames)


class DayNames(Struct):
    drawn: list[int] = []


class CampaignNames(Struct):
    sheet: str = ""
    practice: bool = False
    pilots: dict[str, object] = {}
    improvements: list[int] = []
    destroyed: list[int] = []
    today: DayNames = field(default_factory=DayNames)
    mission: MissionNames = field(default_factory=MissionNames)


def campaign(typed: str | None) -> CampaignNames:
    """Return the names in a campaign file. Its cards come last and take longest to read, so they are left out."""
    typed = typed or os.environ.get("FULCRUM_CAMPAIGN")
    try:
        path = paths.named(typed) if typed else paths.current(paths.home())
        data = (path and disk.read(path, limits.FILE_BYTES)) or b""
        state = toml_text.parse(data.partition(b"\n[cards")[0], path, "") if path else {}
        return msgspec.convert(state, CampaignNames)
    except (FulcrumError, msgspec.ValidationError):  # the command itself will say what is wrong
        return CampaignNames()


def names(campaign: CampaignNames, card_type: str) -> list[str]:
    """Return the names of the cards of one kind that this campaign can use."""
    from fulcrum_cli.store import box_file

    try:
        boxes = box_file.practice_layers(campaign.sheet) if campaign.practice else box_file.layers(paths.home())
    except FulcrumError:
        return []
    return [name for box in boxes for name in getattr(box, card_type)]
