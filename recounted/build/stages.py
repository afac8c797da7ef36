"""A project to a site, stage by stage."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from recounted.base.faults import Fault, Mistake, Refusal
from recounted.base.paths import from_root
from recounted.build.editions import edition
from recounted.build.not_found import not_found
from recounted.build.readiness import get_ready
from recounted.build.site import Site
from recounted.cache.memo import Cache
from recounted.cache.probes import Probe
from recounted.cache.records import unpack
from recounted.checks.parity import parity_faults
from recounted.markup.document import Link
from recounted.project.pages import Project, Source, load_project, source_file
from recounted.scripts.outcomes import Outcomes
from recounted.scripts.runner import Runner, Values
from recounted.site.documents import Document, write_document
from recounted.site.layouts import Files, Layouts
from recounted.site.links import Linker, script_for
from recounted.site.needs import needs_of
from recounted.site.quotes import Quote
from recounted.site.unread_keys import unread_keys

MOST_PASSES = 20
CIRCLE = "scripts write this anew on every run, while it is being read; pass it as a value"


@dataclass(frozen=True)
class Assembled:
    project: Project
    documents: dict[str, Document]
    runner: Runner
    site: Site
    unsteady: set[Probe] = field(default_factory=set)  # these changed under every pass


def run_stages(cache: Cache, outcomes: Outcomes, *, url: str = "", is_preview: bool = False) -> Assembled:
    """Go round until nothing that was read has changed since: a script or the author may write while others read."""
    history: list[set[Probe]] = []
    while True:
        runs, interruptions = outcomes.run_count, outcomes.interruptions
        project = load_project(cache, url=url, is_preview=is_preview)
        assembled = _assemble(project, Runner(project, cache, outcomes), cache)
        if is_preview and any(source.front.is_draft for source in project.sources.values()):
            assembled.site.faults.extend(_faults_without_drafts(assembled, cache))
        if outcomes.run_count == runs or not (changed := cache.changed_probes()):
            return assembled
        if changed in history or len(history) == MOST_PASSES:
            read = {os.path.realpath(path) for kind, path in changed if kind == "contents"}
            if circle := read & outcomes.written:
                raise Refusal(Fault(from_root(min(circle), cache.root), 0, CIRCLE))
            return replace(assembled, unsteady=changed)
        history = [*history, changed] if outcomes.interruptions == interruptions else []
        cache.start_over()


def _assemble(project: Project, runner: Runner, cache: Cache) -> Assembled:
    sources = list(project.sources.values())
    documents = write_documents(sources, project, runner, cache)
    layouts = Layouts(project, documents, cache)
    try:  # these wait for no figure, so the theme is compiled while the figures are drawn
        files, list_faults = _pages_without_source(project, documents, layouts, runner, cache), []
    except Refusal as refusal:
        files, list_faults = {}, refusal.faults
    pages, faults = render_pages(sources, project, documents, layouts, runner, cache)
    for page in dict.fromkeys(source.page for source in sources):
        faults += parity_faults(page, project, documents)
    files, faults = pages | files, faults + list_faults
    try:
        lost, its_files, its_faults = not_found(project, documents, runner, cache)
        faults += its_faults
        files |= its_files | layouts.site_wide(lost)
        faults += [] if list_faults else unread_keys(sources, layouts.keys_read)
    except Refusal as refusal:
        faults += refusal.faults
    quotes = {file: document.quotes for file, document in documents.items()}
    editions = {source.file: edition(source, documents[source.file], runner, cache) for source in sources}
    site = Site(files, quotes, list(dict.fromkeys(project.faults + faults)), runner.count, editions)
    return Assembled(project, documents, runner, site)


def _faults_without_drafts(preview: Assembled, cache: Cache) -> list[Fault]:
    """Return what only a build would meet, such as a link to a draft. As warnings, these leave the preview working."""
    project = load_project(cache)
    documents = {file: preview.documents[file] for file in project.sources}
    faults: list[Fault] = []
    for source in project.sources.values():
        faults += Linker(source, project, documents, preview.runner, cache).link().faults
    for page in dict.fromkeys(source.page for source in project.sources.values()):
        faults += parity_faults(page, project, documents)
    return [fault._replace(is_error=False) for fault in faults if fault not in preview.site.faults]


def assemble_page(source: Source, last: Assembled, cache: Cache, outcomes: Outcomes) -> tuple[Files, list[Fault]]:
    """Take one page's new text through the stages, among the others as they `last` were."""
    (project := last.project).update(source)
    runner, sources = Runner(project, cache, outcomes), [source]
    last.documents.update(write_documents(sources, project, runner, cache))
    return render_pages(sources, project, last.documents, Layouts(project, last.documents, cache), runner, cache)


def write_documents(sources: list[Source], project: Project, runner: Runner, cache: Cache) -> dict[str, Document]:
    """Start every script that the pages need, and write each page as soon as its values are there."""
    for source in sources:
        runner.start_values(source.page)
    needs = [needs_of(source, cache) for source in sources]
    for source, need in zip(sources, needs, strict=True):
        runner.start_values(source.page, need.names)
        _start_scripts([Link(address, 0, "picture") for address in need.figures], source, runner)
    get_ready(with_theme=cache.began_empty, is_waiting=runner.is_computing)
    documents = {}
    for source, need in zip(sources, needs, strict=True):
        values = runner.values(source.page, need.names)
        documents[source.file] = write_document(source, values, project.settings, cache)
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

    def values(file: str) -> Values:
        source = project.sources[file]
        return runner.values(source.page, needs_of(source, cache).names)

    files: Files = {}
    for language in project.settings.languages:
        if source_file("", language) not in documents:
            files |= layouts.page("", language, None)
        files |= layouts.tags(language)
        if project.settings.provenance:
            files |= layouts.numbers(language, quotes, values)
    return files
