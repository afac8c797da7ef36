"""Fill the holes in a document: check and rewrite its links, and put in its pictures and explorables."""

import posixpath
import re
from functools import partial
from html import escape
from typing import NamedTuple
from urllib.parse import unquote

from recounted.base.faults import Fault, Mistake
from recounted.base.text import nfc
from recounted.cache.memo import Cache
from recounted.markup.document import ELSEWHERE, HOLE, Link
from recounted.project.pages import Project, Source
from recounted.scripts.runner import Runner, Script
from recounted.site import assets, pictures
from recounted.site.addresses import check_choice, named_file, page_path, to_root
from recounted.site.destinations import Destinations
from recounted.site.documents import Document
lazy from recounted.site.live_links import LiveLinker

PARTS = re.compile(r"([^?#]*)([^#]*)#?(.*)", re.DOTALL)
OPENING = re.compile(rf'<a(?= )[^<>]*? href="{HOLE.pattern}"[^<>]*')  # as markup/ writes it, less the last >
# A browser shows these. Any other file is saved, and should then have its own name rather than its hash.
SHOWN = re.compile(r"\.(?:html?|pdf|txt|svg|png|jpe?g|gif|webp|avif|mp[34]|webm|og[agv]|wav|m4a|mov)$", re.IGNORECASE)


class Explorable(NamedTuple):
    id: str  # of its figure
    script: str
    imports: list[str]


class Linked(NamedTuple):
    html: str
    explorables: list[Explorable]
    files: dict[str, str]
    faults: list[Fault]
    is_live: bool = False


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


def _with(opening: str, attributes: dict[str, str]) -> str:
    """Add to a tag's opening the attributes to which the author has given no value."""
    for key, value in attributes.items():
        if not re.search(f' {key}="[^"]', opening):
            opening = f'<a {key}="{escape(value)}"' + re.sub(rf'("[^"]*")| {key}(?:="")?(?= |$)', r"\1", opening[2:])
    return opening


class Linker:
    def __init__(
        self, source: Source, project: Project, documents: dict[str, Document], runner: Runner, cache: Cache
    ) -> None:
        self._source, self._project, self._documents = source, project, documents
        self._runner, self._cache = runner, cache
        self._pages = Destinations(source, project, documents)
        self._root = to_root(page_path(source.page, source.language))
        self._linked = Linked("", [], {}, [])
        self._is_wide: dict[str, bool] = {}
        self._extras: dict[Link, dict[str, str]] = {}  # the attributes that a link gains by where it leads
        self._live: LiveLinker | None = None

    def link(self) -> Linked:
        document = self._documents[self._source.file]
        html = self._cache.get(document.html).decode()
        if document.live:
            files, faults = self._linked.files, self._linked.faults
            self._live = LiveLinker(self._source, document, self._runner, self._cache, files, faults)
        fillings = [self._fill(link) for link in document.links]
        has_extras = any(self._extras.values())

        def finish(html: str) -> str:
            if has_extras:
                html = OPENING.sub(lambda tag: _with(tag[0], self._extras.get(document.links[int(tag[1])], {})), html)
            return HOLE.sub(lambda hole: fillings[int(hole[1])], html)

        html, data = self._live.link(html, finish, self._root) if self._live else (finish(html), "")
        return self._linked._replace(html=html + data, is_live=bool(data))

    def _fill(self, link: Link) -> str:
        try:
            match link.role:
                case "picture":
                    return self._picture(link)
                case "reference":
                    return self._reference(link)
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
            verb = {"address": "link to", "reference": "refer to"}.get(link.role, "show")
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
        if (file := self._pages.resolve(file)) in self._project.unreadable:
            return ""
        if file not in self._documents:
            self._extras[link] = {} if SHOWN.search(file) else {"download": posixpath.basename(file)}
            return self._root + self._publish(file, link).path + address.removeprefix(path)
        self._pages.check_anchor(nfc(unquote(anchor)), file)
        self._extras[link] = self._pages.language_marks(file)
        page = self._pages.address(file) if path else ""
        return page + query + (anchor and f"#{anchor}") or "#"

    def _reference(self, link: Link) -> str:
        text, attributes = self._pages.reference(link.address)
        return _with('<a class="reference"', attributes) + f">{escape(text)}</a>"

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
        write = partial(self._drawing, link)
        return self._live.picture(link, script, drawn, write) if self._live else write(drawn[self._source.language])

    def _drawing(self, link: Link, versions: list[pictures.Version]) -> str:
        versions = versions[-1:] if link.is_part else versions  # beside another, it has the room of a phone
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
