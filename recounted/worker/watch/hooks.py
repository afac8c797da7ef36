"""Ways to get between a script and Python, and to tell who is calling."""

import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from recounted.cache import probes
from recounted.cache.probes import Probe
from recounted.worker import link


def _prefixes(*folders: str) -> tuple[str, ...]:
    return tuple(os.path.join(os.path.normcase(os.path.normpath(folder)), "") for folder in folders)


STANDARD_LIBRARY = os.path.dirname(os.__file__)
OURS, LIBRARIES = _prefixes(probes.PACKAGE), _prefixes(*probes.library_folders())
PYTHON = _prefixes(STANDARD_LIBRARY, os.path.join(sys.base_prefix, "DLLs"))
DEVICES, SHARED_MEMORY = _prefixes("/proc", "/sys", "/dev"), _prefixes("/dev/shm")

_state = threading.local()
_listeners: dict[str, Callable[..., None]] = {}


@functools.lru_cache(4096)
def owner(file: str) -> str:
    """Return whose a file is: "ours", "library", "python" or "author"."""
    path = os.path.join(os.path.normcase(os.path.normpath(file)), "")
    if path.startswith(OURS):
        return "ours"
    if path.startswith(LIBRARIES):
        return "library"
    is_archive = file.endswith(".zip") and file.startswith(sys.base_prefix)
    is_device = path.startswith(DEVICES) and not path.startswith(SHARED_MEMORY)
    return "python" if path.startswith(PYTHON) or file.startswith("<") or is_archive or is_device else "author"


def own_path(path: Any) -> str:
    """Return the absolute path, or nothing for a descriptor or a file that the toolchain's digest stands for."""
    if not isinstance(path, str | bytes | os.PathLike) or "\0" in (path := os.fsdecode(path)):
        return ""
    # Not abspath, which reads "link/.." differently from the system.
    path = path if os.path.isabs(path) else os.path.join(os.getcwd(), path)
    return str(path if ".." in path else os.path.normpath(path)) if owner(path) == "author" else ""


def callers() -> Iterator[tuple[str, FrameType]]:
    """Yield the owner of each frame and the frame, from the hook's caller out to the nearest of the author's."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        file = frame.f_code.co_filename
        # Compiled extensions and generated code give their frames names that are not paths.
        if (whose := owner(file) if os.path.isabs(file) else "python") != "ours":
            yield whose, frame
        frame = None if whose == "author" else frame.f_back


def is_the_authors_call() -> bool:
    """Say whether nothing but the standard library stands between the author's code and the hook."""
    return next((whose for whose, _ in callers() if whose != "python"), "") == "author"


def a_library_is_loading() -> bool:
    """Libraries probe the machine as they load; that is not the script's own doing."""
    return any(
        whose != "author" and frame.f_code.co_name == "<module>" and not frame.f_code.co_filename.startswith("<")
        for whose, frame in callers()
    )


def note(*looked_at: Probe) -> None:
    if not link.session or a_library_is_loading():
        link.libraries_read.update(dict.fromkeys(looked_at))
    link.look(*looked_at)


@contextmanager
def unwatched() -> Iterator[None]:
    was_busy, _state.is_busy = getattr(_state, "is_busy", False), True
    try:
        yield
    finally:
        _state.is_busy = was_busy


def notice(listener: Callable[..., None], *arguments: Any) -> None:
    """Call a hook, unless it is we who are looking. A hook that fails must not fail the script."""
    if getattr(_state, "is_busy", False):
        return
    _state.is_busy = True
    try:
        listener(*arguments)
    except Exception as error:
        link.cannot_follow(f"does something that Recounted failed to follow ({error!r})")
    finally:
        _state.is_busy = False


def listen(events: dict[str, Callable[..., None]]) -> None:
    """Have each of Python's audit events call its function, with the event's arguments."""
    if not _listeners:
        sys.addaudithook(lambda event, args: notice(_listeners[event], *args) if event in _listeners else None)
    _listeners.update(events)


def wrap(holder: Any, name: str, listener: Callable[..., None], *, is_whole_story: bool = False) -> None:
    """Have a function that raises no audit event call `listener` first, with its own leading argument.

    If that `is_whole_story`, whatever the function does inside is not watched.
    """
    if not (function := getattr(holder, name, None)):
        return

    @functools.wraps(function)
    def wrapped(*arguments: Any, **named: Any) -> Any:
        notice(listener, next(iter(arguments or named.values()), None))
        if not is_whole_story:
            return function(*arguments, **named)
        with unwatched():
            return function(*arguments, **named)

    if isinstance(holder, type(os)):
        wrapped.__module__, wrapped.__qualname__ = holder.__name__, name  # so that it can be pickled
    for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
        if function in functions:
            functions.add(wrapped)
    setattr(holder, name, wrapped)
