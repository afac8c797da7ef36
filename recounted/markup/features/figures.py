"""Pictures. One that is alone in its paragraph is a numbered figure, and its text is the caption."""

import posixpath
import re
from collections import deque
from dataclasses import replace
from html import escape
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from recounted.base.faults import suggestion
from recounted.markup.attribute_values import decoded, link, write_all, write_value
from recounted.markup.document import Link
from recounted.markup.features import attributes, subfigures
from recounted.markup.features.links import DESTINATION, text_in_brackets
from recounted.markup.page import BARE, BEFORE_INLINE, LAST, Page
from recounted.markup.tree import is_paragraph

AFTER_TEXT = re.compile(rf"{DESTINATION.pattern}(?:\s*({attributes.LIST}))?(\s*)")
ATTRIBUTES = ("alt", "class", "explorable", "height", "style", "title", "width")


class Picture(NamedTuple):
    caption: str
    address: str
    title: str
    attributes: dict[str, str]


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _make_figures)
    page.on_tree(LAST, _leave_holes)


def make_caption(page: Page, element: Element, label: str, text: str) -> Element:
    element.tag, element.text = (
        "figcaption",
        page.raw(f'<span class="label">{escape(label)}.</span>') + f" {text.strip()}",
    )
    return element


def _make_figures(page: Page, parent: Element) -> None:
    """They are numbered as they are read, inside boxes and lists too."""
    blocks, kept = deque(parent), []
    while blocks:
        _make_figures(page, block := blocks.popleft())
        text, caption = subfigures.split_caption(block.text or "") if is_paragraph(block) else ("", "")
        has_next = bool(blocks) and not caption and _is_caption(blocks[0])
        if pictures := _pictures(page, text, bool(caption) or has_next):
            block = _figure(page, block, pictures, blocks.popleft() if has_next else block if caption else None)
        elif _is_caption(block) and "id" in attributes.split_trailing(page, block.text or "")[1]:
            page.warn(page.line(block), "this numbers no figure; put it under a paragraph of pictures alone")
        elif "![" in text:
            _warn_of_lost_captions(page, block, text)
        kept.append(block)
    parent[:] = kept


def _warn_of_lost_captions(page: Page, paragraph: Element, text: str) -> None:
    for down, row in enumerate(text.split("\n")):
        if any(map(_has_caption, _pictures(page, row, has_caption=False))):
            message = "this picture's caption is not shown; put a blank line between it and the text beside it"
            page.warn(page.line(paragraph, down), message)


def _has_caption(picture: Picture) -> bool:
    """Its text can be nothing else, if it has an alt too."""
    return bool(picture.caption and picture.attributes.get("alt"))


def _is_caption(block: Element) -> bool:
    return is_paragraph(block) and (block.text or "").startswith(subfigures.CAPTION)


def _pictures(page: Page, text: str, has_caption: bool) -> list[Picture]:
    """Return them if the text is nothing else. Several on one line stay in it, unless that would lose a caption."""
    pictures: list[Picture] = []
    position, share_a_line = 0, False
    while text.startswith("![", position):
        caption, position, is_closed = text_in_brackets(text, position + 2)
        if not (is_closed and (found := AFTER_TEXT.match(text, position))):
            return []
        address, *titles, attribute_list, space = found.groups("")
        extra = attributes.parse(page, attribute_list) if attribute_list else {}
        pictures.append(Picture(caption.strip(), address, "".join(titles), extra))
        position = found.end()
        share_a_line |= position < len(text) and "\n" not in space
    has_caption |= any(map(_has_caption, pictures))
    return pictures if position == len(text) and (has_caption or not share_a_line) else []


def _figure(page: Page, paragraph: Element, pictures: list[Picture], under: Element | None) -> Element:
    """`under` is the paragraph that ends with a caption for them all, if there is one."""
    typed = subfigures.split_caption(f"\n{under.text}")[1] if under is not None else ""
    caption, extra = attributes.split_trailing(page, typed.removeprefix(subfigures.CAPTION))
    if len(pictures) == 1:
        (picture,) = pictures
        figure = _with_picture(page, picture._replace(attributes=picture.attributes | extra), is_captioned=bool(typed))
        label, caption = page.number("fig", figure.attrib["id"]), caption if typed else picture.caption
    else:
        figure = Element("figure", {"class": "with-parts"})
        attributes.apply(page, extra, figure, page.line(paragraph if under is None else under))
        label = page.number("fig", page.plain(extra.get("id", "")))
        parts = [(_with_picture(page, picture), picture.caption) for picture in pictures]
        figure.append(subfigures.side_by_side(page, parts, page.line(paragraph)))
    if under is not None and under is not paragraph:
        paragraph.tag, paragraph.text = BARE, ""  # it stays for the checks, which read its text
        figure.append(paragraph)
    figure.append(make_caption(page, paragraph if under is None else under, label, caption))
    page.rows[figure] = page.rows[paragraph]
    return figure


def _with_picture(page: Page, picture: Picture, is_captioned: bool = False) -> Element:
    """Return a figure that has no caption yet. If one is to come from elsewhere, the picture's own text is its alt."""
    caption, address, title, extra = picture
    source = link(page, address, 0)
    stem = posixpath.splitext(posixpath.basename(unquote(source.address)))[0]
    name = page.plain(extra.pop("id", "")) or "fig-" + re.sub(r"[^\w-]+", "-", stem)
    page.claim_id(name, source.line)
    if not (extra.get("alt") or (is_captioned and caption)):
        page.warn(source.line, 'this figure has no alt text; add {alt="what is drawn"} after it')
    for key in extra:
        if key not in ATTRIBUTES and not key.startswith(("data-", "aria-")):
            page.warn(source.line, f"a figure has no attribute {key!r}{suggestion(key, ATTRIBUTES)}")
    figure = Element("figure", {"id": name} | {key: extra.pop(key, "") for key in ("class", "explorable")})
    image = {"src": address, "alt": extra.pop("alt", "") or caption} | ({"title": title} if title else {}) | extra
    SubElement(SubElement(figure, "div", {"class": "picture"}), "img", image)
    return figure


def _leave_holes(page: Page, root: Element) -> None:
    """A picture's tag, and its figure's attributes, are finished once the picture is drawn and its size is known."""
    figures = {image: figure for figure in root.iter("figure") for image in figure.findall("div/img")}
    parts = set(root.iterfind(".//div[@class='parts']/figure/div/img"))
    for image in list(root.iter("img")):
        source = link(page, image.attrib.pop("src"), page.line(image))
        written = write_all(page, ((key, decoded(value)) for key, value in image.items()), source.line)
        image.text = page.hole(replace(source, role="picture", attributes=written, is_part=image in parts))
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
