"""Put each page in its layout, and make the pages that have no source: lists, root, 404, feeds and sitemap."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from recounted.cache.digests import fingerprint
from recounted.cache.memo import Cache
from recounted.markup.document import hole
from recounted.project.pages import Project, source_file
from recounted.scripts.runner import Values
from recounted.site import assets, feeds, provenance, search
from recounted.site.addresses import page_path, to_root
from recounted.site.catalogue import Catalogue, Entry, catalogue_of, plain_entry
from recounted.site.documents import Document
from recounted.site.links import Linked
from recounted.site.quotes import Quote
lazy from recounted.site.card import draw_card
lazy from recounted.site.context import Dresser
lazy from recounted.site.templates import render

CONTENT = hole(0)
NUMBERS, TAGS = "numbers.html", "tags.html"
Context = dict[str, Any]
Files = dict[str, str]  # blobs, by path in the site


class Shell(NamedTuple):
    """A rendered layout, with a hole for the page's text. An edit to the prose alone reuses it."""

    html: str
    files: Files
    keys_read: list[str]


class Layouts:
    def __init__(self, project: Project, documents: dict[str, Document], cache: Cache) -> None:
        self._project, self._settings, self._documents, self._cache = project, project.settings, documents, cache
        self.keys_read: set[str] = set()  # of `page.meta`, by the layouts so far
        self._shown: dict[str, str] = {}  # the text of each page so far, by its path

    def page(self, name: str, language: str, linked: Linked | None) -> Files:
        """Lay out a page. With nothing `linked`, it is a front page that the author has not written."""
        document = self._documents.get(source_file(name, language))
        entry = self._catalogues[language].entries[name]
        card = self._card(entry["title"], language)
        details = {
            "toc": document.headings if document else [],
            "has_math": bool(document and document.has_math),
            "explorables": linked.explorables if linked else [],
            "is_live": bool(linked and linked.is_live),
            "image": next(iter(card), ""),
        }
        path = entry["path"] + "index.html"
        template = "page.html" if name else "front.html"
        shell = self._shell(template, path, details, lambda: self._page_context(entry | details, language))
        self._shown[entry["path"]] = linked.html if linked and CONTENT in shell.html else ""
        return card | self._filled(shell, path, self._shown[entry["path"]])

    def numbers(self, language: str, quotes: Callable[[str], list[Quote]], values: Callable[[str], Values]) -> Files:
        entries = {source_file(name, language): entry for name, entry in self._catalogues[language].entries.items()}
        own = {file: entry for file, entry in entries.items() if file in self._documents}
        sections = [provenance.section(entry, quotes(file), values(file)) for file, entry in own.items()]
        words = self._settings.languages[language].words
        more = {"sections": [section for section in sections if section["numbers"]]}
        return self._list(NUMBERS, f"{language}/{NUMBERS}", words["numbers"], words["numbers_description"], more)

    def tags(self, language: str) -> Files:
        if not (tags := self._catalogues[language].tags):
            return {}
        files = self._list(TAGS, f"{language}/{TAGS}", self._settings.languages[language].words["tags"], "", {})
        for tag in tags:
            files |= self._list("tag.html", tag["path"], tag["name"], "", {"tag": tag})
        return files

    def site_wide(self, not_found: Context | None) -> Files:
        """This comes after the pages. `not_found` is the author's own text for the 404 page."""
        url = self._settings.url
        files = self._filled(self._shell("index.html", "index.html", None, dict), "index.html", "")
        context = {"root": urlsplit(url).path or "/", "page": not_found}
        lost = self._shell("404.html", "404.html", not_found, lambda: context)
        files |= self._filled(lost, "404.html", "")
        if url:
            entries = [entry for catalogue in self._catalogues.values() for entry in catalogue.entries.values()]
            files["sitemap.xml"] = self._cache.put(feeds.sitemap(url, entries))
        for code, edition in self._editions.items():
            pages = [(entry, self._shown.get(entry["path"], "")) for entry in self._catalogues[code].entries.values()]
            files |= search.search_files(code, pages, self._cache)
            if edition["feed"]:
                files[edition["feed"]] = self._cache.put(feeds.atom(url, edition, self._dated(code)))
        return files

    def _list(self, template: str, path: str, title: str, description: str, more: Context) -> Files:
        """Lay out a page of a language that has no source."""
        language, name = path.split("/")

        def context() -> Context:
            page = plain_entry(name, path, title, description, self._settings.languages[language])
            page |= {
                "toc": [],
                "has_math": False,
                "explorables": [],
                "is_live": False,
                "image": self._editions[language]["image"],
            }
            paths = {code: f"{code}/{name}" for code in self._catalogues if f"{code}/{name}" in self._list_paths}
            return self._language_context(page, language, paths) | more

        return self._filled(self._shell(template, path, more, context), path, "")

    def _filled(self, shell: Shell, path: str, content: str) -> Files:
        self.keys_read.update(shell.keys_read)
        return shell.files | {path: self._cache.put(shell.html.replace(CONTENT, content).encode())}

    def _shell(self, template: str, path: str, key: Any, context: Callable[[], Context]) -> Shell:
        """`context` may depend on `key`, the settings and the catalogues."""

        def lay_out() -> Shell:
            files: Files = {}
            site = {"url": self._settings.url, "provenance": self._settings.provenance, "kind": self._settings.kind}
            whole: Context = {"root": to_root(path), "site": site, "palette": self._settings.palette}
            whole |= {"editions": list(self._editions.values())} | context()

            def asset(name: str) -> str:
                published = assets.publish(self._cache, f"templates/{name}")
                files.update(published.files)
                return f"{whole['root']}{published.path}"

            self._dresser.keys_read.clear()
            dressed = {name: self._dresser.dress(name, value) for name, value in whole.items()}
            return Shell(render(template, dressed, self._cache, asset), files, sorted(self._dresser.keys_read))

        return self._cache.memo(Shell, f"layout of {path}", (key, self._digest), lay_out)

    def _page_context(self, page: Context, language: str) -> Context:
        name, catalogue = page["name"], self._catalogues[language]
        paths = {code: page_path(name, code) for code in self._catalogues if self._exists(name, code)}
        if self._settings.kind == "book":
            whole, chapters = catalogue.entries[""], catalogue.pages
        else:
            whole = catalogue.entries[page["series"] or name]
            chapters = whole["chapters"]
        number = page["number"]
        return self._language_context(page, language, paths) | {
            "series": whole if whole["chapters"] else None,
            "chapters": chapters,
            "previous": chapters[number - 2] if number > 1 else whole if number else None,
            "next": chapters[number] if number < len(chapters) else None,
        }

    def _language_context(self, page: Context, code: str, paths: dict[str, str]) -> Context:
        language, catalogue = self._settings.languages[code], self._catalogues[code]
        return {
            "language": language.tag,
            "words": language.words,
            "edition": self._editions[code],
            "symbols": language.symbols._asdict(),
            "page": {"content": CONTENT} | page | {"has_math": page["has_math"] or catalogue.has_math},
            "pages": catalogue.pages,
            "tags": catalogue.tags,
            "series": None,
            "chapters": catalogue.pages if self._settings.kind == "book" else [],
            "previous": None,
            "next": None,
            "translations": [
                {key: edition[key] for key in ("language", "name")}
                | {"path": paths.get(other, edition["path"]), "exists": other in paths}
                for other, edition in self._editions.items()
            ],
        }

    def _exists(self, name: str, language: str) -> bool:
        return not name or source_file(name, language) in self._documents

    def _dated(self, language: str) -> list[Entry]:
        return [
            entry for name, entry in self._catalogues[language].entries.items() if name and feeds.last_change(entry)
        ]

    def _card(self, title: str, language: str) -> Files:
        """A preview's picture needs an absolute address, so there is none without the site's url."""
        if not self._settings.url:
            return {}
        key = (title, self._settings.languages[language].title, self._settings.palette["light"])

        def draw() -> str:
            return self._cache.put(draw_card(*key))

        blob = self._cache.memo(str, f"card {fingerprint(key)}", None, draw)
        return {assets.asset_path("card.png", blob): blob}

    @cached_property
    def _catalogues(self) -> dict[str, Catalogue]:
        return {code: catalogue_of(self._project, self._documents, code) for code in self._settings.languages}

    @cached_property
    def _list_paths(self) -> set[str]:
        paths = {tag["path"] for catalogue in self._catalogues.values() for tag in catalogue.tags}
        paths |= {f"{code}/{TAGS}" for code, catalogue in self._catalogues.items() if catalogue.tags}
        return paths | {f"{code}/{NUMBERS}" for code in self._catalogues}

    @cached_property
    def _editions(self) -> dict[str, Context]:
        return {
            code: {
                "language": language.tag,
                "name": language.name,
                "title": language.title,
                "words": language.words,
                "path": page_path("", code),
                "description": self._catalogues[code].entries[""]["description"],
                "image": next(iter(self._card(self._catalogues[code].entries[""]["title"], code)), ""),
                "feed": f"{code}/{feeds.FEED}" if self._settings.url and self._dated(code) else "",
            }
            for code, language in self._settings.languages.items()
        }

    @cached_property
    def _dresser(self) -> Dresser:
        return Dresser()

    @cached_property
    def _digest(self) -> str:
        return fingerprint([self._settings, [catalogue.entries for catalogue in self._catalogues.values()]])
