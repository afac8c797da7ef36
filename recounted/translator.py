"""The `t` that a figure or an explorable's data script is given: one language's words and numbers."""

from typing import Any

from recounted.base.faults import Mistake
from recounted.base.text import nfc
from recounted.values.decoding import decode
from recounted.values.encoding import encode
from recounted.values.styles import Styled, styled
from recounted.values.symbols import Symbols
from recounted.values.writing import write


class Translator:
    def __init__(self, language: str, symbols: Symbols) -> None:
        self._language = language
        self._symbols = symbols
        self.was_used = False  # a figure that never asks for the language is drawn once for all

    @property
    def language(self) -> str:
        self.was_used = True
        return self._language

    def __call__(self, **texts: str) -> str:
        """Return this language's text: `t(en="Score", vi="Điểm số")`."""
        key = self.language.replace("-", "_")
        if key not in texts:
            raise Mistake(f't({", ".join(f"{name}=…" for name in texts)}) has no text for {key}; add {key}="…"')
        return nfc(texts[key]) if isinstance(texts[key], str) else texts[key]

    def number(self, value: Any) -> str:
        return self._show(value, "number")

    def fixed(self, value: Any, places: int) -> str:
        return self._show(value, "fixed", places)

    def sig(self, value: Any, digits: int) -> str:
        return self._show(value, "sig", digits)

    def sci(self, value: Any, digits: int) -> str:
        return self._show(value, "sci", digits)

    def percent(self, value: Any, places: int = 0) -> str:
        return self._show(value, "percent", places)

    def exact(self, value: Any) -> str:
        return self._show(value, "exact")

    def currency(self, value: Any, code: str, places: int | None = None) -> str:
        return self._show(value, "currency", code, places)

    def date(self, value: Any, fields: str = "") -> str:
        return self._show(value, "date", fields)

    def pvalue(self, value: Any, label: str = "", places: int = 3) -> str:
        return self._show(value, "pvalue", label, places)

    def pm(self, value: Any, error: Any, digits: int = 2) -> str:
        return self._show(value, "pm", _plain(error), digits)

    def interval(self, ends: Any) -> str:
        return self._show(ends, "interval")

    def signed(self, value: Any) -> str:
        return self._show(value, "signed")

    def bounded(self, value: Any) -> str:
        return self._show(value, "bounded")

    def compact(self, value: Any, digits: int = 2) -> str:
        return self._show(value, "compact", digits)

    def plural(self, value: Any, **forms: str) -> str:
        return self._show(value, "plural", **forms)

    def listed(self, items: Any, word: str = "and") -> str:
        return self._show(items, "listed", word)

    def _show(self, value: Any, style: str, *arguments: Any, **named: Any) -> str:
        self.was_used = True
        try:
            text = _Written(write(source := styled(style, _plain(value), *arguments, **named), self._symbols))
        except Mistake as mistake:
            raise Mistake(f"t.{style} cannot show {value!r}: {mistake}") from None
        text.source = source
        return text


class _Written(str):
    """Text that remembers its value, so that methods chain as filters do: `t.signed(t.percent(x, 1))`."""

    source: Styled


def _plain(value: Any) -> Any:
    """The round trip turns NumPy's types into the same plain data that the text sees."""
    if isinstance(value, _Written):
        return value.source
    return list(map(_plain, value)) if isinstance(value, list | tuple) else decode(encode(value))
