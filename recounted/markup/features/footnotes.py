"""Footnotes, `[^name]`, as in MkDocs. They are numbered in the order of their first mention."""

from collections import Counter
from html import escape
from xml.etree.ElementTree import Element, SubElement

from recounted.markup.page import AFTER_INLINE, Page

UNCITED = "nothing cites the footnote"


def extend(page: Page) -> None:
    page.as_text["footnote"] = lambda span: ""
    page.on_tree(AFTER_INLINE, _move_to_the_end)


def _move_to_the_end(page: Page, root: Element) -> None:
    notes, cited = _take_notes(page, root), Counter[str]()
    numbers: dict[str, int] = {}
    for tree in (trees := [root]):  # a note may cite another
        for marker in page.markers("".join(tree.itertext()), "footnote"):
            if (label := page.span(marker).text) not in notes:
                page.fault(page.span(marker).line, f"the footnote [^{label}] has no text; add a line `[^{label}]: …`")
                continue
            trees += [notes[label]] * (label not in numbers)
            number = numbers.setdefault(label, len(numbers) + 1)
            cited[label] += 1
            mark = f'<a id="{_mark_id(page, number, cited[label])}" href="#fn-{number}">{number}</a>'
            page.change(marker, kind="html", text=f'<sup class="footnote-ref">{mark}</sup>')
    for label in notes.keys() - numbers.keys():
        page.warn(page.line(notes[label]), f"{UNCITED} [^{label}], so it is left out")
    if numbers:
        SubElement(SubElement(root, "div", {"class": "footnotes"}), "ol").extend(
            _with_ways_back(page, notes[label], number, cited[label]) for label, number in numbers.items()
        )


def _take_notes(page: Page, root: Element) -> dict[str, Element]:
    notes: dict[str, Element] = {}
    for parent in list(root.iter()):
        for note in parent.findall("footnote"):
            if (label := note.attrib.pop("typed")) in notes:
                page.fault(page.line(note), f"the footnote [^{label}] is defined twice; rename one")
            notes[label] = note
        parent[:] = [child for child in parent if child.tag != "footnote"]
    return notes


def _mark_id(page: Page, number: int, citation: int) -> str:
    page.anchors.append(name := f"fnref-{number}" + f"-{citation}" * (citation > 1))
    return name


def _with_ways_back(page: Page, note: Element, number: int, citations: int) -> Element:
    note.tag, note.attrib["id"] = "li", f"fn-{number}"
    last = note[-1] if len(note) and note[-1].tag == "p" else SubElement(note, "p")
    links = ""
    for citation in range(1, citations + 1):
        name = escape(page.words["back_to_text"]) + f", {citation}" * (citations > 1)
        arrow = "↑" + f"<sup>{citation}</sup>" * (citations > 1)
        links += f' <a class="footnote-back" href="#{_mark_id(page, number, citation)}" aria-label="{name}">{arrow}</a>'
    SubElement(last, None).text = page.raw(links)  # type: ignore[arg-type]  # no tag of its own
    return note
