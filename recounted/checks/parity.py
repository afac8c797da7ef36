"""What one language has and another lacks."""

from collections.abc import Iterator, Mapping

from recounted.base.faults import Fault, has_error
from recounted.markup.document import Summary
from recounted.project.pages import Project, source_file


def parity_faults(page: str, project: Project, documents: Mapping[str, Summary]) -> Iterator[Fault]:
    files = [source_file(page, language) for language in project.settings.languages]
    # A page with an error may be only half written, and would differ for that reason alone.
    sound = [file for file in files if file in documents and not has_error(documents[file].faults)]
    for file in project.expected_files(page):
        if file not in documents and file not in project.unreadable:
            reason = "this translation is a draft" if file in project.drafts else "this translation is missing"
            yield Fault(file, 1, f"{reason}, so the page is published without it", is_error=False)
    for file in sound:
        reported = set(documents[file].mentions)
        for other in sound:
            for key, (what, line) in documents[other].mentions.items():
                if key not in reported:
                    reported.add(key)
                    yield Fault(other, line, f"{what} is here, but not in {file}; add it there", is_error=False)
