"""End a script as Python would: wait for its threads, run its exit handlers, and close its files.

Taking the whole interpreter apart would do the same, but costs as much as drawing a figure.
"""

import atexit
import ctypes
import gc
import io
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from types import ModuleType
from typing import Any

IDLE_SECONDS = 10  # a thread that does nothing for this long is waiting for what will never come
BUSY = 0.005  # seconds of processor time
COMPRESSORS = ("gzip", "bz2", "lzma", "compression.")  # their files are whole only once closed


def has_threads() -> bool:
    return any(not thread.daemon for thread in threading.enumerate() if thread is not threading.current_thread())


def wait_for_threads() -> bool:
    """Return whether they all ended."""
    # This is how an executor that was never shut down learns to finish.
    for finish in reversed(threading._threading_atexits) if has_threads() else ():  # type: ignore[attr-defined]
        finish()
    while has_threads():
        deadline, used = time.monotonic() + IDLE_SECONDS, time.process_time()
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join(max(0, deadline - time.monotonic()))
        if has_threads() and time.monotonic() >= deadline and time.process_time() - used < BUSY:
            return False
    return True


def run_exit_handlers() -> None:
    atexit._run_exitfuncs()


def close_files(modules: Iterable[ModuleType]) -> None:
    """Let go of the data in the author's modules, the newest first, so that each writer closes before its file."""
    for names in map(vars, modules):
        for name in reversed(list(names)):
            if not (name.startswith("__") or isinstance(names[name], ModuleType) or callable(names[name])):
                names[name] = None
    # What is left is in a cycle or held by a library. The collector might close a file under its own buffer.
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if issubclass(kind, io.IOBase)}
    files: list[Any] = [sys.__stdout__, sys.__stderr__, *(each for each in objects if type(each) in kinds)]
    del objects
    for file in sorted(files, key=lambda file: (not isinstance(file, io.TextIOBase), type(file).__module__ == "_io")):
        with suppress(OSError, ValueError):
            file.close() if type(file).__module__.startswith(COMPRESSORS) else file.flush()
    gc.collect()
    if sys.platform != "win32":
        ctypes.CDLL(None).fflush(None)  # what native code has written through C's own buffers
