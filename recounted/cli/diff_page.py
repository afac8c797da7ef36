"""`recounted diff --html`: one page that needs no other file, with old and new side by side."""

import base64
import difflib
import mimetypes
import re
from pathlib import Path

from jinja2 import Environment

from recounted.cli import reviews
from recounted.history.diff import ChangedPicture, Diff

WORD = re.compile(r"\d(?:[\d.,]*\d)?|\w+|\s+|.")
MOST_WORDS = 1000  # past this, finding the words that differ would take long


def as_html(diff: Diff) -> str:
    template = Environment(autoescape=True).from_string(Path(__file__).with_name("diff.html").read_text("utf-8"))
    return template.render(
        diff=diff, heading=reviews.diff_heading(diff), describe=reviews.describe, runs=_runs, address=_address
    )


def _runs(old: str, new: str) -> list[tuple[bool, str, str]]:
    """Cut two texts into runs: whether each differs, its old text and its new."""
    before, after = WORD.findall(old), WORD.findall(new)
    if len(before) + len(after) > MOST_WORDS:
        return [(True, old, new)]
    steps = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [(step != "equal", "".join(before[a:b]), "".join(after[c:d])) for step, a, b, c, d in steps]


def _address(changed: ChangedPicture, data: bytes) -> str:
    kind = "image/svg+xml" if changed.picture.kind == "figure" else mimetypes.guess_type(changed.picture.file)[0]
    return f"data:{kind or ''};base64,{base64.b64encode(data).decode()}"
