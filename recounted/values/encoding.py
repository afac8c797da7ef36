"""An author's results to plain data, which any process can read without NumPy, pandas or the author's classes.

None, booleans, numbers, text and lists stay as they are. All else becomes a tagged tuple, which `decoding` reads.
"""

import datetime
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, MappingView, Sequence, Set
from dataclasses import dataclass, is_dataclass, replace
from decimal import Decimal
from enum import Enum
from functools import cached_property
from numbers import Rational
from types import LazyImportType, SimpleNamespace
from typing import Any, Protocol

from recounted.base.text import nfc
from recounted.values.plain import PACKED, Handle, NotData

LARGE = 100_000  # cells; a larger frame or array is only pickled, until a page reads it
DEEPEST = 100


class Shelf(Protocol):
    """Where an encoder leaves what only some readers will want."""

    def put(self, encoded: Any) -> str:
        """Return the name of a blob that holds it."""

    def pickle(self, value: Any) -> Handle | None:
        """Return nothing if it cannot be pickled."""


def encode(value: Any, shelf: Shelf | None = None, *, in_full: bool = False) -> Any:
    """Without a shelf, only what the text sees is kept. `in_full` includes that even for a large frame or array."""
    encoder = _Encoder(shelf)
    return encoder.view(value) if in_full else encoder.encode(value)


def _is_a(value: Any, module: str, *classes: str) -> bool:
    """A library that the author's code has not imported has no objects, and is not imported here."""
    return any(isinstance(value, getattr(sys.modules.get(module), name, ())) for name in classes)


@dataclass(frozen=True)
class _Encoder:
    shelf: Shelf | None
    parents: tuple[Any, ...] = ()

    def encode(self, value: Any) -> Any:
        if value is None or type(value) in (bool, int, float):
            return value
        if type(value) is str:
            return nfc(value)
        if any(value is parent for parent in self.parents):
            return ("other", "a structure that holds itself")
        if len(self.parents) > DEEPEST:
            return ("other", f"a structure nested more than {DEEPEST} deep")
        inner = replace(self, parents=(*self.parents, value))
        cells = _cells(value)
        is_plain_array = type(value).__name__ == "ndarray" and cells is not None and cells <= LARGE
        if cells is None or is_plain_array or not (handle := self.shelf and self.shelf.pickle(value)):
            return inner.view(value)
        # Scripts get such a value back as it is, and the text a view of it.
        return ("real", handle, ("later", handle) if cells > LARGE else replace(inner, shelf=None).view(value))

    def view(self, value: Any) -> Any:
        if _is_a(value, "pandas.api.typing", "NAType", "NaTType"):
            return None
        if _is_a(value, "pandas", "DataFrame"):
            # Named index levels, such as groupby leaves, are columns too.
            levels = [name for name in value.index.names if name is not None and name not in value.columns]
            extra = [(name, value.index.get_level_values(name)) for name in levels]
            return self._frame([*extra, *value.items()], len(value), self._labels(value.index), len(levels))
        if _is_a(value, "polars", "DataFrame"):
            return self._frame(zip(value.columns, value.get_columns(), strict=True), len(value))
        if _is_a(value, "pyarrow", "Table", "RecordBatch"):
            return self._frame(zip(value.column_names, value.columns, strict=True), len(value))
        if _is_a(value, "pandas", "Series"):
            return ("series", self._column(value), self._labels(value.index), self.encode(value.name))
        if _is_column(value):
            return ("series", self._column(value), None, self.encode(getattr(value, "name", None)))
        if _is_a(value, "pandas", "Period"):
            return ("period", value.start_time.isoformat(), value.freqstr, str(value))
        if _is_a(value, "pandas", "Interval"):
            return ("bin", self.encode(value.left), self.encode(value.right), value.closed)
        if _is_measure(value):
            return self._measure(value)
        if _is_a(value, "numpy", "ndarray", "generic"):
            return self._numpy(value, sys.modules["numpy"])
        return self._python(value)

    def _frame(self, columns: Iterable[tuple[Any, Any]], rows: int, labels: Any = None, levels: int = 0) -> Any:
        def column(items: Any) -> Any:
            return ("blob", self.shelf.put(self._column(items))) if self.shelf else self._column(items)

        return ("frame", [(self.encode(name), column(items)) for name, items in columns], rows, labels, levels)

    def _labels(self, index: Any) -> Any:
        is_count = index.dtype.kind in "iu" and index.equals(sys.modules["pandas"].RangeIndex(len(index)))
        return None if is_count and index.name is None else (self._column(index), self.encode(list(index.names)))

    def _column(self, column: Any) -> Any:
        if _is_a(column, "polars", "Series"):
            is_packed = (column.dtype.is_float() or column.dtype.is_integer()) and not column.null_count()
        elif _is_a(column, "pyarrow", "Array", "ChunkedArray"):
            is_packed = str(column.type).startswith(("int", "uint", "float", "double")) and not column.null_count
        else:
            is_packed = getattr(column.dtype, "char", "O") in PACKED
        if is_packed:
            return self._numpy(column.to_numpy(), sys.modules["numpy"])
        items = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
        if str(column.dtype if hasattr(column, "dtype") else column.type) in (
            "Float32",
            "float",
        ):  # each item has been widened
            items = [sys.modules["numpy"].float32(item) if type(item) is float else item for item in items]
        return ("array", "O", (len(items),), list(map(self.encode, items)))

    def _measure(self, value: Any) -> Any:
        unit = format(value.units, "~P") if hasattr(value, "units") else ""
        number = getattr(value, "magnitude", value)
        if getattr(number, "ndim", 0):
            return list(map(self._measure, value))
        error = self.encode(getattr(number, "std_dev", None))
        return ("measure", self.encode(getattr(number, "nominal_value", number)), error, unit)

    def _numpy(self, value: Any, numpy: Any) -> Any:
        if type(value).__name__ == "MaskedConstant":
            return None
        if value.dtype.names and not value.shape:
            return ("record", [(name, self.encode(value[name])) for name in value.dtype.names])
        has_holes = hasattr(value, "mask") and numpy.ma.is_masked(value)
        if value.shape and value.dtype.char in PACKED and not has_holes:
            return ("array", value.dtype.char, value.shape, numpy.asarray(value, value.dtype.char).tobytes())
        if value.shape:
            return ("array", "O", value.shape, list(map(self.encode, value.flat)))
        if value.dtype.kind == "f":
            return float(numpy.format_float_scientific(value[()]))
        if value.dtype.kind == "m" and numpy.datetime_data(value.dtype)[0] in ("Y", "M"):
            return ("other", "a duration in months or years, whose length varies")
        return self.encode((value.astype(f"{value.dtype.kind}8[us]") if value.dtype.kind in "Mm" else value).item())

    def _python(self, value: Any) -> Any:
        match value:
            case Enum():
                return self.encode(value.value)
            case str() | int() | float():
                return self.encode(next(kind(value) for kind in (str, bool, int, float) if isinstance(value, kind)))
            case Decimal():
                return ("decimal", str(value))
            case Rational():
                return ("fraction", int(value.numerator), int(value.denominator))
            case datetime.date():
                return ("datetime" if isinstance(value, datetime.datetime) else "date", value.isoformat())
            case datetime.timedelta():
                return ("duration", value.days, value.seconds, value.microseconds)
            case tuple() if hasattr(value, "_fields"):
                fields = zip(value._fields, value, strict=True)
                return ("row", self._pairs(fields), self._pairs(self._properties(value)))
            case tuple():
                return ("tuple", list(map(self.encode, value)))
            case Mapping():
                return ("dict", self._pairs(value.items()))
            case Set() if not isinstance(value, MappingView):
                return list(map(self.encode, sorted(value, key=_any_order)))
            case Sequence() | MappingView() if not isinstance(value, bytes | bytearray):
                return list(map(self.encode, value))  # type: ignore[arg-type]
            case SimpleNamespace():
                return ("record", self._pairs(vars(value).items()))
            case NotData():
                return ("other", value.what)
        return self._object(value)

    def _object(self, value: Any) -> Any:
        what = f"a {type(value).__name__}"
        if type(value) is LazyImportType:  # pickling it would load it
            return ("other", "a lazy import that was never used")
        if inspect.ismodule(value) or inspect.isclass(value) or inspect.isroutine(value):
            return ("other", what)
        if is_dataclass(value):
            names = (name for name in value.__dataclass_fields__ if name[0] != "_" and hasattr(value, name))
            fields = [(name, getattr(value, name)) for name in names]
            return ("record", self._pairs([*fields, *self._properties(value)]))
        if self.shelf and (handle := self.shelf.pickle(value)):
            return ("object", handle, what)
        # Its properties cannot be computed later, and are not computed unasked. What it already holds can be kept.
        held = [(name, item) for name, item in getattr(value, "__dict__", {}).items() if str(name)[0] != "_"]
        is_worth_it = self.shelf and held and len(self.parents) < 4
        return ("record", self._pairs(held)) if is_worth_it else ("other", what)

    def _pairs(self, items: Iterable[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
        return [(replace(self, shelf=None).encode(key), self.encode(item)) for key, item in items]

    def _properties(self, value: Any) -> Iterator[tuple[str, Any]]:
        if sum(type(parent) is type(value) for parent in self.parents) > 2:
            return  # a property that returns its own type, such as an inverse, would never end
        for name in dir(type(value)):
            if name[0] != "_" and isinstance(getattr(type(value), name), property | cached_property):
                try:
                    yield name, getattr(value, name)
                except Exception as error:  # harmless until the property is quoted
                    yield name, NotData(f"a property that raised {error!r}")


def _is_column(value: Any) -> bool:
    return (
        _is_a(value, "pandas", "Series", "Index")
        or _is_a(value, "pandas.api.extensions", "ExtensionArray")
        or _is_a(value, "polars", "Series")
        or _is_a(value, "pyarrow", "Array", "ChunkedArray")
    )


def _is_measure(value: Any) -> bool:
    return _is_a(value, "pint", "Quantity", "Measurement") or _is_a(value, "uncertainties", "UFloat")


def _cells(value: Any) -> int | None:
    """Return the size of a library's own kind of data, and None for anything else."""
    if type(value).__module__ == "builtins":
        return None
    if _is_a(value, "numpy", "ndarray"):
        return int(value.size) if type(value).__name__ != "MaskedConstant" and value.ndim else None
    if _is_a(value, "pandas", "DataFrame") or _is_a(value, "polars", "DataFrame") or _is_a(value, "pyarrow", "Table"):
        return int(value.shape[0] * value.shape[1])
    if _is_column(value):
        return len(value)
    return 1 if _is_measure(value) or _is_a(value, "pandas", "Period", "Interval") else None


def _any_order(item: Any) -> tuple[float, str]:
    return (item if isinstance(item, int | float) else 0, repr(item))
