"""Questions about the world outside a computation, each with a short answer that can be compared later."""

import os
import stat
import sys
import time
from collections.abc import Callable, Container
from typing import NamedTuple

from recounted.base.text import nfc
from recounted.cache import digests
from recounted.cache.digests import fingerprint
from recounted.cache.surveys import LEFTOVER, Survey, summary, surveyed

Probe = tuple[str, str]  # a kind (see `Prober.ask`), and the path, pattern or name that it asks about

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
MISSING, FOLDER, PRESENT = "missing", "folder", "present"
EVERY_VARIABLE = ""
DATE: Probe = ("date", "")

# What scripts see, whatever the shell says, so that results repeat and forking is safe.
FIXED_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}


class Item(NamedTuple):
    """One entry of a folder."""

    name: str  # as on disk
    is_file: bool
    is_folder: bool
    is_link: bool


def presence(path: str) -> str:
    try:
        return FOLDER if stat.S_ISDIR(os.stat(path).st_mode) else PRESENT
    except OSError, ValueError:
        return MISSING


def contents(path: str) -> str:
    try:
        # Reading a pipe or a device could wait for ever.
        return digests.of_file(path) if os.path.isfile(path) else presence(path)
    except OSError:
        return PRESENT


def status(path: str) -> str:
    try:
        found = os.stat(path)
    except OSError, ValueError:
        return MISSING
    return f"{found.st_mode} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def items(folder: str) -> dict[str, Item]:
    """Return a folder's entries in order, by their NFC names; none if it is missing."""
    try:
        with os.scandir(folder) as entries:
            found = [Item(entry.name, entry.is_file(), entry.is_dir(), entry.is_symlink()) for entry in entries]
    except OSError, ValueError:
        return {}
    return dict(sorted((nfc(item.name), item) for item in found if item.name != "__pycache__"))


def variable(name: str) -> str:
    """Return a hash, never the value: variables hold secrets."""
    environment = os.environ | FIXED_ENVIRONMENT
    return fingerprint(sorted(environment.items()) if name == EVERY_VARIABLE else environment.get(name))


ANSWERS: dict[str, Callable[[str], str]] = {
    "contents": contents,
    "presence": presence,
    "status": status,
    "target": os.path.realpath,
    "variable": variable,
    "date": lambda _: str([time.localtime()[:3], time.gmtime()[:3]]),
}


class Prober:
    """One look at the world: each question is answered once. Any thread may ask."""

    def __init__(self, outputs: Container[str] = ()) -> None:
        self._outputs = outputs
        self._answers: dict[Probe, str] = {}
        self._folders: dict[str, dict[str, Item]] = {}

    def ask(self, probe: Probe) -> str:
        if probe not in self._answers:
            self._answers[probe] = self._answer(*probe)
        return self._answers[probe]

    def items(self, folder: str) -> dict[str, Item]:
        if folder not in self._folders:
            self._folders[folder] = items(folder)
        return self._folders[folder]

    def sources(self, folder: str) -> dict[str, Item]:
        """Return a folder's entries, less hidden ones and editors' leftovers."""
        return {name: item for name, item in self.items(folder).items() if not LEFTOVER.search(name)}

    def summarise_data(self, files: Survey) -> str:
        """What scripts write is not the project's data. It counts only for the scripts that name it."""
        return summary({path: state for path, state in files.items() if path not in self._outputs})

    def _answer(self, kind: str, subject: str) -> str:
        match kind:
            case "listing":
                return fingerprint(list(map(tuple, self.items(subject).values())))
            case "sources":
                return fingerprint(list(map(tuple, self.sources(subject).values())))
            case "entry":  # one NFC name in a folder, whatever happens to its neighbours
                folder, name = os.path.split(subject)
                return ascii(self.items(folder).get(name))
            case "matches" | "output":
                return summary(surveyed(kind, subject))
            case "data":
                return self.summarise_data(surveyed(kind, subject))
        return ANSWERS[kind](subject)


def library_folders() -> list[str]:
    return [folder for folder in sys.path if os.path.basename(folder) in ("site-packages", "dist-packages")]


def toolchain() -> str:
    """Return a digest of Python's version, the installed libraries, the generator's own code and the time zone."""
    # Installing, upgrading or removing a library renames or replaces an entry of its folder.
    libraries = [(folder, os.stat(folder).st_mtime_ns, sorted(os.listdir(folder))) for folder in library_folders()]
    files = (os.path.join(folder, name) for folder, _, names in os.walk(PACKAGE) for name in names)
    code = [contents(file) for file in sorted(files) if file.endswith(".py")]
    # Native code reads the zone unseen, and any date may pass through it.
    zone = [os.environ.get("TZ"), time.tzname, time.timezone, contents("/etc/localtime")]
    return fingerprint([sys.version, os.environ.get("PYTHONPATH"), libraries, code, zone])
