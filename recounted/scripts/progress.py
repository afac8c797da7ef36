"""Which scripts have run, and on a terminal, a line that names those still running."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 0.3  # seconds before the line appears, and between its updates


class Progress:
    def __init__(self) -> None:
        self.ran: list[str] = []
        self.uncached: dict[str, str] = {}  # why, by script
        self._running: dict[str, float] = {}
        self._is_closed = self._is_shown = self._has_begun = False

    @contextmanager
    def running(self, file: str) -> Iterator[None]:
        self._running[file] = time.monotonic()
        if not self._has_begun and sys.stderr.isatty():
            import threading

            self._has_begun = True
            threading.Thread(target=self._show, daemon=True).start()
        try:
            yield
        finally:
            self._running.pop(file, None)
            self.ran.append(file)

    def close(self) -> None:
        self._is_closed = True
        if self._is_shown:
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    def _show(self) -> None:
        while True:
            time.sleep(PATIENCE)
            if self._is_closed:
                return
            for file, since in list(self._running.items())[:1]:
                line = f"{len(self.ran)} done; running {file} ({time.monotonic() - since:.0f} s)"
                self._is_shown = True
                width = os.get_terminal_size(2).columns or 80
                print(f"\r\033[K{line[: width - 1]}", end="\r", file=sys.stderr, flush=True)
