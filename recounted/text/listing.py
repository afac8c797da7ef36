"""Code shown from the file that runs."""

import ast
import posixpath
import textwrap

from recounted.base.faults import Mistake, Refusal, suggestion
from recounted.cache.memo import Cache
from recounted.project.files import locate, read_text


def listing(cache: Cache, path: str, name: str = "") -> str:
    """Return a line that names the language, then the file or one definition in it, such as "Model.fit"."""
    file = posixpath.join("content", path)
    try:
        text = read_text(cache, locate(cache, file), file)
        return f"{posixpath.splitext(path)[1][1:]}\n{_definition(text, name) if name else text.rstrip()}"
    except Refusal as refusal:
        raise Mistake(str(refusal.faults[0])) from None
    except SyntaxError as error:
        raise Mistake(f"{file}:{error.lineno} is not Python: {error.msg}") from None


def _definition(source: str, name: str) -> str:
    node: ast.AST = ast.parse(source)
    for part in name.split("."):
        known = {child.name: child for child in getattr(node, "body", ()) if hasattr(child, "decorator_list")}
        if part not in known:
            raise Mistake(f"the file defines no function or class {part!r}{suggestion(part, known)}")
        node = known[part]
    assert isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    first = min(part.lineno for part in (node, *node.decorator_list))
    return textwrap.dedent("\n".join(source.split("\n")[first - 1 : node.end_lineno]))
