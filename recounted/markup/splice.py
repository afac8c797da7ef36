"""Join the prose and the tags' output into Markdown in which each span, and each value, is one marker."""

import re
from collections.abc import Iterator
from dataclasses import replace

from recounted.markup import spans
from recounted.markup.blocks import BLOCK_TAG, VERBATIM_TAG
from recounted.markup.scanner import Piece
from recounted.markup.spans import Span
from recounted.template.printed import NOTHING, Output, Printed

LETTERS = {
    "math": spans.MATH,
    "equation": spans.EQUATION,
    "address": spans.ADDRESS,
    "attributes": spans.ATTRIBUTES,
    "code block": spans.BLOCK,
    "table": spans.BLOCK,
}
PLACES = {"math": "math", "equation": "math", "attributes": "attribute", "element": "attribute"}
FIELDS = ("title", "description")
SILENCE = "\ufdd2"  # where a statement, a claim or a comment stood: a line of nothing else is dropped
SILENT_LINE = re.compile(f"[ \t>]*{SILENCE}[ \t>{SILENCE}]*")


class Spliced:
    """`files` has the pieces of the page, then those of each file that it imports."""

    def __init__(self, files: list[list[Piece]], output: Output) -> None:
        self.rows: list[str] = []
        self.line_numbers: list[int] = []  # each row's, in the source
        self.spans: list[Span] = []  # by the number in their markers
        self.fields: dict[str, Span] = {}
        self.unclosed: list[tuple[Piece, list[str]]] = []  # the spans that have begun, with their text so far
        self._row: list[tuple[str, int]] = []
        for piece, printed in _in_order(files, output):
            self._add(piece, printed)
        self._end_row()

    def _add(self, piece: Piece, printed: Printed) -> None:
        if piece.kind == "text":
            self._write(piece.text, piece.line)
        elif piece.kind == "open":
            self.unclosed.append((piece, []))
        elif piece.kind == "close" and self.unclosed:
            start, parts = self.unclosed.pop()
            span = Span(start.text, "".join(parts).replace(SILENCE, ""), start.line)
            self.fields.update({span.kind: span}) if span.kind in FIELDS else self._set_aside(span)
        elif piece.kind not in ("tag", "comment", "close"):
            self._set_aside(Span(piece.kind, piece.text, piece.line))
        elif printed.kind == "listing":
            self._set_aside(Span("code block", printed.text + "\n", piece.line))
        elif printed.kind == "table":
            self._add_table(printed, piece.line)
        elif printed.kind in ("nothing", "claim"):
            self.spans += [Span("claim", "", piece.line, len(self.rows), printed)] * (printed.kind == "claim")
            self._write(SILENCE, piece.line)
        else:
            place = PLACES.get(self.unclosed[-1][0].text if self.unclosed else "", "text")
            self._set_aside(Span("value", "", piece.line, len(self.rows), printed, place))

    def _add_table(self, table: Printed, line: int) -> None:
        """Each cell is a value like any other. The table's text has a line of their markers for each row."""
        rows = []
        for cells in table.rows:
            rows.append(" ".join(spans.marker(spans.INLINE, len(self.spans) + place) for place in range(len(cells))))
            self.spans += [Span("value", "", line, len(self.rows), cell) for cell in cells]
        self._set_aside(Span("table", "\n".join(rows), line, len(self.rows), table))

    def _set_aside(self, span: Span) -> None:
        letter = LETTERS.get(span.kind, spans.INLINE)
        if span.kind == "element":
            tags = ((BLOCK_TAG, spans.BLOCK_TAG), (VERBATIM_TAG, spans.VERBATIM_TAG))
            letter = next((letter for tag, letter in tags if tag.match(span.text)), letter)
        self._write(spans.marker(letter, len(self.spans)), span.line)
        self.spans.append(span)

    def _write(self, text: str, line: int) -> None:
        if self.unclosed:
            self.unclosed[-1][1].append(text)
            return
        for down, part in enumerate(text.split("\n")):
            if down:
                self._end_row()
            self._row.append((part, line + down))

    def _end_row(self) -> None:
        text = "".join(part for part, _ in self._row)
        if self._row and not SILENT_LINE.fullmatch(text):
            self.rows.append(text.replace(SILENCE, ""))
            lines = (line for part, line in self._row if part.strip(SILENCE + " >"))
            self.line_numbers.append(next(lines, self._row[0][1]))
        self._row = []


def _in_order(files: list[list[Piece]], output: Output) -> Iterator[tuple[Piece, Printed]]:
    """An imported macro's text counts as being on the line that calls it."""
    steps = _by_step(files[0])
    own_steps = len(steps)
    steps += [pieces for file in files[1:] for pieces in _by_step(file)]
    printed, line = iter(output.printed), 1
    for step in output.steps:
        for piece in steps[step]:
            value = next(printed) if step % 2 else NOTHING
            if step < own_steps:
                line = piece.line
                yield piece, value
            else:
                parts = re.split("(\n)", piece.text) if piece.kind == "text" else [piece.text]
                yield from ((Piece(piece.kind, part, line), value) for part in parts if part or len(parts) == 1)


def _by_step(pieces: list[Piece]) -> list[list[Piece]]:
    """Return the prose before the first tag, that tag, the prose after it, and so on; and the spare step."""
    steps: list[list[Piece]] = [[]]
    for piece in pieces:
        steps += [[piece], []] if piece.kind == "tag" else []
        steps[-1] += [] if piece.kind == "tag" else [piece]
    for before, (tag,), after in zip(steps[::2], steps[1::2], steps[2::2], strict=False):
        # Jinja's `{%-` and `-%}` remove the white space beside a tag. In `{{-x}}`, though, the dash is a minus.
        if re.match(r"\{%-|\{\{-\s", tag.text):
            _trim(before, from_end=True)
        if tag.text[-3] == "-":
            _trim(after, from_end=False)
        if tag.text[1] == "%":
            before.append(Piece("comment", "", tag.line))
            after.insert(0, Piece("comment", "", tag.line))
    return [*steps, []]


def _trim(pieces: list[Piece], *, from_end: bool) -> None:
    side = -1 if from_end else 0
    while pieces and pieces[side].kind == "text" and not pieces[side].text.strip():
        pieces.pop(side)
    if pieces and (piece := pieces[side]).kind == "text":
        text = piece.text.rstrip() if from_end else piece.text.lstrip()
        lines_lost = 0 if from_end else piece.text.count("\n") - text.count("\n")
        pieces[side] = replace(piece, text=text, line=piece.line + lines_lost)
