"""Which of a project's quoted values the tests have checked."""

import os
import pathlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from recounted.base.paths import from_root
from recounted.build.report import count
from recounted.template.printed import root_of
from recounted.testing.parts import Path, attribute_of, fields_of, is_list, parts_of
from recounted.testing.project import Project, Use
from recounted.values.frames import Frame
from recounted.values.live import Live
from recounted.values.plain import Foreign, NotData

EACH = "[]"  # in a name, any item
SIZES = ("size", "shape", "ndim")
COUNTED = re.compile(r"\blen\(\s*([\w.]+)\s*\)|([\w.]+)\s*\|\s*(?:length|count)\b")
MOST_LACKING = 6


@dataclass(frozen=True)
class Part:
    """A value, or something inside one."""

    value: Any
    path: Path
    is_column: bool = False

    @cached_property
    def parts(self) -> dict[str, Part]:
        is_frame = isinstance(self.value, Frame)
        return {key: Part(item, (*self.path, key), is_frame) for key, item in parts_of(self.value).items()}

    @cached_property
    def is_sequence(self) -> bool:
        """Its items are one quoted value between them: `rows[0].mass` and `rows[1].mass` are `rows[].mass`."""
        return self.is_column or (is_list(self.value) and fields_of(self.value) is None)

    def suffix(self, key: str) -> str:
        return EACH if self.is_sequence else f".{key}"


class Reached(NamedTuple):
    """What a use of a name leads to."""

    part: Part
    name: str
    needs_all: bool = True  # otherwise a check of anything in it will do, as for a frame's length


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
    coverage, roots, seen = Coverage(project.root), dict[Path, Part](), set[tuple[object, ...]]()
    touched = {path[:length] for path in checked for length in range(len(path) + 1)}
    for use in project.uses:
        name, *keys = re.split(r"\.|(?=\[\])", use.name)
        script, keys = project.find(use.page, name)[0], keys + ["size"] * _is_only_counted(use)
        if (script, name, *keys) in seen:
            continue
        seen.add((script, name, *keys))
        root = roots.setdefault((script, name), Part(project.value(use.page, name), (script, name)))
        for reached in _reach(root, name, keys):
            coverage.quoted.add(identity := (script, reached.name.removesuffix(EACH)))
            coverage.live |= {identity} if isinstance(root.value, Live) else set()
            if lacking := dict.fromkeys(_lacking(reached, checked, touched)):
                coverage.unchecked.setdefault(identity, (use, {}))[1].update(lacking)
    return coverage


def _is_only_counted(use: Use) -> bool:
    rest = COUNTED.sub(lambda found: "" if use.name in found.groups() else found[0], use.expression)
    return rest != use.expression and root_of(use.name) not in re.findall(r"\w+", rest)


def _reach(part: Part, name: str, keys: list[str]) -> Iterator[Reached]:
    """Follow the keys of a name as far as they lead to parts. Where they do not, all of it is quoted."""
    if not keys:
        yield Reached(part, name)
        return
    value, (key, *rest) = part.value, keys
    if isinstance(value, Foreign) and key != EACH and type(member := attribute_of(value, key)) is not NotData:
        part.parts.setdefault(key, Part(member, (*part.path, key)))
    for length in range(1, len(keys) + 1):  # a key may hold dots
        if (dotted := ".".join(keys[:length])) in part.parts:
            yield from _reach(part.parts[dotted], name + part.suffix(dotted), keys[length:])
            return
    is_frame, is_records = isinstance(value, Frame), part.is_sequence and bool(part.parts)
    if key in SIZES and (is_frame or is_records):
        yield Reached(part, name, needs_all=False)
    elif is_frame and rest and (key in (EACH, "iloc") or key.isdigit()):
        yield from _reach(part, name, rest)
    elif is_frame and key == "loc" and rest[1:] and rest[1] in part.parts:
        yield from _reach(part, name, [rest[1], rest[0]])
    elif is_records or (isinstance(value, dict) and key in (EACH, "values") and rest[key == "values" :]):
        following = rest[1:] if key == "values" else rest if key == EACH else keys
        yield from (reached for item in part.parts.values() for reached in _reach(item, name + EACH, following))
    elif isinstance(value, dict) and key == "keys":
        yield from (Reached(item, name, needs_all=False) for item in part.parts.values())
    else:
        yield Reached(part, name)


def _lacking(reached: Reached, checked: set[Path], touched: set[Path]) -> Iterator[str]:
    part, name, needs_all = reached
    if any(part.path[:length] in checked for length in range(len(part.path) + 1)):
        return
    if part.path not in touched:
        yield name.removesuffix(EACH)
    elif needs_all and not isinstance(part.value, Foreign):  # what else an object has is not known
        for key, inner in part.parts.items():
            yield from _lacking(Reached(inner, name + part.suffix(key)), checked, touched)
