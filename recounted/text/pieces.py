"""A page's source as a flat run of pieces: prose, Jinja tags, and what Markdown must not touch."""

from functools import lru_cache
from typing import NamedTuple

from recounted.base.faults import Fault, Refusal
from recounted.project.front_matter import FrontMatter
from recounted.text.outline import FENCE, Block, leaves, outline
from recounted.text.scanner import Piece, Scanner


class Scanned(NamedTuple):
    pieces: list[Piece]
    faults: list[Fault]


def scan(text: str, front: FrontMatter, file: str) -> Scanned:
    return _scan(text, tuple(front.texts.items()), front.length, file)


@lru_cache(maxsize=32)  # a page is scanned to start its figures, and again to be written
def _scan(text: str, fields: tuple[tuple[str, tuple[int, str]], ...], body_start: int, file: str) -> Scanned:
    scanner = Scanner(file)
    for key, (line, field) in fields:
        scanner.pieces.append(Piece("open", key, line))
        scanner.scan([field], [""], line, markup="none")
        scanner.pieces.append(Piece("close", "", line))

    typed = text[body_start:].split("\n")
    lines = [line.expandtabs(4) for line in typed]
    first = text.count("\n", 0, body_start) + 1
    try:
        root = outline(lines, file, range(first, first + len(lines)), is_source=True)
    except Refusal as refusal:
        return Scanned([], refusal.faults)

    done = 0
    for leaf in leaves(root):
        is_code = leaf.kind in ("code", "fence", "closed fence", "verbatim")
        while leaf.kind == "code" and not leaf.lines[-1].strip():
            leaf.lines.pop()
        prefixes = [lines[index].removesuffix(rest) for index, rest in enumerate(leaf.lines, leaf.start)]
        before = "".join(line + "\n" for line in lines[done : leaf.start]) + prefixes[0]
        scanner.pieces.append(Piece("text", before, first + done))
        done = leaf.start + len(leaf.lines)
        if leaf.kind == "closed fence" and leaf.lines[0].strip(" `~") == "math":  # as on GitHub
            scanner.scan(["$$", *leaf.lines[1:-1], "$$"], prefixes, first + leaf.start, markup="markdown")
        elif is_code:
            scanner.pieces += _code(leaf, typed[leaf.start : done], prefixes, first + leaf.start)
        else:
            scanner.scan(leaf.lines, prefixes, first + leaf.start, markup="html" if leaf.kind == "html" else "markdown")
        if leaf.kind == "fence":
            scanner.fault(first + leaf.start, f"this code block never ends; close it with a line of {leaf.marker}")
        if leaf.kind == "verbatim" and leaf.marker not in leaf.lines[-1].lower():
            scanner.fault(first + leaf.start, f"this element never ends; close it with {leaf.marker}")
        scanner.pieces.append(Piece("text", "\n", first + done - 1))
    scanner.pieces.append(Piece("text", "\n".join(lines[done:]), first + done))
    return Scanned(scanner.pieces, scanner.faults)


def _code(leaf: Block, typed: list[str], prefixes: list[str], line: int) -> list[Piece]:
    fence = FENCE.match(leaf.lines[0]) if leaf.marker[:1] in ("`", "~") else None
    indent = len(fence[1]) if fence else 4 if leaf.kind == "code" else 0
    lines = [_cut(text, len(prefix), indent) for text, prefix in zip(typed, prefixes, strict=True)]
    if leaf.kind == "verbatim":
        return [Piece("raw block", "\n".join(lines), line)]
    # The first line of a code piece names its language.
    lines = [fence[3].strip(), *lines[1:-1]] if fence else ["", *lines]
    return [Piece("code block", "\n".join(lines), line)]


def _cut(line: str, prefix: int, indent: int) -> str:
    """Remove a prefix and up to `indent` more blank columns, and keep the code's own tabs."""
    column = 0
    for position, character in enumerate(line):
        if column >= prefix + indent or (column >= prefix and character not in " \t"):
            return " " * max(0, column - prefix - indent) + line[position:]
        column += 4 - column % 4 if character == "\t" else 1
    return ""
