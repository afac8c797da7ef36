"""What the build and a worker say to each other."""

from dataclasses import dataclass, field
from typing import Any, Literal

from recounted.base.faults import Fault
from recounted.cache.probes import Probe
from recounted.values.symbols import Symbols

Kind = Literal["values", "step", "figure", "data", "attribute"]
EVERY_NAME = "*"  # asked for in place of a value, to learn all their names


@dataclass(frozen=True)
class Job:
    kind: Kind
    root: str
    path: str  # of the script
    page: str  # that it runs for
    folder: str  # of that page
    languages: dict[str, Symbols] = field(default_factory=dict)
    palette: dict[str, dict[str, str]] = field(default_factory=dict)
    attribute: tuple[str, ...] = ()  # the blob of one of the script's objects, and the name to read from it, if any
    settings: tuple[tuple[int, str], ...] = ()  # of a live figure: each one's number and description
    limits: str = ""  # of its axes, as JSON. Without them it is only measured


@dataclass(frozen=True)
class Started:
    """Answered with a job, the libraries to import first, and whether the process may stay for another."""

    process: int
    libraries_read: list[Probe]  # as they loaded, before this job


@dataclass(frozen=True)
class Looking:
    """The script is about to look at these. The build takes their answers first, so that a later change shows."""

    probes: list[Probe]
    is_guess: bool = False  # the script names this folder, perhaps only to lead to a file in it


@dataclass(frozen=True)
class Writing:
    path: str
    how: Literal["replace", "append", "folder", "scratch"]


@dataclass(frozen=True)
class Unfollowable:
    reason: str  # as in "values.py starts a process"


@dataclass(frozen=True)
class ReadValue:
    """Answered with the value's blob, with True for a step, with nothing, or with an exception to raise."""

    name: str  # "rate", or in a step, "bootstrap.low"


@dataclass(frozen=True)
class GetBlob:
    name: str


@dataclass(frozen=True)
class PutBlob:
    """Answered with its name."""

    data: bytes


@dataclass(frozen=True)
class OpenDoor:
    """Answered with an address and a key, by which the script's child processes may send these messages too."""


@dataclass(frozen=True)
class Done:
    result: Any  # None after an error
    faults: list[Fault]
    is_reusable: bool = False  # whether the process waits for another job
