"""This process's line to the build, and the job that it is doing."""

import gc
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Protocol

from recounted.cache.probes import Probe
from recounted.worker.messages import Job, Looking, Unfollowable

SCRIPT_MODULES = ("__main__", "__script__")  # the name under which a script runs, or one that only defines a function


class Connection(Protocol):
    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def close(self) -> None: ...


@dataclass
class Session:
    """One job's state. The hooks outlive it, since one process may do several jobs."""

    job: Job
    connection: Connection
    is_watched: bool = True
    lock: threading.RLock = field(default_factory=threading.RLock)
    told: set[Any] = field(default_factory=set)
    scripts: list[ModuleType] = field(default_factory=list)  # each time that it was run; the last is in use
    environment: dict[str, str] = field(default_factory=dict)  # as each run finds it
    import_path: list[str] = field(default_factory=list)
    door: tuple[Any, bytes] | None = None
    has_leftovers: bool = False  # exit handlers or child processes, which only the end of the process clears away


session: Session | None = None
libraries_read: dict[Probe, None] = {}  # as they loaded; every job in this process rests on these
on_new_session: list[Callable[[], None]] = []


def begin(job: Job, connection: Connection) -> Session:
    global session
    session = Session(job, connection)
    for forget in on_new_session:
        forget()
    return session


def current() -> Session:
    assert session
    return session


def is_watching() -> bool:
    return bool(session and session.is_watched)


def ask(message: Any) -> Any:
    with current().lock:
        # A finalizer that ran just now might ask something too, and take this answer for its own.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            current().connection.send(message)
            return current().connection.recv()
        finally:
            if was_collecting:
                gc.enable()


def tell(message: Any) -> None:
    """Say something about the script, once."""
    if session and session.is_watched and message not in session.told:
        session.told.add(message)
        ask(message)


def look(*probes: Probe, is_guess: bool = False) -> None:
    if session and session.is_watched and (new := [probe for probe in probes if probe not in session.told]):
        session.told.update(new)
        ask(Looking(new, is_guess))


def cannot_follow(reason: str) -> None:
    tell(Unfollowable(reason))
