"""A box of the kind `quiz`, whose options open to show their reasons. It needs no script."""

from html import escape
from xml.etree.ElementTree import Element, SubElement

from recounted.markup.features.tasks import take_mark
from recounted.markup.page import BEFORE_INLINE, Page


def extend(page: Page) -> None:
    page.on_tree(BEFORE_INLINE, _make_quizzes)


def _make_quizzes(page: Page, root: Element) -> None:
    for quiz in [element for element in root.iter() if element.get("class", "").split()[:2] == ["box", "quiz"]]:
        items: list[Element] = []
        while len(quiz) and quiz[-1].tag in ("ul", "ol"):
            items[:0] = quiz[-1]
            del quiz[-1]
        options = SubElement(quiz, "ul", {"class": "options"})
        if "x" not in [_add_option(page, options, item) for item in items]:
            page.fault(page.line(quiz), "a quiz ends with its options, indented, with `- [x]` before the right one")


def _add_option(page: Page, options: Element, item: Element) -> str:
    """Return its mark."""
    mark = take_mark(item)
    if not mark or [child.tag for child in item[1:]] != ["blockquote"] or not len(item[1]):
        page.fault(page.line(item), "an option is `- [ ] text` or `- [x] text`, and under it `> the reason`")
        return mark
    (answer, reason), verdict = item, "right" if mark == "x" else "wrong"
    details = SubElement(SubElement(options, "li"), "details", {"class": verdict})
    answer.tag, reason.tag, reason.attrib = "summary", "div", {"class": "reason"}
    details.extend([answer, reason])
    if reason[0].tag != "p":
        reason.insert(0, Element("p"))
    label = page.raw(f'<strong class="verdict">{escape(page.words[verdict])}</strong>')
    reason[0].text = f"{label} {reason[0].text or ''}"
    return mark
