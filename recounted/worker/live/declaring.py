"""`live`, `slider` and `choice`, as an author imports them."""

import functools
import math
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from types import SimpleNamespace
from typing import Any

from recounted.base import limits
from recounted.base.faults import Mistake, suggestion
from recounted.base.signatures import signature_of
from recounted.base.text import nfc
from recounted.values.live import Control, Grid
from recounted.worker.live.chance import Chance

EXAMPLE = "@live(rate=slider(0, 1, step=0.1))"


def slider(low: float, high: float, step: float = 1, *, start: float | None = None) -> Control:
    """A control with a stop at `low`, and at every `step` up to `high`. It opens at `start`, or else at `low`."""
    for number in (low, high, step):
        if not isinstance(number, Real | Decimal) or not math.isfinite(number):
            raise Mistake(f"a slider's ends and step are finite numbers, not {number!r}; for others, use choice")
    if step <= 0:
        raise Mistake(f"a slider's step must be above zero, not {step}")
    first, last, stride = (Decimal(repr(float(number))) for number in (low, high, step))
    count = math.floor((last - first) / stride + Decimal("1e-9")) + 1
    if count < 2:
        advice = "give the lower end first, and a step that fits"
        raise Mistake(f"a slider from {low} to {high} has no room for a step of {step}; {advice}")
    if count > limits.SETTINGS:
        raise Mistake(f"this slider has {count:,} stops, over the limit of {limits.SETTINGS:,}; widen step={step}")
    # Rounded far below the step, so that three steps of 1/3 are 1.
    stops = [round(float(first + stride * place), 12 - stride.adjusted()) + 0.0 for place in range(count)]
    if len(set(stops)) < count:
        raise Mistake(f"a step of {step} is too fine for numbers as large as {high}; widen it")
    return _opening_at(start, Control(list(map(int, stops)) if all(map(float.is_integer, stops)) else stops, 0, True))


def choice(*options: Any, start: Any = None) -> Control:
    """A control with these numbers, texts or booleans as its stops. It opens at `start`, or else at the first."""
    if len(options) == 1 and isinstance(options[0], Iterable) and not isinstance(options[0], str | set | frozenset):
        options = tuple(options[0])
    stops = list(map(_plain, options))
    for stop in stops:
        if type(stop) not in (str, bool, int, float) or (type(stop) is float and not math.isfinite(stop)):
            advice = "give each a name, and look it up inside the function"
            raise Mistake(f"a choice is between numbers, texts or booleans, not {stop!r}; {advice}")
    if not len(stops) == len(set(stops)) == len(set(map(str, stops))) > 1:
        raise Mistake("a choice needs two or more options, all different")
    return _opening_at(start, Control(stops, 0, False))


def live(*unnamed: Any, **controls: Control) -> Callable[[Callable[..., Any]], LiveFunction]:
    """Have the build call a function at every setting of these controls, so that a reader can move between them."""
    if unnamed or not controls:
        raise Mistake(f"live takes a control for each argument, by name, as in {EXAMPLE}")
    for key, control in controls.items():
        if not isinstance(control, Control):
            raise Mistake(f"{key} must be a slider(…) or a choice(…), as in {EXAMPLE}")
    if (count := math.prod(len(control.stops) for control in controls.values())) > limits.SETTINGS:
        limit = f"over the limit of {limits.SETTINGS:,}"
        raise Mistake(f"these controls have {count:,} settings, {limit}; {Grid(controls).advice(controls)}")
    caller = sys._getframe(1)
    return functools.partial(LiveFunction, grid=Grid(controls), file=caller.f_code.co_filename, line=caller.f_lineno)


class LiveFunction:
    """In its own script it can still be called."""

    def __init__(self, function: Callable[..., Any], grid: Grid, file: str, line: int) -> None:
        _check_arguments(function, grid)
        functools.update_wrapper(self, function)
        self._function, self.grid, self.place = function, grid, (file, line)
        self._chance: Chance | None = None

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        """Every call meets the same randomness, and leaves the script's own as it was."""
        outside = self.fix_chance()
        try:
            return self.run(*arguments, **named)
        finally:
            outside.restore()

    def fix_chance(self) -> Chance:
        """Return the present state of the generators. The first that is asked for is that of every call."""
        present = Chance(self._function)
        self._chance = self._chance or present
        return present

    def run(self, /, *arguments: Any, **named: Any) -> Any:
        assert self._chance
        self._chance.restore()
        return self._function(*arguments, **named)

    def at(self, /, **arguments: Any) -> Any:
        """Return the result and the arguments at one setting."""
        given = self.grid.arguments(self.grid.find(arguments))
        return _Fields(**given | fields_of(self(**given)))

    def __getattr__(self, name: str) -> Any:
        own = vars(self).get("__name__", "it")
        advice = f"return what follows from it inside {own}, or write {own}.at(…).{name} for one setting"
        raise AttributeError(f"{own}.{name} changes with the controls, and a plain value would not follow; {advice}")


class _Fields(SimpleNamespace):
    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


def fields_of(result: Any) -> dict[str, Any]:
    """A result without named parts is the one field `result`."""
    if isinstance(result, Mapping) and all(isinstance(key, str) for key in result):
        return {nfc(key): item for key, item in result.items()}
    if isinstance(result, SimpleNamespace):
        return vars(result)
    kind = type(result)
    names = getattr(kind, "__dataclass_fields__", ()) or (isinstance(result, tuple) and getattr(kind, "_fields", ()))
    if not names:
        return {"result": result}
    properties = [name for name in dir(kind) if isinstance(getattr(kind, name), property | functools.cached_property)]
    return {name: getattr(result, name) for name in (*names, *properties) if not name.startswith("_")}


def _check_arguments(function: Callable[..., Any], grid: Grid) -> None:
    signature, name = signature_of(function), getattr(function, "__name__", "the function")
    try:
        signature.bind(**grid.controls)
    except TypeError as error:
        strays = [key for key in grid.controls if key not in signature.parameters]
        if strays:
            hint = suggestion(strays[0], signature.parameters)
            raise Mistake(f"{strays[0]!r} has a control, but is not an argument of {name}{hint}") from None
        raise Mistake(f"{name} cannot be called with its controls ({error}); give each argument one") from None


def _opening_at(start: Any, control: Control) -> Control:
    if (place := 0 if start is None else control.place_of(_plain(start))) is None:
        raise Mistake(f"start={start!r} is no stop; the stops are {control.describe_stops()}")
    return replace(control, start=place)


def _plain(value: Any) -> Any:
    value = value.item() if type(value).__module__ == "numpy" and not value.ndim else value
    return nfc(value) if type(value) is str else value
