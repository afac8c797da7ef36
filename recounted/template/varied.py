"""What running a page's tags at every setting gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from recounted.template.printed import Output, Printed
from recounted.values.live import Grid


@dataclass(frozen=True)
class Track:
    """One value of the page, through all the settings."""

    values: list[Printed]
    at: list[int]  # which of them each setting has; -1 where the wording leaves it out

    def get(self, setting: int) -> Printed:
        return self.values[self.at[setting]]


@dataclass(frozen=True)
class Variation:
    function: str
    grid: Grid
    tag: int  # the first that uses it
    wordings: list[Output]  # of the whole page: one for each way in which its conditions and loops turn out
    wording_at: list[int]
    tracks: dict[str, Track]  # by the name in their values


@dataclass(frozen=True)
class Varied:
    opening: Output
    variations: list[Variation] = field(default_factory=list)


def values_in(printed: list[Printed]) -> Iterator[Printed]:
    """A table's cells stand in its place."""
    for each in printed:
        yield from (cell for row in each.rows for cell in row) if each.rows else [each]


def with_values(output: Output, change: Callable[[Printed], Printed]) -> Output:
    """`change` meets the values in the order of `values_in`."""

    def changed(each: Printed) -> Printed:
        return replace(each, rows=[list(map(change, row)) for row in each.rows]) if each.rows else change(each)

    return replace(output, printed=list(map(changed, output.printed)))
