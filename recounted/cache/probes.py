"""Questions about the world outside a computation, each with a short answer that can be compared later."""

import os
import stat
import sys
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

Probe = tuple[str, str]  # a kind (see `answer`), and the path or name that it asks about

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
MISSING, FOLDER, PRESENT = "missing", "folder", "present"
EVERY_VARIABLE = ""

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


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def fingerprint(value: object) -> str:
    """Return a digest of plain data or records."""
    return digest(ascii(value).encode())


def presence(path: str) -> str:
    try:
        return FOLDER if stat.S_ISDIR(os.stat(path).st_mode) else PRESENT
    except (OSError, ValueError):
        return MISSING


def contents(path: str) -> str:
    if not os.path.isfile(path):  # reading a pipe or a device could wait for ever
        return presence(path)
    state = sha256()
    try:
        with open(path, "rb", buffering=0) as file:
            while chunk := file.read(1 << 18):
                state.update(chunk)
    except OSError:
        return PRESENT
    return state.hexdigest()[:32]


class Item(NamedTuple):
    """One entry of a folder."""

    name: str  # as on disk
    is_file: bool
    is_folder: bool
    is_link: bool


Look = Callable[[str], dict[str, Item]]


def items(folder: str) -> dict[str, Item]:
    """Return a folder's entries in order, by their NFC names; none if it is missing."""
    try:
        with os.scandir(folder) as entries:
            found = [Item(entry.name, entry.is_file(), entry.is_dir(), entry.is_symlink()) for entry in entries]
    except OSError:
        return {}
    return dict(sorted((normalize("NFC", item.name), item) for item in found if item.name != "__pycache__"))


def listing(folder: str, look: Look) -> str:
    return fingerprint([tuple(item) for item in look(folder).values()])


def entry(path: str, look: Look) -> str:
    """Answer for one NFC name in a folder, whatever happens to its neighbours."""
    folder, _, name = path.rpartition("/")
    return ascii(look(folder).get(name))


def variable(name: str) -> str:
    """Return a hash, never the value: variables hold secrets."""
    environment = os.environ | FIXED_ENVIRONMENT
    return fingerprint(sorted(environment.items()) if name == EVERY_VARIABLE else environment.get(name))


ANSWERS: dict[str, Callable[[str], str]] = {
    "contents": contents,
    "presence": presence,
    "target": os.path.realpath,
    "variable": variable,
}


def answer(probe: Probe, look: Look = items) -> str:
    kind, subject = probe
    if kind in ("listing", "entry"):
        return (listing if kind == "listing" else entry)(subject, look)
    return ANSWERS[kind](subject)


def about(path: str) -> set[Probe]:
    """Return the probes that a change to one path can affect, but for its folder's listing."""
    folder, name = os.path.split(path)
    return {("entry", f"{folder}/{normalize('NFC', name)}"), *((kind, path) for kind in (*ANSWERS, "listing"))}


def library_folders() -> list[str]:
    return [folder for folder in sys.path if os.path.basename(folder) in ("site-packages", "dist-packages")]


def toolchain() -> str:
    """Return a digest of Python's version, the installed libraries and the generator's own code."""
    # Installing, upgrading or removing a library renames or replaces an entry of its folder.
    libraries = [(folder, os.stat(folder).st_mtime_ns, sorted(os.listdir(folder))) for folder in library_folders()]
    files = (os.path.join(folder, name) for folder, _, names in os.walk(PACKAGE) for name in names)
    code = [contents(file) for file in sorted(files) if file.endswith(".py")]
    return fingerprint([sys.version, os.environ.get("PYTHONPATH"), libraries, code])
