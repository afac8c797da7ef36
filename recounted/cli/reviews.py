"""What `diff` and `translations` print: for a terminal, or as Markdown for a pull request's summary."""

import re
import textwrap
from collections.abc import Iterator

from recounted.build.report import change_lines, count
lazy from recounted.history.diff import ChangedPicture, Diff
lazy from recounted.history.translations import Translations

WIDTH = 110  # of a line in Markdown's code block, which does not wrap
MOST_CHARACTERS = 100_000  # GitHub refuses a summary of more than 1 MiB
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def as_text(heading: str, lines: list[str]) -> str:
    return "\n".join(CONTROLS.sub(" ", line) for line in [heading, *[""] * bool(lines), *lines])


def as_markdown(heading: str, lines: list[str]) -> str:
    """All that comes from the project is in a code block, where GitHub makes no link, mention or formula of it."""
    body = "\n".join(part for line in lines for part in _wrapped(CONTROLS.sub(" ", line)))
    if len(body) > MOST_CHARACTERS:
        body = f"{body[:MOST_CHARACTERS]}\n… and more; the same command without --markdown lists all"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    heading = re.sub(r"[^\w\s().,]|_", r"\\\g<0>", heading)
    return f"### {heading}\n" + f"\n{fence}diff\n{body}\n{fence}\n" * bool(body)


def _wrapped(line: str) -> list[str]:
    """A line keeps its sign, and so its colour, as it runs on."""
    return textwrap.wrap(line, WIDTH, subsequent_indent=f"{line[0]}   " if line[:1] in ("-", "+") else "    ") or [""]


def diff_heading(diff: Diff) -> str:
    parts = [
        count(len(found), noun) for found, noun in ((diff.changes, "sentence"), (diff.pictures, "figure")) if found
    ]
    return f"{' and '.join(parts) or 'No sentence or figure'} changed since {diff.base}"


def diff_lines(diff: Diff) -> list[str]:
    sentences = [line for change in diff.changes for line in (*change_lines(change), "")]
    figures = [f"{each.page}:{each.picture.line}: {describe(each)}" for each in diff.pictures]
    return _trimmed([*sentences, *figures, *[""] * bool(figures), *diff.notes])


def describe(changed: ChangedPicture) -> str:
    what = {"data": "the data from"}.get(changed.picture.kind, f"the {changed.picture.kind}")
    state = "has changed" if changed.old and changed.new else "is new" if changed.new else "is gone"
    return f"{what} {changed.picture.file} {state}"


def translations_heading(found: Translations) -> str:
    behind, missing = len({each.file for each in found.behind}), len(found.missing)
    parts = [
        f"{count(number, 'translation')} {state}"
        for number, state in ((behind, "behind"), (missing, "missing"))
        if number
    ]
    return ", ".join(parts) or "Every translation is up to date"


def translations_lines(found: Translations) -> list[str]:
    def lines() -> Iterator[str]:
        for each in found.behind:
            yield f"{each.file} is behind {each.other}"
            yield from (f"- {paragraph}" for paragraph in each.removed)
            yield from (f"+ line {line}: {paragraph}" for line, paragraph in each.added)
            yield ""
        yield from (f"{file} is missing" for file in found.missing)

    return _trimmed(list(lines()))


def _trimmed(lines: list[str]) -> list[str]:
    return lines[:-1] if lines and not lines[-1] else lines
