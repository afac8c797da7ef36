"""Citations as in Pandoc, `[see @a, p. 3; @b]` and `@a`, and the list of references that ends the page."""

import re
from functools import cached_property
from html import escape, unescape
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from recounted.markup.bibliography import FILE, PROSE, Citation, Cite
from recounted.markup.features.headings import HEADINGS
from recounted.markup.page import AFTER_INLINE, BEFORE_INLINE, Page

KEY = r"(?<![\w./@])@(?:\{([^\s{}]++)\}|([^\W_]++(?>(?:[_:./+-]++[^\W_]++)*)))"
NOT_A_LINK = r"(?!\(\ufdd0|\[(?!-?@))"
BRACKETS = re.compile(rf"(?<!!)\[([^\[\]@]*+@[^\[\]]*+)\]{NOT_A_LINK}")
# A word and numbers: "p. 3", "chapters 3, 4–6", "§ 2.1". They are no results, so they are kept from the checks.
LOCATOR = r"(?:[^\W\d_]++\.?\s*+|§++\s*+)?\d++(?>(?:(?:[.:–-]++|,\s++|\s(?:[^\W\d_]{1,3}|&)\s)\d++)*)\w*+(?!\s?%)"
CITE = re.compile(rf"(.*?)(-?){KEY}(?:,?\s*+({LOCATOR}))?(.*)", re.DOTALL)
IN_SENTENCE = re.compile(rf"{KEY}(?:\s\[(?:({LOCATOR})([^\[\]@]*+))\]{NOT_A_LINK})?")
ANY = re.compile(f"{BRACKETS.pattern}|{IN_SENTENCE.pattern}")
BETWEEN_CITES = re.compile(r";(?=[^;]*@)|,(?=\s*-?@)")
JOINED = "\ufdd6"  # for a line's end inside a citation, so that the checks still count it
PLACE = re.compile(f"{PROSE}(\\d+){PROSE}")


def extend(page: Page) -> None:
    page.as_html["citation"] = lambda span: span.text
    page.as_text["citation"] = lambda span: unescape(re.sub("<[^>]*>", "", span.text))
    page.on_tree(BEFORE_INLINE, _cite)
    page.on_tree(AFTER_INLINE, _unlink_in_links)


def _cite(page: Page, root: Element) -> None:
    """All are found before any is written, since one work may make another 2008a."""
    for span in (*page.spliced.fields.values(), *(span for span in page.spans if span.kind == "attributes")):
        if found := re.search(r"\[-?@\w[^\[\]]*\]", span.text):
            page.warn(span.line, f"{page.plain(found[0])} is shown as text; cite it in the page's own text")
    reader = _Reader(page)
    texts = {element: reader.read(element) for element in root.iter() if "@" in (element.text or "")}
    if not reader.citations:
        return
    cited = page.setting.cite(reader.citations)
    page.faults += cited.faults

    def write(place: re.Match[str]) -> str:
        parts = PLACE.split(cited.citations[int(place[1])])
        parts[::2] = [html and page.raw(html, "citation") for html in parts[::2]]
        parts[1::2] = [reader.prose[int(number)] for number in parts[1::2]]
        return "".join(parts)

    for element, text in texts.items():
        page.texts[element] = (written := PLACE.sub(write, text)).replace(JOINED, "\n")
        written = written.replace(JOINED, "")
        element.text = AtomicString(written) if isinstance(element.text, AtomicString) else written
    _add_list(page, root, cited.entries)


def _add_list(page: Page, root: Element, entries: dict[str, str]) -> None:
    """A heading that ends the page is the list's, as in Pandoc."""
    blocks = [block for block in root if block.tag != "footnote"]
    if not blocks or blocks[-1].tag not in HEADINGS:
        SubElement(root, "h2").text = page.raw(escape(page.words["references"]), "citation")
    items = "".join(f'<li id="{escape(name)}">{html}</li>\n' for name, html in entries.items())
    SubElement(root, "ul", {"class": "references"}).text = page.raw(f"\n{items}")
    page.anchors += entries
    page.has_math |= "<math" in items


def _unlink_in_links(page: Page, root: Element) -> None:
    for link in root.iter("a") if page.cited else ():
        for marker in page.markers("".join(link.itertext()), "citation"):
            page.change(marker, text=re.sub(r"</?a\b[^>]*>", "", page.span(marker).text))


class _Reader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.citations: list[Citation] = []
        self.prose: list[str] = []  # the author's words inside them

    @cached_property
    def _keys(self) -> set[str]:
        return set(self._page.setting.citable())

    def read(self, element: Element) -> str:
        """Return its text, with a place for each citation."""
        page, text = self._page, element.text or ""
        done = rows_down = 0

        def take(found: re.Match[str]) -> str:
            nonlocal done, rows_down
            rows_down, done = rows_down + text.count("\n", done, found.start()), found.start()
            line = page.line(element, rows_down)
            citation = self._in_brackets(found[1], line) if found[1] else self._in_sentence(found, line)
            if not citation:
                return found[0]
            for cite in citation.cites:
                page.cited.setdefault(cite.key, line)
            self.citations.append(citation)
            return f"{PROSE}{len(self.citations) - 1}{PROSE}" + JOINED * found[0].count("\n")

        return ANY.sub(take, text)

    def _in_brackets(self, text: str, line: int) -> Citation | None:
        found = [CITE.fullmatch(part.strip()) for part in BETWEEN_CITES.split(text)]
        if not all(found) or text.lower() in self._page.md.references:
            return None
        cites = []
        for before, dash, braced, plain, locator, after in (match.groups("") for match in filter(None, found)):
            if (key := braced or plain) not in self._keys:
                if self._keys or not before:  # [ask @someone] is prose in a project that cites nothing
                    self._refuse(key, line)
                return None
            if other := re.search(KEY, after):
                self._page.fault(line, f"put a semicolon between @{key} and {other[0]}")
            cites.append(Cite(key, self._prose(before), " ".join(locator.split()), self._prose(after), not dash))
        return Citation(tuple(cites), in_sentence=False)

    def _in_sentence(self, found: re.Match[str], line: int) -> Citation | None:
        """With a key that is not known, it may be someone's handle."""
        _, braced, plain, locator, after = found.groups("")
        if (key := braced or plain) in self._keys:
            return Citation((Cite(key, "", " ".join(locator.split()), self._prose(after)),), in_sentence=True)
        if self._keys and (hint := self._page.suggestion(key, self._keys) or _looks_like_a_key(key)):
            self._page.warn(line, f"@{key} is shown as text, as \\@{key} would be: {FILE} has no such key{hint}")
        return None

    def _refuse(self, key: str, line: int) -> None:
        if self._keys:
            self._page.fault(line, f"{FILE} has no key {key!r}{self._page.suggestion(key, self._keys)}")
        else:
            self._page.fault(line, f"cannot cite {key!r}: put its entry in {FILE}, or write \\@ for the sign itself")

    def _prose(self, text: str) -> str:
        self.prose.append(text.replace("\n", " "))
        return text and f"{PROSE}{len(self.prose) - 1}{PROSE}"


def _looks_like_a_key(key: str) -> str:
    return "; add its entry" if re.search(r"[^\W\d][_:]?(?:1[5-9]|20)\d\d", key) else ""
