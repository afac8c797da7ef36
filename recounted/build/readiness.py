"""Load what only some builds need, at a time when this process would otherwise be waiting."""

import importlib
from collections.abc import Callable

lazy from recounted.markup.syntax import SPANS
lazy from recounted.site.templates import USUAL, compile_ahead


def get_ready(*, with_theme: bool, is_waiting: Callable[[], bool] = lambda: True) -> None:
    for name in ("checks.prose", "template.run", "site.wording", "site.templates"):
        if not is_waiting():
            return
        importlib.import_module(f"recounted.{name}")
    for syntax in SPANS:
        syntax.compiled.match("")
    for name in USUAL:
        if with_theme and is_waiting():
            compile_ahead(name)
