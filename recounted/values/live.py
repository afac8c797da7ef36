"""A live function's controls, and its results at every setting of them."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from recounted.base.faults import Mistake, suggestion
from recounted.values.plain import Foreign

LISTED_STOPS = 8

Column = tuple[list[Any], list[int]]  # a field's distinct values, encoded; and which of them it has at each setting


@dataclass(frozen=True)
class Control:
    stops: list[Any]
    start: int  # the place of the opening stop
    is_slider: bool

    def place_of(self, value: Any) -> int | None:
        """0.1 + 0.2 is the stop 0.3."""
        if value in self.stops:
            return self.stops.index(value)
        if not self.is_slider or not isinstance(value, int | float):
            return None
        slack = (self.stops[1] - self.stops[0]) * 1e-9
        return next((place for place, stop in enumerate(self.stops) if abs(stop - value) < slack), None)

    def describe_stops(self) -> str:
        shown = list(map(repr, self.stops))
        return ", ".join(shown if len(shown) <= LISTED_STOPS else [*shown[:3], "…", shown[-1]])


@dataclass(frozen=True)
class Grid:
    """Every setting of some controls. A setting is known by its number, in which the last control turns fastest."""

    controls: dict[str, Control]

    def __len__(self) -> int:
        return math.prod(len(control.stops) for control in self.controls.values())

    @cached_property
    def opening(self) -> int:
        return self.find({})

    def arguments(self, setting: int) -> dict[str, Any]:
        found = {}
        for key, control in reversed(self.controls.items()):
            setting, place = divmod(setting, len(control.stops))
            found[key] = control.stops[place]
        return dict(reversed(found.items()))

    def find(self, arguments: Mapping[str, Any]) -> int:
        """Return the setting with these arguments, and the others as they open."""
        for key in sorted(arguments.keys() - self.controls.keys()):
            raise Mistake(f"there is no control {key!r}{suggestion(key, self.controls)}")
        setting = 0
        for key, control in self.controls.items():
            if (place := control.place_of(arguments[key]) if key in arguments else control.start) is None:
                raise Mistake(f"{key} = {arguments[key]!r} is no stop; the stops are {control.describe_stops()}")
            setting = setting * len(control.stops) + place
        return setting

    def describe(self, setting: int) -> str:
        return ", ".join(f"{key} = {value!r}" for key, value in self.arguments(setting).items())

    def advice(self, keys: Iterable[str]) -> str:
        """Say how to have fewer settings of these controls."""
        key = max(keys, key=lambda key: len(self.controls[key].stops))
        control = self.controls[key]
        remedy = "widen the step" if control.is_slider else "drop some options"
        return f"{remedy} of {key}, which has {len(control.stops):,} stops"


@dataclass(frozen=True)
class Results:
    """What a live function gave at every setting, field by field."""

    grid: Grid
    origin: str  # its file and line
    fields: list[str]
    column: Callable[[str], Column]
    decode: Callable[[Any], Any]

    def read(self, field: str, setting: int) -> Any:
        if field in self.grid.controls:
            return self.grid.arguments(setting)[field]
        if field not in self.fields:
            known = [*self.fields, *self.grid.controls]
            raise Mistake(f"there is no {field!r} in it{suggestion(field, known) or f'; it has {known}'}")
        values, places = self.column(field)
        if places[setting] < 0:
            raise Mistake(f"the function's result has no {field!r}")
        return self.decode(values[places[setting]])

    def stand_ins(self, fields: Iterable[str]) -> list[int]:
        """Return, for each setting, the first one at which these fields are the same."""
        keys = [field for field in fields if field in self.grid.controls]
        columns = [self.column(field)[1] for field in fields if field in self.fields]
        first: dict[tuple[Any, ...], int] = {}
        return [
            first.setdefault((*map(self.grid.arguments(setting).get, keys), *(c[setting] for c in columns)), setting)
            for setting in range(len(self.grid))
        ]


class Live(Foreign):
    """A live function as a page sees it: its arguments and its result, at one setting."""

    def __init__(self, results: Results, setting: int) -> None:
        super().__init__("a live function, with fields to quote", self._member)
        self.results, self.setting = results, setting

    def _member(self, field: str) -> Any:
        is_ours = field == "at" and field not in (*self.results.fields, *self.results.grid.controls)
        return self.at if is_ours else self.results.read(field, self.setting)

    def fields(self) -> dict[str, Any]:
        results = self.results
        present = [field for field in results.fields if results.column(field)[1][self.setting] >= 0]
        return {field: results.read(field, self.setting) for field in (*results.grid.controls, *present)}

    def at(self, /, *unnamed: Any, **arguments: Any) -> Live:
        if unnamed:
            raise Mistake(f"name each argument, as in at({next(iter(self.results.grid.controls))}={unnamed[0]!r})")
        return Live(self.results, self.results.grid.find(arguments))
