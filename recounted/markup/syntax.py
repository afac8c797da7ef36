"""The spans that the scanner finds, in the order in which it tries them.

Atomic groups and possessive quantifiers keep each match, and each failure, linear.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from recounted.markup.document import NUMBERED

_STRING = r""""(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^'\\]|\\.)*)'"""
_VALUE = rf"""\{{\{{(?>(?:{_STRING}|[^"'{{}}]|\{{[^{{}}]*+\}})*)\}}\}}"""
_STATEMENT = rf"""\{{%(?>(?:{_STRING}|[^"'%{{]|%(?!\}})|\{{(?!%))*)%\}}"""
_QUOTED = rf""""(?>(?:{_VALUE}|\\"|[^"])*)"|'(?>(?:{_VALUE}|[^'])*)'"""
_ATTRIBUTE = rf"(?:[#.][^\W\d][\w.:-]*+|[a-z][\w-]*+=(?:{_QUOTED}|“[^“”]*+”|(?>(?:{_VALUE}|[\w./%-])+)))"
_HTML_ATTRIBUTE = rf"""[\w:@.-]++(?:\s*+=\s*+(?:{_QUOTED}|(?>(?:{_VALUE}|[^\s"'<>])+)))?"""
_IN_BRACKETS = r"\((?>(?:[^()\s]|\((?>(?:[^()\s]|\([^()\s]*+\))*)\))*)\)"
_TITLE = rf"(?:{_STRING}|\([^()]*+\))"
_PATH = rf"""(?>(?:{_VALUE}|\\.|[^()\s]|{_IN_BRACKETS}| ++(?!["']|{_TITLE}\s*+\)))*)"""
_URL_PART = rf"""{_VALUE}|{_IN_BRACKETS}|\[[^\s\[\]^]*+\]|\\[_*()]|\{{(?![{{%#])|[^\s()<>\[\]{{|`\\"“”。，]"""
_FOLDER = r"(?:[\w.-]*+/)"
_LABEL = rf"(?:{'|'.join(NUMBERED)})-[\w-]*\w"

# Where a span may stand. A "title" is also the inside of an attribute list, and "code" that of an address or a tag.
MARKDOWN, HTML, TITLE, MATH, CODE = "markdown", "html", "title", "math", "code"
PROSE = (MARKDOWN, HTML, TITLE)


@dataclass(frozen=True)
class Syntax:
    kind: str
    opener: str  # its first character
    pattern: str  # its last group, if any, is its text; a group named `only` leaves the rest of the match in place
    within: tuple[str, ...] = (MARKDOWN,)
    holds: str = ""  # where other spans may stand inside it, which place that is
    starts_line: bool = False
    fault: str = ""

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.DOTALL | re.MULTILINE)


def _unclosed(what: str, advice: str) -> str:
    return f"this {what} is never closed; {advice}"


SPANS = (
    Syntax("math", "\\", r"\\\(((?>(?:\\[^()]|[^\\])*))\\\)", PROSE, MATH),
    Syntax("equation", "\\", r"\\\[((?>(?:\\[^\[\]]|[^\\])*))\\\](?= *+(?:$|\{))", PROSE, MATH, starts_line=True),
    Syntax("line break", "\\", r"\\(?=\n)"),
    Syntax("escape", "\\", r"\\[!-/:-@\[-`{-~]"),
    Syntax("escape", "\\", r"\\[${`]", PROSE),
    Syntax("text", "\\", r"\\.", (MATH,)),
    Syntax("code", "`", r"(`++)((?:[^`]++|`++)+?)\1(?!`)", PROSE),
    Syntax("text", "`", r"`++", PROSE),
    Syntax("equation", "$", r"\$\$(?!\s*+\$)(.+?)\$\$", PROSE, MATH),
    Syntax(
        "text",
        "$",
        r"\$\$(?!\$|.*?\$\$)",
        PROSE,
        starts_line=True,
        fault=_unclosed("$$", "a formula cannot hold a blank line. Or write \\$\\$"),
    ),
    Syntax("text", "$", r"\$\$", PROSE),
    # A digit or a value after the second dollar means money.
    Syntax(
        "math", "$", r"\$(?!\s)((?>(?:\\.|\{\{ [^{}]*+\}\}|[^$\\`])+))(?<!\s)\$(?!\d|\{\{(?!\s*claim\())", PROSE, MATH
    ),
    Syntax("raw", "{", r"\{%[-+]?\s*+raw\s*+[-+]?%\}", (*PROSE, MATH, CODE)),
    Syntax("endraw", "{", r"\{%[-+]?\s*+endraw\s*+[-+]?%\}", (*PROSE, MATH, CODE)),
    Syntax("tag", "{", f"{_VALUE}|{_STATEMENT}", (*PROSE, CODE)),
    Syntax("tag", "{", rf"(?=\{{\{{\s){_VALUE}(?<=\s\}}\}})|(?=\{{%[\s-]){_STATEMENT}", (MATH,)),
    Syntax(
        "unclosed tag", "{", r"\{\{.*", (*PROSE, CODE), fault=_unclosed("{{", "close it and its quotes, or write \\{{")
    ),
    Syntax(
        "unclosed tag", "{", r"\{%.*", (*PROSE, CODE), fault=_unclosed("{%", "close it and its quotes, or write \\{%")
    ),
    Syntax("comment", "{", r"\{#\s.*?#\}", PROSE),
    Syntax("comment", "{", r"\{#(?!\S).*", PROSE, fault="this comment never ends; close it with #}"),
    Syntax("attributes", "{", rf"\{{:?\s*+{_ATTRIBUTE}(?>(?:\s++{_ATTRIBUTE})*)\s*+\}}", holds=TITLE),
    Syntax("comment", "<", r"<!(?=--).*?-->", (MARKDOWN, HTML)),
    Syntax("comment", "<", r"<!--.*", (MARKDOWN, HTML), fault="this comment never ends; close it with -->"),
    Syntax("autolink", "<", rf"<([a-zA-Z][\w+.-]++:(?>(?:{_VALUE}|[^\s<>])*)|[\w.+-]++@[\w.-]++)>", holds=CODE),
    Syntax("element", "<", rf"</?[a-zA-Z][\w-]*+(?>(?:\s*+(?:{_STATEMENT}|{_HTML_ATTRIBUTE}))*)\s*+/?>", holds=CODE),
    Syntax("element", "<", rf"</?[a-zA-Z](?>(?:{_VALUE}|{_STATEMENT}|=\s*+(?:{_QUOTED})|[^<>])*)>", (HTML,), CODE),
    Syntax("html", "<", r"<[!?][^<>]*+>", (HTML,)),
    Syntax("footnote", "[", r"\[\^([^\[\]\s]++)\]"),
    Syntax(
        "address",
        "[",
        rf"""\[[^\[\]^\n][^\[\]\n]*+\]:\s*+(?P<only><[^<>\n]*+>|(?>(?:{_VALUE}|\S)+))(?= *+(?:{_TITLE} *+)?$)""",
        holds=CODE,
        starts_line=True,
    ),
    Syntax("address", "]", rf"\]\(\s*+(?P<only><[^<>\n]*+>|{_PATH})(?=(?:\s++{_TITLE})?\s*+\))", holds=CODE),
    Syntax("reference", "@", rf"(?<![\w.])@({_FOLDER}*{_LABEL}|(?=\w){_FOLDER}+(?![\w-]))", PROSE),
    Syntax("autolink", "h", rf"https?://(?>{_URL_PART})+(?<![?!.,:;*_~'’])", holds=CODE),
    Syntax("autolink", "w", rf"www\.(?=[\w-]++\.\w)(?>{_URL_PART})+(?<![?!.,:;*_~'’])", holds=CODE),
)
OPENER = re.compile(r"[\\`${<\[\]@]|h(?=ttps?://)(?<![^\W_].|/.)|w(?=ww\.)(?<![^\W_].|[/.@-].)")
VERBATIM = re.compile(r"<(code|pre|script|style|textarea|math)(?=[\s>/])", re.IGNORECASE)  # their text is not read
