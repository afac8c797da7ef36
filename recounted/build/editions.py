"""Gather what a page says and shows, for tests and for comparing one build with another."""

from contextlib import suppress

from recounted.base.faults import Mistake
from recounted.base.paths import from_root
from recounted.build.site import Edition, Picture
from recounted.cache.memo import Cache
from recounted.markup.document import ELSEWHERE, Link
from recounted.project.pages import Source
from recounted.scripts.runner import Runner
from recounted.site import assets
from recounted.site.addresses import named_file
from recounted.site.documents import Document
from recounted.site.links import script_for


def edition(source: Source, document: Document, runner: Runner, cache: Cache) -> Edition:
    pictures: dict[str, Picture] = {}
    for link in document.links:
        with suppress(Mistake):  # it is reported when the page is linked
            if picture := _picture(link, source, runner, cache):
                pictures.setdefault(picture.file, picture)
    return Edition(source.page, source.language, document.wording, list(pictures.values()))


def _picture(link: Link, source: Source, runner: Runner, cache: Cache) -> Picture | None:
    if script := script_for(link, source, runner):
        if not (outcome := runner.start(script).result()).result:
            return None
        made = outcome.result[source.language]
        blob = made if script.kind == "data" else made[0][2]
        modules = [path for kind, path in outcome.entry.answers if kind == "contents" and path.endswith(".py")]
        reads = [name for name, answer in outcome.reads.items() if isinstance(answer, str)]
        return Picture(from_root(script.path, cache.root), link.line, blob, script.kind, reads, sorted(modules))
    if link.role == "picture" and not ELSEWHERE.match(link.address):
        asset = assets.publish(cache, file := named_file(link.address, source))
        return Picture(file, link.line, asset.files[asset.path], "image")
    return None
