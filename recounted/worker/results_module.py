"""What `import values` gives a script: results that are fetched by name, so that the build knows which it read."""

import marshal
from collections.abc import Callable
from types import ModuleType
from typing import Any

from recounted.base.faults import suggestion
from recounted.scripts import EVERY_NAME
from recounted.values import plain


class ResultsModule(ModuleType):
    def __init__(self, ask: Callable[[str], Any]) -> None:
        super().__init__("values")
        vars(self)["_ask"] = ask

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return self._ask(EVERY_NAME)
        if name.startswith("_"):
            raise AttributeError(name)
        if (data := self._ask(name)) is None:
            raise AttributeError(f"values has no {name!r}{suggestion(name, self._ask(EVERY_NAME))}")
        value = plain.decode(marshal.loads(data), _numpy_array)
        if isinstance(value, plain.NotData):
            raise AttributeError(f"values.{name} is {value.what}, not data; import it from a module in content/")
        vars(self)[name] = value
        return value

    def __dir__(self) -> list[str]:
        return list(self._ask(EVERY_NAME))

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"values.{name} is read-only here; set it in values.py")


def _numpy_array(code: str, shape: tuple[int, ...], items: Any, labels: Any = ()) -> Any:
    import numpy as np

    if code in plain.PACKED:
        return np.frombuffer(items, code).reshape(shape)
    is_text = all(isinstance(item, str) for item in items)
    return (np.array(items, str) if is_text else np.fromiter(items, object, len(items))).reshape(shape)
