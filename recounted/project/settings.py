"""content/site.toml, with each language's number symbols and interface words, and the palette."""

import re
from typing import Any, NamedTuple

lazy from babel import Locale, UnknownLocaleError

from recounted.base.faults import Fault, Refusal, suggestion
from recounted.cache.memo import Cache
from recounted.cache.probes import PACKAGE, PRESENT
from recounted.project.files import line_of, parse_toml, read_text
from recounted.values.symbols import Symbols, symbols_of

FILE, PALETTE = "content/site.toml", "templates/palette.toml"
THEME = f"{PACKAGE}/theme"
KEYS = ("languages", "title", "url", "provenance", "kind")
KINDS = ("book", "articles")
URL = re.compile(r"https?://[^\s/?#\"<>]+(/[^\s?#\"<>]*)?")


class Language(NamedTuple):
    code: str  # as in site.toml, in file names and in addresses
    name: str
    title: str  # of the site
    symbols: Symbols
    words: dict[str, str]

    @property
    def tag(self) -> str:
        """As HTML names it."""
        return self.code.replace("_", "-")


class Settings(NamedTuple):
    languages: dict[str, Language]  # the default comes first
    url: str  # empty, or ending in a slash
    provenance: bool
    kind: str  # one of KINDS
    palette: dict[str, dict[str, str]]
    warnings: list[Fault]


def load_settings(cache: Cache, url: str) -> Settings:
    """Return the settings; `url`, if given, replaces the file's."""
    return cache.memo(Settings, "settings", url, lambda: _read_settings(cache, url))


def _read_settings(cache: Cache, url: str) -> Settings:
    text = read_text(cache, f"{cache.root}/{FILE}", FILE)
    table = parse_toml(text, FILE)
    faults = [Fault(FILE, line_of(key, text), message) for key, message in _complaints(table)]
    if url and not URL.fullmatch(url):
        faults.append(Fault("--url", 0, f"{url!r} is not an address such as https://name.github.io/repo/"))
    if faults:
        raise Refusal(*faults)

    languages, warnings = {}, []
    english = _themed_table(cache, "words/en.toml")
    for code in table["languages"]:
        words = _themed_table(cache, f"words/{code}.toml") or _themed_table(cache, f"words/{_base(code)}.toml")
        if missing := [key for key in english if key not in words]:
            lack = f"lacks the words {', '.join(missing)}" if words else "has no interface words"
            advice = f"supply templates/words/{code}.toml, a translation of {THEME}/words/en.toml"
            message = f"{code!r} {lack}, so English stands in; {advice}"
            warnings.append(Fault(FILE, line_of("languages", text), message, is_error=False))
        for key, word in words.items():
            if lost := [blank for blank in re.findall(r"\{\w+\}", english.get(key, "")) if blank not in word]:
                raise Refusal(Fault(f"templates/words/{code}.toml", 0, f"{key} must hold {lost[0]}, untranslated"))
        title = table["title"] if isinstance(table["title"], str) else table["title"][code]
        name = _locale(code).get_display_name()
        languages[code] = Language(code, name[0].upper() + name[1:], title, symbols_of(_locale(code)), english | words)
    url = url or table.get("url", "")
    provenance, kind = table.get("provenance", False), table.get("kind", "book")
    return Settings(languages, url and url.rstrip("/") + "/", provenance, kind, _palette(cache), warnings)


def _complaints(table: dict[str, Any]) -> list[tuple[str, str]]:
    found = [(key, f"unknown setting {key!r}{suggestion(key, KEYS)}") for key in table if key not in KEYS]
    codes, title = table.get("languages"), table.get("title")
    if not (isinstance(codes, list) and codes and all(isinstance(code, str) for code in codes)):
        return [*found, ("languages", 'languages must be a list such as ["en", "vi"]')]
    for code in codes:
        if not (locale := _locale(code)):
            found.append(("languages", f"unknown language {code!r}; use a CLDR name such as en, vi or pt-BR"))
        elif locale.text_direction != "ltr":
            found.append(("languages", f"{code!r} is written right to left, which is not supported"))
        elif codes.count(code) > 1:
            found.append(("languages", f"{code!r} is listed twice"))
    by_language = isinstance(title, dict) and set(title) == set(codes)
    if not all(isinstance(text, str) for text in (title.values() if title and by_language else [title])):
        example = ", ".join(f'{code} = "…"' for code in codes)
        found.append(("title", f"title must be one text, or one for each language: title = {{ {example} }}"))
    if "url" in table and not URL.fullmatch(str(table["url"])):
        found.append(("url", 'url must be an address such as "https://name.github.io/repo/"'))
    if not isinstance(table.get("provenance", False), bool):
        found.append(("provenance", "provenance must be true or false, without quotes"))
    if table.get("kind", "book") not in KINDS:
        found.append(("kind", 'kind must be "book" or "articles"'))
    return found


def _palette(cache: Cache) -> dict[str, dict[str, str]]:
    palette = _themed_table(cache, "palette.toml")
    light, dark = palette["light"], palette["dark"]
    for scheme, other in ((light, dark), (dark, light)):
        for name, colour in scheme.items():
            if name not in other or not re.fullmatch("#[0-9a-fA-F]{6}", str(colour)):
                text = read_text(cache, f"{cache.root}/{PALETTE}", PALETTE)
                line = line_of(name, text, str(colour) if name in other else "")
                raise Refusal(Fault(PALETTE, line, f'give {name} in [light] and in [dark], as "#rrggbb"'))
    if len({colour.lower() for colour in light.values()}) < len(light):
        raise Refusal(Fault(PALETTE, 0, "two light colours are equal; dark figures need them apart"))
    return {"light": light, "dark": dark}


def _themed_table(cache: Cache, name: str) -> dict[str, Any]:
    """Return the theme's table, with the project's keys over it."""
    merged: dict[str, Any] = {}
    for path in (f"{THEME}/{name}", f"{cache.root}/templates/{name}"):
        if cache.ask("presence", path) != PRESENT:
            continue
        text = read_text(cache, path, file := f"templates/{name}")
        for key, value in parse_toml(text, file).items():
            if not isinstance(value, type(merged.get(key, value if path.startswith(THEME) else ""))):
                raise Refusal(Fault(file, line_of(key, text), f"{key} has the wrong form; see {THEME}/{name}"))
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return merged


def _locale(code: str) -> Any:
    try:
        return Locale.parse(code.replace("-", "_")) if re.fullmatch(r"[A-Za-z0-9_-]+", code) else None
    except UnknownLocaleError, ValueError:
        return None


def _base(code: str) -> str:
    return re.split("[-_]", code)[0]
