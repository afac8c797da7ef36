"""The blocks that hold text: paragraphs, headings, tables, figures and raw HTML."""

import posixpath
import re
from html import escape
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from recounted.base import limits
from recounted.base.faults import suggestion
from recounted.text import attributes, marks
from recounted.text.outline import Block
from recounted.text.sheet import Sheet

BARE = "bare"  # an element whose tags are dropped from the page, leaving its content
RAW = "raw"  # the same, and its content is not Markdown
ADDRESS = marks.token_pattern(marks.ADDRESS)
DEFINITION = re.compile(rf"\[([^\[\]]+)\]: *({ADDRESS})(?: +[\"'(](.*)[\"')])?")
FIGURE = re.compile(rf"""!\[(.*)\]\(({ADDRESS})(?: +["'](.*)["'])?\)\s*({attributes.LIST})?""", re.DOTALL)
EQUATION_WITH_ATTRIBUTES = re.compile(rf"({marks.token_pattern(marks.EQUATION)})\s*({attributes.LIST})")
TABLE_RULE = re.compile(r"\|?(?>(?: *+:?-++:? *+\|)*)(?: *+:?-++:? *+)?")
ALIGNMENTS = {(True, True): "center", (True, False): "left", (False, True): "right"}
CAPTION = "Table:"
FIGURE_ATTRIBUTES = ("alt", "class", "explorable", "height", "style", "title", "width")


def add_leaf(parent: Element, block: Block, sheet: Sheet, is_tight: bool) -> None:
    lines = [line.lstrip() for line in block.lines]
    if block.kind == "paragraph":
        _add_prose(parent, lines, block.start, sheet, is_tight)
    elif block.kind == "heading":
        signs, _, text = lines[0].partition(" ")
        _add_heading(parent, len(signs), text, block, sheet)
    elif block.kind == "underlined":
        _add_heading(parent, 1 if block.marker == "=" else 2, " ".join(lines), block, sheet)
    elif block.kind == "rule":
        SubElement(parent, "hr")
    elif block.kind == "attributes" and len(parent):
        _add_attributes(parent[-1], attributes.parse(lines[0], sheet.woven), sheet.line(block), sheet)
    else:
        element = SubElement(parent, RAW)
        element.text = "\n".join(block.lines)
        sheet.note_prose(element, lines, block.start)


def _add_attributes(element: Element, extra: dict[str, str], line: int, sheet: Sheet) -> None:
    """Give a block the attributes on the line under it. They are the formula's, if it ends with one."""
    last = (element.text or "").rpartition(marks.START)[2]
    if element.tag in ("p", BARE) and re.fullmatch(f"{marks.EQUATION}\\d+{marks.END}", last):
        _mark_equation(marks.START + last, extra, sheet)
        return
    if "id" in extra:
        sheet.claim_id(extra["id"], line)
    if element.tag == BARE:
        element.tag = "span"
    attributes.apply(extra, element)


def _add_heading(parent: Element, level: int, text: str, block: Block, sheet: Sheet) -> None:
    heading = SubElement(parent, f"h{level}")
    text, extra = attributes.split_trailing(re.sub(f"(?={attributes.LIST} *$)", " ", text).strip(), sheet.woven)
    unclosed = text.rstrip("#")
    heading.text = unclosed.strip() if unclosed[-1:] in ("", " ") else text
    attributes.apply(extra, heading)
    if "id" in extra:
        sheet.claim_id(extra["id"], sheet.line(block))
    sheet.note_prose(heading, [text], block.start)


def _add_prose(parent: Element, lines: list[str], start: int, sheet: Sheet, is_tight: bool) -> None:
    """Add a run of lines, in which a table or a link's definition may begin at any line."""
    first = index = 0
    while index < len(lines):
        end = _table_end(lines, index)
        if definition := DEFINITION.fullmatch(lines[index].rstrip()):
            sheet.definitions.setdefault(" ".join(definition[1].lower().split()), (definition[2], definition[3]))
        if not (end or definition):
            index += 1
            continue
        _add_paragraph(parent, lines[first:index], start + first, sheet, is_tight)
        if end:
            _add_table(parent, lines[index:end], start + index, sheet)
        first = index = end or index + 1
    _add_paragraph(parent, lines[first:], start + first, sheet, is_tight)


def _add_paragraph(parent: Element, lines: list[str], start: int, sheet: Sheet, is_tight: bool) -> None:
    if not lines:
        return
    line = sheet.woven.line_numbers[start]
    text = _within_limit("\n".join(lines).rstrip(), line, sheet)
    text = EQUATION_WITH_ATTRIBUTES.sub(
        lambda found: _mark_equation(found[1], attributes.parse(found[2], sheet.woven), sheet), text
    )
    if text.startswith(CAPTION) and len(parent) and parent[-1].get("class", "").split()[:1] == ["table"]:
        element = _caption_table(parent, text.removeprefix(CAPTION), line, sheet)
    elif text.count("](") <= limits.NESTING and (figure := FIGURE.fullmatch(text)) and _is_balanced(figure[1]):
        element = _add_figure(parent, figure, sheet)
    else:
        text, extra = attributes.split_trailing(text, sheet.woven)
        element = SubElement(parent, "p" if not is_tight else "span" if extra else BARE, extra)
        element.text = text
        if extra.get("id", "").startswith("tbl-"):
            sheet.warn(line, f"this numbers no table; put `{CAPTION} Caption {{#tbl-name}}` under the table")
        elif text[:1] == text[-1:] == "|" and len(parent) > 1 and parent[-2].get("class") == "table":
            sheet.warn(line, "these rows are not in the table above; remove the blank line, in a loop too")
    sheet.note_prose(element, lines, start)


def _within_limit(text: str, line: int, sheet: Sheet) -> str:
    if len(text) <= limits.PARAGRAPH_CHARACTERS or len(marks.TOKEN.sub(".", text)) <= limits.PARAGRAPH_CHARACTERS:
        return text
    sheet.fault(
        line, f"this paragraph is longer than the limit of {limits.PARAGRAPH_CHARACTERS:,} characters; split it"
    )
    return ""


def _mark_equation(token: str, extra: dict[str, str], sheet: Sheet) -> str:
    span = sheet.woven.span(token)
    number = sheet.number("eq", extra["id"], span.line) if "id" in extra else 0
    sheet.equations[token] = (extra, number)
    return token


def _is_balanced(caption: str) -> bool:
    depth = 0
    return all((depth := depth + (1 if bracket == "[" else -1)) >= 0 for bracket in re.findall(r"[\[\]]", caption))


def _add_figure(parent: Element, parts: re.Match[str], sheet: Sheet) -> Element:
    caption, address = parts[1].strip(), sheet.woven.span(parts[2])
    extra = attributes.parse(parts[4], sheet.woven) if parts[4] else {}
    typed = marks.TOKEN.sub(lambda token: sheet.woven.span(token[0]).printed.plain, address.text)
    stem = posixpath.splitext(posixpath.basename(unquote(typed)))[0]
    name = extra.pop("id", "") or "fig-" + re.sub(r"[^\w-]+", "-", stem)
    if not extra.get("alt"):
        sheet.warn(address.line, 'this figure has no alt text; add {alt="what is drawn"} after it')
    for key in extra:
        if key not in FIGURE_ATTRIBUTES and not key.startswith(("data-", "aria-")):
            sheet.warn(address.line, f"a figure has no attribute {key!r}{suggestion(key, FIGURE_ATTRIBUTES)}")
    figure = SubElement(parent, "figure", {"id": name, "class": extra.pop("class", "")})
    if "explorable" in extra:
        figure.set("data-explorable", extra.pop("explorable"))
    picture = {"src": parts[2], "alt": extra.pop("alt", "") or caption} | ({"title": parts[3]} if parts[3] else {})
    SubElement(SubElement(figure, "div", {"class": "picture"}), "img", picture | extra)
    _add_caption(figure, "fig", sheet.number("fig", name, address.line), caption, sheet)
    return figure


def _add_caption(figure: Element, prefix: str, number: int, text: str, sheet: Sheet) -> None:
    label = sheet.raw(f'<span class="label">{escape(sheet.label(prefix, number))}.</span>')
    SubElement(figure, "figcaption").text = f"{label} {text.strip()}"


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]


def _table_end(lines: list[str], start: int) -> int:
    """Return where the table that begins at `start` ends, or 0 if none begins there."""
    rule = lines[start + 1].rstrip() if start + 1 < len(lines) else ""
    if not ("|" in rule and "-" in rule and "|" in lines[start] and TABLE_RULE.fullmatch(rule)):
        return 0
    return next((index for index in range(start + 2, len(lines)) if not _is_row(lines[index])), len(lines))


def _is_row(line: str) -> bool:
    return "|" in line and not line.startswith(CAPTION)


def _add_table(parent: Element, rows: list[str], start: int, sheet: Sheet) -> None:
    wrapper = SubElement(parent, "div", {"class": "table"})
    table = SubElement(wrapper, "table")
    head, body = SubElement(table, "thead"), SubElement(table, "tbody")
    alignments = [ALIGNMENTS.get((cell.startswith(":"), cell.endswith(":"))) for cell in _cells(rows[1])]
    for index, text in enumerate(rows):
        line = sheet.woven.line_numbers[start + index]
        cells = _cells(_within_limit(text, line, sheet))
        if any(cells[len(alignments) :]) or len(alignments) > limits.COLUMNS:
            problem = (
                f"this row has {len(cells)} cells, and the table {len(alignments)} columns (at most {limits.COLUMNS})"
            )
            sheet.fault(line, f"{problem}; write a bar inside a cell as \\|")
            return
        if index != 1:
            row = SubElement(body if index else head, "tr")
            for alignment, content in zip(alignments, cells + [""] * len(alignments), strict=False):
                style = {"style": f"text-align: {alignment};"} if alignment else {}
                SubElement(row, "th" if content and not index else "td", style).text = content
        for token in marks.TOKEN.finditer(text):
            if (span := sheet.woven.span(token[0])).kind == "code":  # as on GitHub, \| is a bar even in code
                sheet.woven.spans[int(token[1])] = span._replace(text=span.text.replace("\\|", "|"))
    sheet.note_prose(wrapper, rows, start)


def _caption_table(parent: Element, text: str, line: int, sheet: Sheet) -> Element:
    text, extra = attributes.split_trailing(text, sheet.woven)
    table, figure = parent[-1], Element("figure", {"class": "numbered-table"})
    parent[-1] = figure
    figure.append(table)
    attributes.apply(extra, figure)
    _add_caption(figure, "tbl", sheet.number("tbl", extra.get("id", ""), line), text, sheet)
    return figure
