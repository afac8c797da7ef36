"""A built project as its tests see it: each page's values, and where they are quoted."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from recounted.base.faults import Mistake, suggestion
from recounted.base.paths import from_root
from recounted.build.builder import Builder, Built
from recounted.site.wording import Wording
from recounted.testing.drawn import drawn


@dataclass(frozen=True)
class Use:
    """A place where a page prints, tests or draws a value."""

    page: str
    name: str  # with the fields that it picks, as "fit.slope" or "rows[].mass"
    file: str
    line: int
    expression: str
    sentences: list[str]


@contextmanager
def opened(root: Path) -> Iterator[Project]:
    """The builder stays open, since a test may ask for a step or an attribute that no page has needed."""
    with Builder(root) as builder:
        yield Project(builder.root, builder.build())


class Project:
    def __init__(self, root: str, built: Built) -> None:
        self.root, self.built = root, built
        self.errors = [str(fault) for fault in built.faults if fault.is_error]
        self.pages = list(dict.fromkeys(edition.page for edition in built.site.editions.values()))
        self._without_steps = cache(lambda page: built.runner.values(page))
        self._found: dict[tuple[str, str], tuple[str, str]] = {}
        self._values: dict[str, Any] = {}  # by blob

    def find(self, page: str, name: str) -> tuple[str, str]:
        """Return the script that makes a value, which is the same for all pages that share it, and its blob."""
        if (page, name) not in self._found:
            if name not in (values := self._without_steps(page)).blobs:
                values = self.built.runner.values(page, [name])  # a step runs now, if it has not yet
            if not values.are_whole:
                raise Mistake(f"the step {name} has a fault: {self.built.runner.faults[-1]}")
            if name not in values.blobs:
                raise Mistake(f"the page {page!r} has no value {name!r}{suggestion(name, values.blobs)}")
            own = (each for key, each in values.statements.items() if key == name or key.startswith(f"{name}."))
            script = next((file for statements in own for file, _, _ in statements), page)
            self._found[page, name] = script, values.blobs[name]
        return self._found[page, name]

    def value(self, page: str, name: str) -> Any:
        """Return a value as the page's text sees it."""
        if (blob := self.find(page, name)[1]) not in self._values:
            self._values[blob] = self.built.runner.decoder.load(blob)
        return self._values[blob]

    @cached_property
    def uses(self) -> list[Use]:
        editions = self.built.site.editions
        uses = [use for file in editions for use in _in_text(editions[file].page, file, self.built.wording(file))]
        pictures = {(each.page, picture.file): picture for each in editions.values() for picture in each.pictures}
        for (page, file), picture in pictures.items():
            for path, line, name in drawn(os.path.join(self.root, file), picture.modules, picture.reads):
                uses.append(Use(page, name, from_root(path, self.root), line, f"values.{name}", []))
        return uses


def _in_text(page: str, file: str, wording: Wording) -> Iterator[Use]:
    sentences: list[list[str]] = [[] for _ in wording.tags]
    for sentence in wording.sentences:
        for place in sentence.tags:
            sentences[place].append(sentence.text)
    for tag, texts in zip(wording.tags, sentences, strict=True):
        shown = [] if tag.kind == "claim" else texts  # a claim is known only by its line, so it stands for itself
        yield from (Use(page, name, file, tag.line, tag.expression, shown) for name in tag.names)
