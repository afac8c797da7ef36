"""Call a live function at every setting, and keep its results field by field."""

import marshal
from collections import defaultdict
from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from recounted.base.faults import Mistake
from recounted.base.paths import from_root
from recounted.base.text import nfc
from recounted.values.decoding import to_bytes
from recounted.worker import link
from recounted.worker.live.declaring import LiveFunction, fields_of
from recounted.worker.live.reading import passed_on
from recounted.worker.tracebacks import noting

ABSENT = -1


def live_blobs(names: dict[str, Any], encode: Callable[[Any], Any], put: Callable[[Any], str]) -> dict[str, str]:
    """Return the blob of each live function among a script's names."""
    public = {nfc(name): value for name, value in names.items() if not name.startswith("_")}
    own = {name: _tabulate(value, encode, put) for name, value in public.items() if type(value) is LiveFunction}
    return own | {name: blob for name, value in public.items() if (blob := passed_on(value))}


def _tabulate(function: LiveFunction, encode: Callable[[Any], Any], put: Callable[[Any], str]) -> str:
    grid, (file, line) = function.grid, function.place
    distinct: dict[str, dict[bytes, int]] = defaultdict(dict)
    places: dict[str, list[int]] = defaultdict(lambda: [ABSENT] * len(grid))
    outside = function.fix_chance()
    for setting in range(len(grid)):
        arguments = grid.arguments(setting)
        with noting(f"at {grid.describe(setting)}", function.place):
            if (result := function.run(**arguments)) is None:
                raise Mistake("this live function returns nothing; return a dict of its results")
            # At once, since the function may fill the same array again.
            for field, encoded in ((field, encode(value)) for field, value in fields_of(result).items()):
                if field not in arguments:
                    places[field][setting] = distinct[field].setdefault(to_bytes(encoded), len(distinct[field]))
                elif encoded != arguments[field]:
                    raise Mistake(f"{field!r} names both an argument and another value in the result; rename one")
    outside.restore()
    columns = {field: put((list(map(marshal.loads, distinct[field])), places[field])) for field in places}
    controls = {key: astuple(control) for key, control in grid.controls.items()}
    return put(("live", controls, f"{from_root(file, link.current().job.root)}:{line}", columns))
