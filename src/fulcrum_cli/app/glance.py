"""A quick, unchecked look at the files, for completion."""

import os
from typing import Any

from fulcrum_cli.model import limits
from fulcrum_cli.model.errors import FulcrumError
from fulcrum_cli.store import disk, paths, toml_text


def campaign(typed: str | None) -> dict[str, Any]:
    """The campaign file's state, without its cards, which come last and take longest to read."""
    try:
        typed = typed or os.environ.get("FULCRUM_CAMPAIGN")
        path = paths.named(typed) if typed else paths.current(paths.home())
        data = (path and disk.read(path, limits.FILE_BYTES)) or b""
        return toml_text.parse(data.partition(b"\n[cards")[0], path, "") if path else {}
    except FulcrumError:
        return {}


def names(campaign: dict[str, Any], shelf: str) -> list[str]:
    from fulcrum_cli.store import box_file

    practice = campaign.get("practice")
    boxes = box_file.practice_layers(campaign.get("sheet", "")) if practice else box_file.layers(paths.home())
    return [name for box in boxes for name in getattr(box, shelf)]
