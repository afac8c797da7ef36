"""What the commands say on standard error."""

import sys
from collections.abc import Sequence

from recounted.base.faults import Fault
from recounted.build.changes import Change
from recounted.scripts.progress import Progress

MOST_LINES = 200  # of faults or of changes; more would only push the first out of sight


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


def _show(lines: list[str]) -> None:
    if lines:
        hidden = len(lines) - MOST_LINES
        say("\n".join(lines[:MOST_LINES] + [f"… and {hidden} more"] * (hidden > 0)))


def _cut(text: str) -> str:
    return text if len(text) <= 80 else text[:80] + "…"
