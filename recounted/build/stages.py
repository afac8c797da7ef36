"""A project to a site, stage by stage. The command line, the preview and the tests all come through here."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from recounted.base.faults import Fault, Mistake, Refusal
from recounted.build.result import Site
from recounted.cache.memo import Cache
from recounted.cache.records import unpack
from recounted.checks.parity import parity_faults
from recounted.markup.document import Link
from recounted.project.pages import Project, Source, load_project, source_file
from recounted.scripts.pool import Pool
from recounted.scripts.progress import Progress
from recounted.scripts.runner import Runner
from recounted.site.documents import Document, write_document
from recounted.site.layouts import Files, Layouts
from recounted.site.links import Linker, script_for
from recounted.site.quotes import Quote

MOST_PASSES = 4


class Assembled(NamedTuple):
    project: Project
    documents: dict[str, Document]
    site: Site


def run_stages(cache: Cache, pool: Pool, progress: Progress, *, url: str = "", is_preview: bool = False) -> Assembled:
    # A script may write a file that a page or another script has already looked at. Those then go again.
    for _ in range(MOST_PASSES):
        project = load_project(cache, url=url, is_preview=is_preview)
        assembled = _assemble(project, runner := Runner(project, cache, pool, progress), cache)
        if not cache.start_over_if_changed(runner.written):
            return assembled
    file = os.path.relpath(min(runner.written), cache.root)
    raise Refusal(Fault(file, 0, "a script writes this anew on every run, while it is being read; pass it as a value"))


def _assemble(project: Project, runner: Runner, cache: Cache) -> Assembled:
    sources = list(project.sources.values())
    documents = write_documents(sources, project, runner, cache)
    layouts = Layouts(project, documents, cache)
    files, faults = render_pages(sources, project, documents, layouts, runner, cache)
    for page in dict.fromkeys(source.page for source in sources):
        faults += parity_faults(page, project, documents)
    try:
        files |= _pages_without_source(project, documents, layouts, runner, cache)
    except Refusal as refusal:
        faults += refusal.faults
    quotes = {file: document.quotes for file, document in documents.items()}
    site = Site(files, quotes, list(dict.fromkeys(project.faults + faults)), runner.count)
    return Assembled(project, documents, site)


def write_documents(sources: list[Source], project: Project, runner: Runner, cache: Cache) -> dict[str, Document]:
    """Start every script that the pages need, and write each page as soon as its values are there."""
    for source in sources:
        runner.start_values(source.page)
    documents = {}
    for source in sources:
        documents[source.file] = write_document(source, runner.values(source.page), project.settings, cache)
        _start_scripts(documents[source.file].links, source, runner)
    return documents


def render_pages(
    sources: list[Source],
    project: Project,
    documents: dict[str, Document],
    layouts: Layouts,
    runner: Runner,
    cache: Cache,
) -> tuple[Files, list[Fault]]:
    files: Files = {}
    faults: list[Fault] = []
    for source in sources:
        linked = Linker(source, project, documents, runner, cache).link()
        faults += documents[source.file].faults + linked.faults
        try:
            files |= linked.files | layouts.page(source.page, source.language, linked)
        except Refusal as refusal:
            faults += refusal.faults
    return files, runner.faults + faults


def _start_scripts(links: Iterable[Link], source: Source, runner: Runner) -> None:
    for link in links:
        with suppress(Mistake):  # a missing script is reported, with its line, when the page is linked
            if script := script_for(link, source, runner):
                runner.start(script)


def _pages_without_source(
    project: Project, documents: dict[str, Document], layouts: Layouts, runner: Runner, cache: Cache
) -> Files:
    def quotes(file: str) -> list[Quote]:
        return unpack(list[Quote], cache.get(documents[file].quotes))

    files = layouts.site_wide()
    for language in project.settings.languages:
        if source_file("", language) not in documents:
            files |= layouts.page("", language, None)
        if project.settings.provenance:
            files |= layouts.numbers(language, quotes, runner.values)
    return files
