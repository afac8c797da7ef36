"""An author's results as plain data, which any process can read without NumPy or the author's classes.

The encoding is None, booleans, numbers, text and lists as they are, and a tagged tuple for all else.
"""

import datetime
import math
import struct
import sys
from collections import namedtuple
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence, Set
from decimal import Decimal
from enum import Enum
from functools import cached_property
from numbers import Rational
from types import SimpleNamespace
from typing import Any

from recounted.base.text import nfc

PACKED = "?bBhHiIlLqQefd"  # the type codes that NumPy and struct share


class Record(SimpleNamespace):
    """A dataclass's fields and properties."""


class NotData:
    """Stands for a function, a module or any other object that cannot be quoted."""

    def __init__(self, what: str) -> None:
        self.what = what

    def __repr__(self) -> str:
        return f"<{self.what}, which is not data>"


class Array(Sequence[Any]):
    """A NumPy array as the text sees it. Items are unpacked on demand, as most of a large one is never quoted."""

    def __init__(self, code: str, shape: tuple[int, ...], items: Any, labels: Any = (), start: int = 0) -> None:
        self.labels = labels  # a pandas Series's index, unless it is 0, 1, 2…
        self.shape, self.size, self.ndim = shape, math.prod(shape), len(shape)
        self._code, self._items, self._start = code, items, start

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple):
            picked, rest = self[index[0]], index[1:]
            if rest and isinstance(index[0], slice):
                return [row[rest] for row in picked]
            return picked[rest] if rest else picked
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        position = self._start + range(len(self))[index] * math.prod(self.shape[1:])
        if self.ndim > 1:
            return Array(self._code, self.shape[1:], self._items, start=position)
        if self._code not in PACKED:
            return self._items[position]
        (item,) = struct.unpack_from(self._code, self._items, position * struct.calcsize(self._code))
        return _shortest(item, self._code) if self._code in "ef" else item

    def __repr__(self) -> str:
        return repr(list(self))


def _shortest(value: float, code: str) -> float:
    """Return the shortest decimal that means the same narrow float: float32(0.1) is 0.1."""
    for digits in range(1, 10):
        candidate = float(f"{value:.{digits}g}")
        try:
            if struct.pack(code, candidate) == struct.pack(code, value):
                return candidate
        except OverflowError:
            continue
    return value


def encode(value: Any, parents: tuple[Any, ...] = ()) -> Any:
    if value is None or type(value) in (bool, int, float):
        return value
    if any(value is parent for parent in parents):
        return ("other", "a structure that holds itself")
    parents = (*parents, value)
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return None
    if pandas and isinstance(value, pandas.DataFrame):
        # Named index levels, such as groupby leaves, are columns too.
        named = [name for name in value.index.names if name is not None and name not in value.columns]
        table = value.reset_index(named) if named else value
        columns = [encode(column.to_numpy(), parents) for _, column in table.items()]
        rows = zip(*map(decode, columns), strict=True)
        return [encode(dict(zip(table.columns, row, strict=True)), parents) for row in rows]
    if pandas and isinstance(value, pandas.Series) and not value.index.equals(pandas.RangeIndex(len(value))):
        return (*encode(value.to_numpy(), parents), encode(list(value.index), parents))
    if pandas and isinstance(value, pandas.Series | pandas.Index | pandas.Categorical):
        return encode(value.to_numpy(), parents)
    if numpy and isinstance(value, numpy.ndarray | numpy.generic):
        return _encode_numpy(value, numpy, parents)
    return _encode_python(value, parents)


def _encode_numpy(value: Any, numpy: Any, parents: tuple[Any, ...]) -> Any:
    if value is numpy.ma.masked:
        return None
    if value.dtype.names and not value.shape:
        return ("record", [(name, encode(value[name], parents)) for name in value.dtype.names])
    if value.shape and value.dtype.char in PACKED and not numpy.ma.is_masked(value):
        return ("array", value.dtype.char, value.shape, numpy.asarray(value, value.dtype.char).tobytes())
    if value.shape:
        return ("array", "O", value.shape, [encode(item, parents) for item in value.flat])
    if value.dtype.kind == "f":
        return float(numpy.format_float_scientific(value[()]))
    if value.dtype.kind == "m":
        return ("other", "a timedelta")
    return encode((value.astype("datetime64[us]") if value.dtype.kind == "M" else value).item(), parents)


def _encode_python(value: Any, parents: tuple[Any, ...]) -> Any:
    def pairs(items: Any) -> list[tuple[Any, Any]]:
        return [(encode(key, parents), encode(item, parents)) for key, item in items]

    match value:
        case Enum():
            return encode(value.value, parents)
        case str():
            return nfc(str(value))
        case int() | float():
            return (int if isinstance(value, int) else float)(value)
        case Decimal():
            return ("decimal", str(value))
        case Rational():
            return ("fraction", int(value.numerator), int(value.denominator))
        case datetime.date():
            return ("datetime" if isinstance(value, datetime.datetime) else "date", value.isoformat())
        case tuple() if hasattr(value, "_fields"):
            return ("row", pairs(zip(value._fields, value, strict=True)), pairs(_properties(value, parents)))
        case tuple():
            return ("tuple", [encode(item, parents) for item in value])
        case Mapping():
            return ("dict", pairs(value.items()))
        case Set() if not isinstance(value, MappingView):
            return [encode(item, parents) for item in sorted(value, key=_any_order)]
        case Sequence() | MappingView() if not isinstance(value, bytes | bytearray):
            return [encode(item, parents) for item in value]  # type: ignore[union-attr]
        case SimpleNamespace():
            return ("record", pairs(vars(value).items()))
    if fields := getattr(type(value), "__dataclass_fields__", None):
        public = [(name, getattr(value, name)) for name in fields if name[0] != "_" and hasattr(value, name)]
        return ("record", pairs([*public, *_properties(value, parents)]))
    return ("other", value.what if isinstance(value, NotData) else f"a {type(value).__name__}")


def _any_order(item: Any) -> tuple[float, str]:
    return (item if isinstance(item, int | float) else 0, repr(item))


def _properties(value: Any, parents: tuple[Any, ...]) -> Iterator[tuple[str, Any]]:
    if sum(type(parent) is type(value) for parent in parents) > 2:
        return  # a property that returns its own type, such as an inverse, would never end
    for name in dir(type(value)):
        if name[0] != "_" and isinstance(getattr(type(value), name), property | cached_property):
            try:
                yield name, getattr(value, name)
            except Exception as error:  # harmless until the property is quoted
                yield name, NotData(f"a property that raised {error!r}")


def decode(data: Any, make_array: Callable[..., Any] = Array) -> Any:
    def pairs(items: Any) -> dict[Any, Any]:
        return {_hashable(decode(key)): decode(item, make_array) for key, item in items}

    match data:
        case list():
            return [decode(item, make_array) for item in data]
        case ("array", code, shape, items, *labels):
            return make_array(code, shape, items if code in PACKED else decode(items, make_array), *decode(labels))
        case ("tuple", items):
            return tuple(decode(items, make_array))
        case ("dict", items):
            return pairs(items)
        case ("record", items):
            return Record(**pairs(items))
        case ("row", items, properties):
            fields = pairs(items)
            return type("Row", (namedtuple("Row", fields, rename=True),), pairs(properties))(*fields.values())
        case ("decimal", text):
            return Decimal(text)
        case ("fraction", numerator, denominator):
            from fractions import Fraction

            return Fraction(numerator, denominator)
        case ("date" | "datetime" as kind, text):
            return getattr(datetime, kind).fromisoformat(text)
        case ("other", what):
            return NotData(what)
    return data


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else repr(key) if isinstance(key, Record) else key


def to_json(value: Any) -> Any:
    """Return decoded data in JSON's types. Raises TypeError for what is not data."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Decimal() | Rational():
            return float(value)
        case datetime.date():
            return value.isoformat()
        case Record():
            return to_json(vars(value))
        case dict():
            return {str(key): to_json(item) for key, item in value.items()}
        case Sequence():
            return [to_json(item) for item in value]
    raise TypeError(f"{value!r} cannot be written as JSON")
