"""A script's exception as a fault, with a traceback cut to the author's own frames."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from recounted.base.faults import Fault, Mistake
from recounted.base.paths import from_root
from recounted.worker.messages import Job
from recounted.worker.watch.hooks import owner

MOST_FRAMES = 8


class _Noted(Exception):
    """Its cause is the fault. Its arguments are those of `noting`."""


@contextmanager
def noting(circumstance: str, place: tuple[str, int]) -> Iterator[None]:
    """Begin the message of any fault with a circumstance. One in no code of the author's is laid at `place`."""
    try:
        yield
    except Exception as error:
        raise _Noted(circumstance, place) from error


def describe(error: BaseException, job: Job, place: tuple[str, int] | None = None) -> Fault:
    if isinstance(error, _Noted) and error.__cause__:
        fault = describe(error.__cause__, job, error.args[1])
        return fault._replace(message=f"{error.args[0]}: {fault.message}")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_the_authors(frame.filename)]
    path, line = (frames[-1].filename, frames[-1].lineno) if frames else place or (job.path, 1)
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and _is_the_authors(error.filename or ""):
        path, line, message = str(error.filename), error.lineno, f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, SystemExit):
        message = f"the script called exit({error.code!r}); let it run to its end"
    elif isinstance(error, Mistake):
        message, frames = str(error), []
    for frame in frames[-MOST_FRAMES:]:
        file = from_root(frame.filename, job.root)
        message += f'\n  File "{file}", line {frame.lineno}, in {frame.name}\n    {frame.line}'
    return Fault(from_root(path, job.root), line or 1, message)


def our_own(error: BaseException, job: Job) -> Fault:
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__}: {error} ({os.path.basename(place.filename)}:{place.lineno})"
    return Fault(from_root(job.path, job.root), 0, f"Recounted itself failed, through no fault of this script: {cause}")


def _is_the_authors(file: str) -> bool:
    return os.path.isabs(file) and owner(file) == "author"
