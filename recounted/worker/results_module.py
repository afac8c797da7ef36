"""What `import values` gives a script: results that are fetched by name, so that the build knows which it read."""

from types import ModuleType
from typing import Any

import numpy as np

from recounted.base.faults import suggestion
from recounted.values.decoding import Decoder
from recounted.values.live import Live
from recounted.values.plain import PACKED, Handle, NotData
from recounted.worker import link, pickles
from recounted.worker.live.reading import LiveResults
from recounted.worker.messages import EVERY_NAME, GetBlob, ReadValue
from recounted.worker.watch import native
from recounted.worker.watch.hooks import notice


class ResultsModule(ModuleType):
    """Also stands for one step, as `values.bootstrap`."""

    def __init__(self, name: str = "values") -> None:
        super().__init__(name)

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return dir(self)
        if name.startswith("_"):
            raise AttributeError(name)
        if not (blob := self._ask(name)):
            raise AttributeError(f"{self.__name__} has no {name!r}{suggestion(name, dir(self))}")
        value = ResultsModule(f"values.{name}") if blob is True else _ForScripts(_get_blob, _never).load(blob)
        if isinstance(value, Live):
            value = LiveResults(value, blob, f"{self.__name__}.{name}".removeprefix("values."))
        if isinstance(value, NotData):
            advice = "import it from a module in content/"
            raise AttributeError(f"{self.__name__}.{name} is {value.what}, not data; {advice}")
        if isinstance(value, str):
            notice(native.came_across, value)
        vars(self)[name] = value
        return value

    def __dir__(self) -> list[str]:
        return list(self._ask(EVERY_NAME))

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"{self.__name__}.{name} is read-only here; set it in the script that makes it")

    def __reduce__(self) -> Any:
        return ResultsModule, (self.__name__,)

    def _ask(self, name: str) -> Any:
        answer = link.ask(ReadValue(f"{self.__name__}.{name}".removeprefix("values.")))
        if isinstance(answer, Exception):
            raise answer
        return answer


class _ForScripts(Decoder):
    """Gives arrays, frames and other objects back as they were."""

    def _array(self, code: str, shape: tuple[int, ...], items: Any) -> Any:
        if code in PACKED:
            return np.frombuffer(items, code).reshape(shape)
        items = self.decode(items)
        is_text = all(isinstance(item, str) for item in items)
        return (np.array(items, str) if is_text else np.fromiter(items, object, len(items))).reshape(shape)

    def _real(self, handle: Handle, view: Any) -> Any:
        return pickles.unpickle(handle[-1])

    def _object(self, handle: Handle, what: str) -> Any:
        return pickles.unpickle(handle[-1])


def _get_blob(name: str) -> bytes:
    return bytes(link.ask(GetBlob(name)))


def _never(handle: Handle, name: str) -> str:
    raise AssertionError("a script loads its objects itself")
