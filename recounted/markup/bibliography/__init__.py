"""From BibTeX to the works that a page cites. `features/citations.py` finds the citations, and templates word them."""

from dataclasses import dataclass

from recounted.base.faults import Fault

FILE = "content/references.bib"
# Around a number, in a citation's HTML: it stands for the author's own words, which are still Markdown.
PROSE = "\ufdd5"


@dataclass(frozen=True)
class Cite:
    """One work in a citation: `see @cox, p. 3 on logits`."""

    key: str
    before: str = ""
    locator: str = ""
    after: str = ""
    names_author: bool = True  # false for -@cox


@dataclass(frozen=True)
class Citation:
    cites: tuple[Cite, ...]
    in_sentence: bool  # "Cox (1958)" rather than "(Cox, 1958)"


@dataclass(frozen=True)
class Cited:
    citations: list[str]  # the HTML of each, in the order in which they were given
    entries: dict[str, str]  # the HTML of each work by its id, in the order of the list
    faults: list[Fault]
