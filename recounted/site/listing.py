"""The files in content/ that a page draws on: code that it shows, macros and the bibliography."""

import ast
import posixpath
import textwrap

from recounted.base import limits
from recounted.base.faults import Fault, Mistake, Refusal, suggestion
from recounted.cache.memo import Cache
from recounted.project.files import locate, read_text
from recounted.site.addresses import check_choice
from recounted.template.printed import TypedEnds


def read_content(cache: Cache, path: str) -> str:
    file = posixpath.join("content", path)
    try:
        return read_text(cache, locate(cache, file), file)
    except Refusal as refusal:
        raise Mistake(str(refusal.faults[0])) from None


def read_if_there(cache: Cache, file: str) -> str:
    """Return a file that a project need not have, named from its root."""
    if not cache.item(f"{cache.root}/{posixpath.dirname(file)}", posixpath.basename(file)):
        return ""
    text = read_text(cache, f"{cache.root}/{file}", file)
    if len(text) > limits.BIBTEX_CHARACTERS:
        raise Refusal(Fault(file, 1, f"longer than the limit of {limits.BIBTEX_CHARACTERS:,} characters; trim it"))
    return text


def listing(cache: Cache, page: str, path: str, name: str, typed: TypedEnds | None) -> str:
    """Return a line that names the language, then the file or one definition in it, such as "Model.fit"."""
    file = posixpath.normpath(posixpath.join("content", path))
    if typed:
        check_choice(cache, file, posixpath.join("content", posixpath.dirname(typed.before) or page), typed.after)
    text = read_content(cache, path)
    try:
        return f"{posixpath.splitext(path)[1][1:]}\n{_definition(text, name) if name else text.rstrip()}"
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
