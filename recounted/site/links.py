"""Fill the holes in a document: check and rewrite its links, and put in its pictures and explorables."""

import posixpath
import re
from html import escape
from typing import NamedTuple
from urllib.parse import unquote

from recounted.base.faults import Fault, Mistake, has_error, suggestion
from recounted.base.text import nfc
from recounted.cache.memo import Cache
from recounted.markup.document import ELSEWHERE, HOLE, Link
from recounted.project.pages import Project, Source
from recounted.scripts.runner import Runner, Script
from recounted.site import assets, pictures
from recounted.site.addresses import check_choice, named_file, page_path, relative, to_root
from recounted.site.documents import Document

PARTS = re.compile(r"([^?#]*)([^#]*)#?(.*)", re.DOTALL)


class Explorable(NamedTuple):
    id: str  # of its figure
    script: str
    imports: list[str]


class Linked(NamedTuple):
    html: str
    explorables: list[Explorable]
    files: dict[str, str]
    faults: list[Fault]


def script_for(link: Link, source: Source, runner: Runner) -> Script | None:
    """Return the script that a link needs, if it needs one."""
    if link.role == "picture" and link.address.endswith(".py") and not ELSEWHERE.match(link.address):
        return runner.find("figure", named_file(link.address, source), source.page)
    if link.role == "explorable data":
        file = posixpath.splitext(named_file(link.address, source))[0] + ".py"
        try:
            return runner.find("data", file, source.page)
        except Mistake:
            return None  # an explorable need not have data
    return None


class Linker:
    def __init__(
        self, source: Source, project: Project, documents: dict[str, Document], runner: Runner, cache: Cache
    ) -> None:
        self._source, self._project, self._documents = source, project, documents
        self._runner, self._cache = runner, cache
        self._path = page_path(source.page, source.language)
        self._root = to_root(self._path)
        self._linked = Linked("", [], {}, [])
        self._is_wide: dict[str, bool] = {}

    def link(self) -> Linked:
        document = self._documents[self._source.file]
        fillings = [self._fill(link) for link in document.links]
        html = HOLE.sub(lambda hole: fillings[int(hole[1])], self._cache.get(document.html).decode())
        return self._linked._replace(html=html)

    def _fill(self, link: Link) -> str:
        try:
            match link.role:
                case "picture":
                    return self._picture(link)
                case "figure class":
                    classes = f"{'wide' * self._is_wide.get(link.address, False)} {link.attributes}".strip()
                    return classes and f' class="{classes}"'
                case "explorable":
                    return self._explorable(link)
                case "explorable data":
                    return self._explorable_data(link)
            # The quotes around it may be missing in raw HTML.
            return escape(re.sub(r"\s", "%20", self._address(link)))
        except Mistake as mistake:
            verb = "link to" if link.role == "address" else "show"
            self._linked.faults.append(
                Fault(self._source.file, link.line, f"cannot {verb} {link.address!r}: {mistake}")
            )
            return ""

    def _address(self, link: Link) -> str:
        if ELSEWHERE.match(address := link.address):
            return address
        path, query, anchor = PARTS.fullmatch(address).groups()  # type: ignore[union-attr]
        if path.startswith("www."):
            raise Mistake("another site's address begins with https://")
        if path.startswith("/"):
            raise Mistake("an address from the root breaks under a base path; name the file, as in ../other/en.md")
        file = named_file(path, self._source) if path else self._source.file
        if (in_folder := f"{file}/{self._source.language}.md") in self._documents or in_folder in self._project.drafts:
            file = in_folder
        if file in self._project.drafts:
            raise Mistake("that page is a draft; publish it, or remove the link")
        if file in self._project.unreadable:
            return ""
        if file not in self._documents:
            return self._root + self._publish(file, link).path + address.removeprefix(path)
        self._check_anchor(nfc(unquote(anchor)), file)
        target = self._project.sources[file]
        page = relative(page_path(target.page, target.language), self._path) if path else ""
        return page + query + (anchor and f"#{anchor}") or "#"

    def _check_anchor(self, anchor: str, file: str) -> None:
        document = self._documents[file]
        is_half_written = has_error(document.faults) and file != self._source.file
        if anchor not in ("", "top") and anchor not in document.anchors and not is_half_written:
            raise Mistake(f"{file} has no id {anchor!r}{suggestion(anchor, document.anchors)}")

    def _publish(self, file: str, link: Link) -> assets.Asset:
        if link.typed:
            folder = named_file(posixpath.dirname(unquote(link.typed.before)), self._source)
            check_choice(self._cache, file, folder, unquote(link.typed.after))
        asset = assets.publish(self._cache, file)
        self._linked.files.update(asset.files)
        return asset

    def _picture(self, link: Link) -> str:
        if ELSEWHERE.match(link.address):
            return pictures.image(escape(link.address), link.attributes)
        if not (script := script_for(link, self._source, self._runner)):
            path = PARTS.fullmatch(link.address)[1]  # type: ignore[index]
            address = self._root + self._publish(file := named_file(path, self._source), link).path
            size = pictures.size_of(self._cache, file)
            return pictures.image(address + escape(link.address.removeprefix(path)), link.attributes, size)
        if not (drawn := self._runner.result(script)):
            return ""
        versions = drawn[self._source.language]
        self._is_wide[link.address] = pictures.is_wide(versions)
        return pictures.drawing(link.address, versions, link.attributes, self._root, self._linked.files)

    def _explorable(self, link: Link) -> str:
        if not link.address.endswith((".js", ".mjs")):
            raise Mistake('an explorable is a JavaScript module, as in explorable="slider.js"')
        asset = self._publish(named_file(link.address, self._source), link)
        imports = [self._root + path for path in asset.files if path != asset.path and path.endswith((".js", ".mjs"))]
        self._linked.explorables.append(Explorable(link.attributes, self._root + asset.path, imports))
        return f' data-explorable="{self._root}{asset.path}"'

    def _explorable_data(self, link: Link) -> str:
        script = script_for(link, self._source, self._runner)
        if not (script and (data := self._runner.result(script))):
            return ""
        text = self._cache.get(data[self._source.language]).decode().replace("<", "\\u003c")
        return f'<script type="application/json">{text}</script>'
