"""Run a page's tags: loops, conditions and values. Each tag fails alone, so one run reports every fault."""

import re
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from recounted.base import limits
from recounted.base.faults import Mistake
from recounted.text.expressions import Echo, Evaluator, Local, Scope
from recounted.text.filters import JINJA
from recounted.text.printed import FAILED, SILENT, Expansion
from recounted.text.quoting import Quoter
from recounted.text.syntax import depth_change, statement_word

SUPPORTED = ("for", "endfor", "if", "elif", "else", "endif", "set")
ENCLOSED = re.compile(r""""[^"]*"|'[^']*'|\([^()]*\)|\[[^\[\]]*\]""")
COMMA_IN_NUMBER = re.compile(r"(?<![\w.])\d+,\d+")


def expand(tags: list[str], quoter: Quoter) -> Expansion:
    run = _Run(tags, quoter)
    for index, tag in enumerate(tags):
        if COMMA_IN_NUMBER.search(tag) and (found := COMMA_IN_NUMBER.search(_outside_brackets(tag))):
            advice = "in every language, type a number here with a decimal point and no grouping, as in 1500.5"
            run.expansion.faults.append((index, f"{found[0]} would be read as two numbers; {advice}"))
    try:
        run.block(JINJA.parse(_skeleton(tags)).body, {})
    except TemplateSyntaxError as error:
        index = min(max(error.lineno - 2, 0), len(tags) - 1)
        while index and not tags[index].startswith("{%"):
            index -= 1
        return Expansion([], [], [(index, f"{error.message}")])
    except RecursionError:
        longest = max(range(len(tags)), key=lambda index: len(tags[index]))
        return Expansion([], [], [(longest, "this tag is too deeply nested; compute it in values.py")])
    except _Stop as stop:
        return Expansion([], [], [stop.args])
    return run.expansion


def _outside_brackets(tag: str) -> str:
    for _ in range(limits.NESTING):
        tag = ENCLOSED.sub(" ", tag)
    return tag


class _Stop(Exception):
    """A fault after which the page's other tags cannot be run."""


def _skeleton(tags: list[str]) -> str:
    """Return a template of the statements alone. All else is a step's number, and tag n is on line n + 2."""
    parts, depth = [], 0
    for index, tag in enumerate(tags):
        if is_statement := tag.startswith("{%"):
            word = statement_word(tag)
            depth += depth_change(word)
            if word not in SUPPORTED:
                raise _Stop(index, f"{{% {word} %}} is not available; pages have for, if, set and raw")
            if depth > limits.NESTING:
                raise _Stop(index, f"statements nest deeper than the limit of {limits.NESTING}")
        statement = "{%" + tag[2:-2].strip("-+").replace("\n", " ") + "%}"
        parts.append(f" {2 * index}\n{statement if is_statement else 2 * index + 1}")
    return "".join(parts) + f" {2 * len(tags)}"


class _Run:
    def __init__(self, tags: list[str], quoter: Quoter) -> None:
        self.expansion = Expansion([], [], [])
        self._tags, self._quoter = tags, quoter
        self._evaluator: Evaluator = quoter.evaluator
        self._turns = 0

    def block(self, body: Iterable[nodes.Node], scope: Scope) -> None:
        self.expansion.steps.append(-1)
        for node in body:
            if isinstance(node, nodes.Output):
                for data in node.nodes:
                    for step in map(int, data.data.split()):  # type: ignore[attr-defined]
                        self._step(step, scope)
                continue
            try:
                self._statement(node, scope)
            except (Mistake, Echo) as error:
                self._fault(node.lineno - 2, error)
            self.expansion.steps.append(-1)

    def _step(self, step: int, scope: Scope) -> None:
        self.expansion.steps.append(step)
        if step % 2:
            try:
                printed = self._quoter.quote(self._tags[step // 2][2:-2], scope)
            except (Mistake, Echo) as error:
                self._fault(step // 2, error)
                printed = SILENT if "claim(" in self._tags[step // 2] else FAILED
            self.expansion.printed.append(printed)

    def _statement(self, node: nodes.Node, scope: Scope) -> None:
        match node:
            case nodes.If():
                branches = (branch for branch in (node, *node.elif_) if self._evaluator.truth(branch.test, scope))
                self.block(next((branch.body for branch in branches), node.else_), scope)
            case nodes.For():
                self._loop(node, scope)
            case nodes.Assign():
                names = self._evaluator.names(node.node, scope)
                try:
                    _bind(node.target, Local(self._evaluator.run(node.node, scope), names), scope)
                except Mistake:
                    scope.update((name.name, Local(Echo, [])) for name in _targets(node.target))
                    raise
            case _:
                raise Mistake("write {% set name = value %}")

    def _loop(self, node: nodes.For, scope: Scope) -> None:
        names = [f"{name}[]" for name in self._evaluator.names(node.iter, scope)]
        items = self._evaluator.run(node.iter, scope)
        if not isinstance(items, Iterable):
            raise Mistake(f"a loop needs a list, not {items!r}")
        own = {name.name for name in _targets(node.target)}
        for name in (name for assign in node.find_all(nodes.Assign) for name in _targets(assign.target)):
            if name.name in scope and name.name not in own:
                advice = "for a total write rows | sum(attribute='x'), or compute it in values.py"
                raise Mistake(f"a set inside a loop lasts one turn, so {name.name!r} would not change; {advice}")
        turns = []
        for item in items:
            self._turns += 1
            if self._turns > limits.LOOP_TURNS:
                raise _Stop(node.lineno - 2, f"loops turn more than the limit of {limits.LOOP_TURNS:,} times")
            _bind(node.target, Local(item, names), inner := dict(scope))
            if not node.test or self._evaluator.truth(node.test, inner):
                turns.append(inner)
        for index, inner in enumerate(turns):
            inner["loop"] = Local(_loop_state(index, len(turns)), [])
            self.block(node.body, inner)
        if not turns:
            self.block(node.else_, dict(scope))

    def _fault(self, tag: int, error: Exception) -> None:
        if isinstance(error, Mistake):
            self.expansion.faults.append((tag, str(error)))


def _loop_state(index: int, length: int) -> Any:
    left = length - index
    return SimpleNamespace(
        index=index + 1, index0=index, revindex=left, revindex0=left - 1, first=not index, last=left == 1, length=length
    )


def _targets(target: nodes.Node) -> Iterable[nodes.Name]:
    return [target] if isinstance(target, nodes.Name) else target.find_all(nodes.Name)


def _bind(target: nodes.Node, local: Local, scope: Scope) -> None:
    if isinstance(target, nodes.Name):
        scope[target.name] = local
        return
    parts = list(local.value) if isinstance(local.value, Iterable) else []
    if not isinstance(target, nodes.Tuple) or len(parts) != len(target.items):
        raise Mistake(f"{local.value!r} does not unpack into these names")
    for name, part in zip(target.items, parts, strict=True):
        _bind(name, local._replace(value=part), scope)
