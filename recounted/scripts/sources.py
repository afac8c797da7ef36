"""What can be told of a script from its source, before it runs."""

import ast
import os
import re
import symtable
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from itertools import takewhile
from pathlib import Path

UNREADABLE = (OSError, SyntaxError, ValueError, RecursionError)  # such a script says so when it runs
BINDS_ANY_NAME = re.compile(r"\bimport\s*\*|\bglobals\(")
# Each is slow to import, and is known to bear a fork. polars and PyTorch, for two, do not.
SHAREABLE = ("numpy", "pandas", "scipy", "statsmodels", "sklearn", "matplotlib", "seaborn", "sympy", "PIL")


def heavy_imports(path: str, folders: list[str]) -> list[str]:
    """Return the libraries that a script, or a module of `folders` that it uses, imports before it does anything else.

    Importing those ahead of it changes nothing for it.
    """
    found: dict[str, None] = {}
    waiting, visited = [path], {path}
    while waiting:
        for name in _leading_imports(waiting.pop()):
            if name.partition(".")[0] in SHAREABLE:
                found[name] = None
            elif name != "values":
                stems = [os.path.join(folder, *name.split(".")) for folder in folders]
                own = set(filter(os.path.isfile, (stem + end for stem in stems for end in (".py", "/__init__.py"))))
                waiting += sorted(own - visited)
                visited |= own
    return list(found)


def _leading_imports(path: str) -> Iterator[str]:
    """A lazy import is left out: it loads later, if at all."""
    with suppress(*UNREADABLE):
        for statement in takewhile(_is_preamble, ast.parse(Path(path).read_bytes()).body):
            match statement:
                case ast.Import(names=aliases, is_lazy=0):
                    yield from (alias.name for alias in aliases)
                case ast.ImportFrom(module=str(module), names=aliases, level=0, is_lazy=0):
                    yield from [module, *(f"{module}.{alias.name}" for alias in aliases)]  # each may be a module


def _is_preamble(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Import | ast.ImportFrom)


def may_bind(path: str, name: str) -> bool:
    with suppress(*UNREADABLE):
        symbols = symtable.symtable(source := decode_source(Path(path).read_bytes()), path, "exec").get_symbols()
        bound = {symbol.get_name() for symbol in symbols if symbol.is_local() or symbol.is_declared_global()}
        return name in bound or bool(BINDS_ANY_NAME.search(source))
    return False
