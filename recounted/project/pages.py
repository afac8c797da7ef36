"""What is there: the pages under content/ and their texts, less drafts."""

import os
import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from recounted.base import limits
from recounted.base.faults import Fault, Mistake, Refusal, suggestion
from recounted.base.paths import is_inside
from recounted.base.text import nfc
from recounted.cache.digests import digest
from recounted.cache.memo import Cache
from recounted.project.files import locate, read_text
from recounted.project.front_matter import FrontMatter, read_front_matter
from recounted.project.settings import Settings, load_settings

JEKYLL_DRAFTS = "_drafts"


class Source(NamedTuple):
    """One page's text in one language."""

    page: str  # its folder from content/; "" is the front page
    language: str
    path: str
    text: str
    digest: str  # of the text
    front: FrontMatter
    name: str = ""  # of a file that is not named for its language
    is_excerpt: bool = False  # whether the text is only some of the file's blocks

    @property
    def file(self) -> str:
        return source_file(self.page, self.name or self.language)

    @property
    def slot(self) -> str:
        """Its name in the cache, where an excerpt must not push out the whole."""
        return "part of " * self.is_excerpt + self.file

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.file)


class Project(NamedTuple):
    settings: Settings
    sources: dict[str, Source]  # by file
    drafts: set[str]  # the files left out
    unreadable: set[str]  # the files left out for a fault
    folders: dict[str, str]  # each page's folder on disk
    faults: list[Fault]
    only_in: dict[str, list[str]]  # the languages of each folder that is meant to have no other translation
    outlines: dict[str, Any]  # what `outline_of` has worked out, by language

    def expected_files(self, page: str) -> list[str]:
        """Return the texts that a page is meant to have, whether or not it has them."""
        return [source_file(page, code) for code in self.only_in.get(page, self.settings.languages)]

    def update(self, source: Source) -> None:
        self.sources[source.file] = source
        self.outlines.clear()


def source_file(page: str, language: str) -> str:
    return posixpath.join("content", page, f"{language}.md")


def load_project(cache: Cache, *, url: str = "", is_preview: bool = False) -> Project:
    """A preview has the drafts too, and no address: it is served from the root."""
    settings = load_settings(cache, url)
    settings = settings._replace(url="") if is_preview else settings
    project = Project(settings, {}, set(), set(), {"": f"{cache.root}/content"}, list(settings.warnings), {}, {})
    drafted: dict[str, set[str]] = {}  # the languages in which each folder is a draft
    for page, folder, names in _walk(cache, "", project.folders[""]):
        if languages := [code for code in settings.languages if f"{code}.md" in names]:
            project.folders[page] = folder
        else:
            project.faults.extend(_near_misses(page, names, list(settings.languages)))
        sources = list(_read_sources(cache, page, languages, project))
        _settle_languages(page, sources, project)
        own = {source.language for source in sources if source.front.is_draft}
        # A draft's sub-pages are drafts: in its language, or in all if no text of it is published.
        # The front page has no sub-pages.
        inherited = drafted[posixpath.dirname(page)] if page else set()
        inherited = set(settings.languages) if posixpath.basename(page) == JEKYLL_DRAFTS else inherited
        is_wholly_draft = own and own.issuperset(languages)
        drafted[page] = inherited | (set(settings.languages) if is_wholly_draft else own) if page else set()
        for source in sources:
            is_draft = source.language in own | inherited
            if is_draft and not is_preview:
                project.drafts.add(source.file)
            else:
                project.sources[source.file] = source._replace(front=source.front._replace(is_draft=is_draft))
    if not (project.sources or project.unreadable or project.drafts):
        first = source_file("", next(iter(settings.languages)))
        raise Refusal(
            *project.faults, Fault("content", 0, f"there is no page; write {first}, or the same file in a folder")
        )
    return project


def _settle_languages(page: str, sources: list[Source], project: Project) -> None:
    """Apply `languages:`. It holds for sub-pages too, unless they are translated further."""
    written = [source.language for source in sources]
    if (above := project.only_in.get(posixpath.dirname(page))) and "/" in page and set(written) <= set(above):
        project.only_in[page] = above
    for source in (source for source in sources if source.front.languages):
        project.only_in[page] = codes = source.front.languages
        if unknown := [code for code in codes if code not in project.settings.languages]:
            problem = (
                f"{unknown[0]!r} is not a language of site.toml{suggestion(unknown[0], project.settings.languages)}"
            )
        elif extra := [other.language for other in sources if other.language not in codes and not other.front.is_draft]:
            problem = f"{extra[0]}.md is here, but not in languages; list it, or remove that file"
        else:
            continue
        project.faults.append(Fault(source.file, source.front.lines["languages"], problem))


def _read_sources(cache: Cache, page: str, languages: list[str], project: Project) -> Iterator[Source]:
    for language in languages:
        try:
            yield read_source(cache, page, language)
        except Refusal as refusal:
            project.unreadable.add(source_file(page, language))
            project.faults.extend(refusal.faults)


def read_source(cache: Cache, page: str, language: str, name: str = "") -> Source:
    file = source_file(page, name or language)
    try:
        if page != page.encode(errors="replace").decode():
            raise Mistake("the name of this page's folder is not UTF-8; rename it")
        if os.path.getsize(path := locate(cache, file)) > limits.MARKDOWN_BYTES:
            raise Mistake(f"larger than the limit of {limits.MARKDOWN_BYTES:,} bytes; split it into pages")
    except (Mistake, OSError) as error:
        raise Refusal(Fault(file, 1, str(error))) from None
    text = read_text(cache, path, file)
    key = digest(text.encode())
    front = cache.memo(FrontMatter, f"front matter of {file}", key, lambda: read_front_matter(text, file))
    return Source(page, language, path, text, key, front, name)


def _near_misses(folder: str, names: list[str], languages: list[str]) -> Iterator[Fault]:
    """Warn of the files, in a folder that is no page, that were surely meant to be one."""
    for name in names:
        *stems, suffix = name.lower().removesuffix(".txt").split(".")
        if suffix == "md" and stems and stems[-1].lstrip("_") in ("index", *map(str.lower, languages)):
            message = f"this is not published; a page's text is named for its language, as {languages[0]}.md"
            yield Fault(posixpath.join("content", folder, nfc(name)), 1, message, is_error=False)


def _walk(cache: Cache, name: str, folder: str) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each folder's name from content/, its path and its files, parents first."""
    items = cache.items(folder)
    yield name, folder, [item.name for item in items.values() if not item.is_folder]
    for key, item in items.items():
        path = f"{folder}/{item.name}"
        if item.is_folder and not (item.is_link and _leads_back(cache, path)):
            yield from _walk(cache, posixpath.join(name, key), path)


def _leads_back(cache: Cache, link: str) -> bool:
    target, above = cache.ask("target", link), link
    while is_inside(above := os.path.dirname(above), cache.root) and above != cache.root:
        if is_inside(cache.ask("target", above), target):
            return True
    return False
