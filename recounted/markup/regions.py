"""What the later stages know of the parts of a page that follow a live function."""

from dataclasses import dataclass

from recounted.values.live import Grid


@dataclass(frozen=True)
class Region:
    """A block, or a run of blocks that may be empty."""

    versions: list[str]  # of its HTML
    at: list[int]  # which of them each setting has


@dataclass(frozen=True)
class Moving:
    function: str
    grid: Grid
    regions: list[Region]
    in_full: dict[str, list[str]]  # each number that a reader can trace, by its id: its full value at each setting


def around_region(function: str, number: int, html: str) -> str:
    """Comments, unlike an element, leave the page's styles as they are."""
    return f"<!--live {function} {number}-->{html}<!--/live-->"
