"""What can be told of a script from its source, before it runs.

Any thread may ask, so nothing here builds a syntax tree: when two threads do that at once, Python 3.11 raises
SystemError in one of them, which may be running the author's tests.
"""

import os
import re
import symtable
import tokenize
from collections.abc import Iterator
from contextlib import suppress

UNREADABLE = (OSError, SyntaxError, ValueError, RecursionError, tokenize.TokenError)  # it says so when it runs
IMPORT = re.compile(r"(?:from (\w[\w.]*) )?import (.*)")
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
    for statement in _statements(path):
        if not (found := IMPORT.fullmatch(statement)):
            return
        module, names = found[1], re.findall(r"([\w.]+)(?: as \w+)?", found[2])
        # Each name taken from a module may be a module too.
        yield from [module, *(f"{module}.{name}" for name in names)] if module else names


def _statements(path: str) -> Iterator[str]:
    """Yield each on one line, with single spaces between its words. Docstrings are left out."""
    words: list[str] = []
    with suppress(*UNREADABLE), tokenize.open(path) as file:
        for token in tokenize.generate_tokens(file.readline):
            if token.type == tokenize.NEWLINE or token.string == ";":
                yield from [" ".join(words).replace(" . ", ".")] * bool(words)
                words = []
            elif token.type not in (tokenize.COMMENT, tokenize.NL, tokenize.STRING):
                words.append(token.string)


def may_bind(path: str, name: str) -> bool:
    with suppress(*UNREADABLE), tokenize.open(path) as file:
        symbols = symtable.symtable(source := file.read(), path, "exec").get_symbols()
        bound = {symbol.get_name() for symbol in symbols if symbol.is_local() or symbol.is_declared_global()}
        return name in bound or bool(BINDS_ANY_NAME.search(source))
    return False
