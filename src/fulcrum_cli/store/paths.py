"""Which file a command means, which journal goes with it, and where the home folder is."""

import os
import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.setup import NewCampaign
from fulcrum_cli.model.actions.tools import Show, Use
from fulcrum_cli.model.errors import Refusal, Unknown
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.store import disk
from fulcrum_cli.store.home import LIST_CAMPAIGNS, Home

FOLDER = Path("campaigns")
_FOLDERS = ("HOME", "XDG_CONFIG_HOME", "USERPROFILE", "APPDATA")  # the variables that place the home folder

_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", re.IGNORECASE)

# No name can end in both, so no two campaign files have the same journal.
OF_TOML = ".journal.jsonl"
OF_OTHER = "-journal.jsonl"

# What Dropbox, Nextcloud and Syncthing add to a name; and what Google Drive, iCloud and OneDrive do.
_CONFLICT = r"(?i: ?[(\[].*conflict.*[)\]].*|\.sync-conflict-.*|_conflict-\d.*)"
_NUMBER_OR_MACHINE = r" ?\(\d+\)| \d+|-[\w-]*[A-Z][\w-]*"


class NoCampaign(Refusal):
    code = "no-campaign"

    def __init__(self) -> None:
        begin = Step(Show("ui"), "To begin"), Step(NewCampaign(BLANK, None, 0), "Or, in a script")
        super().__init__("No campaign is open.", *begin, Step(Use(BLANK), "To open one"))


def real(path: Path) -> Path:
    """Resolve a path's links, so that every spelling of it shares one lock and one journal."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 - Path.expanduser raises on ~nobody


def exists(path: Path) -> bool:
    return disk.exists(path) or (bool(path.name) and disk.exists(journal_of(path)))


def typed_path(typed: str) -> Path:
    """Resolve a typed path. Its spelling is judged first, since on Windows to resolve a device's name is to open it."""
    if disk.WINDOWS and (objection := windows_objection(typed)):
        raise Refusal(f"{typed} cannot be a file: {objection}.", "Choose another name.")
    return real(Path(typed))


def named(typed: str) -> Path:
    """A path; or, for a bare name, the file that `setup new` would have given it."""
    path = typed_path(typed)
    if not path.name:
        raise Unknown(f"'{typed}' is not a campaign file.", LIST_CAMPAIGNS)
    if is_journal(path):
        return owner(path)
    if path.suffix:
        return path
    if os.path.isfile(path) or disk.exists(own_journal(path)):  # noqa: PTH113
        return path
    guesses = (real(path.with_suffix(".toml")), default(typed))
    return next((each for each in guesses if exists(each) and not os.path.isdir(each)), guesses[0])  # noqa: PTH112


def default(name: str) -> Path:
    """Return the file for a campaign's name. An id has no slash and no dot, so it cannot lead out of the folder."""
    stem = slug(name)[:60]
    return real(FOLDER / (f"{stem}-campaign.toml" if _is_device(stem) else f"{stem}.toml"))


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


def _is_device(name: str) -> bool:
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
        if _is_device(part):
            return f"Windows keeps the name {part} for a device"
        if found := re.search(r'[<>:"|?*\x00-\x1f]', part):
            return f"Windows allows no {found[0]!r} in a name"
    return None


# The files beside a campaign file


def own_journal(path: Path) -> Path:
    """The only journal that this campaign file ever writes to."""
    by_stem = path.with_name(path.stem + OF_TOML)
    if path.suffix == ".toml":
        return by_stem
    with suppress(OSError):  # where letter case does not count, x.TOML is x.toml
        if path.suffix.lower() == ".toml" and path.samefile(path.with_suffix(".toml")) and by_stem.exists():
            return by_stem
    return path.with_name(path.name + OF_OTHER)


def journal_of(path: Path) -> Path:
    """The journal to read. The first release gave `v1.2` the journal of `v1.toml`: it is read until it is copied."""
    own, by_stem = own_journal(path), path.with_name(path.stem + OF_TOML)
    if not disk.exists(own) and disk.exists(by_stem) and not disk.exists(owner(by_stem)):
        return by_stem
    return own


def is_journal(path: Path) -> bool:
    return any(path.name.endswith(ending) and path.name != ending for ending in (OF_TOML, OF_OTHER))


def owner(journal: Path) -> Path:
    if journal.name.endswith(OF_TOML):
        return journal.with_name(journal.name.removesuffix(OF_TOML) + ".toml")
    return journal.with_name(journal.name.removesuffix(OF_OTHER))


def journals(path: Path) -> list[Path]:
    """Every journal in the folder, the likeliest to hold this file's history first."""
    return sorted(filter(is_journal, _folder(path)), key=lambda each: each.name != path.stem + OF_TOML)


def conflict_notices(path: Path) -> list[str]:
    """Name a sync service's copies of the two files. A numbered name with its own journal is another campaign."""
    stem, ending, journal_stem = map(re.escape, (path.stem, path.suffix, own_journal(path).stem))
    certain = re.compile(
        rf"{stem}(?:{_CONFLICT})(?:{ending}|\.jsonl)|{journal_stem}(?:{_CONFLICT}|{_NUMBER_OR_MACHINE})\.jsonl"
    )
    likely = re.compile(rf"{stem}(?:{_NUMBER_OR_MACHINE}){ending}")
    return [
        f"'{each.name}' looks like a sync service's conflicted copy. It may hold play that {path.name} lacks."
        for each in _folder(path)
        if certain.fullmatch(each.name) or (likely.fullmatch(each.name) and not own_journal(each).exists())
    ]


def _folder(path: Path) -> list[Path]:
    try:
        return sorted(path.parent.iterdir())
    except OSError:
        return []
