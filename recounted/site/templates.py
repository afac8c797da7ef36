"""Render a layout with Jinja. A project's templates/ overrides the theme, file by file."""

import datetime
import traceback
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, TemplateSyntaxError, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape
lazy from babel.lists import format_list

from recounted.base.faults import Fault, Mistake, Refusal
from recounted.cache.memo import Cache
from recounted.cache.probes import PRESENT
from recounted.cache.store import DamagedCache
from recounted.project.files import read_text
from recounted.project.settings import THEME
from recounted.site import assets
from recounted.site.assets import ORIGINAL
from recounted.site.template_checks import check_template
lazy from recounted.values.cldr import write_date

# The theme's templates that every site uses.
USUAL = ("base", "lists", "contents", "byline", "preview", "metadata", "head", "front", "numbers", "index", "404")


class _Environment(Environment):
    def join_path(self, template: str, parent: str) -> str:
        """A file that extends its own name means the theme's file that it replaces."""
        return ORIGINAL + template if template == parent else template


class _Loader(BaseLoader):
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load(self, environment: Environment, name: str, globals: Any = None) -> Any:
        # Read each time, so that the cache learns which templates each page rests on; compiled once.
        source, file, _ = self.get_source(environment, name)
        code = _compiled(source, name, file)
        if not file.startswith(ORIGINAL):
            check_template(environment, name)
        return environment.template_class.from_code(environment, code, globals or {})

    def get_source(self, environment: Environment, name: str) -> tuple[str, str, None]:
        file = name if name.startswith(ORIGINAL) else f"templates/{name}"
        if file != name and self._cache.ask("presence", f"{self._cache.root}/{file}") != PRESENT:
            file = ORIGINAL + name
        path = assets.find(self._cache, file)
        if ".." in name or self._cache.ask("presence", path) != PRESENT:
            raise TemplateNotFound(name, f"there is no template {name!r} in templates/ or in the theme")
        return read_text(self._cache, path, file), file, None


def _environment(loader: BaseLoader | None = None) -> Environment:
    environment = _Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"date": _date, "listed": _listed}
    return environment


@lru_cache(256)
def _compiled(source: str, name: str, file: str) -> CodeType:
    return _environment().compile(source, name, file)


def compile_ahead(stem: str) -> None:
    name = f"{stem}.html"
    _compiled(Path(THEME, name).read_text("utf-8"), name, ORIGINAL + name)


def render(name: str, context: dict[str, Any], cache: Cache, asset: Callable[[str], str]) -> str:
    environment = _environment(_Loader(cache))
    environment.globals["asset"] = asset
    environment.globals["inline"] = lambda file: Markup(read_text(cache, assets.find(cache, f"templates/{file}"), file))
    try:
        return environment.get_template(name).render(context)
    except Refusal, DamagedCache:
        raise
    except TemplateSyntaxError as error:
        raise Refusal(Fault(error.filename or name, error.lineno, str(error.message))) from None
    except Exception as error:  # a template is the author's program, and may raise anything
        frames = traceback.extract_tb(error.__traceback__)
        places = [
            (frame.filename, frame.lineno or 0)
            for frame in frames
            if frame.filename.startswith(("templates/", ORIGINAL))
        ]
        message = str(error) if isinstance(error, Mistake | TemplateNotFound) else f"{type(error).__name__}: {error}"
        message = message.replace("'types.SimpleNamespace object' has no attribute", "there is no field")
        raise Refusal(Fault(*(places or [(f"templates/{name}", 1)])[-1], message)) from None


@pass_context
def _date(context: Context, date: str, fields: str = "") -> str:
    return _written(date[:10], fields, context["symbols"]["locale"])


@lru_cache(10_000)  # each list repeats them, and finding a pattern is slow
def _written(day: str, fields: str, locale: str) -> str:
    return write_date(datetime.date.fromisoformat(day), fields, locale)


@pass_context
def _listed(context: Context, items: Iterable[str]) -> Markup:
    return Markup(format_list([str(escape(item)) for item in items], locale=context["symbols"]["locale"]))
