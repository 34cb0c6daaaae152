"""The file names that Windows will not take. Nothing here touches the disk."""

import re
from pathlib import PureWindowsPath

_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def is_device(name: str) -> bool:
    """Whether Windows reads this name as a device, as it does `aux`, `AUX.html` and `aux .tar.gz`."""
    stem = name.partition(".")[0].partition(":")[0].rstrip(" ")
    return _DEVICE.fullmatch(stem) is not None


def windows_objection(typed: str) -> str | None:
    """Why Windows cannot keep an ordinary file at this path, if it cannot."""
    text = typed.replace("/", "\\")
    if text.startswith("\\\\.\\"):
        return "it names a device"
    path = PureWindowsPath(text.removeprefix("\\\\?\\"))
    for part in path.parts:
        if part == path.anchor:
            continue
        if is_device(part):
            return f"Windows keeps the name {part} for a device"
        if found := re.search(r'[<>:"|?*\x00-\x1f]', part):
            return f"Windows allows no {found[0]!r} in a name"
    return None
