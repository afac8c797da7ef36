"""Notice all that a script looks at: files, folders, environment variables, other processes and the network."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from recounted.cache import probes
from recounted.project.files import is_inside

INSTALLED = tuple(
    os.path.join(folder, "")
    for folder in (os.path.dirname(os.__file__), *probes.library_folders(), probes.PACKAGE, "/proc", "/sys", "/dev")
)
READS = {"open": "contents", "sqlite3.connect": "contents", "os.listdir": "listing", "os.scandir": "listing"}
PROCESS_EVENTS = ("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn")
UNKNOWABLE = dict.fromkeys(PROCESS_EVENTS, "starts a process") | {"socket.__new__": "opens a socket"}
WATCHED = frozenset([*READS, *UNKNOWABLE, "os.rename"])


def is_installed(path: str) -> bool:
    """Say whether the toolchain's digest already stands for this path."""
    return os.path.join(path, "").startswith(INSTALLED) or (path.endswith(".zip") and path.startswith(sys.base_prefix))


class Watch:
    def __init__(self, root: str) -> None:
        self._root = root
        self._answers: dict[probes.Probe, str] = {}
        self._variables: set[str] = set()
        self._written: set[str] = set()
        self._uncached_because = ""
        self._looking: set[int] = set()  # the threads in which we, not the script, are reading
        self._is_on = True
        sys.addaudithook(lambda event, arguments: self._audit(event, arguments) if event in WATCHED else None)
        self._watch_environment()
        # exists() and its like raise no event, and often come just before a native reader.
        os.stat = self._noting(os.stat, "contents")
        os.access = self._noting(os.access, "presence")

    def note(self, kind: str, path: Any) -> None:
        if not self._is_on or threading.get_ident() in self._looking or not (path := _own_path(path)):
            return
        if (kind, path) not in self._answers and path not in self._written:
            self._looking.add(threading.get_ident())
            try:
                # Asked before the script reads: a later change then shows as a stale answer.
                self._answers[kind, path] = probes.answer((kind, path))
            finally:
                self._looking.remove(threading.get_ident())

    def never_cache(self, reason: str) -> None:
        if self._is_on and not _a_library_is_loading():
            self._uncached_because = reason

    def stop(self) -> None:
        self._is_on = False

    def report(self) -> dict[str, Any]:
        self.stop()
        written = sorted(path for path in self._written if is_inside(path, self._root))
        # A script's own writing is no change to its inputs. If its output goes, though, it must run again.
        own = [probe for probe in self._answers if probe[1] in self._written] + [("presence", p) for p in written]
        return {
            "answers": self._answers | {probe: probes.answer(probe) for probe in own},
            "variables": sorted(self._variables),
            "written": written,
            "uncached_because": self._uncached_because,
        }

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in UNKNOWABLE:
            self.never_cache(UNKNOWABLE[event])
        elif event == "os.rename":
            self._written.add(_own_path(arguments[1]))
        elif event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._written.add(_own_path(arguments[0]))
        elif not sys._getframe(2).f_code.co_filename.startswith("<frozen importlib._bootstrap"):
            self.note(READS[event], "." if arguments[0] is None else arguments[0])

    def _noting(self, function: Callable[..., Any], kind: str) -> Any:
        def noting(path: Any, *arguments: Any, **named: Any) -> Any:
            self.note(kind, path)
            return function(path, *arguments, **named)

        return noting

    def _watch_environment(self) -> None:
        variables = self._variables

        class Watched(type(os.environ)):  # type: ignore[misc]
            def __getitem__(self, name: str) -> Any:
                if not is_copying():
                    variables.add(name)
                return super().__getitem__(name)

            def __iter__(self) -> Iterator[str]:
                if not _a_library_is_loading():
                    variables.add(probes.EVERY_VARIABLE)
                return super().__iter__()  # type: ignore[no-any-return]

        def is_copying() -> bool:
            """Tell a sweep over all variables, which __iter__ has dealt with, from a look at one."""
            return sys._getframe(2).f_code.co_name in ("copy", "__iter__")

        os.environ.__class__ = Watched


def _own_path(path: Any) -> str:
    """Return the absolute path, or nothing for a descriptor or an installed file."""
    if not isinstance(path, str | bytes | os.PathLike):
        return ""
    # Not abspath, which reads "link/.." differently from the system.
    path = os.path.join(os.getcwd(), os.fsdecode(path))
    path = path if ".." in path else os.path.normpath(path)
    return "" if is_installed(path) else str(path)


def _a_library_is_loading() -> bool:
    """Libraries probe the machine as they load; that is not the script's own doing."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        file = frame.f_code.co_filename
        if not file.startswith("<") and not is_installed(file):
            return False
        if frame.f_code.co_name == "<module>" and not file.startswith("<"):
            return True
        frame = frame.f_back
    return False
