"""Take one page's text through each stage, to a document."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from html import escape, unescape
from unicodedata import normalize
from xml.etree.ElementTree import Element, SubElement

from recounted.base.faults import Fault, Refusal
from recounted.cache.memo import Cache
from recounted.cache.records import pack
from recounted.project.pages import Source
from recounted.project.settings import Language
from recounted.scripts.runner import Values
from recounted.text import marks
from recounted.text.blocks import add_blocks
from recounted.text.document import Document, Heading
from recounted.text.fill import Filler
from recounted.text.inline import apply_inline_rules
from recounted.text.leaves import BARE
from recounted.text.outline import outline
from recounted.text.pieces import scan
from recounted.text.printed import Expansion
from recounted.text.prose_checks import check_prose
from recounted.text.quotes import Quote, number_id
from recounted.text.sheet import NUMBERED, Sheet
from recounted.text.weave import Woven, weave

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
ID = re.compile(r"""<[a-zA-Z][^<>]*?\s(?:id|name)=["']?([^\s"'<>]+)""")
# A heading is repeated inside links, where it may hold no link, note or picture.
NOT_IN_A_LINK = re.compile(
    rf'<sup class="footnote-ref">.*?</sup>|</?a\b[^>]*>| (?:data-n|id)="[^"]*"|{marks.HOLE.pattern}'
)


def compose(source: Source, values: Values, language: Language, provenance: bool, cache: Cache) -> Document:
    woven, faults = _run_tags(source, values, language, cache)
    sheet, root = Sheet(source.file, woven, language), Element(BARE)
    filler = Filler(sheet, cache, source.page, provenance)
    try:
        add_blocks(root, outline(woven.lines, source.file, woven.line_numbers, is_source=False).children, sheet)
    except Refusal as refusal:
        faults += refusal.faults
    trees = [root, *(note for note, _ in sheet.footnotes.values())]
    check_prose(trees, sheet, values.blobs)
    for tree in trees:
        apply_inline_rules(tree, sheet)

    title, title_html = _title(source, root, sheet, filler)
    description = woven.fields["description"].text if "description" in woven.fields else ""
    description_html = NOT_IN_A_LINK.sub("", filler.html(description, keeps_entities=False))
    _name_headings(root, sheet, filler)
    blocks = [(block, filler.element(block)) for block in root]
    html = "".join(block_html for _, block_html in blocks) + _footnotes(sheet, filler)
    return Document(
        title=title,
        title_html=title_html,
        description=filler.plain(description),
        description_html=description_html,
        html=cache.put(html.encode()),
        links=sheet.links,
        anchors=[unescape(name) for name in ID.findall(html)],
        headings=[_heading(block, block_html) for block, block_html in blocks if block.tag in ("h2", "h3")],
        has_math=filler.has_math,
        quotes=cache.put(pack(list(_quotes(source, woven)))),
        mentions=dict(reversed(list(_mentions(sheet, language.code)))),
        faults=sorted(dict.fromkeys(faults + sheet.faults), key=lambda fault: fault.line),
    )


def _run_tags(source: Source, values: Values, language: Language, cache: Cache) -> tuple[Woven, list[Fault]]:
    pieces, faults = scan(source.text, source.front, source.file)
    tags = [piece for piece in pieces if piece.kind == "tag"]
    typed = [tag.text for tag in tags]

    def expand() -> Expansion:
        from recounted.text.quoting import Quoter
        from recounted.text.statements import expand

        return expand(typed, Quoter(values, language, cache))

    expansion = cache.memo(
        Expansion, f"tags of {source.file}", (typed, values.blobs, values.are_whole, language), expand
    )
    tag_faults = [Fault(source.file, tags[index].line, message) for index, message in expansion.faults]
    return weave(pieces, expansion), faults + tag_faults


def _title(source: Source, root: Element, sheet: Sheet, filler: Filler) -> tuple[str, str]:
    """Return the title as text and as HTML. A leading heading that is the title leaves the body."""
    leading = root[0] if len(root) and root[0].tag == "h1" else None
    heading = "" if leading is None else _text_of(leading, filler)
    field = sheet.woven.fields.get("title")
    title = filler.plain(field.text) if field else heading or posixpath.basename(source.page) or sheet.language.title
    html = filler.html(field.text, keeps_entities=False) if field else escape(title)
    if leading is not None and title == heading:
        html = filler.content(leading)
        # What stays is a place for links to its id to land.
        anchor = leading.get("id")
        root[:1] = [Element("span", id=anchor)] if anchor else []
    return title, NOT_IN_A_LINK.sub("", html)


def _text_of(element: Element, filler: Filler) -> str:
    return " ".join(filler.plain(unescape("".join(element.itertext()))).split())


def _name_headings(root: Element, sheet: Sheet, filler: Filler) -> None:
    taken = set(sheet.typed_ids)
    uses: Counter[str] = Counter()
    for heading in root.iter():
        if heading.tag in HEADINGS and "id" not in heading.attrib:
            name = stem = _slug(_text_of(heading, filler)) or "section"
            while name in taken:
                uses[stem] += 1
                name = f"{stem}-{uses[stem] + 1}"
            taken.add(name)
            heading.set("id", name)


def _slug(text: str) -> str:
    letters = normalize("NFKD", text).casefold().replace("đ", "d").encode("ascii", "ignore").decode()
    return re.sub(r"[\s-]+", "-", re.sub(r"[^\w\s-]", "", letters)).strip("-")


def _heading(element: Element, html: str) -> Heading:
    inner = html[html.index(">") + 1 : html.rindex("<")]
    return Heading(int(element.tag[1]), element.attrib["id"], NOT_IN_A_LINK.sub("", inner))


def _footnotes(sheet: Sheet, filler: Filler) -> str:
    items: list[str] = []
    while len(items) < len(filler.cited):  # a note may cite another
        for label, number in list(filler.cited.items())[len(items) :]:
            note, _ = sheet.footnotes[label]
            note.set("id", f"fn-{number}")
            last = note[-1] if len(note) and note[-1].tag == "p" else SubElement(note, "p")
            name = escape(sheet.words["back_to_text"])
            back = f' <a class="footnote-back" href="#fnref-{number}" aria-label="{name}">↑</a>'
            SubElement(last, BARE).text = sheet.raw(back)
            items.append(filler.element(note))
    for label, (_, line) in sheet.footnotes.items():
        if label not in filler.cited:
            sheet.warn(line, f"nothing cites the footnote [^{label}], so it is left out")
    return f'<div class="footnotes"><ol>\n{"".join(items)}</ol></div>\n' if items else ""


def _quotes(source: Source, woven: Woven) -> Iterator[Quote]:
    for printed, line, place in woven.quoted:
        if printed.kind != "claim":
            yield Quote(
                page=source.page,
                language=source.language,
                file=source.file,
                line=line,
                place=place,
                expression=printed.expression,
                names=printed.names,
                value=printed.value,
                full=printed.full,
                text=printed.plain if place == "address" else printed.text,
                id=number_id(source.page, printed),
            )


def _mentions(sheet: Sheet, language: str) -> Iterator[tuple[str, tuple[str, int]]]:
    for printed, line, _ in sheet.woven.quoted:
        if printed.kind == "claim":
            yield printed.text, (f"the claim {printed.expression}", line)
        else:
            for name in printed.names:
                # `label.en` in English and `label.vi` in Vietnamese are one value.
                shared = ".".join(part for part in name.split(".") if part != language) or name
                yield shared, (f"the value {shared!r}", line)
    for name, line in sheet.typed_ids.items():
        yield f"#{name}", (f"the {NUMBERED.get(name.partition('-')[0], 'id')} #{name}", line)
