"""What `control(value, label)` gives: the value, and the argument of a live function that it moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from recounted.base.faults import Mistake
from recounted.template.shown import Joined
from recounted.values.live import Live
from recounted.values.styles import Shown

USAGE = 'write control(growth.rate, "Interest"): an argument of a live function, and a label for it'


@dataclass(frozen=True)
class Controlled(Shown):
    value: Any
    label: Any
    function: str
    key: str


def control(
    sources: dict[Any, list[str]], values: Mapping[str, Any], /, value: Any = None, label: Any = "", *more: Any
) -> Controlled:
    """`sources` has the names that each argument rests on."""
    if more or not (isinstance(label, Joined) or (isinstance(label, str) and label.strip())):
        raise Mistake(USAGE)
    paths = (name.split(".")[:2] for name in sources.get(0, sources.get("value", [])))
    fields = dict.fromkeys(tuple(path) for path in paths if len(path) == 2 and isinstance(values.get(path[0]), Live))
    if not fields:
        raise Mistake(f"this is no argument of a function marked @live in values.py; {USAGE}")
    arguments = [(name, key) for name, key in fields if key in values[name].results.grid.controls]
    if not arguments:
        name, field = next(iter(fields))
        known = ", ".join(f"{name}.{key}" for key in values[name].results.grid.controls)
        raise Mistake(f"{name}.{field} is not an argument of {name}, so it cannot be set; a control takes {known}")
    if len(arguments) > 1:
        raise Mistake(f"a control sets one argument, and this has {' and '.join(key for _, key in arguments)}")
    return Controlled(value, label, *arguments[0])
