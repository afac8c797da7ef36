"""Which tags a live function can reach: directly, or through a `set`, a macro, an `if` or a `for`.

It is told from the tags' text, since a branch that the opening setting skips may be taken at another.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from recounted.template.compiler import BLOCKS

# Not a text, a field, a filter or a keyword; nor a function that `.at(…)` holds still.
NAME = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[.|]\s*\w+|\w+\s*(?:=(?!=)|\.at\()|(\w+)""")
WORD = re.compile(r"\{%[-+\s]*(\w+)")
IMPORTED = re.compile(r"""["']([^"']+)["']""")
DEFINING = ("set", "macro", "import", "from")

ReadTags = Callable[[str], list[str]]


@dataclass(frozen=True)
class Group:
    """A tag at the top of a page, or a block there with all that it holds."""

    tags: range
    functions: set[str]
    defines_names: bool


class Reach:
    def __init__(self, tags: list[str], functions: Iterable[str], read_tags: ReadTags) -> None:
        self._read_tags = read_tags
        # What each name stands for: other names, and live functions, which are marked so that no name hides them.
        self._sources = {name: {f"@{name}"} for name in functions}
        self._importing: list[str] = []
        self.by_tag = self._follow(tags)
        self.groups = self._groups(tags)

    def _follow(self, tags: list[str]) -> list[set[str]]:
        found = []
        blocks: list[set[str]] = []  # for each open one, the names that decide whether its tags run
        macros: list[tuple[str, set[str]]] = []  # the open ones, with their arguments
        for tag in tags:
            word, names = _word(tag), set(NAME.findall(tag))
            if word == "macro":
                name = "".join(re.findall(r"macro\s+(\w+)", tag)[:1])
                macros.append((name, set(re.findall(r"[(,]\s*(\w+)\s*(?=[,=)])", tag))))
                # Which of two macros of one name holds may itself follow a function.
                self._sources[name] = self._sources.get(name, set()).union(*blocks) if blocks else set()
            if word in BLOCKS:
                blocks.append(set())
            if word in (*BLOCKS, "elif") and blocks:
                blocks[-1] |= names
            reached = self._resolve(names.union(*blocks))
            if macros:  # a macro reads the page's names only when it is called
                self._sources[macros[0][0]] |= names.difference(*(arguments for _, arguments in macros))
            elif word == "set":
                for name in re.findall(r"\w+", tag.partition("=")[0])[1:]:
                    self._sources[name] = reached | (self._resolve({name}) if blocks else set())
            if word in ("import", "from"):
                self._import(tag)
            found.append(set() if macros else {name[1:] for name in reached})
            if word.removeprefix("end") in BLOCKS and word.startswith("end"):
                del blocks[-1:]
                macros = macros[:-1] if word == "endmacro" else macros
        return found

    def _import(self, tag: str) -> None:
        if not (path := IMPORTED.search(tag)) or path[1] in self._importing:
            return
        outer, self._sources = self._sources, dict(self._sources)
        self._importing.append(path[1])
        self._follow(self._read_tags(path[1]))
        own = {name: self._resolve({name}) for name, given in self._sources.items() if given is not outer.get(name)}
        self._importing.pop()
        self._sources = outer
        if _word(tag) == "import":
            outer |= dict.fromkeys(re.findall(r"\bas\s+(\w+)", tag[path.end() :]), set().union(*own.values()))
        else:
            for name, alias in re.findall(r"(\w+)(?:\s+as\s+(\w+))?", tag[path.end() :]):
                outer |= {alias or name: own[name]} if name in own else {}

    def _resolve(self, names: set[str]) -> set[str]:
        seen, waiting = set(names), list(names)
        while waiting:
            waiting += (new := self._sources.get(waiting.pop(), set()) - seen)
            seen |= new
        return {name for name in seen if name.startswith("@")}

    def _groups(self, tags: list[str]) -> list[Group]:
        groups, first, depth = [], 0, 0
        for number, word in enumerate(words := list(map(_word, tags))):
            depth += (word in BLOCKS) - word.startswith("end")
            if not depth:
                functions = set().union(*self.by_tag[first : number + 1])
                defines_names = any(word in DEFINING for word in words[first : number + 1])
                groups.append(Group(range(first, first := number + 1), functions, defines_names))
        return groups


def _word(tag: str) -> str:
    return found[1] if (found := WORD.match(tag)) else ""
