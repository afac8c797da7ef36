"""How the pages stand to each other: the chapters of a book, or articles and their series."""

import posixpath
from datetime import datetime
from typing import NamedTuple

from recounted.project.front_matter import FrontMatter
from recounted.project.pages import Project, Source, source_file


class Place(NamedTuple):
    source: Source  # in another language, if the page is meant to have no translation
    front: FrontMatter  # with what only another language says
    whole: str | None  # the page that it is a chapter of: "" in a book, or a series. None for an article
    number: int  # as a chapter, or 0


def outline_of(project: Project, language: str) -> dict[str, Place]:
    """Return a language's pages but the front page, by name, in reading order.

    A book's go by `order`. Articles go newest first, and a series is followed by its chapters.
    """
    if language not in project.outlines:  # any page may ask, to name another
        project.outlines[language] = _arrange(project, language)
    return project.outlines[language]  # type: ignore[no-any-return]


def _arrange(project: Project, language: str) -> dict[str, Place]:
    sources = {page: source for page in project.folders if page and (source := _text_for(page, language, project))}
    fronts = {page: shared_front(source, project) for page, source in sources.items()}
    is_book = project.settings.kind == "book"

    def reading_order(page: str) -> tuple[float, float, list[str]]:
        return fronts[page].order, 0 if is_book else timestamp(fronts[page].date), page.split("/")

    chapters: dict[str | None, list[str]] = {}
    for page in sorted(sources, key=reading_order):
        chapters.setdefault("" if is_book else _series_of(page, sources), []).append(page)
    articles = chapters.get(None, [])
    for page in articles:  # a series with no date is as new as its newest chapter
        newest = max((fronts[chapter].date for chapter in chapters.get(page, [])), key=timestamp, default="")
        fronts[page] = fronts[page]._replace(date=fronts[page].date or newest)

    # By the day that the reader is shown, whatever its zone.
    articles.sort(key=lambda page: (fronts[page].date[:10], timestamp(fronts[page].date)), reverse=True)
    outline = {}
    for whole in [""] if is_book else articles:
        if whole:
            outline[whole] = Place(sources[whole], fronts[whole], None, 0)
        for number, page in enumerate(chapters.get(whole, []), 1):
            outline[page] = Place(sources[page], fronts[page], whole, number)
    return outline


def shared_front(source: Source, project: Project) -> FrontMatter:
    """An order, authors or dates that are given in one language hold in all."""
    files = (source_file(source.page, language) for language in project.settings.languages)
    fronts = [source.front, *(project.sources[file].front for file in files if file in project.sources)]
    return source.front._replace(
        order=min(front.order for front in fronts),
        authors=next((front.authors for front in fronts if front.authors), []),
        date=next((front.date for front in fronts if front.date), ""),
        updated=next((front.updated for front in fronts if front.updated), ""),
    )


def timestamp(date: str) -> float:
    """No date is older than any."""
    return datetime.fromisoformat(date).timestamp() if date else float("-inf")


def _text_for(page: str, language: str, project: Project) -> Source | None:
    only_in = project.only_in.get(page, [language])
    files = (source_file(page, code) for code in [language, *(only_in if language not in only_in else [])])
    return next((project.sources[file] for file in files if file in project.sources), None)


def _series_of(page: str, sources: dict[str, Source]) -> str | None:
    """Return the outermost page whose folder holds this one."""
    series = None
    while page := posixpath.dirname(page):
        series = page if page in sources else series
    return series
