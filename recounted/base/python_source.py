"""Parse Python from any thread."""

import ast
import threading

# Python 3.11 counts its depth in one place for all threads, and raises SystemError when two parse at once.
_lock = threading.Lock()


def parse(source: str | bytes) -> ast.Module:
    with _lock:
        return ast.parse(source)
