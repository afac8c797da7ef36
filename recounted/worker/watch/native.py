"""What native code may read or write. It tells Python nothing, so two rules stand in for it.

Any script rests on each path that it hands to a library. A script that uses a library which might open files by itself
also rests on all the project's data, and on every file or folder, anywhere, that it names.
"""

import ast
import glob
import os
import pathlib
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from typing import Any
from urllib.parse import unquote

from recounted.worker import link
from recounted.worker.messages import Writing
from recounted.worker.watch.hooks import (
    a_library_is_loading,
    callers,
    is_the_authors_call,
    listen,
    notice,
    own_path,
    owner,
    wrap,
)
from recounted.worker.watch.mentions import FILE_ADDRESS, paths_in, texts_in

# The libraries known to read through Python, or to show it each path first. Any other is suspected.
READ_THROUGH_PYTHON = (sys.stdlib_module_names - {"sqlite3", "ctypes", "dbm", "shelve"}) | {
    *("numpy", "pandas", "scipy", "sklearn", "statsmodels", "matplotlib", "mpl_toolkits", "seaborn", "PIL"),
    *("joblib", "tqdm", "mpmath", "sympy", "dateutil", "pint", "uncertainties", "recounted", "values"),
}
SETTINGS_FILES, SETTINGS_BYTES = (".sql", ".toml", ".json", ".yaml", ".yml", ".ini", ".cfg", ".txt", ".env"), 1 << 16
READS, WRITES = re.compile("read|scan|load|open"), re.compile("write|sink|save|dump|export|to_")
REMOTE = re.compile(r"""\b(?!https?:|file:|sqlite|duckdb)[a-z][\w+]+://|['"]https?://""")
SQL_CLOCK = re.compile(r"(?is)\bselect\b.*(\bcurrent_(date|time)|\b(now|today)\(\)|'now')")
# Asked now, since a hook may run while tempfile holds its lock; and forgotten, since a script may yet set TMPDIR.
TEMPORARY, tempfile.tempdir = tempfile.gettempdir(), None


@dataclass
class _Clues:
    is_suspect: bool = False
    waiting: list[tuple[Any, ...]] = field(default_factory=list)  # calls that are made only if it becomes suspect
    pieces: set[str] = field(default_factory=set)  # texts that may be a path, or its end
    folders: set[str] = field(default_factory=set)  # where such a path may begin


_clues = _Clues()


def _forget() -> None:
    global _clues
    _clues = _Clues()


def install() -> None:
    link.on_new_session.append(_forget)
    listen({"sqlite3.connect": _connect, "ctypes.dlopen": _load_library, "os.chdir": _enter})
    # Nearly every path passes through one of these on its way to native code.
    wrap(os, "fspath", lambda path: _passing(path) if isinstance(path, str) else None)
    for holder, name in ((pathlib.PurePath, "__str__"), (os.path, "join")):
        setattr(holder, name, _showing_result(getattr(holder, name)))


def _showing_result(function: Any) -> Any:
    def showing(*arguments: Any) -> Any:
        if isinstance(path := function(*arguments), str):
            notice(_passing, path)
        return path

    showing.__module__, showing.__qualname__ = function.__module__, function.__qualname__
    return showing


def suspect() -> None:
    """The script has native code that might read anything."""
    if link.is_watching() and not _clues.is_suspect:
        _clues.is_suspect = True
        link.look(("data", link.current().job.root))
        _begin_at(os.getcwd())
        for function, *arguments in _clues.waiting:
            function(*arguments)


def _if_suspect(function: Any, *arguments: Any) -> None:
    if _clues.is_suspect:
        function(*arguments)
    elif link.is_watching():
        _clues.waiting.append((function, *arguments))


def imported(name: str) -> None:
    if (name := name.partition(".")[0]) not in READ_THROUGH_PYTHON:
        spec = PathFinder.find_spec(name)
        places = [spec.origin] if spec and spec.origin else spec.submodule_search_locations if spec else None
        if any(owner(place) != "author" for place in places or ()):
            suspect()


def compiled(path: str, source: str) -> None:
    tree = ast.parse(source)
    _if_suspect(_consider, texts_in(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                imported(alias.name)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            imported(node.module)


def came_across(text: str) -> None:
    """The script has read a text, such as a variable or a value, that could be a path."""
    if text:
        _if_suspect(_consider, [text])


def opened(path: str) -> None:
    if path.endswith(SETTINGS_FILES) and not a_library_is_loading():
        _if_suspect(_consider_file, path)


def listed(folder: str) -> None:
    if folder:
        _if_suspect(_name, glob.escape(folder))


def report() -> None:
    """A database's driver talks to its server in native code. PEP 249 gives each an `apilevel`."""
    for name, module in list(sys.modules.items()) if _clues.is_suspect else ():
        if "apilevel" in getattr(module, "__dict__", ()) and not re.search("sqlite|duckdb", name):
            link.cannot_follow("talks to a database server")


def _consider_file(path: str) -> None:
    if os.path.isfile(path) and os.path.getsize(path) <= SETTINGS_BYTES:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            _consider([file.read()], is_code=path.endswith(".sql"))


def _consider(texts: Iterable[str], *, is_code: bool = True) -> None:
    for text in texts:
        if is_code and REMOTE.search(text):
            link.cannot_follow("reads from the network")
        if is_code and SQL_CLOCK.search(text):
            link.cannot_follow("reads the clock, in a query")
        for piece in paths_in(text) - _clues.pieces:
            _clues.pieces.add(piece)
            _name(os.path.expanduser(piece))
            for folder in list(_clues.folders):
                _name_within(folder, piece)


def _begin_at(folder: str) -> None:
    if (folder := os.path.realpath(folder)) not in _clues.folders:
        _clues.folders.add(folder)
        for piece in list(_clues.pieces):
            _name_within(folder, piece)


def _name_within(folder: str, piece: str) -> None:
    # As in f"{FOLDER}/a.csv". Folders found in this way lead no further, or ".." would lead everywhere.
    _name(os.path.join(glob.escape(folder), re.sub(r"^\**[/\\]+", "", piece)), leads_on=False)


def _name(pattern: str, *, leads_on: bool = True) -> None:
    if not (pattern := _own_pattern(re.sub(r"\*\*+(?![/\\])", "*", pattern))):
        return
    first = next(glob.iglob(pattern), None)
    if first is None or not own_path(first):
        return
    is_folder = os.path.isdir(first)
    if is_folder and leads_on:
        _begin_at(first)
    if not (is_folder and _is_broad(os.path.realpath(first))):
        link.look(("matches", pattern), is_guess=is_folder)


def _is_broad(folder: str) -> bool:
    """Such a folder is named only as the way to somewhere else."""
    inner = (link.current().job.root, os.path.expanduser("~"), TEMPORARY)
    return any(os.path.join(os.path.realpath(path), "").startswith(os.path.join(folder, "")) for path in inner)


def _own_pattern(pattern: str) -> str:
    return own_path(pattern if os.path.isabs(pattern) else os.path.join(glob.escape(os.getcwd()), pattern))


def _passing(path: str) -> None:
    if not link.is_watching() or not (full := own_path(path)):
        return
    frames = [frame for whose, frame in callers() if whose == "library"]
    if not frames:
        if _clues.is_suspect and is_the_authors_call():
            _name(glob.escape(full))
    elif a_library_is_loading():
        return
    elif path in _paths_among(frames[-1].f_locals.values()):
        verbs = (frame.f_code.co_name for frame in reversed(frames))
        verb = next((name for name in verbs if READS.match(name) or WRITES.match(name)), "")
        if WRITES.match(verb) and "://" not in path:
            link.tell(Writing(own_path(os.path.expanduser(path)), "replace"))
        else:
            _hand_over(path)
    elif _clues.is_suspect and os.path.isfile(full):
        _hand_over(full)


def _paths_among(values: Iterable[Any], depth: int = 2) -> Iterator[str]:
    for value in values:
        if isinstance(value, str | pathlib.PurePath):
            yield str(value)
        elif depth and type(value) in (list, tuple, dict):
            yield from _paths_among(value.values() if isinstance(value, dict) else value, depth - 1)


def _hand_over(path: str) -> None:
    if address := FILE_ADDRESS.fullmatch(path):
        path = unquote(address[1])
    elif "://" in path:
        link.cannot_follow("reads from the network")
        return
    path = os.path.expanduser(path)
    if pattern := _own_pattern(glob.escape(path) if os.path.exists(path) else path):
        link.look(("matches", pattern))


def _connect(database: Any) -> None:
    if not a_library_is_loading():
        suspect()
        _hand_over(os.fsdecode(database) or ":memory:")


def _load_library(name: Any) -> None:
    if is_the_authors_call():
        suspect()
        _hand_over(os.fsdecode(name or ":self:"))


def _enter(folder: Any) -> None:
    if folder := own_path(folder):
        _if_suspect(_begin_at, folder)
