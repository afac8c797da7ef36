"""A field's TeX as HTML, by pylatexenc: accents, dashes, italics, addresses and formulas."""

import re
import unicodedata
from functools import lru_cache
from html import escape, unescape
from typing import Any

from pylatexenc import latex2text, latexencode, latexwalker
from pylatexenc.macrospec import MacroSpec

from recounted.base.faults import Mistake
from recounted.base.text import nfc
from recounted.markup import tex

# What the library lacks, or would flatten. Each of these takes one argument.
COMMANDS = {
    **dict.fromkeys(("emph", "textit", "textsl", "mkbibemph", "mkbibitalic"), "<i>{}</i>"),
    **dict.fromkeys(("textbf", "textsc", "textrm", "textsf", "texttt", "textup", "textnormal", "mbox"), "{}"),
    **dict.fromkeys(("enquote", "mkbibquote"), "“{}”"),
    "textsuperscript": "<sup>{}</sup>",
    "textsubscript": "<sub>{}</sub>",
    "NoCaseChange": "{}",
    "hbox": "{}",
    "textcommabelow": "{}\N{COMBINING COMMA BELOW}",
    "noopsort": "",
    "h": "{}\N{COMBINING HOOK ABOVE}",
    "horn": "{}\N{COMBINING HORN}",
}
# The library can write more signs than it can read, such as \textquotedbl.
WRITTEN = {command[1:]: chr(code) for code, command in latexencode.get_builtin_uni2latex_dict().items()}
SIGNS = {
    **{name: sign for name, sign in WRITTEN.items() if re.fullmatch("text[a-zA-Z]+", name)},
    **{f"text{unicodedata.name(letter).split()[-1].lower()}": letter for letter in "αβγδεζηθικμνξπρστυφχψω"},
    **{"textlambda": "λ", "TeX": "TeX", "LaTeX": "LaTeX"},
    **{"ohorn": "ơ", "OHORN": "Ơ", "uhorn": "ư", "UHORN": "Ư", "dj": "đ", "DJ": "Đ"},
    **{"textless": "<", "textgreater": ">", "textbar": "|", "textunderscore": "_", "textquotesingle": "’", "\\": " "},
    **dict.fromkeys(("relax", "protect", "-", "/", "@", "rm", "bf", "sc", "tt", "sf", "upshape", "scshape"), ""),
}
ITALIC_SWITCHES = ("em", "it", "itshape", "sl")
LINKS = {"url": "{", "href": "{{"}
ADDRESS = re.compile(r"(?:https?|ftp)://\S+", re.IGNORECASE)
# Crossref's entries hold some HTML, and Google Scholar's show the braces that were to keep capitals.
TAGS = {"i": "emph", "em": "emph", "sub": "textsubscript", "sup": "textsuperscript", "scp": "textsc"}
ELEMENT = re.compile(rf"<({'|'.join(TAGS)})>([^<>]*)</\1>")
SHOWN_BRACE = re.compile(r"\$\\[{}]\$")
MEANT_AS_TYPED = re.compile(r"(?<!\\)[%&#]")  # TeX would drop them, or all that follows

GRAMMAR = latexwalker.get_default_latex_context_db()
GRAMMAR.add_context_category(
    "ours", [MacroSpec(*pair) for pair in (dict.fromkeys(COMMANDS, "{") | LINKS).items()], prepend=True
)
WRITER = latex2text.LatexNodes2Text(strict_latex_spaces=True)


@lru_cache(4096)
def to_html(source: str) -> str:
    source = ELEMENT.sub(lambda found: f"\\{TAGS[found[1]]}{{{found[2]}}}", SHOWN_BRACE.sub("", source))
    if not re.search(r"[\\$~`&]|--|''", source):  # as most fields are; the library is slow
        return escape(re.sub("[{}]", "", source).strip(), quote=False)
    source = MEANT_AS_TYPED.sub(r"\\\g<0>", re.sub(r"\\?&amp;", "&", source))
    try:
        nodes = latexwalker.LatexWalker(source, GRAMMAR, tolerant_parsing=False).get_latex_nodes()[0]
        return nfc(_write_all(nodes)).strip()
    except latexwalker.LatexWalkerError, RecursionError:
        raise Mistake("its TeX does not parse; see that braces and dollars pair up, and write a price as \\$") from None


def to_text(html: str) -> str:
    return unescape(re.sub("<[^>]*>", "", html))


def address(typed: str) -> str:
    """Return an address that a reader can follow, or nothing."""
    plain = re.sub(r"\\(?:url|href)\b|\\(?=[_%&#~$])|[{}]", "", typed.replace(r"\textasciitilde", "~")).strip()
    found = ADDRESS.match(f"https://{plain}" if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", plain) else plain)
    return found[0] if found else ""


def _write_all(nodes: list[Any]) -> str:
    html = ""
    for node in reversed(nodes):
        is_switch = getattr(node, "macroname", "") in ITALIC_SWITCHES
        html = f"<i>{html}</i>" if is_switch else _write(node) + html
    return html


def _write(node: Any) -> str:
    if isinstance(node, latexwalker.LatexGroupNode):
        return _write_all(node.nodelist)
    if isinstance(node, latexwalker.LatexMathNode):
        return tex.to_mathml("".join(part.latex_verbatim() for part in node.nodelist), is_display=False)
    if not isinstance(node, latexwalker.LatexMacroNode):
        return escape(WRITER.node_to_text(node), quote=False)
    name, arguments = node.macroname, [part for part in getattr(node.nodeargd, "argnlist", []) if part]
    if name in SIGNS:
        return escape(SIGNS[name])
    if name in LINKS and arguments:
        target = escape(address(typed := arguments[0].latex_verbatim()))
        text = _write(arguments[-1]) if name == "href" else target or escape(typed[1:-1])
        return f'<a href="{target}">{text}</a>' if target else text
    if name in COMMANDS:
        return COMMANDS[name].format(_write_all(arguments))
    if name.endswith(("cite", "ref")) or not WRITER.latex_context.get_macro_spec(name):  # it would be lost in silence
        raise Mistake(f"the command \\{name} is not known; write the text that it stands for")
    if len(name) == len(arguments) == 1:  # an accent, perhaps on another
        letter = to_text(_write(arguments[0])).replace("ı", "i")
        accent = WRITER.latex_to_text(f"\\{name}{{0}}").removeprefix("0")
        return escape(letter + accent if letter else name)
    return escape(WRITER.node_to_text(node), quote=False)
