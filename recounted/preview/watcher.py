"""Which of the things that the last build looked at have changed.

The system's reports on content/ only make this quick. Everything is also asked again now and then, which covers what
lies elsewhere, and whatever stops those reports.
"""

import os
import queue
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import watchfiles

from recounted.base.paths import comparable
from recounted.cache.probes import Probe, Prober, library_folders
from recounted.cache.surveys import LEFTOVER

QUIET_MS = 4  # how long a save must be quiet before it counts as whole
EMPTY_SECONDS = 0.1  # an empty file is more often half saved than meant
POLL_SECONDS, POLL_SHARE = 0.2, 0.05  # at least this long between polls, which take at most this share of the time


class Watcher:
    def __init__(self, root: str, outputs: Callable[[], set[str]]) -> None:
        self._content, self._outputs = os.path.join(root, "content"), outputs
        self._seen: dict[Probe, str] = {}
        self._by_path: dict[str, set[Probe]] = {}
        self._touched: queue.SimpleQueue[set[str]] = queue.SimpleQueue()
        self._pause = POLL_SECONDS
        self._libraries = {probe: Prober().ask(probe) for probe in (("status", path) for path in library_folders())}
        threading.Thread(target=self._listen, daemon=True).start()

    def expect(self, seen: dict[Probe, str], *, is_whole: bool = True) -> None:
        """Take note of what a build saw."""
        if is_whole:
            self._seen, self._by_path = dict(self._libraries), {}
        self._seen.update(seen)
        for probe in seen:
            self._by_path.setdefault(comparable(probe[1]), set()).add(probe)

    def wait(self, seconds: float) -> set[Probe]:
        """Return the probes that now answer otherwise, or none after `seconds`."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            touched: set[str] = set()
            with suppress(queue.Empty):
                touched = self._touched.get(timeout=min(left, self._pause))
                while True:
                    touched |= self._touched.get_nowait()
            if changed := self._changed(self.probes_about(touched)) or self._poll():
                return changed
        return set()

    def probes_about(self, paths: Iterable[str]) -> set[Probe]:
        places = (comparable(place) for path in paths for place in (path, os.path.dirname(path)))
        return {probe for place in places for probe in self._by_path.get(place, ())}

    def _changed(self, probes: Iterable[Probe]) -> set[Probe]:
        prober = Prober(self._outputs())
        return {probe for probe in probes if prober.ask(probe) != self._seen[probe]}

    def _poll(self) -> set[Probe]:
        started = time.monotonic()
        changed = self._changed(self._seen)
        self._pause = max(POLL_SECONDS, (time.monotonic() - started) / POLL_SHARE)
        if changed:
            time.sleep(EMPTY_SECONDS)  # a poll may meet a save half way
            self._libraries = {probe: Prober().ask(probe) for probe in self._libraries}
        return self._changed(changed)

    def _listen(self) -> None:
        while True:
            # It stops at a name that is not UTF-8, and goes deaf when the folder is replaced.
            with suppress(Exception):
                folder = os.stat(self._content)
                for batch in watchfiles.watch(
                    self._content,
                    watch_filter=lambda _, path: not LEFTOVER.search(os.path.basename(path)),
                    step=QUIET_MS,
                    debounce=200,
                    rust_timeout=1000,
                    yield_on_timeout=True,
                    ignore_permission_denied=True,
                ):
                    if paths := {path for _, path in batch}:
                        time.sleep(EMPTY_SECONDS * any(map(_is_empty, paths)))
                        self._touched.put(paths)
                    if not os.path.samestat(folder, os.stat(self._content)):
                        break
            time.sleep(POLL_SECONDS)


def _is_empty(path: str) -> bool:
    with suppress(OSError):
        return not os.path.getsize(path)
    return False
