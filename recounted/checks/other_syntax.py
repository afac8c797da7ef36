"""Syntax from other tools, and near misses of ours, that would otherwise be published as it was typed."""

import re
from collections.abc import Container, Iterator

from recounted.markup.spans import MARKER, Span

REFER = "refer to things as @fig-name, @tbl-name, @eq-name, @thm-name or @sec-name"
BOX = 'a box is !!! note "Title", with its text indented'
THEOREM = 'write !!! theorem "Name" {#thm-name}, or !!! proof, with its text indented'
RUNS = "code in a page is shown, never run; compute in values.py, and draw in figures/"
# Each pattern sees one line, in which code is `…`, or its own text if it looks like something to run.
IN_PROSE = {
    r"\\begin\{(?:theorem|lemma|corollary|proposition|definition|example|proof)\b|^:::+ *\{#(?:thm|lem|def)-": THEOREM,
    r"\\begin\{": "put the environment between $$ and $$",
    r"\\@?(?:eq|c|auto)?ref[{(]|@(?:fig|tbl|eq|sec|thm):|\(ref:[\w-]+\)": REFER,
    r"(?<![\w.])@(?:lst|cnj|exr|Fig|Tbl|Eq|Sec|Thm)-\w": REFER,
    r"\\(?:paren|text|auto)?cite[pt]?[\[{]": "cite a work of content/references.bib as [@key] or @key",
    r"\\(?:(?:re)?newcommand|DeclareMathOperator)\b": "put it between dollar signs, or in content/macros.tex",
    r"\\(?:[a-zA-Z]{2,}\{|newpage\b|pagebreak\b)": "TeX is read only between dollar signs",
    r"\(\\#\w+:|^\([\w:-]+\)=$|\{#\w+:[^{}]*\}": "an id goes after the thing, as {#eq-name}",
    r"^:::|^///|^```\{(?:note|tip|warning|admonition|important|caution|hint)\}": BOX,
    r"^\[!(?!(?i:note|tip|important|warning|caution)\]\s*$)\w+\]|^=== \"": BOX,
    r"^```\{[\w-]+|`\{?(?:r|python)\}? ": RUNS,
    r"\{[\w:-]+\}`": "this is a role of MyST's; " + REFER,
    r"^\[TOC\]|^\[\[_TOC_\]\]|\{:\s*(?:no_)?toc\}": "the theme lists the contents by itself",
    r"\^\[": "a footnote is [^name], with a line `[^name]: text`",
    r"(?<=\w)\^[\w+−-]+\^|(?<=\w)~[\w+−-]+~(?!~)": "write <sup>…</sup> or <sub>…</sub>, or a formula",
    r"(?<![\w=])==\w[^=]*+(?<=\w)==(?![\w=])": "write <mark>…</mark>",
    r"\{::?/?\w*[\s}]|\{=\w+\}|\{-\}$": 'attributes are written {#id .class key="value"}, and a comment <!-- … -->',
    r"^\*\[[^\]]+\]:": 'write <abbr title="…">…</abbr>',
    r"^~ +\S": "a definition is a term, and under it `: its meaning`",
    r"^\+(?:[-=:]{3,}\+)+$": "a table's rows are | a | b |, with |---|---| under the first",
    r"^(?:% +[^\W\d]|\+\+\+(?: |$))": "a title goes in the front matter, and a comment in <!-- … -->",
    r"^\(@[\w-]*\) ": "number a list's items as 1.",
    r"(?<!\w)\[\[[^\W\d][^\[\],]*\]\]": "a link is [text](../page/en.md)",
    r"^-+8<-+": 'show a file with {{ listing("path") }}',
}
# Each begins with punctuation, so none need be tried within a word.
ANY_IN_PROSE = re.compile(rf"(?=[^\w\s…])(?:{'|'.join(f'({pattern})' for pattern in IN_PROSE)})")
CODE_TO_RUN = re.compile(r"(?:r|\{r\}|\{python\}) +[\w(]")
# Doubled braces are usual TeX as a script or a command's argument, and nowhere else.
UNSPACED_VALUE = re.compile(r"(\^|_|\}|\\[a-zA-Z]+)?\{\{\s*([^\W\d]\w*)([^{}]*)\}\}")
FILTER = re.compile(r"\|\s*(?:fixed|sig|sci|percent|exact)\b")


def other_syntax(line: str, spans: list[Span], names: Container[str]) -> Iterator[str]:
    """Yield a message for each in one line of prose. `names` are those of the page's values."""
    for found in ANY_IN_PROSE.finditer(MARKER.sub(lambda marker: _as_seen(spans[int(marker[1])]), line)):
        yield f"{found[0].strip()} is shown as text; {list(IN_PROSE.values())[(found.lastindex or 1) - 1]}"
    for index in MARKER.findall(line):
        if (span := spans[int(index)]).kind in ("math", "named math", "equation") and "{{" in span.text:
            for before, name, rest in UNSPACED_VALUE.findall(span.text):
                if FILTER.search(rest) or (name in names and (len(name) > 1 or not before)):
                    yield f"{name} is typeset as letters; in math, a value needs its spaces: {{{{ {name} }}}}"


def _as_seen(span: Span) -> str:
    match span.kind:
        case "code":
            return f"`{span.text}`" if CODE_TO_RUN.match(span.text) else "`…`"
        case "code block":
            return "```" + "".join(re.findall(r"^\{[\w-]+(?![\w=-])\}?", span.text))
        case "escape" if span.text in ("\\@", "\\#"):
            return span.text
    return "…"
