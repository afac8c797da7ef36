"""One form for all text, however it was typed or saved."""

import re
from unicodedata import normalize

# Control characters, and the noncharacters that mark set-aside spans, have no place in a page.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0-\ufdef]")


def nfc(text: str) -> str:
    return normalize("NFC", text)
