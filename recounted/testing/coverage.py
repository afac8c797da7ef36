"""Which of a project's quoted values the tests have checked."""

import os
import pathlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from recounted.base.paths import from_root
from recounted.build.report import count
from recounted.testing.parts import Path, attribute_of, fields_of, is_list, parts_of
from recounted.testing.project import Project, Use
from recounted.values.frames import Frame
from recounted.values.live import Live
from recounted.values.plain import Foreign, NotData

EACH = "[]"  # in a name, any item
SIZES = ("size", "shape", "ndim")
MOST_LACKING = 6


@dataclass(frozen=True)
class Part:
    """What a use of a name leads to."""

    value: Any
    path: Path
    name: str  # without positions, so that `rows[0].mass` and `rows[1].mass` are one quoted value
    needs_all: bool = True  # otherwise a check of any part will do, as for a frame's length

    def inner(self, key: str, value: Any) -> "Part":
        is_position = is_list(self.value) and fields_of(self.value) is None
        return Part(value, (*self.path, key), self.name + (EACH if is_position else f".{key}"))


@dataclass
class Coverage:
    root: str
    quoted: set[tuple[str, str]] = field(default_factory=set)  # each value's script and name
    live: set[tuple[str, str]] = field(default_factory=set)  # those that only a function of the controls can check
    # For each of those that is not checked: its first use, and the fields that it lacks.
    unchecked: dict[tuple[str, str], tuple[Use, dict[str, None]]] = field(default_factory=dict)

    @property
    def percentage(self) -> float:
        return 100 * (len(self.quoted) - len(self.unchecked)) / len(self.quoted) if self.quoted else 100

    def lines(self, here: pathlib.Path, where: str) -> Iterator[str]:
        for (script, name), (use, lacking) in sorted(self.unchecked.items(), key=lambda item: _place(item[1][0])):
            fields = [each.removeprefix(name).removeprefix(EACH).lstrip(".") for each in lacking if each != name]
            listed = ", ".join(fields[:MOST_LACKING] + ["…"] * (len(fields) > MOST_LACKING))
            file = from_root(os.path.join(self.root, use.file), os.path.realpath(here))
            verdict = "is not checked" + " at every setting" * ((script, name) in self.live)
            yield f"{file}:{use.line}: {name} {verdict}" + f" in full; it lacks {listed}" * bool(fields)
        yield f"{len(self.quoted) - len(self.unchecked)} of {count(len(self.quoted), 'quoted value')} checked{where}"


def _place(use: Use) -> tuple[str, int]:
    return use.file, use.line


def measure(project: Project, checked: set[Path]) -> Coverage:
    """Each path of `checked` begins with the script that makes the value."""
    coverage, seen = Coverage(project.root), set[tuple[Path, bool]]()
    touched = {path[:length] for path in checked for length in range(len(path) + 1)}
    for use in project.uses:
        root, *keys = re.split(r"\.|(?=\[\])", use.name)
        script, is_counted = project.find(use.page, root)[0], _is_only_counted(use)
        if (signature := ((script, use.name), is_counted)) in seen:
            continue
        seen.add(signature)
        for part in _reach(Part(project.value(use.page, root), (script, root), root), [*keys, *["size"] * is_counted]):
            coverage.quoted.add(identity := (script, part.name.removesuffix(EACH)))
            coverage.live |= {identity} if isinstance(project.value(use.page, root), Live) else set()
            if lacking := dict.fromkeys(_lacking(part, checked, touched)):
                coverage.unchecked.setdefault(identity, (use, {}))[1].update(lacking)
    return coverage


def _is_only_counted(use: Use) -> bool:
    name = re.escape(use.name)
    rest, found = re.subn(rf"\blen\(\s*{name}\s*\)|(?<![\w.]){name}\s*\|\s*(length|count)\b", "", use.expression)
    return bool(found) and not re.search(rf"(?<![\w.]){name}(?![\w.])", rest)


def _reach(part: Part, keys: list[str]) -> Iterator[Part]:
    """Follow the keys of a name as far as they lead to parts. Where they do not, all of it is quoted."""
    if not keys:
        yield part
        return
    value, (key, *rest) = part.value, keys
    parts = {key: attribute_of(value, key)} if isinstance(value, Foreign) and key != EACH else parts_of(value)
    for length in range(1, len(keys) + 1):  # a key may hold dots
        if (dotted := ".".join(keys[:length])) in parts and type(parts[dotted]) is not NotData:
            yield from _reach(part.inner(dotted, parts[dotted]), keys[length:])
            return
    is_records = bool(parts) and fields_of(value) is None and is_list(value)
    if key in SIZES and (isinstance(value, Frame) or is_records):
        yield Part(value, part.path, part.name, needs_all=False)
    elif isinstance(value, Frame) and rest and (key in (EACH, "iloc") or key.isdigit()):
        yield from _reach(part, rest)
    elif isinstance(value, Frame) and key == "loc" and len(rest) > 1:
        yield from _reach(part, [rest[1], rest[0]] if rest[1] in parts else [])
    elif is_records or (isinstance(value, dict) and key in (EACH, "values") and rest[key == "values" :]):
        following = rest[1:] if key == "values" else rest if key == EACH else keys
        yield from (each for name, item in parts.items() for each in _reach(_any_item(part, name, item), following))
    elif isinstance(value, dict) and key == "keys":
        yield from (Part(item, (*part.path, name), part.name, needs_all=False) for name, item in parts.items())
    else:
        yield part


def _any_item(part: Part, key: str, value: Any) -> Part:
    return Part(value, (*part.path, key), part.name + EACH)


def _lacking(part: Part, checked: set[Path], touched: set[Path]) -> Iterator[str]:
    if any(part.path[:length] in checked for length in range(len(part.path) + 1)):
        return
    if part.path not in touched:
        yield part.name.removesuffix(EACH)
    elif part.needs_all:
        for key, value in parts_of(part.value).items():
            yield from _lacking(part.inner(key, value), checked, touched)
