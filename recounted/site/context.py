"""Give plain data the forms that a template expects: fields that no dict method hides, and safe markup."""

from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Any

from jinja2 import ChainableUndefined
from markupsafe import Markup

MARKUP = ("heading", "summary", "content", "html")  # the fields that are HTML already
MAPPINGS = ("words", "palette", "symbols")  # those whose keys a template may list


class Dresser:
    """Dresses each list once, so that a page costs the same however many others it is told of."""

    def __init__(self) -> None:
        self.keys_read: set[str] = set()  # of any page's `meta`
        self._lists: dict[int, tuple[list[Any], list[Any]]] = {}  # the plain one is held so that its id stays its own

    def dress(self, key: str, value: Any) -> Any:
        if key in MAPPINGS:
            return value
        if key == "meta":
            return _Meta(value, self.keys_read)
        if hasattr(value, "_asdict"):
            value = value._asdict()
        if isinstance(value, dict):
            return SimpleNamespace(**{field: self.dress(field, item) for field, item in value.items()})
        if isinstance(value, list):
            if id(value) not in self._lists:
                self._lists[id(value)] = (value, [self.dress("", item) for item in value])
            return self._lists[id(value)][1]
        return Markup(value) if key in MARKUP else value


class _Meta(Mapping[str, Any]):
    """A page's own keys. One that it lacks is false and empty, since pages differ."""

    def __init__(self, values: dict[str, Any], keys_read: set[str]) -> None:
        self._values, self._keys_read = values, keys_read

    def __getitem__(self, key: str) -> Any:
        return self.get(key, ChainableUndefined(name=key))

    def get(self, key: str, default: Any = None) -> Any:
        return self._values[key] if key in self and self._values[key] is not None else default

    def __contains__(self, key: Any) -> bool:
        self._keys_read.add(key)
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        self._keys_read.update(self._values)
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
