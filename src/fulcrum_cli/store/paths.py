"""Which campaign a command means."""

import os
from pathlib import Path

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Use
from fulcrum_cli.model.errors import Refusal, Unknown
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.store import disk, portable, siblings
from fulcrum_cli.store.home import LIST_CAMPAIGNS, Home

FOLDER = Path("campaigns")
_FOLDERS = ("HOME", "XDG_CONFIG_HOME", "USERPROFILE", "APPDATA")  # the variables that place the home folder


class NoCampaign(Refusal):
    code = "no-campaign"

    def __init__(self) -> None:
        begin = Step(NewCampaign(BLANK, None, 0), "Begin one")
        super().__init__("No campaign is open.", begin, Step(Use(BLANK), "Or open one"))


def real(path: Path) -> Path:
    """Symbolic links are resolved, so that every spelling of a path shares one lock and one journal."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - Path.expanduser raises on ~nobody


def journal_of(path: Path) -> Path:
    return siblings.history(path)


def conflict_notices(path: Path) -> list[str]:
    return [
        f"'{copy.name}' looks like a sync service's conflicted copy. It may hold play that {path.name} lacks."
        for copy in siblings.conflicted_copies(path)
    ]


def exists(path: Path) -> bool:
    return os.path.exists(path) or (bool(path.name) and os.path.exists(journal_of(path)))  # noqa: PTH110 - never raises


def typed_path(typed: str) -> Path:
    """It is judged by its spelling first, because on Windows even to resolve a device's name is to open the device."""
    if disk.WINDOWS and (objection := portable.windows_objection(typed)):
        raise Refusal(f"{typed} cannot be a file: {objection}.", "Choose another name.")
    return real(Path(typed))


def named(typed: str) -> Path:
    """A path; or, for a bare name, the file that `setup new` would have given it."""
    path = typed_path(typed)
    if not path.name:
        raise Unknown(f"'{typed}' is not a campaign file.", LIST_CAMPAIGNS)
    if siblings.is_journal(path):
        return siblings.owner(path)
    if path.suffix:
        return path
    if os.path.isfile(path) or os.path.exists(siblings.journal(path)):  # noqa: PTH110, PTH113
        return path
    guesses = (real(path.with_suffix(".toml")), default(typed))
    return next((each for each in guesses if exists(each) and not os.path.isdir(each)), guesses[0])  # noqa: PTH112


def default(name: str) -> Path:
    """An id has no slash and no dot, so a name cannot lead out of the folder."""
    stem = slug(name)[:60]
    reserved = portable.is_device(stem)
    return real(FOLDER / f"{stem}{'-campaign' if reserved else ''}.toml")


def current(home: Home | None) -> Path | None:
    recent = home.recent() if home else []
    return real(recent[0]) if recent else None


def known(home: Home | None) -> list[Path]:
    """Campaigns used lately, and those in the working folder's `campaigns`."""
    nearby = (real(path) for path in sorted(FOLDER.glob("*.toml")))
    recent = (real(path) for path in (home.recent() if home else []))
    return list(dict.fromkeys((*filter(exists, recent), *(path for path in nearby if journal_of(path).exists()))))


def home() -> Home:
    return Home(real(Path(os.environ.get("FULCRUM_HOME") or _usual_folder())))


def _usual_folder() -> str:
    """The platform's folder for applications. A variable that is empty, or a relative path, counts as not set."""
    from typer import get_app_dir

    unusable = {name: value for name in _FOLDERS if (value := os.environ.get(name)) is not None and _is_relative(value)}
    for name in unusable:
        del os.environ[name]
    try:
        return get_app_dir("fulcrum")
    finally:
        os.environ.update(unusable)


def _is_relative(folder: str) -> bool:
    return not folder.startswith("~") and not Path(folder).is_absolute()
