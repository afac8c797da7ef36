"""content/404.md, which goes through the stages as the default language's front page would."""

from recounted.base.faults import Fault
from recounted.cache.memo import Cache
from recounted.project.pages import Project, read_source
from recounted.scripts.runner import Runner
from recounted.site.documents import Document, write_document
from recounted.site.layouts import Context, Files
from recounted.site.links import Linker
from recounted.site.needs import needs_of

NAME = "404"


def not_found(
    project: Project, documents: dict[str, Document], runner: Runner, cache: Cache
) -> tuple[Context | None, Files, list[Fault]]:
    """Return what 404.html is told of that text, the files that it uses, and its faults."""
    if f"{NAME}.md" not in cache.items(project.folders[""]):
        return None, {}, []
    language = next(iter(project.settings.languages.values()))
    source = read_source(cache, "", language.code, NAME)
    if source.front.is_draft:
        return None, {}, []
    document = write_document(source, runner.values("", needs_of(source, cache).names), project.settings, cache)
    project = project._replace(sources=project.sources | {source.file: source})
    linked = Linker(source, project, documents | {source.file: document}, runner, cache).link()
    has_title = document.title != language.title
    page = {
        "title": document.title if has_title else "",
        "heading": document.title_html if has_title else "",
        "summary": document.description_html,
        "content": linked.html,
    }
    return page, linked.files, document.faults + linked.faults + runner.faults
