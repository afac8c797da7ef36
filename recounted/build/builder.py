"""Build a project in this process. The commands, the preview and the tests all come through here.

    with Builder("my-article") as builder:
        built = builder.build()
        built.faults, built.pages, built.quotes, built.values("growth")

The stages are imported only once something has changed, since loading them would be most of any other build.
"""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any, Self

from recounted.base.faults import Fault, Refusal, has_error
from recounted.build import output
from recounted.build.changes import since
from recounted.build.site import Site
from recounted.cache import store
from recounted.cache.locks import locked
from recounted.cache.memo import Cache
from recounted.cache.records import unpack
from recounted.scripts.progress import Progress
lazy from recounted.build.differences import Change
lazy from recounted.build.stages import Assembled, run_stages
lazy from recounted.project.pages import load_project
lazy from recounted.scripts.head_start import head_start
lazy from recounted.scripts.outcomes import Outcomes
lazy from recounted.scripts.runner import Runner
lazy from recounted.scripts.workers import Workers
lazy from recounted.site.quotes import Quote
lazy from recounted.site.wording import Wording

Meanwhile = Callable[[Site], None] | None


def project_root(project: str | os.PathLike[str]) -> str:
    if not os.path.isfile(settings := os.path.join(project, "content", "site.toml")):
        message = "no such file, so this is no project; name a project's folder, or run `recounted new DIR`"
        raise Refusal(Fault(os.path.normpath(settings), 0, message))
    return os.path.realpath(project)


class Builder:
    """Keeps a project's cache and workers from one build to the next. A preview has the drafts, and no address."""

    def __init__(self, project: str | os.PathLike[str], *, fresh: bool = False, is_preview: bool = False) -> None:
        self.root, self._is_preview = project_root(project), is_preview
        self.cache, self.progress = Cache(self.root, fresh=fresh), Progress()
        self.assembled: Assembled | None = None  # if the last build ran the stages

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if workers := vars(self).pop("workers", None):
            workers.close()

    @cached_property
    def workers(self) -> Workers:
        return Workers()

    def build(self, *, url: str = "") -> Built:
        """Write nothing but the cache. Faults are returned, not raised."""
        return self.build_and(lambda built: built, url=url)

    def build_and[Result](
        self, use: Callable[[Built], Result], *, url: str = "", meanwhile: Meanwhile = None
    ) -> Result:
        """Build, and `use` the result while no other build can touch the cache. What was computed is kept.

        If live figures must be drawn, `meanwhile` is first given the site with only their opening settings.
        """
        self.progress = Progress()
        with ExitStack() as stack:
            with suppress(OSError):  # a project that cannot be written to builds without a cache
                os.makedirs(f"{self.root}/{store.FOLDER_NAME}", exist_ok=True)
                stack.enter_context(locked(f"{self.root}/{store.FOLDER_NAME}/lock"))
            self.cache.catch_up()
            try:
                return use(self._build(url, meanwhile))
            except store.DamagedCache:
                self.cache = Cache(self.root, fresh=True)
                return use(self._build(url, meanwhile))
            finally:
                self.cache.save()

    def new_outcomes(self) -> Outcomes:
        return Outcomes(self.cache, self.workers, self.progress)

    def _build(self, url: str, meanwhile: Meanwhile) -> Built:
        def make_site() -> Site:
            head_start(self.cache, self.workers)
            outcomes = self.new_outcomes()
            outcomes.may_put_off = bool(meanwhile)
            self.assembled = run_stages(self.cache, outcomes, url=url, is_preview=self._is_preview)
            if meanwhile and outcomes.has_put_off and not has_error(self.assembled.site.faults):
                meanwhile(self.assembled.site)
                outcomes.may_put_off = False
                self.cache.start_over()
                self.assembled = run_stages(self.cache, outcomes, url=url, is_preview=self._is_preview)
            self.progress.note_unsteady(self.assembled.unsteady, self.root)
            return self.assembled.site

        self.cache.look_again()
        self.assembled = None
        try:
            site = make_site() if self._is_preview else self.cache.memo(Site, "site", url, make_site)
        except Refusal as refusal:
            site = Site({}, {}, refusal.faults, 0)
        if not has_error(site.faults):
            self.cache.drop_unused()
        return Built(site, self)


class Built:
    """A site in memory. After an error it is incomplete, and cannot be written."""

    def __init__(self, site: Site, builder: Builder) -> None:
        self.site, self.faults, self.progress, self._builder = site, site.faults, builder.progress, builder

    def read(self, path: str) -> bytes:
        return self._builder.cache.get(self.site.files[path])

    @property
    def pages(self) -> dict[str, str]:
        """The HTML, by its path in the site."""
        return {path: self.read(path).decode() for path in self.site.files if path.endswith(".html")}

    @property
    def quotes(self) -> list[Quote]:
        blobs = map(self._builder.cache.get, self.site.quotes.values())
        return [quote for blob in blobs for quote in unpack(list[Quote], blob)]

    def wording(self, file: str) -> Wording:
        return unpack(Wording, self._builder.cache.get(self.site.editions[file].wording))

    @cached_property
    def runner(self) -> Runner:
        cache, assembled = self._builder.cache, self._builder.assembled
        return assembled.runner if assembled else Runner(load_project(cache), cache, self._builder.new_outcomes())

    def values(self, page: str) -> dict[str, Any]:
        """Return what a page's text may quote, by name. "" is the front page."""
        values = self.runner.values(page)
        return {name: values.load(blob) for name, blob in values.blobs.items()}

    def check(self, *, strict: bool = False) -> Self:
        """Raise the faults if one of them stops a build."""
        if any(fault.is_error or strict for fault in self.faults):
            raise Refusal(*self.faults)
        return self

    def write(self, out: str) -> int:
        """Make a folder hold the site, whole or not at all. Return how many files were written."""
        output.check_folder(out, self._builder.root)
        return output.publish(self.check().site.files, self._builder.cache.get, out)

    def take_changes(self) -> list[Change]:
        """Return the sentences whose values differ from those of the last build that was asked this."""
        cache = self._builder.cache
        changes, cache.last_shown = since(cache.last_shown, self.site, cache)
        return changes
