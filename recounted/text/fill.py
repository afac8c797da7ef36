"""Write the element tree as HTML, and put each set-aside span back in the form that its place needs."""

import re
from html import escape, unescape
from urllib.parse import quote
from xml.etree.ElementTree import Element

from recounted.base.faults import suggestion
from recounted.cache.memo import Cache
from recounted.text import marks, tex
from recounted.text.highlight import code_block
from recounted.text.leaves import BARE, RAW
from recounted.text.printed import Printed
from recounted.text.quotes import number_id
from recounted.text.sheet import NUMBERED, Link, Sheet
from recounted.text.weave import Span

VOID = ("br", "hr")
INLINE = ("a", "em", "strong", "del", "span")
# Assistive software may read no name out of MathML. Elsewhere a label would only hide the formula's structure.
NEEDS_A_NAME = ("a", "th", "summary", "h1", "h2", "h3", "h4", "h5", "h6")
LONE_FORMULA = re.compile(r"<math>(?:(?!<math).)*</math>")
LONE_MARKUP = re.compile(r"&(?!#?\w+;)|[<>]")  # an entity passes through
# A browser may break a line between a formula and the punctuation that touches it.
TOKEN_WITH_PUNCTUATION = re.compile(f"([(“]?)({marks.START}[a-z]\\d+{marks.END})([.,:?!)”]*;?)")
RUNS_CODE = re.compile(r"[\s\x00-\x20]*(?:javascript|vbscript|data):", re.IGNORECASE)
SCRIPT_ATTRIBUTE = re.compile(r"""\s(?:on\w+|srcdoc)\s*=\s*(?:"[^"]*"|'[^']*'|\S+)""", re.IGNORECASE)


class Filler:
    def __init__(self, sheet: Sheet, cache: Cache, page: str, provenance: bool) -> None:
        self._sheet, self._cache, self._page = sheet, cache, page
        self._traces_numbers = provenance
        self.cited: dict[str, int] = {}  # the footnotes' numbers, in the order of their first mention
        self.has_math = False
        self._is_in_raw_block = False  # where SVG text and the like could not hold a <span>

    def element(self, element: Element) -> str:
        if element.tag == "img":
            return self._picture(element)
        if element.tag == RAW:
            return self._raw_block(element.text or "") + "\n"
        if element.tag == "figure" and element.find("div/img") is not None:
            return self._figure(element)
        if element.tag == BARE:
            return self.content(element) + "\n"
        start = f"<{element.tag}{self._attributes(element.attrib)}>"
        content = self.content(element)
        if element.tag in NEEDS_A_NAME and LONE_FORMULA.fullmatch(content):
            content = f'<math aria-label="{escape(tex.to_text(content))}">' + content.removeprefix("<math>")
        html = start if element.tag in VOID else f"{start}{content}</{element.tag}>"
        return html if element.tag in INLINE else html + "\n"

    def content(self, element: Element) -> str:
        parts = [self.html(element.text or "")]
        parts += [self.element(child) + self.html(child.tail or "") for child in element]
        return "".join(parts).removesuffix("\n")

    def html(self, text: str, *, keeps_entities: bool = True) -> str:
        escaped = LONE_MARKUP.sub(lambda found: escape(found[0]), text) if keeps_entities else escape(text)
        return TOKEN_WITH_PUNCTUATION.sub(self._span_in_prose, escaped)

    def plain(self, text: str) -> str:
        """Return text with no markup, not yet escaped."""
        return marks.TOKEN.sub(lambda token: self._span_as_text(self._sheet.woven.span(token[0])), text)

    def _raw_block(self, text: str) -> str:
        self._is_in_raw_block = True
        html = TOKEN_WITH_PUNCTUATION.sub(self._span_in_prose, text)
        self._is_in_raw_block = False
        return html

    def _attributes(self, attributes: dict[str, str]) -> str:
        return "".join(f' {key}="{self._attribute(key, value)}"' for key, value in attributes.items())

    def _attribute(self, key: str, value: str) -> str:
        if key == "href" and marks.TOKEN.fullmatch(value):
            return self._sheet.link(self._link(self._sheet.woven.span(value)))
        self._refuse_text_in_script(f" {key}='{value}'")
        return escape(self.plain(unescape(value)))

    def _link(self, span: Span) -> Link:
        def value(token: re.Match[str]) -> str:
            text = self._sheet.woven.span(token[0]).printed.plain
            if token.start():
                return quote(text, safe="," if re.search("[?#]", span.text[: token.start()]) else ",/")
            return text  # a value that begins an address is the address

        typed = (
            unescape(span.text) if span.kind == "html address" else re.sub(r"\\([()\\_*])|(&)amp;", r"\1\2", span.text)
        )
        address = marks.TOKEN.sub(value, typed).strip()
        if RUNS_CODE.match(re.sub(r"\s", "", address)) and not RUNS_CODE.match(typed):
            self._sheet.fault(span.line, f"a value may not make an address that runs code: {address[:40]!r}")
        return Link(address, span.line)

    def _picture(self, image: Element) -> str:
        source = image.attrib.pop("src", "")
        if not marks.TOKEN.fullmatch(source):
            return self.html(image.get("alt", ""))
        link = self._link(self._sheet.woven.span(source))
        return self._sheet.link(link._replace(role="picture", attributes=self._attributes(image.attrib)))

    def _figure(self, figure: Element) -> str:
        """Leave the figure's own attributes to be finished when its picture's size is known."""
        picture = self.element(figure[0])
        link = self._sheet.links[-1]
        classes = self._sheet.link(link._replace(role="figure class", attributes=escape(figure.attrib.pop("class"))))
        attribute = data = ""
        if module := self.plain(figure.attrib.pop("data-explorable", "")):
            attribute = self._sheet.link(Link(module, link.line, "explorable", figure.get("id", "")))
            data = self._sheet.link(Link(module, link.line, "explorable data"))
        start = f"<figure{self._attributes(figure.attrib)}{classes}{attribute}>"
        return f"{start}{picture}{data}{self.element(figure[1])}</figure>\n"

    def _span_in_prose(self, found: re.Match[str]) -> str:
        before, token, after = found.groups()
        span = self._sheet.woven.span(token)
        html = before + self._span_as_html(span, token) + after
        return f'<span class="nobreak">{html}</span>' if span.kind == "math" and (before or after) else html

    def _span_as_html(self, span: Span, token: str) -> str:
        match span.kind:
            case "value":
                text, is_spaced = escape(span.printed.text), span.printed.kind == "number" and " " in span.printed.text
                attributes = self._trace(span.printed) + ' class="nobreak"' * is_spaced
                return f"<span{attributes}>{text}</span>" if attributes and not self._is_in_raw_block else text
            case "math":
                return self._math(span)
            case "equation":
                extra, number = self._sheet.equations.get(token, ({}, 0))
                attributes = self._attributes(extra | {"class": f"equation {extra.get('class', '')}".strip()})
                label = f'<span class="label">({number})</span>' if number else ""
                return f'<span{attributes}><span class="formula">{self._math(span)}</span>{label}</span>'
            case "code":
                return f"<code>{escape(span.text)}</code>"
            case "code block":
                return code_block(self._cache, span.text)
            case "raw" | "raw block":
                return span.text
            case "element":
                self._refuse_text_in_script(span.text)
                return marks.TOKEN.sub(self._span_in_element, span.text)
            case "autolink":
                link = self._link(span)
                target = link if ":" in link.address else link._replace(address=f"mailto:{link.address}")
                return f'<a href="{self._sheet.link(target)}">{escape(link.address)}</a>'
            case "reference":
                return f'<a class="reference" href="#{span.text}">{escape(self._span_as_text(span))}</a>'
            case "footnote":
                return self._footnote(span)
            case "attributes":  # with nothing to belong to, it is text
                return self.html(span.text)
        return escape(self._span_as_text(span))

    def _span_as_text(self, span: Span) -> str:
        match span.kind:
            case "value":
                return span.printed.text
            case "math" | "equation":
                return tex.to_text(self._math(span))
            case "reference":
                return self._reference(span)
            case "shown address" | "autolink":
                return self._link(span).address
            case "footnote" | "element" | "raw":
                return ""
        return self.plain(span.text)

    def _span_in_element(self, token: re.Match[str]) -> str:
        span = self._sheet.woven.span(token[0])
        if span.kind == "html address":
            return self._sheet.link(self._link(span))
        # Programs read most attributes, and people these. Spaces are escaped since the value may be unquoted.
        is_read = re.search(
            r"""\b(?:alt|title|aria-\w+|placeholder)\s*=\s*(?:"[^"]*|'[^']*)?$""", token.string[: token.start()]
        )
        return re.sub(
            r"\s", lambda space: f"&#{ord(space[0])};", escape(span.printed.text if is_read else span.printed.plain)
        )

    def _refuse_text_in_script(self, attributes: str) -> None:
        for token in marks.TOKEN.finditer(" ".join(SCRIPT_ATTRIBUTE.findall(attributes))):
            if (span := self._sheet.woven.span(token[0])).printed.kind == "text":
                self._sheet.fault(span.line, "quoted text would run as code here; put it in a data- attribute")

    def _trace(self, printed: Printed) -> str:
        identity = self._traces_numbers and number_id(self._page, printed)
        return f' data-n="{identity}"' if identity else ""

    def _math(self, span: Span) -> str:
        def value_of(token: str) -> tuple[Printed, str]:
            printed = self._sheet.woven.span(token).printed
            return printed, self._trace(printed)

        self.has_math = True
        try:
            return tex.to_mathml(span.text, span.kind == "equation", value_of, self._sheet.language.symbols.separator)
        except tex.BadTeX as error:
            self._sheet.fault(span.line + error.lines_down, str(error))
            return "<math></math>"

    def _reference(self, span: Span) -> str:
        prefix, numbers = span.text.partition("-")[0], self._sheet.numbers
        if span.text not in numbers:
            hint = suggestion(span.text, numbers) if len(self._sheet.faults) < 100 else ""
            self._sheet.fault(span.line, f"this page has no {NUMBERED[prefix]} with the id {span.text!r}{hint}")
        return self._sheet.label(prefix, numbers.get(span.text, 0))

    def _footnote(self, span: Span) -> str:
        if span.text not in self._sheet.footnotes:
            self._sheet.fault(span.line, f"the footnote [^{span.text}] has no text; add a line `[^{span.text}]: …`")
            return ""
        is_first = span.text not in self.cited
        number = self.cited.setdefault(span.text, len(self.cited) + 1)
        identity = f' id="fnref-{number}"' if is_first else ""
        return f'<sup class="footnote-ref"><a{identity} href="#fn-{number}">{number}</a></sup>'
