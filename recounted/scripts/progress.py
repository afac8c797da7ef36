"""Which scripts have run, and which are running."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from recounted.base.paths import from_root
from recounted.cache.probes import Probe


class Progress:
    def __init__(self) -> None:
        self.ran: list[str] = []
        self.uncached: dict[str, str] = {}  # why, by script
        self._running: dict[object, tuple[str, float]] = {}

    @contextmanager
    def running(self, file: str, *, is_script: bool = True) -> Iterator[None]:
        self._running[token := object()] = (file, time.monotonic())
        try:
            yield
        finally:
            del self._running[token]
            self.ran += [file] * is_script

    def note_unsteady(self, changed: set[Probe], root: str) -> None:
        for kind, subject in changed:
            if kind != "data" or len(changed) == 1:
                what = "the project's data" if kind == "data" else from_root(subject, root)
                self.uncached[f"Whatever reads {what}"] = "finds it changed by every run"

    def status(self, patience: float) -> str:
        """Say what has been running for longer than `patience` seconds, if anything has."""
        now = time.monotonic()
        ages = [(file, now - since) for file, since in list(self._running.values())]
        slow = [f"{file} ({age:.0f} s)" for file, age in ages if age > patience]
        return f"{len(self.ran)} done; running {', '.join(slow)}" if slow else ""
