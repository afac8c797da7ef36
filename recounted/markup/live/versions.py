"""Write the blocks that depend on a live function, at each of its settings."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from recounted.base import limits
from recounted.base.faults import Fault, Mistake, has_error
from recounted.markup.document import NUMBERED, Link
from recounted.markup.features.footnotes import UNCITED
from recounted.markup.live.blocks import CUT, Extent, differences
from recounted.markup.live.stencil import GAP, Stencil, tracks_read_early
from recounted.markup.page import Setting
from recounted.markup.regions import Moving, Region, around_region
from recounted.markup.render import Rendered
from recounted.markup.scanner import Piece
from recounted.markup.splice import Spliced
from recounted.template.printed import Output, Printed
from recounted.template.varied import Variation, Varied, with_values

TRACED = re.compile(r' data-n="(\w+)"')
STILL = "cannot depend on a live function; move that part into the text, or hold it still with .at(…)"

# Given a stencil, returns a function that finds what is wrong with the values that were last put in it.
Check = Callable[[Stencil], Callable[[], list[Fault]]]


@dataclass(frozen=True)
class LivePage:
    opening: Rendered  # with the links and faults of every setting
    others: list[tuple[Rendered, Output]]  # each other wording
    moving: list[Moving]


def render_live(files: list[list[Piece]], varied: Varied, setting: Setting, check: Check) -> LivePage:
    return _Versions(files, varied, setting, check).write()


class _Versions:
    def __init__(self, files: list[list[Piece]], varied: Varied, setting: Setting, check: Check) -> None:
        self._files, self._varied, self._setting, self._check = files, varied, setting, check
        self._lines = [piece.line for piece in files[0] if piece.kind == "tag"]
        self._links: dict[Link, int] = {}
        self._opening = Stencil(Spliced(files, varied.opening), setting, self._links)
        self._others: list[tuple[Stencil, Output]] = []
        self._faults: list[Fault] = []
        self._marks: list[tuple[Extent, str, int]] = []  # each region in the opening page, with its function and number

    def write(self) -> LivePage:
        opening, moving = self._opening, []
        opening.writer(opening.html)()  # a fault that the opening setting has is named without any setting
        self._faults += [*opening.faults, *self._moving_headings(opening), *self._check(opening)()]
        for variation in self._varied.variations if not has_error(self._faults) else []:
            try:
                moving.append(self._move(variation))
            except Mistake as mistake:
                self._fault(self._lines[variation.tag], str(mistake))
        html = opening.writer(self._with_regions())()
        stencils = [*(stencil for stencil, _ in self._others), opening]
        summary = replace(
            opening.rendered.summary,
            links=list(self._links),
            has_math=any(stencil.has_math for stencil in stencils),
            mentions={key: what for stencil in stencils for key, what in stencil.rendered.summary.mentions.items()},
            faults=[fault for fault in self._faults if not self._is_cited_elsewhere(fault)],
        )
        others = [(stencil.rendered, output) for stencil, output in self._others]
        return LivePage(replace(opening.rendered, summary=summary, html=html), others, moving)

    def _is_cited_elsewhere(self, fault: Fault) -> bool:
        """A footnote that only some wordings cite is in use."""
        if UNCITED not in fault.message:
            return False
        stencils = [self._opening, *(stencil for stencil, _ in self._others)]
        return not all(any(fault.message.endswith(own.message) for own in each.first_faults) for each in stencils)

    def _move(self, variation: Variation) -> Moving:
        stencil_at = self._stencils(variation)
        stencils = list(dict.fromkeys([self._opening, *stencil_at]))

        def differ(extents: list[Extent]) -> bool:
            pairs = list(zip(stencils, extents, strict=True))
            if any(stencil.moves(extent, variation.tracks) for stencil, extent in pairs):
                return True
            return len({stencil.writer(stencil.html[slice(*extent)])().strip() for stencil, extent in pairs}) > 1

        parts = list(differences([stencil.blocks for stencil in stencils], differ))
        self._marks += [(_trimmed(self._opening.html, part[0]), variation.function, n) for n, part in enumerate(parts)]
        writers = {
            stencil: [stencil.writer(stencil.html[slice(*part[place])]) for part in parts]
            for place, stencil in enumerate(stencils)
        }
        versions: list[dict[str, int]] = [{} for _ in parts]
        regions = [Region([], []) for _ in parts]
        for stencil in self._each_setting(variation, stencil_at):
            for write, known, region in zip(writers[stencil], versions, regions, strict=True):
                region.at.append(known.setdefault(write().strip(), len(known)))
        regions = [replace(region, versions=list(known)) for region, known in zip(regions, versions, strict=True)]
        traced = {number for region in regions for html in region.versions for number in TRACED.findall(html)}
        in_full = {number: texts for number, texts in _in_full(variation, self._setting) if number in traced}
        return Moving(variation.function, variation.grid, regions, in_full)

    def _stencils(self, variation: Variation) -> list[Stencil]:
        """Return each setting's. Settings share one unless Markdown itself would read them differently."""
        grid, tracks = variation.grid, variation.tracks
        self._refuse_too_many(len(variation.wordings), variation)
        early = [tracks_read_early(Spliced(self._files, output)) & tracks.keys() for output in variation.wordings]
        keys = [
            (wording, *(tracks[name].at[setting] for name in early[wording]))
            for setting, wording in enumerate(variation.wording_at)
        ]
        self._refuse_too_many(len(set(keys)), variation)
        stencils = {keys[grid.opening]: self._opening}
        for setting, key in enumerate(keys):
            if key not in stencils:
                output = with_values(variation.wordings[key[0]], partial(_at, variation, setting))
                stencils[key] = Stencil(Spliced(self._files, output), self._setting, self._links)
                self._others.append((stencils[key], output))
                self._compare_outlines(stencils[key], self._lines[variation.tag])
        return [stencils[key] for key in keys]

    def _refuse_too_many(self, count: int, variation: Variation) -> None:
        if count > limits.WORDINGS:
            amount = f"{count:,} wordings or addresses, over the limit of {limits.WORDINGS:,}"
            raise Mistake(f"{variation.function} gives {amount}; {variation.grid.advice(variation.grid.controls)}")

    def _each_setting(self, variation: Variation, stencil_at: list[Stencil]) -> Iterator[Stencil]:
        """Yield each setting's stencil with its values put in, and note the first setting at which a line is wrong."""
        told = {(fault.line, fault.is_error) for fault in self._faults}
        checks = {stencil: self._check(stencil) for stencil in dict.fromkeys(stencil_at)}
        for setting, stencil in enumerate(stencil_at):
            stencil.put({index: _at(variation, setting, printed) for index, printed in stencil.moving.items()})
            yield stencil
            for fault in (*stencil.faults, *checks[stencil]()):
                if (fault.line, fault.is_error) not in told:
                    told.add((fault.line, fault.is_error))
                    self._faults.append(
                        fault._replace(message=f"at {variation.grid.describe(setting)}: {fault.message}")
                    )
            stencil.faults.clear()
        for stencil in checks:
            stencil.put(stencil.moving)

    def _moving_headings(self, stencil: Stencil) -> Iterator[Fault]:
        summary, fields = stencil.rendered.summary, stencil.spliced.fields
        titles = [(getattr(fields.get(key), "line", 1), getattr(summary, key)) for key in ("title", "description")]
        for line, text in (*titles, *stencil.outline):
            if GAP.search(text):
                yield Fault(self._setting.file, line, f"a heading, title or description {STILL}")

    def _compare_outlines(self, stencil: Stencil, first_line: int) -> None:
        ours, theirs = self._opening, stencil
        if [text for _, text in ours.outline] != [text for _, text in theirs.outline]:
            self._fault(min(set(ours.outline) ^ set(theirs.outline), default=[first_line])[0], f"a heading {STILL}")
        elif _titles(ours) != _titles(theirs):
            self._fault(1, f"a title or description {STILL}")
        if ours.labels != theirs.labels or any(ours.counts[kind] != theirs.counts[kind] for kind in NUMBERED):
            lines = ours.typed_ids | theirs.typed_ids
            strays = (lines[name] for name in (ours.labels.keys() ^ theirs.labels.keys()) & lines.keys())
            self._fault(min(strays, default=first_line), f"whether a numbered thing exists {STILL}")

    def _with_regions(self) -> str:
        """Return the opening page, with each region between two comments."""
        html, parts, done, last = self._opening.html, [], 0, ""
        for (start, end), function, number in sorted(self._marks):
            if start < done:
                advice = "a block uses one live function, so split it, or hold one still with .at(…)"
                self._fault(_line_at(html, start), f"this block depends on {last} and {function}; {advice}")
                continue
            parts += [html[done:start], around_region(function, number, html[start:end])]
            done, last = end, function
        return "".join(parts) + html[done:]

    def _fault(self, line: int, message: str) -> None:
        self._faults.append(Fault(self._setting.file, line, message))


def _at(variation: Variation, setting: int, printed: Printed) -> Printed:
    return variation.tracks[printed.track].get(setting) if printed.track in variation.tracks else printed


def _titles(stencil: Stencil) -> tuple[str, str]:
    return stencil.rendered.summary.title_html, stencil.rendered.summary.description_html


def _trimmed(html: str, extent: Extent) -> Extent:
    start = extent[1] - len(html[slice(*extent)].lstrip())
    return start, start + len(html[slice(*extent)].strip())


def _line_at(html: str, position: int) -> int:
    """A block's name begins with its line."""
    lines = (int(line) for cut in CUT.finditer(html, position) if (line := (cut[1] or "").partition(" ")[0]).isdigit())
    return next(filter(None, lines), 1)


def _in_full(variation: Variation, setting: Setting) -> Iterator[tuple[str, list[str]]]:
    """Yield each moving number's id, and its full value at each setting."""
    for track in variation.tracks.values():
        for printed in {tuple(each.names): each for each in track.values if each.full}.values():
            if number_id := setting.number_id(printed):
                yield number_id, [track.values[place].full if place >= 0 else "" for place in track.at]
