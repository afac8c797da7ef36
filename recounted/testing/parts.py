"""The parts of a value that can be quoted and checked one by one: fields, columns, labels, and records in a list."""

from contextlib import suppress
from typing import Any

from recounted.base.faults import Mistake
from recounted.values.frames import Frame, Series, as_typed
from recounted.values.live import Live
from recounted.values.plain import PACKED, Array, Foreign, NotData, Record

Path = tuple[str, ...]  # the keys that lead to a part


def fields_of(value: Any) -> dict[Any, Any] | None:
    """Return nothing unless it is a record, a frame, or a Series in which each item has a label of its own."""
    match value:
        case dict():
            return {as_typed(key): item for key, item in value.items()}
        case Live():
            return value.fields()
        case Record():
            return vars(value)
        case tuple() if hasattr(value, "_fields"):
            properties = {name: item for name, item in vars(type(value)).items() if not name.startswith("_")}
            return dict(zip(value._fields, value, strict=True)) | properties
        case Frame():
            labels = {"index": value.labels} if value.row_index and value.fields == value.columns else {}
            return labels | {name: value.column(name) for name in value.fields}
        case Series() if value.row_index and len(value.row_index.places) == len(value):
            return dict(zip(value.row_index.places, value, strict=True))
    return None


def labels_of(value: Any) -> list[Any]:
    """Return a frame's or a Series's, unless they are just 0, 1, 2…"""
    return list(map(as_typed, value.labels)) if isinstance(value, Frame | Series) and value.row_index else []


def parts_of(value: Any) -> dict[str, Any]:
    """Return none for what is checked as a whole, and for an object, whose attributes are not known."""
    if (fields := fields_of(value)) is None:
        fields = dict(enumerate(value)) if _holds_records(value) else {}
    return {str(key): part for key, part in fields.items() if type(part) is not NotData}


def attribute_of(value: Foreign, name: str) -> Any:
    """Return NotData if there is none."""
    with suppress(Mistake):
        if not callable(member := value.member(name)):
            return member
    return NotData("no attribute")


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | Array)


def _holds_records(value: Any) -> bool:
    if not is_list(value) or getattr(value, "_code", "O") in PACKED:
        return False
    return any(isinstance(item, Foreign) or fields_of(item) is not None or _holds_records(item) for item in value)
