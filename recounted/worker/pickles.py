"""A script's objects as pickles, which only workers load. They travel in pieces, to spare memory."""

import functools
import inspect
import io
import marshal
import os
import pickle
from types import ModuleType
from typing import Any

from recounted.values.decoding import to_bytes
from recounted.values.plain import Handle
from recounted.worker import link
from recounted.worker.messages import GetBlob, PutBlob
from recounted.worker.pickler import BY_NAME, Pickler

PIECE = 1 << 20  # bytes; each is copied several times on its way, which is quick while it fits the processor's cache


class Unsent:
    """Stands for a global, such as a connection, that a function refers to but no pickle can hold."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):  # as pickle asks
            raise AttributeError(attribute)
        return self()

    def __call__(self, *_: Any, **__: Any) -> Any:
        raise RuntimeError(f"{self._name} cannot be sent to another process; make it inside the function")


def _dumps(value: Any) -> bytes | None:
    try:
        Pickler(out := io.BytesIO()).dump(value)
    except Exception:  # an object may refuse in any way
        return None
    return out.getvalue()


def pickle_definitions(script: ModuleType) -> bytes:
    """Return the script's modules, functions and classes by name, with the globals that they refer to."""
    names = {name: value for name, value in vars(script).items() if not name.startswith("__")}
    wanted = {name: value for name, value in names.items() if _is_definition(value, script)}
    if data := _dumps(wanted):
        return data
    unsent = {name: Unsent(name) for name in names.keys() - wanted.keys() if not _dumps(names[name])}
    vars(script).update(unsent)
    try:
        return _dumps({name: value for name, value in wanted.items() if _dumps(value)}) or pickle.dumps({})
    finally:
        vars(script).update({name: names[name] for name in unsent})


def _is_definition(value: Any, script: ModuleType) -> bool:
    is_own = callable(value) and hasattr(value, "__qualname__") and getattr(value, "__module__", "") == script.__name__
    return is_own or type(value) in BY_NAME or inspect.ismodule(value) or inspect.isroutine(value)


class _PieceWriter:
    def __init__(self) -> None:
        self.blobs: list[str] = []
        self._waiting = bytearray()

    def write(self, data: Any) -> None:
        view = data.raw() if isinstance(data, pickle.PickleBuffer) else memoryview(data)
        for start in range(0, len(view), PIECE):
            self._waiting += view[start : start + PIECE]
            if len(self._waiting) >= PIECE:
                self.flush()

    def flush(self) -> None:
        self.blobs.append(link.ask(PutBlob(bytes(self._waiting))))
        self._waiting.clear()


class _PieceReader(io.RawIOBase):
    def __init__(self, blobs: list[str]) -> None:
        self._blobs, self._piece = iter(blobs), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._piece.readinto(buffer)) and (blob := next(self._blobs, None)):
            self._piece = io.BytesIO(link.ask(GetBlob(blob)))
        return count


class Shelf:
    """Keeps a script's objects with the build."""

    def __init__(self, script: ModuleType) -> None:
        self._script = script

    def put(self, encoded: Any) -> str:
        return str(link.ask(PutBlob(to_bytes(encoded))))

    def pickle(self, value: Any) -> Handle | None:
        try:
            (pickler := Pickler(writer := _PieceWriter(), 5)).dump(value)
        except Exception:  # an object may refuse in any way
            return None
        writer.flush()
        # A model that was fitted from a formula, as in "y ~ np.log(x)", reads the formula again as it is loaded.
        job, context = link.current().job, self._definitions if pickler.has_formula else ""
        return os.path.relpath(job.path, job.root), job.page, self.put((writer.blobs, context))

    @functools.cached_property
    def _definitions(self) -> str:
        return str(link.ask(PutBlob(pickle_definitions(self._script))))


def unpickle(blob: str) -> Any:
    pieces, context = marshal.loads(link.ask(GetBlob(blob)))
    names = pickle.loads(link.ask(GetBlob(context))) if context else {}
    # Formulas look for their names in the frames of their callers.
    return eval("_load(_file)", names | {"_load": pickle.load, "_file": io.BufferedReader(_PieceReader(pieces))})
