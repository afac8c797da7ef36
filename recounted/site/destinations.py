"""The other pages as one page sees them: which text a link leads to, and what a reference calls it."""

import posixpath
from functools import cached_property

from recounted.base.faults import Mistake, has_error, suggestion
from recounted.markup.document import no_such_label
from recounted.project.outline import Place, outline_of
from recounted.project.pages import Project, Source, source_file
from recounted.site.addresses import page_path, relative
from recounted.site.documents import Document


class Destinations:
    def __init__(self, source: Source, project: Project, documents: dict[str, Document]) -> None:
        self._source, self._project, self._documents = source, project, documents
        self._words = project.settings.languages[source.language].words

    def resolve(self, file: str) -> str:
        """A page's folder means its text in the reader's language, or the text of a page that has no translation."""
        project, language = self._project, self._source.language
        folder = file.removesuffix(f"/{language}.md")
        only_in = project.only_in.get(folder.removeprefix("content").removeprefix("/"), [language])
        for text in (f"{folder}/{code}.md" for code in ([language] if language in only_in else only_in)):
            if text in self._documents or text in project.drafts or text in project.unreadable:
                file = text
                break
        if file in project.drafts:
            raise Mistake("that page is a draft; publish it, or remove the link")
        return file

    def address(self, file: str) -> str:
        target = self._project.sources[file]
        return relative(page_path(target.page, target.language), page_path(self._source.page, self._source.language))

    def language_marks(self, file: str) -> dict[str, str]:
        """Return the attributes of a link to a page. The reader is told its language if there was no choice of one."""
        target = self._project.sources[file]
        if target.language == self._source.language:
            return {}
        language = self._project.settings.languages[target.language]
        has_ours = source_file(target.page, self._source.language) in self._documents
        return {"hreflang": language.tag} | ({} if has_ours else {"data-language": language.name})

    def check_anchor(self, anchor: str, file: str) -> None:
        anchors = self._documents[file].anchors
        if anchor not in ("", "top") and anchor not in anchors and not self._is_half_written(file):
            raise Mistake(f"{file} has no id {anchor!r}{suggestion(anchor, anchors)}")

    def reference(self, typed: str) -> tuple[str, dict[str, str]]:
        """Return the text and the attributes of `@page/eq-name`. Unless it begins with a dot, it is from content/."""
        folder, _, name = typed.rpartition("/")
        start = self._source.folder if folder.startswith(".") else "content"
        if (file := self.resolve(posixpath.normpath(f"{start}/{folder}"))) in self._project.unreadable:
            return "", {}
        if file not in self._documents:
            pages = {source.page for source in self._project.sources.values()}
            missing = f"there is no page {folder!r}{suggestion(folder, pages)}"
            raise Mistake(f"that page has no {self._source.language}.md" if folder in pages else missing)
        labels, text, address = self._documents[file].labels, self._name_of(file), self.address(file)
        if label := labels.get(name):
            on_page = self._words["on_page"].replace("{page}", text).replace("{label}", label.text, 1)
            text, address = label.text if file == self._source.file else on_page, f"{address}#{label.anchor}"
        elif name and not self._is_half_written(file):
            raise Mistake(no_such_label(file, name, suggestion(name, labels)))
        return text, {"href": address} | self.language_marks(file)

    def _name_of(self, file: str) -> str:
        """A chapter goes by its number within its own book or series, and any other page by its title."""
        there, here = (self._outline.get(source.page) for source in (self._project.sources[file], self._source))
        if there and there.number and there.whole in ("", self._source.page, here and here.whole):
            return self._words["chapter"].replace("{number}", str(there.number))
        return self._words["section"].replace("{title}", self._documents[file].title)

    def _is_half_written(self, file: str) -> bool:
        return has_error(self._documents[file].faults) and file != self._source.file

    @cached_property
    def _outline(self) -> dict[str, Place]:
        return outline_of(self._project, self._source.language)
