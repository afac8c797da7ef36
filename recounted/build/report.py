"""What the commands say on standard error."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from recounted.base.faults import Fault
from recounted.scripts.progress import Progress
lazy from recounted.build.differences import Change

MOST_LINES = 200  # of faults or of changes; more would only push the first out of sight
LONGEST = 240  # characters of a changed sentence
TERMINAL_PATIENCE, LOG_PATIENCE = 0.3, 15  # seconds before running scripts are named, and between the updates


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def show_faults(faults: Sequence[Fault]) -> None:
    _show([str(fault) for fault in sorted(faults, key=lambda fault: (not fault.is_error, fault.file, fault.line))])


def show_changes(changes: list[Change]) -> None:
    if changes:
        say(f"{count(len(changes), 'sentence')} changed:")
        _show([f"  {line}" for change in changes for line in change_lines(_shortened(change))])


def change_lines(change: Change) -> list[str]:
    sides = [f"{sign} {text}" for sign, text in (("-", change.old), ("+", change.new)) if text]
    return [f"{change.file}:{change.line}", *sides]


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


def _shortened(change: Change) -> Change:
    """Keep a long sentence's first difference in sight."""
    if max(len(change.old), len(change.new)) <= LONGEST:
        return change
    first = next((place for place, (a, b) in enumerate(zip_longest(change.old, change.new)) if a != b), 0)
    start = max(0, first - LONGEST // 3)
    end = start + LONGEST
    old, new = ("…" * (start > 0) + text[start:end] + "…" * (len(text) > end) for text in (change.old, change.new))
    return change._replace(old=old, new=new)
