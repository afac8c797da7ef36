"""Run Python-Markdown, with our features, over a page whose tags have run."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from xml.etree.ElementTree import Element

from recounted.base.faults import Refusal
from recounted.markup import attribute_values, tree
from recounted.markup.document import NUMBERED, Summary
from recounted.markup.features import (
    attributes,
    boxes,
    citations,
    code,
    controls,
    data_tables,
    definitions,
    emphasis,
    figures,
    footnotes,
    headings,
    links,
    macros,
    math,
    quizzes,
    raw_html,
    references,
    tables,
    tasks,
    values,
)
from recounted.markup.page import BEFORE_INLINE, INLINE, LAST, Page, Setting
from recounted.markup.spans import Passage, Span, is_literal
from recounted.markup.splice import Spliced
from recounted.template.printed import shared_name

# The order matters where two read the same text: an equation or a figure takes its attributes before a paragraph can.
FEATURES = (
    *(values, controls, code, raw_html, citations, definitions, references, emphasis, links, macros, math),
    *(boxes, quizzes, tasks, data_tables, tables, figures, attributes, footnotes, headings),
)


@dataclass(frozen=True)
class Rendered:
    summary: Summary
    html: str  # with a hole for each link
    spans: list[Span]
    passages: list[Passage]


def render(spliced: Spliced, setting: Setting) -> Rendered:
    return render_page(Page(spliced, setting))


def render_page(page: Page) -> Rendered:
    spliced = page.spliced
    passages = [Passage(-1, [(field.line, field.text)], is_literal=False) for field in spliced.fields.values()]
    page.md.parser = tree.BlockParser(page)
    for feature in FEATURES:
        feature.extend(page)
    page.on_tree(BEFORE_INLINE, lambda _, root: passages.extend(_passages(page, root, False)))
    page.md.treeprocessors.register(tree.InlineRules(page), "inline", INLINE)
    page.md.treeprocessors.deregister("unescape")
    page.on_tree(LAST, attribute_values.fill_tree)
    page.on_tree(LAST, tree.drop_bare_tags)
    page.on_tree(LAST, headings.list_headings)
    page.on_html(LAST, Page.fill)
    for piece, _ in spliced.unclosed:
        page.fault(piece.line, f"an if or a for has one end of this {piece.text} inside it; keep both ends together")
    try:
        html = page.md.convert("rows")  # which the parser has; given no text, the library would run no feature
    except Refusal as refusal:
        html = ""
        page.faults += refusal.faults
    return Rendered(_summary(page), html and html + "\n", page.spans, passages)


def _passages(page: Page, element: Element, is_exempt: bool) -> Iterator[Passage]:
    is_exempt = is_exempt or is_literal(element.attrib)
    if text := page.texts.get(element):
        row, lines = page.rows[element], text.split("\n")
        yield Passage(row, list(zip(page.spliced.line_numbers[row : row + len(lines)], lines, strict=False)), is_exempt)
    for child in element:
        yield from _passages(page, child, is_exempt)


def _summary(page: Page) -> Summary:
    title, description = (getattr(page.spliced.fields.get(key), "text", "") for key in ("title", "description"))
    title_html, description_html = (headings.for_a_link(page.finish(escape(text))) for text in (title, description))
    return Summary(
        title=page.title or page.plain(title) or page.setting.default_title,
        title_html=page.title_html or title_html or escape(page.setting.default_title),
        description=page.plain(description),
        description_html=description_html,
        links=page.links,
        anchors=page.anchors,
        labels=page.labels,
        headings=page.headings,
        has_math=page.has_math,
        mentions=dict(reversed(list(_mentions(page)))),
        faults=page.faults,
    )


def _mentions(page: Page) -> Iterator[tuple[str, tuple[str, int]]]:
    for span in page.spans:
        if span.kind == "claim":
            yield span.printed.text, (f"the claim {span.printed.expression}", span.line)
        for name in span.printed.names if span.kind != "claim" else ():
            name = name.partition(".")[0] if span.printed.in_table else name  # a table is one mention, not one a cell
            shared = shared_name(name, page.setting.language) or name
            yield shared, (f"the value {shared!r}", span.line)
    for key, line in page.cited.items():
        yield f"@{key}", (f"the citation @{key}", line)
    for name, line in page.typed_ids.items():
        yield f"#{name}", (f"the {NUMBERED.get(name.partition('-')[0], 'id')} #{name}", line)
