"""The files and folders that a script reads, asks about and writes through Python."""

import os
import pathlib
from functools import partial
from typing import Any

from recounted.worker import link
from recounted.worker.messages import Writing
from recounted.worker.watch import clock, native
from recounted.worker.watch.hooks import (
    a_library_is_loading,
    callers,
    is_the_authors_call,
    listen,
    note,
    own_path,
    wrap,
)

# Each is wrapped by itself: on Windows they do not pass through os.stat.
PRESENCE = {os.path: ("exists", "lexists", "isfile", "isdir"), pathlib.Path: ("exists", "is_file", "is_dir")}
TARGET = {os.path: ("islink", "realpath"), pathlib.Path: ("is_symlink", "resolve"), os: ("readlink",)}


def install() -> None:
    listen(
        {
            "open": _open,
            "os.listdir": _list,
            "os.scandir": _scan,
            "os.mkdir": _make_folder,
            "os.remove": lambda path, folder: _write("replace", path, folder),
            "os.truncate": lambda path, _: _write("replace", path),
            "os.rename": _rename,
            "tempfile.mkdtemp": partial(_write, "scratch"),
        }
    )
    for kind, functions in (("presence", PRESENCE), ("target", TARGET)):
        for holder, names in functions.items():
            for name in names:
                wrap(holder, name, partial(_read, kind), is_whole_story=True)
    wrap(os, "access", partial(_read, "presence"))
    wrap(os, "stat", _stat)
    wrap(os, "lstat", _stat)
    wrap(os, "fstat", _fstat)


def _read(kind: str, path: Any) -> None:
    if path := own_path(path):
        note((kind, path))


def _write(how: Any, path: Any, folder_descriptor: int = -1) -> None:
    if (path := own_path(path)) and folder_descriptor in (-1, None) and not a_library_is_loading():
        link.tell(Writing(path, how))


def _open(path: Any, mode: str | None, flags: int) -> None:
    if not (path := own_path(path)):
        return
    if not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
        note(("contents", path))
        native.opened(path)
        clock.opened(path)
    if flags & (os.O_WRONLY | os.O_RDWR) and not os.path.isdir(path):  # tempfile "opens" the folder of its new file
        _write("append" if flags & os.O_APPEND else "replace", path)


def _rename(source: Any, target: Any, source_folder: int, target_folder: int) -> None:
    _read("contents", source)
    _write("replace", source, source_folder)
    _write("replace", target, target_folder)


def _make_folder(path: Any, mode: int, folder_descriptor: int) -> None:
    is_scratch = "joblib_memmapping_folder" in os.fsdecode(path)  # removed by another process, some time later
    _write("scratch" if is_scratch else "folder", path, folder_descriptor)


def _list(folder: Any) -> None:
    # The import system lists whole folders; `imports` notes just the names that it looks for.
    if not next(callers())[1].f_code.co_filename.startswith("<frozen importlib"):
        _read("listing", folder := "." if folder is None else folder)
        if not a_library_is_loading():
            native.listed(own_path(folder))


def _scan(folder: Any) -> None:
    """The entries give their sizes and times unseen. The standard library never asks them."""
    _list(folder)
    if next(callers())[0] != "python" and os.path.isdir(path := own_path("." if folder is None else folder)):
        note(*(("status", os.path.join(path, name)) for name in os.listdir(path)))


def _stat(path: Any) -> None:
    # A folder's times change whenever an editor saves into it, and only an author asks for those.
    if path := own_path(path):
        note(("presence" if os.path.isdir(path) and not _is_asked_outright() else "status", path))


def _is_asked_outright() -> bool:
    return all(whose == "author" or frame.f_code.co_name.startswith(("get", "stat")) for whose, frame in callers())


def _fstat(descriptor: int) -> None:
    if link.session and is_the_authors_call():
        status = os.fstat(descriptor)
        opened = [probe[1] for probe in list(link.session.told) if isinstance(probe, tuple) and probe[0] == "contents"]
        note(*(("status", path) for path in opened if os.path.exists(path) and os.path.samestat(os.stat(path), status)))
