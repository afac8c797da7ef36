"""What a script takes from beyond its files: environment variables, other programs and the network."""

import _interpreters
import atexit
import locale
import os
import socket
from collections.abc import Iterator
from typing import Any

from recounted.cache.probes import EVERY_VARIABLE
from recounted.worker import link
from recounted.worker.watch import native
from recounted.worker.watch.hooks import a_library_is_loading, callers, listen, note, notice, wrap

PROCESS_EVENTS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile")
LOCALE_VARIABLES = ("LANG", "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME")
# These start pool workers, which are followed, or programs that only describe the machine.
HARMLESS = ("multiprocessing", "concurrent.futures", "joblib.externals.loky", "loky", "platform", "ctypes.util")
GO_BETWEENS = ("subprocess", "os", "socket", "collections.abc", "_collections_abc")


def install() -> None:
    listen(dict.fromkeys(PROCESS_EVENTS, lambda *_: _cannot_follow("starts a process")))
    listen({"socket.__new__": _new_socket, "socket.connect": lambda *_: _cannot_follow("opens a socket")})
    wrap(_interpreters, "create", lambda _: link.cannot_follow("starts another interpreter"))  # which has no hooks
    wrap(locale, "setlocale", lambda _: note(*(("variable", name) for name in LOCALE_VARIABLES)))
    wrap(atexit, "register", _exit_handler)

    class Watched(type(os.environ)):  # type: ignore[misc]
        def __getitem__(self, name: Any) -> Any:
            notice(_read_variable, name)
            return super().__getitem__(name)

        def __iter__(self) -> Iterator[Any]:
            notice(_sweep_variables)
            return super().__iter__()  # type: ignore[no-any-return]

    os.environ.__class__ = Watched
    if os.supports_bytes_environ:
        os.environb.__class__ = Watched


def _is_the_scripts_doing() -> bool:
    modules = (frame.f_globals.get("__name__", "") for _, frame in callers())
    module = next((name for name in modules if name not in GO_BETWEENS), "")
    return not (f"{module}.".startswith(tuple(f"{name}." for name in HARMLESS)) or a_library_is_loading())


def _cannot_follow(reason: str) -> None:
    if _is_the_scripts_doing():
        link.cannot_follow(reason)


def _new_socket(_: Any, family: int, *__: Any) -> None:
    if family != getattr(socket, "AF_UNIX", None):  # such a pair serves as a pipe, as in asyncio
        _cannot_follow("opens a socket")


def _read_variable(name: Any) -> None:
    # A copy of them all is dealt with as a sweep.
    is_copying = next(callers())[1].f_code.co_name in ("copy", "__iter__")
    if isinstance(name, str | bytes) and not is_copying:
        if a_library_is_loading() or _is_the_scripts_doing():
            note(("variable", os.fsdecode(name)))
        if not a_library_is_loading():
            native.came_across(os.environ.get(os.fsdecode(name), ""))


def _sweep_variables() -> None:
    if _is_the_scripts_doing():
        link.look(("variable", EVERY_VARIABLE))


def _exit_handler(_: Any) -> None:
    if link.session and not a_library_is_loading():
        link.session.has_leftovers = True
