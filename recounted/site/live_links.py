"""Finish a page's live regions: fill their holes, put in each setting's pictures, and publish them."""

import json
import re
from collections.abc import Callable
from functools import cache as remembered
from functools import partial
from typing import Any

from recounted.base.faults import Fault
from recounted.cache.digests import fingerprint
from recounted.cache.memo import Cache
from recounted.cache.records import unpack
from recounted.markup.document import HOLE, Link, hole
from recounted.markup.regions import Moving, Region, around_region
from recounted.project.pages import Source
from recounted.scripts.live_figures import draw_settings
from recounted.scripts.runner import Runner, Script
from recounted.site.assets import asset_path
from recounted.site.documents import Document
from recounted.site.live_packing import packed
from recounted.site.live_pictures import in_one_frame

REGION = re.compile(r"<!--live (\w+) \d+-->.*?<!--/live-->", re.DOTALL)
SCRIPT = '<script type="application/json" data-live>{}</script>\n'
AtSetting = Callable[[int], str]


class LiveLinker:
    """`files` and `faults` are the page's, and are added to."""

    def __init__(
        self,
        source: Source,
        document: Document,
        runner: Runner,
        cache: Cache,
        files: dict[str, str],
        faults: list[Fault],
    ) -> None:
        self._source, self._links, self._runner, self._cache = source, document.links, runner, cache
        self._files, self._faults = files, faults
        self._moving = {each.function: each for each in unpack(list[Moving], cache.get(document.live))}
        self._pictures: dict[Link, tuple[str, AtSetting]] = {}  # each with its function's name
        self._drawn = remembered(self._draw)

    def picture(self, link: Link, script: Script, plain: Any, write: Callable[[Any], str]) -> str:
        """Return a figure's picture at the opening setting. `write` takes one language's versions of it."""
        name = next(iter(plain["reads"]), "")
        if name not in self._moving or not (drawn := self._drawn(script, name, frozenset(plain["reads"][name]))):
            return write(plain[self._source.language])
        images, at = drawn
        written = remembered(lambda place: write(images[place]))
        self._pictures[link] = name, lambda setting: written(at[setting])
        return written(at[self._moving[name].grid.opening])

    def _draw(self, script: Script, name: str, fields: frozenset[str]) -> tuple[list[Any], list[int]] | None:
        values = self._runner.values(self._source.page)
        results = values.load(values.blobs[name]).results
        if not (drawings := draw_settings(self._runner, script, name, results, set(fields))):
            return None
        return in_one_frame([each[self._source.language] for each in drawings.images], self._cache), drawings.at

    def link(self, html: str, finish: Callable[[str], str], root: str) -> tuple[str, str]:
        """Return the page, and the data to go at its end. `finish` fills the holes as for the opening setting."""
        html = finish(self._around_pictures(html))
        texts = (_to_json(self._data(moving, finish, root)) for moving in self._moving.values() if moving.regions)
        return html, "".join(SCRIPT.format(text.replace("<", "\\u003c")) for text in texts)

    def _data(self, moving: Moving, finish: Callable[[str], str], root: str) -> dict[str, Any]:
        controls = {
            key: {"stops": control.stops, "start": control.start, "isSlider": control.is_slider}
            for key, control in moving.grid.controls.items()
        }
        regions = [self._packed(self._filled(region, moving.function, finish)) for region in moving.regions]
        data = {"name": moving.function, "controls": controls, "regions": regions}
        if not moving.in_full:
            return data
        blob = self._cache.put(_to_json(moving.in_full).encode())
        self._files[path := asset_path("live.json", blob)] = blob
        return data | {"inFull": root + path}

    def _around_pictures(self, html: str) -> str:
        """A live picture that is in no region gets one of its own."""
        taken = {int(index) for region in REGION.finditer(html) for index in HOLE.findall(region[0])}

        def around(found: re.Match[str]) -> str:
            if (index := int(found[1])) in taken or self._links[index] not in self._pictures:
                return found[0]
            moving = self._moving[self._pictures[self._links[index]][0]]
            moving.regions.append(Region([hole(index)], [0] * len(moving.grid)))
            return around_region(moving.function, len(moving.regions) - 1, found[0])

        return HOLE.sub(around, html)

    def _filled(self, region: Region, name: str, finish: Callable[[str], str]) -> Region:
        known: dict[str, int] = {}
        at = []
        for setting, version in enumerate(region.at):
            html = HOLE.sub(partial(self._picture_at, name, setting), region.versions[version])
            at.append(known.setdefault(html, len(known)))
        return Region(list(map(finish, known)), at)

    def _picture_at(self, name: str, setting: int, found: re.Match[str]) -> str:
        if (link := self._links[int(found[1])]) not in self._pictures:
            return found[0]
        own, at_setting = self._pictures[link]
        if own == name:
            return at_setting(setting)
        message = f"this figure follows {own}, and the text around it {name}; a block uses one live function"
        self._faults.append(Fault(self._source.file, link.line, message))
        return ""

    def _packed(self, region: Region) -> dict[str, Any]:
        return self._cache.memo(dict[str, Any], f"live region {fingerprint(region)}", None, lambda: packed(region))


def _to_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
