"""Have a figure drawn at each setting that changes what it reads, on all the cores."""

import json
from dataclasses import dataclass
from typing import Any

from recounted.base import limits
from recounted.base.faults import Mistake
from recounted.scripts.runner import Runner, Script
from recounted.values.live import Results

# Settings to a job. These do not follow the number of cores, so that the cache holds on any machine.
MEASURED_TOGETHER, DRAWN_TOGETHER = 12, 4


@dataclass(frozen=True)
class Drawings:
    images: list[Any]  # each as a plain figure's result
    at: list[int]  # which of them each setting has


def draw_settings(runner: Runner, script: Script, name: str, results: Results, fields: set[str]) -> Drawings | None:
    """`fields` are those that it read at the opening setting. Return nothing after a fault, or if it is put off."""
    measured: dict[int, dict[str, list[float]]] = {}
    # At another setting it may read more, and so tell more settings apart.
    while unmeasured := [each for each in dict.fromkeys(_stand_ins(name, results, fields)) if each not in measured]:
        if (found := _run(runner, script, results, unmeasured, MEASURED_TOGETHER)) is None:
            return None
        measured |= zip(unmeasured, (item for job in found for item in job["settings"]), strict=True)
        fields = fields.union(*(job["reads"].get(name, ()) for job in found))
    stand_ins = results.stand_ins(fields)
    places = {setting: place for place, setting in enumerate(dict.fromkeys(stand_ins))}
    widest: dict[str, list[float]] = {}
    for key, ends in (pair for each in measured.values() for pair in each.items()):
        widest[key] = [min(ends + widest.get(key, [])), max(ends + widest.get(key, []))]
    drawn = _run(runner, script._replace(limits=json.dumps(widest)), results, list(places), DRAWN_TOGETHER)
    if drawn is None:
        return None
    if others := sorted({other for job in drawn for other in job["reads"]} - {name}):
        raise Mistake(f"a figure follows one live function, and this reads {name} and {others[0]}")
    if any(not fields.issuperset(job["reads"].get(name, ())) for job in drawn):  # in another language, or on a phone
        return draw_settings(
            runner, script, name, results, fields.union(*(job["reads"].get(name, ()) for job in drawn))
        )
    return Drawings([images for job in drawn for images in job["settings"]], [places[each] for each in stand_ins])


def _stand_ins(name: str, results: Results, fields: set[str]) -> list[int]:
    stand_ins = results.stand_ins(fields)
    if (count := len(set(stand_ins))) > limits.FIGURE_SETTINGS:
        grid = results.grid
        matter = [key for key in grid.controls if _matters(key, results, stand_ins)]
        amount = f"{count:,} settings of {name}, over the limit of {limits.FIGURE_SETTINGS:,} for a figure"
        raise Mistake(f"it differs at {amount}; {grid.advice(matter)}")
    return stand_ins


def _matters(key: str, results: Results, stand_ins: list[int]) -> bool:
    grid, first = results.grid, results.grid.controls[key].stops[0]
    return any(stand_ins[grid.find(grid.arguments(at) | {key: first})] != own for at, own in enumerate(stand_ins))


def _run(runner: Runner, script: Script, results: Results, settings: list[int], size: int) -> list[Any] | None:
    described = [(setting, results.grid.describe(setting)) for setting in settings]
    jobs = [script._replace(settings=tuple(described[at : at + size])) for at in range(0, len(settings), size)]
    for job in jobs:
        runner.start(job)
    found = []
    for job in jobs:
        found.append(runner.result(job))
        if found[-1] is None:  # the first setting that fails is the one to name
            return None
    return found
