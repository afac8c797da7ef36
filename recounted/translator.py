"""The `t` that a figure or an explorable's data script is given: one language's words and numbers."""

from typing import Any

from recounted.base.faults import Mistake
from recounted.base.text import nfc
from recounted.values.decoding import decode
from recounted.values.encoding import encode
from recounted.values.formatting import show
from recounted.values.symbols import Symbols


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

    def _show(self, value: Any, style: str, *arguments: Any) -> str:
        self.was_used = True
        try:
            # The round trip turns NumPy's types into the same plain data that the text sees.
            return show(decode(encode(value)), self._symbols, style, *arguments)
        except Mistake as mistake:
            raise Mistake(f"t.{style} cannot show {value!r}: {mistake}") from None
