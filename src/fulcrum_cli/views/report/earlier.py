"""Telling an earlier report from a file of the player's own.

A report is known by how it begins and ends, so one that has been added to is the player's. The wording is spelled out
here because reports already saved must still be known after today's wording changes.
"""

import csv
import io
import re

import msgspec

_SUMMARY = r"\w+( Interceptor)? campaign.*, (in set-up|Day \d+ of \d+): -?\d+ VP, -?\d+ SO\.\n"
SIGNATURE = "Recorded with fulcrum, an unofficial aid for owners of Fulcrum Leader."
_LAST_KEYS = (SIGNATURE, "Then SO and the tracks as the Day ends.", "Green, Average, Skilled, Veteran, Legendary.")
_FOOTER = f"<footer>{SIGNATURE}</footer>\n</body>\n</html>"
_HEADS = (
    "day,mission,target,target_name,target_status,vp,so_spent,so_left,pilot,callsign,"
    "aircraft,level,cool,roles,stress_before,stress,xp_gained,hits,kills,fate,csar"
)


class _Log(msgspec.Struct):
    name: str
    days_planned: int
    pilots: msgspec.Raw
    setup: msgspec.Raw
    days: msgspec.Raw
    dice: msgspec.Raw


def is_report(data: bytes) -> bool:
    if data.startswith(b"PK"):  # a workbook is signed in its archive's comment, which a spreadsheet does not save again
        return data.endswith(SIGNATURE.encode())
    text = data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").rstrip()
    return _is_html(text) or _is_markup(text) or _is_sheet(text) or _is_log(text)


def _is_html(text: str) -> bool:
    return text.startswith("<!DOCTYPE html>") and text.endswith(_FOOTER)


def _is_markup(text: str) -> bool:
    return re.match(rf"(# |\[b\]\[u\]).*\n\n{_SUMMARY}", text) is not None and text.endswith(_LAST_KEYS)


def _is_sheet(text: str) -> bool:
    heads, _, rest = text.partition("\n")
    if heads != _HEADS:
        return False
    try:
        return all(len(row) == len(heads.split(",")) and row[0].isdigit() for row in csv.reader(io.StringIO(rest)))
    except csv.Error:
        return False


def _is_log(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=_Log)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True
