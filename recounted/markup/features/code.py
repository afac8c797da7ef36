"""Code, inline and in blocks, and the characters that a backslash keeps as they are."""

import re
from html import escape

lazy from pygments import highlight
lazy from pygments.formatters.html import HtmlFormatter
lazy from pygments.lexers import find_lexer_class, get_all_lexers

from recounted.markup.page import Page

LANGUAGE = re.compile(r"[{. ]*([\w+#-]+)(?![\w=])")


def extend(page: Page) -> None:
    page.as_html["code"] = lambda span: f"<code>{escape(_inline(span.text))}</code>"
    page.as_text["code"] = lambda span: _inline(span.text)
    page.as_html["code block"] = lambda span: _block(page, span.text)
    page.as_text["escape"] = lambda span: span.text[1:]
    page.as_html["line break"], page.as_text["line break"] = lambda span: "<br>", lambda span: ""


def _inline(typed: str) -> str:
    code = re.sub(r"\n[ \t]*", " ", typed)
    return code[1:-1] if code.strip() and code[0] == code[-1] == " " else code


def _block(page: Page, text: str) -> str:
    """`text` is a line that names the language, then the code."""
    heading, _, code = text.partition("\n")
    if not (language := LANGUAGE.match(heading)):
        return f'<pre class="code"><code>{escape(code, quote=False)}</code></pre>'
    # Loading a lexer costs more than writing the rest of the page.
    coloured = page.setting.remember(text, lambda: _colour(code, language[1]))
    return f'<pre class="code"><code class="language-{language[1]}">{coloured}</code></pre>'


def _colour(code: str, language: str) -> str:
    # Pygments 2 and 3 share no quiet lookup by alias, and an author's other libraries may need either.
    name = next((name for name, aliases, *_ in get_all_lexers() if language.lower() in aliases), "")
    if not (name and (lexer_class := find_lexer_class(name))):
        return escape(code, quote=False)
    lexer = lexer_class(stripnl=False)
    # Names, punctuation and spaces take the plain colour, and are most of the markup.
    return re.sub(r'<span class="[npw]">([^<]*)</span>', r"\1", highlight(code, lexer, HtmlFormatter(nowrap=True)))
