"""Run a page's tags at every setting of its live functions. Only the tags that a function reaches run again."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from recounted.base import limits
from recounted.template.compiler import PageTemplate
from recounted.template.printed import Output, Printed
from recounted.template.reach import Group, Reach, ReadTags
from recounted.template.varied import Track, Variation, Varied, values_in, with_values
from recounted.values.live import Grid, Live

WRITTEN_LAST = ("number", "numbers", "text", "claim")
WHOLE_DIGITS = re.compile(r"\D*\d*")

Run = Callable[[PageTemplate, Mapping[str, Any]], Output]
Place = tuple[int, int, int, int]  # of a value: its group's first step, its own step, its turn there, and its cell
Faults = list[tuple[int, str]]


def vary(
    opening: Output, tags: list[str], read_tags: ReadTags, values: Mapping[str, Any], names: Sequence[str], run: Run
) -> Varied:
    """`names` are those of the values that are live functions."""
    reach = Reach(tags, names, read_tags)
    first_tags = {name: tag for tag, reached in reversed(list(enumerate(reach.by_tag))) for name in sorted(reached)}
    functions: dict[str, Live] = {name: values[name] for name in sorted(first_tags, key=first_tags.__getitem__)}
    if faults := [*_mixed(reach), *_shared_keys(functions, first_tags)]:
        return Varied(replace(opening, faults=opening.faults + faults))
    sweeps = []
    for name, live in functions.items():
        needed = {tag for group in reach.groups if name in group.functions or group.defines_names for tag in group.tags}
        template = PageTemplate([tag if number in needed else "" for number, tag in enumerate(tags)], read_tags)
        sweeps.append(sweep := _Sweep(name, live.results.grid, reach.groups, first_tags[name]))
        moved = _WithOne(values, name)
        for setting in range(len(sweep.grid)):
            moved.value = Live(live.results, setting)
            sweep.add(run(template, moved))
            if sweep.excess:
                return Varied(replace(opening, faults=[*opening.faults, (first_tags[name], sweep.excess)]))
    faults = [fault for sweep in sweeps for fault in sweep.faults()]
    if faults or opening.faults:
        return Varied(replace(opening, faults=list((dict(opening.faults) | dict(faults)).items())))
    return _gather(opening, sweeps)


def _mixed(reach: Reach) -> Faults:
    """Settings are tried one function at a time, so a tag that rests on two would go unchecked."""
    advice = "a block uses one live function, so make them one, or hold one still with .at(…)"
    return [
        (tag, f"this depends on {' and '.join(sorted(reached))}; {advice}")
        for tag, (before, reached) in enumerate(zip([set(), *reach.by_tag], reach.by_tag, strict=False))
        if len(reached) > 1 and reached != before
    ]


def _shared_keys(functions: dict[str, Live], first_tags: dict[str, int]) -> Iterator[tuple[int, str]]:
    owners: dict[str, str] = {}
    for name, live in functions.items():
        for key in live.results.grid.controls:
            if (owner := owners.setdefault(key, name)) != name:
                both = " and ".join(f"{each} ({functions[each].results.origin})" for each in (owner, name))
                yield first_tags[name], f"{both} both keep {key!r} in the page's address; rename one of those arguments"


class _WithOne(Mapping[str, Any]):
    """A page's values, with another `value` for one name."""

    value: Any

    def __init__(self, values: Mapping[str, Any], name: str) -> None:
        self._values, self._name, self._names = values, name, set(values)

    def __getitem__(self, name: str) -> Any:
        return self.value if name == self._name else self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class _Sweep:
    """Takes one function's outputs, setting by setting."""

    def __init__(self, name: str, grid: Grid, groups: list[Group], first_tag: int) -> None:
        self.name, self.grid, self.first_tag = name, grid, first_tag
        self.groups = [group for group in groups if name in group.functions]
        self.starts = {2 * group.tags.start for group in groups}
        self.wordings: list[Output] = []  # each at the first setting that has it
        self.wording_at: list[int] = []
        self.excess = ""
        self._known: dict[Any, tuple[int, list[Place]]] = {}
        self._distinct: dict[Place, dict[Any, tuple[int, Printed]]] = {}
        self._at: dict[Place, list[int]] = {}
        self._failures: dict[int, list[tuple[int, str]]] = {}  # by tag: settings, and what was wrong there

    def add(self, output: Output) -> None:
        setting = len(self.wording_at)
        key = (tuple(output.steps), tuple(map(_outline, output.printed)))
        if key not in self._known:
            self._known[key] = len(self.wordings), _places(output, self.starts)
            self.wordings.append(output)
        wording, places = self._known[key]
        self.wording_at.append(wording)
        for place, printed in zip(places, values_in(output.printed), strict=True):
            if place not in self._at:
                self._distinct[place], self._at[place] = {}, [-1] * len(self.grid)
            distinct = self._distinct[place]
            self._at[place][setting] = distinct.setdefault(_identity(printed), (len(distinct), printed))[0]
        for tag, message in dict(reversed(output.faults)).items():
            self._failures.setdefault(tag, []).append((setting, message))
        if (count := len(self._at) * len(self.grid)) > limits.LIVE_VALUES:
            amount = f"{count:,} values over its settings, past the limit of {limits.LIVE_VALUES:,}"
            self.excess = f"{self.name} gives {amount}; show fewer, or {self.grid.advice(self.grid.controls)}"

    def faults(self) -> Iterator[tuple[int, str]]:
        for tag, failures in self._failures.items():
            setting, message = failures[0]
            is_constant = len(failures) == len(self.grid) and all(other == message for _, other in failures)
            yield tag, message if is_constant else f"at {self.grid.describe(setting)}: {message}"

    def moving(self) -> Iterator[tuple[Place, str, Track]]:
        """Yield each value that changes, with a name made from all that it holds."""
        for place, distinct in self._distinct.items():
            values = [printed for _, printed in distinct.values()]
            if _is_own(values[0], self) or (len(values) > 1 and any(each.kind in WRITTEN_LAST for each in values)):
                name = sha256(repr([self.name, list(distinct), self._at[place]]).encode()).hexdigest()[:16]
                yield place, name, Track(_marked(values, name), self._at[place])

    def in_page(self, part: Output, page: Output) -> Output:
        """Return the page's output, with that of this function's groups taken from `part`."""
        steps, printed = list(page.steps), list(page.printed)
        for group in reversed(self.groups):
            (old_steps, old_printed), (new_steps, new_printed) = _extent(page, group), _extent(part, group)
            steps[old_steps], printed[old_printed] = part.steps[new_steps], part.printed[new_printed]
        return replace(page, steps=steps, printed=printed, conditions=part.conditions)


def _gather(opening: Output, sweeps: list[_Sweep]) -> Varied:
    moving = {sweep.name: list(sweep.moving()) for sweep in sweeps}
    marked = {
        (place, _identity(printed)): printed
        for found in moving.values()
        for place, _, track in found
        for printed in track.values
    }

    def mark(output: Output) -> Output:
        places = iter(_places(output, sweeps[0].starts))
        return with_values(output, lambda printed: marked.get((next(places), _identity(printed)), printed))

    variations = [
        Variation(
            function=sweep.name,
            grid=sweep.grid,
            tag=sweep.first_tag,
            wordings=[mark(sweep.in_page(wording, opening)) for wording in sweep.wordings],
            wording_at=sweep.wording_at,
            tracks={name: track for _, name, track in moving[sweep.name]},
        )
        for sweep in sweeps
    ]
    return Varied(mark(opening) if sweeps else opening, variations)


def _places(output: Output, starts: set[int]) -> list[Place]:
    places: list[Place] = []
    printed, group, turns = iter(output.printed), 0, Counter[int]()
    for step in output.steps:
        if step in starts:
            group, turns = step, Counter()
        elif step % 2:
            turns[step] += 1
            places += [(group, step, turns[step], cell) for cell, _ in enumerate(values_in([next(printed)]))]
    return places


def _extent(output: Output, group: Group) -> tuple[slice, slice]:
    """Return where a group is among the steps, and among the values."""
    ends = [output.steps.index(2 * tag) for tag in (group.tags.start, group.tags.stop)]
    return slice(*ends), slice(*(sum(step % 2 for step in output.steps[:end]) for end in ends))


def _outline(printed: Printed) -> Any:
    """Return all that Markdown's features see of a value before they write it. The rest makes no new wording."""
    if printed.rows:
        return tuple(tuple(map(_outline, row)) for row in printed.rows)
    if printed.kind not in WRITTEN_LAST:
        return printed.kind, printed.text
    bound = printed.text.startswith(("<", ">"))  # "p = < 0.001" loses its equals sign
    if not printed.in_table:
        return printed.kind, bound, printed.control
    # A column is aligned by what follows each number's whole digits, and a word's length does not matter.
    tail = printed.kind != "text" and re.sub(r"\d", "0", WHOLE_DIGITS.sub("", printed.plain, count=1))
    suffix = printed.kind != "text" and re.sub(r"^.*\d", "", printed.text)
    return printed.kind, bound, printed.in_table, bool(printed.text), printed.value is None, tail, suffix


def _identity(printed: Printed) -> tuple[Any, ...]:
    compared = [(each.sign, each.left, each.right) for each in printed.comparisons]
    control = printed.control and (printed.control.key, printed.control.label)
    return printed.kind, printed.text, printed.plain, printed.full, control, *printed.names, *compared


def _is_own(printed: Printed, sweep: _Sweep) -> bool:
    return bool(printed.control and printed.control.function == sweep.name)


def _marked(values: list[Printed], track: str) -> list[Printed]:
    widest = max((printed.text for printed in values), key=len)
    knobs = {knob: knob and replace(knob, widest=widest) for knob in {printed.control for printed in values}}
    return [printed.but(track=track, control=knobs[printed.control]) for printed in values]
