"""Pictures. One that is alone in its paragraph is a numbered figure, and its text is the caption."""

import posixpath
import re
from dataclasses import replace
from html import escape
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from recounted.base.faults import suggestion
from recounted.markup.attribute_values import decoded, link, write_all, write_value
from recounted.markup.document import Link
from recounted.markup.features import attributes
from recounted.markup.features.links import DESTINATION, text_in_brackets
from recounted.markup.page import BEFORE_INLINE, LAST, Page
from recounted.markup.tree import is_paragraph

FIGURE = re.compile(rf"!\[(.*)\]{DESTINATION.pattern}\s*({attributes.LIST})?", re.DOTALL)
ATTRIBUTES = ("alt", "class", "explorable", "height", "style", "title", "width")


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _make_figures)
    page.on_tree(LAST, _leave_holes)


def make_caption(page: Page, element: Element, label: str, text: str) -> Element:
    element.tag, element.text = (
        "figcaption",
        page.raw(f'<span class="label">{escape(label)}.</span>') + f" {text.strip()}",
    )
    return element


def _make_figures(page: Page, root: Element) -> None:
    for parent in list(root.iter()):
        for place, element in enumerate(parent):
            if is_paragraph(element) and (parts := FIGURE.fullmatch(element.text or "")) and _is_one_picture(parts):
                parent[place] = _figure(page, element, *parts.groups())


def _is_one_picture(parts: re.Match[str]) -> bool:
    return text_in_brackets(parts.string, 2)[0] == parts[1]


def _figure(page: Page, paragraph: Element, caption: str, address: str, *rest: str) -> Element:
    *titles, attribute_list = rest
    extra = attributes.parse(page, attribute_list) if attribute_list else {}
    source = link(page, address, 0)
    stem = posixpath.splitext(posixpath.basename(unquote(source.address)))[0]
    name = page.plain(extra.pop("id", "")) or "fig-" + re.sub(r"[^\w-]+", "-", stem)
    page.claim_id(name, source.line)
    if not extra.get("alt"):
        page.warn(source.line, 'this figure has no alt text; add {alt="what is drawn"} after it')
    for key in extra:
        if key not in ATTRIBUTES and not key.startswith(("data-", "aria-")):
            page.warn(source.line, f"a figure has no attribute {key!r}{suggestion(key, ATTRIBUTES)}")
    figure = Element("figure", {"id": name} | {key: extra.pop(key, "") for key in ("class", "explorable")})
    picture = {"src": address, "alt": extra.pop("alt", "") or caption.strip()}
    picture |= ({"title": title} if (title := "".join(filter(None, titles))) else {}) | extra
    SubElement(SubElement(figure, "div", {"class": "picture"}), "img", picture)
    figure.append(make_caption(page, paragraph, page.number("fig", name), caption))
    page.rows[figure] = page.rows[paragraph]
    return figure


def _leave_holes(page: Page, root: Element) -> None:
    """A picture's tag, and its figure's attributes, are finished once the picture is drawn and its size is known."""
    figures = {image: figure for figure in root.iter("figure") for image in figure.findall("div/img")}
    for image in list(root.iter("img")):
        source = link(page, image.attrib.pop("src"), page.line(image))
        written = write_all(page, ((key, decoded(value)) for key, value in image.items()), source.line)
        image.text = page.hole(replace(source, role="picture", attributes=written))
        image.tag, image.attrib = None, {}  # type: ignore[assignment]
        if image in figures:
            _finish_figure(page, figures[image], source)


def _finish_figure(page: Page, figure: Element, source: Link) -> None:
    classes = write_value(page, "class", figure.attrib.pop("class"), source.line)
    holes = page.hole(replace(source, role="figure class", attributes=classes))
    if typed := figure.attrib.pop("explorable"):
        module = link(page, typed, source.line)
        holes += page.hole(replace(module, role="explorable", attributes=figure.get("id", "")))
        figure[0].tail = "\n" + page.hole(replace(module, role="explorable data"))
    figure.set(holes, None)  # type: ignore[arg-type]  # an attribute with no value is written as it is
