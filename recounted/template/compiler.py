"""Compile a page's tags into one Jinja template, whose output is the order of its prose and its values."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import Template, TemplateSyntaxError, nodes
from jinja2.compiler import CodeGenerator, Frame

from recounted.base import limits
from recounted.base.faults import Mistake
from recounted.template.expressions import LATER
from recounted.template.filters import StrictEnvironment
from recounted.template.statements import Statements

BLOCKS = ("for", "if", "macro", "call")
STATEMENTS = (*BLOCKS, *(f"end{word}" for word in BLOCKS), "elif", "else", "set", "import", "from")
ENCLOSED = re.compile(r""""[^"]*"|'[^']*'|\([^()]*\)|\[[^\[\]]*\]""")
COMMA_IN_NUMBER = re.compile(r"(?<![\w.])\d+,\d+")


class _Generator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Every call that is left in the tree is ours, so it needs no sandbox."""
        if node.node is LATER:
            self.write("(lambda: ")
        else:
            self.visit(node.node, frame)
            self.write("(")
        for position, argument in enumerate(node.args):
            self.write(", " if position else "")
            self.visit(argument, frame)
        self.write(")")


class PageTemplate(StrictEnvironment):
    """`read_tags` gives the tags of a file of macros, or raises Mistake. An empty tag is skipped."""

    code_generator_class = _Generator
    run: Any  # what the compiled code calls; each run puts itself here

    def __init__(self, tags: list[str], read_tags: Callable[[str], list[str]]) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.faults: list[tuple[int, str]] = []
        self.imports: dict[str, Template | None] = {}  # None while it is being compiled, and after a fault
        self._read_tags = read_tags
        self.page = self._compile_file(tags)

    def _load(self, path: str) -> bool:
        """Return whether the file could be compiled."""
        if path not in self.imports:
            tags, self.imports[path] = self._read_tags(path), None
            self.imports[path] = self._compile_file(tags)
        elif not (self.imports[path] or self.faults):
            raise Mistake(f"{path} imports itself; move what is shared to another file")
        return bool(self.imports[path])

    def _compile_file(self, tags: list[str]) -> Template | None:
        first = len(self.tags)
        self.tags += [*tags, ""]
        try:
            tree = Statements(self, self.tags, self.faults, self._load).visit(self.parse(self._skeleton(first)))
            return self.from_string(tree.set_environment(self))
        except TemplateSyntaxError as error:
            statements = [number for number, tag in enumerate(tags, first) if tag[1:2] == "%" and number < error.lineno]
            self.faults.append((max(statements, default=first), f"{error.message}"))
        except RecursionError, SyntaxError, ValueError:
            longest = first + tags.index(max(tags, key=len))
            self.faults.append((longest, "this tag is too long or too deeply nested; compute it in values.py"))
        return None

    def _skeleton(self, first: int) -> str:
        """Return a template of the statements, with tag n on line n + 1. Prose is its step, and a value its number."""
        lines, depth = ["\n" * first], 0
        for number, tag in enumerate(self.tags[first:-1], first):
            if not tag:  # left out; the prose before it only marks where the last tag's output ends
                lines.append(f" {2 * number} \n" if number > first and self.tags[number - 1] else "\n")
                continue
            if found := COMMA_IN_NUMBER.search(tag) and COMMA_IN_NUMBER.search(_outside_brackets(tag)):
                advice = "in every language, type a number here with a decimal point and no grouping, as in 1500.5"
                self.faults.append((number, f"{found[0]} would be read as two numbers; {advice}"))
            code = self._statement(number, tag) if tag[1] == "%" else f"{{{{ {number} }}}}"
            depth += code.startswith(tuple(f"{{% {word}" for word in BLOCKS)) - code.startswith("{% end")
            if depth > limits.NESTING:
                raise TemplateSyntaxError(f"statements nest deeper than the limit of {limits.NESTING}", number + 1)
            lines.append(f" {2 * number} {code}\n")
        return "".join(lines) + f" {2 * len(self.tags) - 2} "

    def _statement(self, number: int, tag: str) -> str:
        """Return nothing for a statement that pages lack, so that the others still run."""
        code = tag[2:-2].strip("-+").replace("\n", " ").strip()
        word = re.split(r"\W", code)[0]
        if word not in STATEMENTS:
            known = "for, if, set, macro, call, import and raw"
            self.faults.append((number, f"{{% {word} %}} is not available; pages have {known}"))
        elif word == "set" and not re.match(r"[\w\s,()]+=", code):
            self.faults.append((number, "write {% set name = value %}; for a piece of text, write a macro"))
        else:
            return f"{{% {code} %}}"
        return ""


def compiled(tags: list[str], read_tags: Callable[[str], list[str]]) -> PageTemplate:
    """Translations often have the same tags, and so does a page whose values change in a preview."""
    return PageTemplate(tags, read_tags) if any("import" in tag for tag in tags) else _self_contained(tuple(tags))


@lru_cache(16)
def _self_contained(tags: tuple[str, ...]) -> PageTemplate:
    return PageTemplate(list(tags), lambda _: [])


def _outside_brackets(tag: str) -> str:
    for _ in range(limits.NESTING):
        tag = ENCLOSED.sub(" ", tag)
    return tag
