"""Put each page in its layout, and make the pages that have no source: lists of numbers, root, 404 and sitemap."""

from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from recounted.cache.digests import fingerprint
from recounted.cache.memo import Cache
from recounted.markup.document import hole
from recounted.project.pages import Project, source_file
from recounted.scripts.runner import Values
from recounted.site import assets, provenance
from recounted.site.addresses import page_path, to_root
from recounted.site.documents import Document
from recounted.site.links import Linked
from recounted.site.quotes import Quote

CONTENT = hole(0)
NUMBERS = "numbers.html"
Context = dict[str, Any]
Files = dict[str, str]  # blobs, by path in the site


class Shell(NamedTuple):
    """A rendered layout, with a hole for the page's text. An edit to the prose alone reuses it."""

    html: str
    files: Files


class Layouts:
    def __init__(self, project: Project, documents: dict[str, Document], cache: Cache) -> None:
        self._project, self._settings, self._documents, self._cache = project, project.settings, documents, cache

    def page(self, name: str, language: str, linked: Linked | None) -> Files:
        """Lay out a page. With nothing `linked`, it is a front page that the author has not written."""
        file = source_file(name, language)
        document, source = self._documents.get(file), self._project.sources.get(file)
        entry = self._entry(name, language)
        card = self._card(entry["title"], language)
        details = {
            "toc": document.headings if document else [],
            "has_math": bool(document and document.has_math),
            "explorables": linked.explorables if linked else [],
            "draft": bool(source and source.front.is_draft),
            "image": next(iter(card), ""),
        }
        path = entry["path"] + "index.html"
        template = "page.html" if name else "front.html"
        shell = self._shell(template, path, details, lambda: self._page_context(entry | details, language))
        html = shell.html.replace(CONTENT, linked.html if linked else "")
        return shell.files | card | {path: self._cache.put(html.encode())}

    def numbers(self, language: str, quotes: Callable[[str], list[Quote]], values: Callable[[str], Values]) -> Files:
        entries = [
            entry for entry in self._outline[language] if source_file(entry["name"], language) in self._documents
        ]
        files = [source_file(entry["name"], language) for entry in entries]
        sections = [provenance.section(e, quotes(file), values(file)) for e, file in zip(entries, files, strict=True)]
        words, path = self._settings.languages[language].words, f"{language}/{NUMBERS}"
        page = _describe(NUMBERS, path, words["numbers"], words["numbers_description"])
        page |= {
            "toc": [],
            "has_math": False,
            "explorables": [],
            "draft": False,
            "image": self._editions[language]["image"],
        }

        def context() -> Context:
            paths = {code: f"{code}/{NUMBERS}" for code in self._settings.languages}
            return self._language_context(page, language, paths) | {"sections": [s for s in sections if s["numbers"]]}

        return self._whole(NUMBERS, path, sections, context)

    def site_wide(self) -> Files:
        files = self._whole("index.html", "index.html", None, dict)
        files |= self._whole("404.html", "404.html", None, lambda: {"root": urlsplit(self._settings.url).path or "/"})
        if url := self._settings.url:
            paths = [entry["path"] for entries in self._outline.values() for entry in entries]
            rows = "".join(f"<url><loc>{escape(url + quote(path))}</loc></url>\n" for path in paths)
            start = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- generator: Recounted -->\n'
            sitemap = f'{start}<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{rows}</urlset>\n'
            files["sitemap.xml"] = self._cache.put(sitemap.encode())
        return files

    def _whole(self, template: str, path: str, key: Any, context: Callable[[], Context]) -> Files:
        shell = self._shell(template, path, key, context)
        return shell.files | {path: self._cache.put(shell.html.replace(CONTENT, "").encode())}

    def _shell(self, template: str, path: str, key: Any, context: Callable[[], Context]) -> Shell:
        """`context` may depend on `key`, the settings and the outline."""

        def render() -> Shell:
            from recounted.site.templates import render

            files: Files = {}
            site = {"url": self._settings.url, "provenance": self._settings.provenance}
            whole: Context = {"root": to_root(path), "site": site, "palette": self._settings.palette}
            whole |= {"editions": list(self._editions.values())} | context()

            def asset(name: str) -> str:
                published = assets.publish(self._cache, f"templates/{name}")
                files.update(published.files)
                return f"{whole['root']}{published.path}"

            return Shell(render(template, whole, self._cache, asset), files)

        return self._cache.memo(Shell, f"layout of {path}", (key, self._digest), render)

    def _page_context(self, page: Context, language: str) -> Context:
        name, outline = page["name"], self._outline[language]
        paths = {code: page_path(name, code) for code in self._settings.languages if self._exists(name, code)}
        place = [entry["name"] for entry in outline].index(name)
        neighbours = {"previous": outline[place - 1] if place else None, "next": [*outline, None][place + 1]}
        return self._language_context(page | {"number": place}, language, paths) | neighbours

    def _language_context(self, page: Context, code: str, paths: dict[str, str]) -> Context:
        language = self._settings.languages[code]
        return {
            "language": self._editions[code]["language"],
            "words": language.words,
            "edition": self._editions[code],
            "symbols": language.symbols._asdict(),
            "page": {"number": 0, "content": CONTENT} | page,
            "pages": self._outline[code][1:],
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

    def _entry(self, name: str, language: str) -> Context:
        path = page_path(name, language)
        if not (document := self._documents.get(source_file(name, language))):
            return _describe(name, path, self._settings.languages[language].title, "")
        markup = {"heading": document.title_html, "summary": document.description_html}
        return _describe(name, path, document.title, document.description) | markup

    def _card(self, title: str, language: str) -> Files:
        """A preview's picture needs an absolute address, so there is none without the site's url."""
        if not self._settings.url:
            return {}
        key = (title, self._settings.languages[language].title, self._settings.palette["light"])

        def draw() -> str:
            from recounted.site.card import draw_card

            return self._cache.put(draw_card(*key))

        blob = self._cache.memo(str, f"card {fingerprint(key)}", None, draw)
        return {assets.asset_path("card.png", blob): blob}

    @cached_property
    def _outline(self) -> dict[str, list[Context]]:
        """Each language's pages in reading order, the front page first."""
        orders: dict[str, float] = {}
        for source in self._project.sources.values():  # an order given in one language holds in all
            orders[source.page] = min(source.front.order, orders.get(source.page, source.front.order))
        names = ["", *sorted(orders.keys() - {""}, key=lambda name: (orders[name], name.split("/")))]
        return {
            code: [self._entry(name, code) for name in names if self._exists(name, code)]
            for code in self._settings.languages
        }

    @cached_property
    def _editions(self) -> dict[str, Context]:
        return {
            code: {
                "language": code.replace("_", "-"),
                "name": language.name,
                "title": language.title,
                "words": language.words,
                "path": page_path("", code),
                "description": self._outline[code][0]["description"],
                "image": next(iter(self._card(self._outline[code][0]["title"], code)), ""),
            }
            for code, language in self._settings.languages.items()
        }

    @cached_property
    def _digest(self) -> str:
        return fingerprint([self._settings, self._outline])


def _describe(name: str, path: str, title: str, description: str) -> Context:
    texts = {"title": title, "description": description, "heading": escape(title), "summary": escape(description)}
    return {"name": name, "path": path} | texts
