"""What the stages come to, in the form that the cache keeps."""

from dataclasses import dataclass, field

from recounted.base.faults import Fault


@dataclass(frozen=True)
class Picture:
    """A figure, an image or an explorable's data, as one page has it."""

    file: str  # its script or image, from the project's root
    line: int  # in the page
    blob: str  # for a figure, that of its light SVG for a desk
    kind: str  # "figure", "data" or "image"
    reads: list[str] = field(default_factory=list)  # the values that its script read
    modules: list[str] = field(default_factory=list)  # the paths of its script and of those that this imported


@dataclass(frozen=True)
class Edition:
    """What a page says and shows in one language."""

    page: str
    language: str
    wording: str  # a blob
    pictures: list[Picture]


@dataclass(frozen=True)
class Site:
    files: dict[str, str]  # each blob, by its path in the site
    quotes: dict[str, str]  # the blob of each source file's list of quotes
    faults: list[Fault]
    script_count: int
    editions: dict[str, Edition] = field(default_factory=dict)  # by source file
