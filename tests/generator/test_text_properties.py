"""Generated texts: lists against a CommonMark parser, and noise against the scanner."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from harness import Project
from recounted.base.faults import Refusal
from recounted.cache.memo import Cache
from recounted.project.front_matter import read_front_matter
from recounted.project.pages import Source
from recounted.project.settings import load_settings
from recounted.scripts.runner import Values
from recounted.site.documents import write_document

LIST_LINES = st.just("") | st.builds(
    lambda indent, markers, word: " " * indent + "".join(markers) + word,
    st.sampled_from([0, 0, 0, 1, 2, 2, 3, 4, 4, 6, 8]),
    st.lists(st.sampled_from(["- ", "- ", "* ", "+ ", "1. ", "2. ", "10. ", "1) ", "-   "]), max_size=2),
    st.sampled_from(["one", "two *words*", "`code`"]),
)
NOISE = [
    *("$", "$$", "`", "```", "~~~", "{{", "}}", "{%", "%}", "{#", "#}", "{", "}", "[", "]", "(", ")", "![", "](", "\\"),
    *("\\[", "\\]", "\\(", "\\)", "<", ">", "<!--", "-->", "<div>", "<b ", "</b>", "<script>", "<code>", '"', "'", "|"),
    *("\n", "\n", "\n\n", " ", " ", "    ", "\t", "- ", "1. ", "> ", "# ", "---", "===", "|-|", "*", "**", "_", "~~", "^", "&"),
    *("a", "ệ", "1", "0.5", "%", ":", "[^n]", "[^n]: ", "[r]: ", "[r]", "@fig-a", "{#eq-a}", "{.literal}", "Table: ", "[x] "),
    *("{{ 1 }}", "{{ 'a' }}", "{{ -0.5 }}", "{{ claim(1) }}", "{% if 1 %}", "{% if 0 %}", "{% else %}", "{% endif %}"),
    *("{% for i in [1, 2] %}", "{% endfor %}", "{% raw %}", "!!! note ", '!!! quiz "q"\n    ', "??? a\n    ", "http://a.b"),
    *('{alt="', "![c](p.png)", "[t](u)", "<a href=", "$x$", "$$y$$", "\\frac", "\\text{", "---\ntitle: ", "\n---\n"),
    *("@a", "[@a", "; @b", "@sec-a", "{#a}", "@p/eq-a", "\n: ", "Figure: ", "![c](p.png)\n", "!!! lemma ", "$\\def\\m#1{#1}$", "\\m", "\\\\[1ex]"),
]  # fmt: skip


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    """Text to HTML and faults, in this process: thousands of texts would take too long by the command line."""
    project = Project(tmp_path_factory.mktemp("texts")).write({"content/references.bib": "@book{a, title = {A}}"})
    cache = Cache(str(project.root))
    site_settings = load_settings(cache, "")

    def write(text):
        source = Source("page", "en", "", text, text, read_front_matter(text, "content/page/en.md"))
        document = write_document(source, Values({}, {}, True, cache.get), site_settings, cache)
        return cache.get(document.html).decode(), document

    return write


def structure(html):
    return re.sub(r"\s*(</?(?:p|li|ul|ol|pre)\b[^>]*>)\s*", r"\1", html).replace(' class="code"', "").strip()


@settings(max_examples=500)
@given(st.lists(LIST_LINES, min_size=1, max_size=8).map("\n".join))
def test_lists_read_as_in_commonmark(write, text):
    tokens = MarkdownIt().parse(text)
    ends = {token.map[1] for token in tokens if token.type == "inline"}
    # markdown-it lets indented code interrupt a paragraph in a nested list, which CommonMark forbids.
    assume(not any(token.type == "code_block" and token.map[0] in ends for token in tokens))
    assert structure(write(text + "\n")[0]) == structure(MarkdownIt().render(text + "\n"))


@settings(max_examples=2000)
@given(st.lists(st.sampled_from(NOISE), max_size=24).map("".join))
def test_any_text_gives_a_page_or_a_located_message(write, text):
    try:
        html, document = write(text)
    except Refusal as refusal:
        faults = refusal.faults
    else:
        faults = document.faults
        filled = re.sub("\ufdd3\\d+\ufdd4", "", html)  # links and pictures are put in later
        everything = [filled, document.title, document.title_html, document.headings, document.links, faults]
        assert not re.search(r"[\ufdd0-\ufdef\x02\x03\U000f0000-\U000fffff]|\\ufdd|\\x02|\\U000f", str(everything))
    assert all(1 <= fault.line <= text.count("\n") + 1 for fault in faults)
