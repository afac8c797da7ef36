"""Whether a script's result rests on the clock. No event tells, and timing must not count, so its source is read."""

import ast
import datetime
import inspect
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from recounted.cache.probes import DATE
from recounted.worker import link
from recounted.worker.names import namespace_of, resolve
from recounted.worker.watch.hooks import owner

MAY_READ = re.compile(r"now|today|time")
CLOCKS = ("now", "utcnow", "today")
# Each of these reads the clock when it is given no more than this many arguments.
TIME_FUNCTIONS = {"time": 0, "time_ns": 0, "localtime": 0, "gmtime": 0, "ctime": 0, "asctime": 0, "strftime": 1}
LOGGING = re.compile(r"p?print|debug|info|warn(ing)?|error|exception|critical|log|set_description|set_postfix")
STREAMS = re.compile(r"(sys\.)?(stdout|stderr)(\.write)?|tqdm.*\.write")
DATE_PARTS = re.compile(r"date|normalize|year|month|day|(iso)?weekday|isocalendar|toordinal|tm_(year|mon|[mwy]day)")
DATE_FORMAT = re.compile(r"([^%]|%-?[aAbBCdDeFgGhjmuUVwWxyY%])*")

_sources: dict[str, str] = {}
link.on_new_session.append(_sources.clear)


def compiled(path: str, source: str) -> None:
    if MAY_READ.search(source):
        _sources[path] = source


def opened(path: str) -> None:
    """Code that is read as text may be run, by `exec` or `runpy`."""
    if path.endswith(".py") and os.path.isfile(path):
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            compiled(path, file.read())


def report() -> None:
    """Call once the script has run, when its names mean something."""
    for path, source in list(_sources.items()):
        with suppress(SyntaxError):
            for line, is_date in _Module(path, ast.parse(source)).readings_that_count():
                if is_date:
                    link.look(DATE)
                else:
                    link.cannot_follow(f"reads the clock ({os.path.basename(path)}:{line})")


class _Module:
    def __init__(self, path: str, tree: ast.Module) -> None:
        self._namespace = namespace_of(path, tree)
        self._parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self._readings = {reading for node in self._parents if (reading := self._reading(node))}
        self._stopwatches = {ast.unparse(target) for node in self._readings if (target := self._kept_in(node))}

    def readings_that_count(self) -> Iterator[tuple[int, bool]]:
        """Yield the line of each, and whether only the date is taken from it."""
        for reading in sorted(self._readings, key=lambda node: node.lineno):
            uses, is_public = list[ast.AST]([reading]), False
            if target := self._kept_in(reading):
                uses = [node for node in self._parents if _is_use_of(node, target)]
                is_public = self._may_be_quoted(target)
            is_timing = any(map(self._measures, uses))
            uses = [use for use in uses if not (self._measures(use) or self._is_logged(use))]
            if uses or (is_public and not is_timing):
                yield reading.lineno, self._is_date(reading) or (not is_public and all(map(self._is_date, uses)))

    def _reading(self, node: ast.AST) -> ast.expr | None:
        """If the node names a clock, return its call; or the node itself, if it is passed on to be called later."""
        if not isinstance(node, ast.Name | ast.Attribute) or not callable(function := resolve(node, self._namespace)):
            return None
        parent, name = self._parents[node], str(getattr(function, "__name__", ""))
        call = parent if isinstance(parent, ast.Call) and parent.func is node else None
        arguments = [*call.args, *(keyword.value for keyword in call.keywords)] if call else []
        if name in TIME_FUNCTIONS and function is getattr(time, name):
            return call or node if len(arguments) <= TIME_FUNCTIONS[name] else None
        is_told = any(_text(argument).lower() in CLOCKS for argument in arguments)  # as in pd.Timestamp("today")
        is_clock = name in CLOCKS or (is_told and re.search("date|time|period", name, re.IGNORECASE))
        return call or node if is_clock and not _is_the_authors(function) else None

    def _ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self._parents:
            yield (node := self._parents[node])

    def _kept_in(self, node: ast.AST) -> ast.expr | None:
        match parent := self._parents[node]:
            case ast.BinOp(op=ast.Add()):  # a deadline
                return self._kept_in(parent)
            case ast.Assign(targets=[ast.Name() | ast.Attribute() as target]) | ast.AnnAssign(target=target):
                return target if isinstance(node, ast.Call | ast.BinOp) else None
        return None

    def _may_be_quoted(self, target: ast.expr) -> bool:
        is_local = any(isinstance(node, ast.FunctionDef) for node in self._ancestors(target))
        return not isinstance(target, ast.Name) or not (is_local or target.id.startswith("_"))

    def _measures(self, node: ast.AST) -> bool:
        """Say whether the node is set against another reading of the clock."""
        match self._parents[node]:
            case ast.BinOp(op=ast.Sub(), left=left, right=right) | ast.Compare(left=left, comparators=[right]):
                return all(side in self._readings or ast.unparse(side) in self._stopwatches for side in (left, right))
        return False

    def _is_logged(self, node: ast.AST) -> bool:
        for call in (above for above in self._ancestors(node) if isinstance(above, ast.Call)):
            name = ast.unparse(call.func)
            files = [ast.unparse(keyword.value) for keyword in call.keywords if keyword.arg == "file"]
            is_log = LOGGING.fullmatch(name.rpartition(".")[2]) or STREAMS.fullmatch(name)
            # A logarithm is no log: its result is used.
            if is_log and all(map(STREAMS.fullmatch, files)) and isinstance(self._parents[call], ast.Expr):
                return True
        return False

    def _is_date(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call) and node in self._readings:
            function = resolve(node.func, self._namespace)
            if function is time.strftime:
                return bool(node.args) and _is_date_format(node.args[0])
            if getattr(function, "__self__", None) is datetime.date:
                return True
            if node.keywords or any(_text(argument).lower() not in CLOCKS for argument in node.args):
                return False  # in another zone, the day turns at another time
        match parent := self._parents[node]:
            case ast.Attribute(attr="strftime") if isinstance(call := self._parents[parent], ast.Call) and call.args:
                return _is_date_format(call.args[0])
            case ast.Attribute(attr=part):
                return bool(DATE_PARTS.fullmatch(part))
            case ast.FormattedValue(format_spec=ast.JoinedStr(values=[spec])):
                return _is_date_format(spec)
        return False


def _is_use_of(node: ast.AST, target: ast.expr) -> bool:
    match node, target:
        case (ast.Name(id=name, ctx=ast.Load()), ast.Name(id=wanted)):
            return name == wanted
        case (ast.Attribute(attr=name, ctx=ast.Load()), ast.Attribute(attr=wanted)):
            return name == wanted
    return False


def _is_the_authors(function: Any) -> bool:
    """Such a function is judged by its own source."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return bool(code and os.path.isabs(code.co_filename) and owner(code.co_filename) == "author")


def _text(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _is_date_format(node: ast.AST) -> bool:
    return "%" in _text(node) and bool(DATE_FORMAT.fullmatch(_text(node)))
