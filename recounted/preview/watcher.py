"""Which of the files that the last build looked at have changed."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import watchfiles

from recounted.cache import probes
from recounted.cache.probes import Probe
from recounted.project.files import LEFTOVER, is_inside

QUIET_MS = 4  # how long a save must be quiet before it counts as whole
EMPTY_SECONDS = 0.1  # an empty file is more often half saved than meant
POLL_SECONDS = 0.2


class Watcher:
    """The system reports on content/. The few inputs elsewhere, such as templates/, are polled."""

    def __init__(self, root: str, on_code_saved: Callable[[], None]) -> None:
        self._content = f"{root}/content"
        self._seen: dict[Probe, str] = {}
        self._polled: dict[str, tuple[int, ...] | None] = {}
        self._touched: queue.SimpleQueue[set[str]] = queue.SimpleQueue()
        self._is_watching = threading.Event()
        threading.Thread(target=self._listen, args=[on_code_saved], daemon=True).start()
        self._is_watching.wait()

    def expect(self, seen: dict[Probe, str], *, is_whole: bool) -> None:
        """Take note of what a build saw."""
        if not is_whole:
            self._seen.update(seen)
            return
        self._seen = dict(seen)
        paths = {subject for kind, subject in seen if kind != "variable"}
        linked = tuple(path for (kind, path), target in seen.items() if kind == "target" and target != path)
        elsewhere = (
            path for path in paths if not is_inside(path, self._content) or ".." in path or path.startswith(linked)
        )
        self._polled = {path: self._polled.get(path) for path in elsewhere}

    def wait(self, seconds: float, outputs: set[str]) -> set[str]:
        """Return the paths that have changed, or none after `seconds`. Scripts' own `outputs` do not count."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                touched = self._touched.get(timeout=min(left, POLL_SECONDS))
                while not self._touched.empty():
                    touched |= self._touched.get()
            except queue.Empty:
                touched = self._poll()
            if changed := {path for path in touched - outputs if self._has_changed(path)}:
                return changed
        return set()

    def _listen(self, on_code_saved: Callable[[], None]) -> None:
        events = watchfiles.watch(
            self._content,
            watch_filter=None,
            step=QUIET_MS,
            debounce=200,
            rust_timeout=1,
            yield_on_timeout=True,  # the first, empty, batch says that watching has begun
            ignore_permission_denied=True,
        )
        code: dict[str, str] = {}
        for batch in events:
            self._is_watching.set()
            if paths := {path for _, path in batch}:
                if any(_signature(path)[:1] == (0,) for path in paths if not LEFTOVER.search(os.path.basename(path))):
                    time.sleep(EMPTY_SECONDS)
                # One save may be told twice.
                saved = {path: probes.contents(path) for path in paths if path.endswith(".py")}
                if not saved.items() <= code.items():
                    code |= saved
                    on_code_saved()
                self._touched.put(paths)

    def _poll(self) -> set[str]:
        before, self._polled = self._polled, {path: _signature(path) for path in self._polled}
        return {path for path, signature in self._polled.items() if signature != before[path]}

    def _has_changed(self, path: str) -> bool:
        if path.endswith(".py") and is_inside(path, self._content) and ("contents", path) not in self._seen:
            return True  # a script whose process died could not say what it had read
        questions = probes.about(path)
        if not LEFTOVER.search(os.path.basename(path)):
            questions.add(("listing", os.path.dirname(path)))
        return any(probe in self._seen and probes.answer(probe) != self._seen[probe] for probe in questions)


def _signature(path: str) -> tuple[int, ...]:
    with suppress(OSError):
        status = os.stat(path)
        return (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    return ()
