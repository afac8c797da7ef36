"""One build at a time. The system releases a lock when its process ends, however it ends."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout


@contextmanager
def locked(path: str) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build to finish…", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
