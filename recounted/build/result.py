"""What a build comes to."""

from typing import NamedTuple

from recounted.base.faults import Fault


class Site(NamedTuple):
    files: dict[str, str]  # each blob, by its path in the site
    quotes: dict[str, str]  # the blob of each source file's list of quotes
    faults: list[Fault]
    script_count: int
