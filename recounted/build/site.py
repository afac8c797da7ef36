"""What the stages come to, in the form that the cache keeps."""

from dataclasses import dataclass

from recounted.base.faults import Fault


@dataclass(frozen=True)
class Site:
    files: dict[str, str]  # each blob, by its path in the site
    quotes: dict[str, str]  # the blob of each source file's list of quotes
    faults: list[Fault]
    script_count: int
