"""A script's child processes, however they start: each is watched as the script is, and has its functions."""

import os
import pickle
import sys
import threading
from multiprocessing import context, current_process
from multiprocessing.connection import Client
from types import ModuleType
from typing import Any

from recounted.worker import link, pickles, seeds, watch
from recounted.worker.messages import Job, OpenDoor
from recounted.worker.results_module import ResultsModule
from recounted.worker.watch.hooks import unwatched


def install() -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=_open_door, after_in_child=_after_fork)
    # Each new Process copies this table, and a spawned one unpickles it before the function that it is to run.
    current_process()._config["recounted"] = _Passport()  # type: ignore[attr-defined]


def _open_door() -> None:
    if link.session and not link.session.door:
        link.session.has_leftovers = True
        link.session.door = link.ask(OpenDoor())


class _Door:
    """A child's own connection to the build, made when it first has something to say."""

    def __init__(self) -> None:
        self._connection: Any = None

    def send(self, message: Any) -> None:
        with unwatched():
            address, key = link.current().door or ("", b"")
            self._connection = self._connection or Client(address, authkey=key)
            self._connection.send(message)

    def recv(self) -> Any:
        return self._connection.recv()

    def close(self) -> None:
        if self._connection:
            self._connection.close()


def _after_fork() -> None:
    if session := link.session:
        session.connection.close()  # or the build would not see the script's own process end
        session.connection, session.lock = _Door(), threading.RLock()
        names = vars(session.scripts[-1]) if session.scripts else {}
        seeds.part_ways([names[name] for name in seeds.unseeded_names(names)])


class _Passport:
    def __reduce__(self) -> Any:
        _open_door()
        session = link.current()
        script = session.scripts[-1]
        # joblib sends each task with all that it needs.
        is_joblib = "loky" in type(context.get_spawning_popen()).__module__
        definitions = pickle.dumps({}) if is_joblib else pickles.pickle_definitions(script)
        papers = (session.job, session.door, script.__name__, definitions, seeds.unseeded_names(vars(script)))
        return arrive, papers


def arrive(job: Job, door: tuple[Any, bytes], name: str, definitions: bytes, unseeded: list[str]) -> _Passport:
    """Make a spawned process what a forked one would be. The script itself is not run again."""
    watch.install()
    session = link.begin(job, _Door())
    session.door, sys.modules["values"] = door, ResultsModule()
    session.scripts.append(script := sys.modules.setdefault(name, ModuleType(name)))
    try:
        defined = pickle.loads(definitions)
    except Exception as error:  # were this process to die, its pool would start others for ever
        reason = repr(error)
        defined = {"__getattr__": lambda name: pickles.Unsent(f"{name} ({reason})")}
    vars(script).update(defined)
    functions = (value for value in defined.values() if getattr(value, "__module__", "") == name)
    scopes = [getattr(function, "__globals__", {}) for function in functions]
    seeds.part_ways([scope[key] for scope in scopes for key in unseeded if key in scope])
    install()
    return _Passport()
