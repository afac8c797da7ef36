"""What the commands say on standard error."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from recounted.base.faults import Fault
from recounted.build.changes import Change
from recounted.scripts.progress import Progress

MOST_LINES = 200  # of faults or of changes; more would only push the first out of sight
TERMINAL_PATIENCE, LOG_PATIENCE = 0.3, 15  # seconds before running scripts are named, and between the updates


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def show_faults(faults: Sequence[Fault]) -> None:
    _show([str(fault) for fault in sorted(faults, key=lambda fault: (not fault.is_error, fault.file, fault.line))])


def show_changes(changes: list[Change]) -> None:
    if changes:
        say(f"{count(len(changes), 'quoted number')} changed:")
        _show([f"  {c.file}:{c.line}: {c.expression}: {_cut(c.old)} → {_cut(c.new)}" for c in changes])


def work_done(progress: Progress, script_count: int) -> str:
    ran = len(set(progress.ran))
    for file, reason in progress.uncached.items():
        say(f"{file} {reason}, so it is never cached")
    names = f" ({', '.join(sorted(set(progress.ran)))})" if 0 < ran <= 2 else ""
    return f"ran {count(ran, 'script')}{names}, reused {max(0, script_count - ran)}"


@contextmanager
def showing_progress(status: Callable[[float], str]) -> Iterator[None]:
    """Name the scripts that take long: on a terminal in one line that goes away, and in a log now and then."""
    is_terminal, is_done = sys.stderr.isatty(), threading.Event()
    patience = TERMINAL_PATIENCE if is_terminal else LOG_PATIENCE

    def show() -> None:
        line = ""
        while not is_done.wait(patience):
            was_shown, line = line, status(patience)
            if is_terminal and (line or was_shown):
                print(f"\r\033[K{line[: (os.get_terminal_size(2).columns or 80) - 1]}", end="\r", file=sys.stderr)
            elif line:
                say(line)
        if is_terminal and line:
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    (thread := threading.Thread(target=show, daemon=True)).start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


def _show(lines: list[str]) -> None:
    if lines:
        hidden = len(lines) - MOST_LINES
        say("\n".join(lines[:MOST_LINES] + [f"… and {hidden} more"] * (hidden > 0)))


def _cut(text: str) -> str:
    return text if len(text) <= 80 else text[:80] + "…"
