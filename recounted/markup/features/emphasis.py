"""`~~Struck out~~`, beside Python-Markdown's own emphasis."""

from recounted.markup.page import Page


def extend(page: Page) -> None:
    page.md.delimiters.add("~", "del", double=True)
    for name in ("backtick", "escape", "autolink", "automail", "html", "entity"):  # the scanner has set these aside
        page.md.inlinePatterns.deregister(name)
