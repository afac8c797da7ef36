"""Import the author's code from its source alone: Python trusts a .pyc whose source has the same size and second."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ExtensionFileLoader, SourceFileLoader
from importlib.util import decode_source, find_spec
from types import CodeType, LazyImportType
from typing import Any

from recounted.worker import link
from recounted.worker.watch import clock, native
from recounted.worker.watch.hooks import callers, notice, own_path, owner, unwatched, wrap

own_names: dict[str, None] = {}  # of the modules that are the author's


def source_of(path: str) -> str:
    with open(path, "rb") as file:
        data = file.read()
    try:
        return decode_source(data)
    except (UnicodeDecodeError, SyntaxError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = "this file is not UTF-8; save it again with the UTF-8 encoding"
        raise SyntaxError(message, (path, line, 0, "")) from None


def compile_own(path: str) -> CodeType:
    with unwatched():
        path = own_path(path) or path
        link.look(("contents", path))
        source = source_of(path)
    code = compile(source, path, "exec", dont_inherit=True)
    notice(native.compiled, path, source)
    notice(clock.compiled, path, source)
    return code


def resolve_lazy(names: dict[str, Any]) -> None:
    """A page may quote what a script imported lazily and never used. An installed library is left unloaded."""
    for name in [name for name in names if type(names[name]) is LazyImportType and not name.startswith("_")]:
        module = repr(names[name]).split("'")[1].partition(".")[0]  # nothing else tells
        with suppress(Exception):  # as in Python, a failed import is harmless until its name is used
            if module in sys.modules or not ((spec := find_spec(module)) and owner(spec.origin or "") == "library"):
                names[name] = names[name].resolve()


def install() -> None:
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        with unwatched():
            is_own = bool(own_path(loader.path))
        if not is_own:
            return usual(loader, fullname)
        parts = fullname.split(".")  # a package without __init__.py has no loader, but holds on to its modules
        own_names.update(dict.fromkeys(".".join(parts[: end + 1]) for end in range(len(parts))))
        return compile_own(loader.path)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    wrap(ExtensionFileLoader, "create_module", _load_extension)
    sys.meta_path.insert(0, _Onlooker())


class _Onlooker:
    """Finds nothing, and notes where the other finders will look."""

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> None:
        if link.is_watching():
            notice(_search, name, path)


def _search(name: str, path: Sequence[str] | None) -> None:
    whose = next(whose for whose, frame in callers() if "importlib" not in frame.f_globals.get("__name__", ""))
    if whose == "author" and path is None:
        native.imported(name)
    # A module that is absent today could be found first tomorrow.
    folders = filter(None, map(own_path, path or sys.path))
    stems = [os.path.join(folder, name.rpartition(".")[2]) for folder in folders]
    ends = (".py", os.sep + "__init__.py", *[""] * (whose == "author"))
    link.look(*(("presence", stem + end) for stem in stems for end in ends))


def _load_extension(loader: ExtensionFileLoader) -> None:
    if owner(loader.path) == "author":
        link.look(("contents", own_path(loader.path)))
        native.suspect()
