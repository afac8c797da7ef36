"""Put values into a formula so that each reads as one factor: `1/c` with brackets if need be, and 2 ⋅ 4, never 24."""

import re
from html import escape
from xml.etree.ElementTree import Element, fromstring, tostring

from recounted.markup.tex import APPLY_FUNCTION, FIRST_LETTER, LETTER, parse
from recounted.template.printed import Printed
from recounted.values.symbols import MINUS, RAISED_DIGITS, TIMES_TEN

GROUPS = ("mrow", "mstyle", "mpadded")
ROWS = (*GROUPS, "math", "mtd", "msqrt", "menclose")
POWERS = ("msup", "msubsup")
SCRIPTS = (*POWERS, "msub", "mover", "munder", "munderover")
DIVIDING = {"/", "÷", APPLY_FUNCTION}  # what follows these ends at its first operator
MULTIPLYING = {*DIVIDING, *"×⋅·∗*"}
BEFORE_BRACKETS = {
    *MULTIPLYING,
    *"+−±∓)]}⟩!∑∏∫",
}  # after these, a bare sign would read as a subtraction or a second sign
BETWEEN_NUMBERS = re.compile(rf"({TIMES_TEN}[{RAISED_DIGITS}]+| ?[±<>=] |[,;] |[\[\]()])")
LOWERED = str.maketrans(RAISED_DIGITS, MINUS + "0123456789")


def put_values(mathml: str, values: list[tuple[Printed, str]]) -> str:
    """`values` has, for each letter, what it prints and its id in the list of numbers."""
    root = parse(mathml)
    formula = _Formula(root)
    slots = {
        element: values[ord(element.text) - FIRST_LETTER]
        for element in root.iter("mi")
        if element.text and re.fullmatch(LETTER, element.text)
    }
    numbers = {slot: printed.text for slot, (printed, _) in slots.items() if printed.kind == "number"}
    in_brackets = {slot for slot, text in numbers.items() if formula.needs_brackets(slot, text)}
    formula.add_dots([slot for slot in numbers if slot not in in_brackets])
    for slot, (printed, number_id) in slots.items():
        element = _element(printed, number_id)
        if slot in in_brackets:
            element = f'<mrow><mo stretchy="false">(</mo>{element}<mo stretchy="false">)</mo></mrow>'
        value = fromstring(element)
        slot.tag, slot.attrib, slot.text, slot[:] = value.tag, value.attrib, value.text, list(value)
    mathml = tostring(root, encoding="unicode", short_empty_elements=False)
    return re.sub(LETTER, lambda letter: escape(values[ord(letter[0]) - FIRST_LETTER][0].text), mathml)  # in \text


def _element(printed: Printed, number_id: str) -> str:
    trace = number_id and f' data-n="{number_id}"'
    if printed.kind == "text":
        return f"<mtext{trace}>{escape(_xml_safe(printed.text))}</mtext>"
    parts = [_part(part) for part in BETWEEN_NUMBERS.split(_xml_safe(printed.text)) if part]
    is_one = len(parts) == 1 and parts[0].startswith("<mn>")
    return f"<mn{trace}>{parts[0][4:]}" if is_one else f"<mrow{trace}>{''.join(parts)}</mrow>"


def _part(text: str) -> str:
    if text.startswith(TIMES_TEN):
        return f"<mo>×</mo><msup><mn>10</mn><mn>{text.removeprefix(TIMES_TEN).translate(LOWERED)}</mn></msup>"
    if BETWEEN_NUMBERS.fullmatch(text):
        return f'<mo stretchy="false">{text}</mo>' if text in "[]()" else f"<mo>{escape(text.strip())}</mo>"
    tag = "mn" if re.search(r"\d", text) else "mi"  # the label of a p-value
    return f"<{tag}>{escape(text)}</{tag}>"


def _xml_safe(text: str) -> str:
    return re.sub(f"{LETTER}|[\ufffe\uffff]", "\ufffd", text)


class _Formula:
    def __init__(self, root: Element) -> None:
        self._parents = {child: parent for parent in root.iter() for child in parent}

    def needs_brackets(self, slot: Element, text: str) -> bool:
        before, after = self._beside(slot, -1), self._beside(slot, 1)
        sign_before, sign_after = (
            side.text if side is not None and side.tag == "mo" else "" for side in (before, after)
        )
        is_multiplied = _is_factor(before) or _is_factor(after) or sign_after in (*DIVIDING, "(")
        if self._is_base(slot) or sign_after == "!":
            return not re.fullmatch(r"[\d.,’\s]+", text)
        if text.startswith((MINUS, "+")) and (_is_factor(before) or sign_before in BEFORE_BRACKETS):
            return True
        if "±" in text:
            return is_multiplied or sign_before in BEFORE_BRACKETS or sign_after in MULTIPLYING
        return (sign_before in DIVIDING and (TIMES_TEN in text or "/" in text)) or ("/" in text and is_multiplied)

    def add_dots(self, slots: list[Element]) -> None:
        """In a subscript, numbers side by side are indices."""
        for slot in slots:
            for step in (-1, 1):
                other = self._beside(slot, step)
                if other is not None and (other.tag == "mn" or other in slots) and not self._is_index(slot):
                    row, place = self._place(slot, step)
                    row.insert(place + (step > 0), dot := Element("mo"))
                    dot.text = "⋅"

    def _beside(self, node: Element, step: int) -> Element | None:
        """Return the symbol that a reader meets next on the line, past thin spaces."""
        row, place = self._place(node, step)
        found = next(filter(_is_seen, row[place + 1 :] if step > 0 else row[:place][::-1]), None)
        while found is not None and len(found) and found.tag in (*GROUPS, *SCRIPTS, "mfrac"):
            parts = list(filter(_is_seen, found))[::step] if found.tag in GROUPS else found[:1]
            found = parts[0] if parts else None
        return found

    def _place(self, node: Element, step: int) -> tuple[Element, int]:
        """Return the nearest row in which something stands on that side of the node, and the node's place in it."""
        while (parent := self._parents.get(node)) is not None:
            place = list(parent).index(node)
            if parent.tag in ROWS and any(map(_is_seen, parent[place + 1 :] if step > 0 else parent[:place])):
                return parent, place
            if not (parent.tag in GROUPS or (parent.tag in SCRIPTS and place == 0)):
                break
            node = parent
        return Element("mrow"), 0

    def _is_base(self, node: Element) -> bool:
        parent = self._parents[node]
        if parent.tag in GROUPS and list(filter(_is_seen, parent)) == [node]:
            return self._is_base(parent)
        return parent.tag in POWERS and parent[0] is node

    def _is_index(self, node: Element) -> bool:
        parent = self._parents[node]
        return self._is_index(parent) if parent.tag in GROUPS else parent.tag.startswith("msub") and parent[1] is node


def _is_seen(element: Element) -> bool:
    """A quad is seen: it parts one formula from the next."""
    if element.tag == "mspace":
        return bool(re.fullmatch(r"[1-9][\d.]*em", element.get("width", "")))
    return bool(len(element) or (element.text or "").strip())


def _is_factor(element: Element | None) -> bool:
    return element is not None and element.tag not in ("mo", "mtext", "mspace") and element.text not in (".", "…", "⋯")
