"""Pickle what a script defines by value, since no other process can import it."""

import functools
import re
import sys
from annotationlib import Format, ForwardRef, call_evaluate_function, get_annotations
from contextlib import suppress
from types import FunctionType, LazyImportType, ModuleType
from typing import Any, TypeAliasType

import cloudpickle

from recounted.worker.link import SCRIPT_MODULES

MEMOISED = type(functools.cache(int))
BY_NAME = (MEMOISED, TypeAliasType, sentinel)  # what cloudpickle would send by its name alone


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    has_formula = False

    def reducer_override(self, value: Any) -> Any:
        self.has_formula |= type(value).__module__.startswith(("statsmodels.base.data", "formulaic"))
        match value:
            case LazyImportType():
                return _itself, (value.resolve(),)
            case ForwardRef():  # it holds the whole namespace in which a name was missing
                return str, (value.__forward_arg__,)
            case FunctionType():
                return self._function(value)
            case TypeAliasType() if value.__module__ in SCRIPT_MODULES:
                alias = functools.partial(TypeAliasType, type_params=value.__type_params__)
                return alias, (value.__name__, _meaning(value))
            case sentinel() if value.__module__ in SCRIPT_MODULES:
                return _sentinel, (value.__module__, value.__name__)
            case _ if isinstance(value, MEMOISED) and value.__module__ in SCRIPT_MODULES:
                return _memoise, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)

    def _function(self, function: FunctionType) -> Any:
        """cloudpickle evaluates annotations, though they may name what is defined later, or only for a type checker."""
        with suppress(Exception):
            return super().reducer_override(function)
        function.__annotations__ = get_annotations(function, format=Format.STRING)
        return super().reducer_override(function)


def _itself(value: Any) -> Any:
    return value


def _meaning(alias: TypeAliasType) -> Any:
    """One that holds itself, or names what is missing, is sent as its text."""
    text = call_evaluate_function(alias.evaluate_value, Format.STRING)
    with suppress(NameError):
        return text if alias.__name__ in re.findall(r"\w+", text) else alias.__value__
    return text


def _sentinel(module: str, name: str) -> Any:
    """Return this process's one copy, which is where `pickle` will look for it."""
    names = vars(sys.modules.setdefault(module, ModuleType(module)))
    if not isinstance(names.get(name), sentinel):
        names[name] = eval(f"sentinel({name!r})", {"__name__": module})  # it takes its module from its maker's
    return names[name]


def _memoise(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
