"""A script's objects as pickles, which only workers load. They travel in pieces, to spare memory."""

import functools
import inspect
import io
import marshal
import os
import pickle
import re
import sys
from annotationlib import Format, ForwardRef, call_evaluate_function, get_annotations
from contextlib import suppress
from types import FunctionType, LazyImportType, ModuleType
from typing import Any, TypeAliasType

import cloudpickle

from recounted.values.decoding import to_bytes
from recounted.values.plain import Handle
from recounted.worker import link
from recounted.worker.messages import GetBlob, PutBlob

PIECE = 1 << 20  # bytes; each is copied several times on its way, which is quick while it fits the processor's cache
BY_NAME = (type(functools.cache(int)), TypeAliasType, sentinel)  # what cloudpickle would send by its name alone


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


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles the script's own functions and classes by value, since no other process can import them."""

    has_formula = False

    def reducer_override(self, value: Any) -> Any:
        self.has_formula |= type(value).__module__.startswith(("statsmodels.base.data", "formulaic"))
        is_the_scripts = type(value) in BY_NAME and value.__module__ in link.SCRIPT_MODULES
        match value:
            case LazyImportType():
                return _itself, (value.resolve(),)
            case ForwardRef():  # it holds the whole namespace in which a name was missing
                return str, (value.__forward_arg__,)
            case FunctionType():
                _settle_annotations(value)
            case TypeAliasType() if is_the_scripts:
                return functools.partial(TypeAliasType, type_params=value.__type_params__), _name_and_meaning(value)
            case sentinel() if is_the_scripts:
                return _sentinel, (value.__module__, value.__name__)
            case _ if is_the_scripts:
                return _memoise, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _itself(value: Any) -> Any:
    return value


def _settle_annotations(function: FunctionType) -> None:
    """cloudpickle evaluates them, though they may name what is defined later, or only for a type checker."""
    try:
        get_annotations(function)
    except Exception:
        function.__annotations__ = get_annotations(function, format=Format.STRING)


def _name_and_meaning(alias: TypeAliasType) -> tuple[str, Any]:
    """One that holds itself, or names what is missing, is sent as its text."""
    text = call_evaluate_function(alias.evaluate_value, Format.STRING)
    with suppress(NameError):
        return alias.__name__, text if alias.__name__ in re.findall(r"\w+", text) else alias.__value__
    return alias.__name__, text


def _sentinel(module: str, name: str) -> Any:
    """Return this process's one copy, which is where `pickle` will look for it."""
    names = vars(sys.modules.setdefault(module, ModuleType(module)))
    if not isinstance(names.get(name), sentinel):
        names[name] = eval(f"sentinel({name!r})", {"__name__": module})  # it takes its module from its maker's
    return names[name]


def _memoise(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _dumps(value: Any) -> bytes | None:
    try:
        _Pickler(out := io.BytesIO()).dump(value)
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
            (pickler := _Pickler(writer := _PieceWriter(), 5)).dump(value)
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
