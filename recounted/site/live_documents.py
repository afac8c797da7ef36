"""Render and check a page that uses live functions, at every setting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from recounted.base.faults import Fault
from recounted.checks.claims import claims_by_text, hidden_in
from recounted.markup.live.stencil import Stencil
from recounted.markup.live.versions import LivePage, render_live
from recounted.markup.page import Setting
from recounted.markup.render import Rendered
from recounted.markup.scanner import Piece
from recounted.site.wording import Tag, Wording
from recounted.template.varied import Varied

CheckProse = Callable[[Rendered], list[Fault]]


def render_and_check(files: list[list[Piece]], varied: Varied, setting: Setting, check_prose: CheckProse) -> LivePage:
    return render_live(files, varied, setting, partial(_check, check_prose))


def _check(check_prose: CheckProse, stencil: Stencil) -> Callable[[], list[Fault]]:
    """Prose is read once for each wording, and only the claims that move at each setting."""
    of_prose, spans = check_prose(stencil.rendered), stencil.spans
    claims = claims_by_text(stencil.rendered.passages, spans)
    moving = [(text, own) for text, own in claims if any(index in stencil.moving for index in own)]
    return lambda: of_prose + [Fault(stencil.setting.file, *each, is_error=False) for each in hidden_in(moving, spans)]


def with_other_wordings(opening: Wording, others: list[Wording]) -> Wording:
    """Add the tags that run only at other settings, so that tests know all that the page quotes."""
    known = {(tag.line, tag.expression) for tag in opening.tags}
    added: dict[tuple[object, ...], Tag] = {
        (tag.line, tag.expression, *tag.names): replace(tag, result="")
        for other in others
        for tag in other.tags
        if (tag.line, tag.expression) not in known
    }
    values = {name: blob for other in others for name, blob in other.values.items()} | opening.values
    return replace(opening, tags=[*opening.tags, *added.values()], values=values)
