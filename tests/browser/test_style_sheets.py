"""A lint of the style sheets. A browser drops what it cannot read, and keeps what matches nothing, without a word."""

import re

import pytest
import tinycss2
from pygments.token import STANDARD_TYPES
from tree_sitter import Parser

from harness import REPOSITORY
from recounted.site import modules

SHEETS = [*(REPOSITORY / "recounted/theme").glob("*.css"), *(REPOSITORY / "templates").glob("*.css")]
# Put together from parts, or written by a library.
OTHER_NAMES = re.compile(
    r"level-\d|class-\d|--c\d|menclose-\w+|math-core-[\w-]+|footnote-\w+|" + "|".join(STANDARD_TYPES.values())
)
OTHER_ENGINES = re.compile(r"::-moz-|::-webkit-details-marker")
IS_SELECTOR = "(all) => all.map((selector) => CSS.supports(`selector(:not(${selector}))`))"
IS_DECLARATION = "(all) => all.map(([name, value]) => CSS.supports(name, value))"


@pytest.fixture(scope="module")
def known_names():
    """Each word of whatever writes HTML, and each variable that a sheet sets."""
    folders = [REPOSITORY / "recounted", REPOSITORY / "templates"]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".html", ".js", ".py")]
    files += (REPOSITORY / "recounted/theme/words").glob("*.toml")
    words = {word for file in files for word in re.findall(r"[\w-]+", file.read_text("utf-8"))}
    variables = {name for sheet in SHEETS for name in re.findall(r"(--[\w-]+):", sheet.read_text("utf-8"))}
    return words | variables | {"--paper", "--ink", "--muted", "--faint"}


def nodes_of(nodes):
    for node in nodes:
        yield node
        if getattr(node, "content", None) and node.type in ("at-rule", "qualified-rule"):
            if getattr(node, "at_keyword", "") == "keyframes":
                frames = tinycss2.parse_rule_list(node.content, skip_whitespace=True)
                yield from (part for frame in frames for part in tinycss2.parse_blocks_contents(frame.content))
            else:
                yield from nodes_of(tinycss2.parse_blocks_contents(node.content))


def lint(css, page, known_names):
    nodes = list(nodes_of(tinycss2.parse_stylesheet(css)))
    faults = [(node.source_line, node.message) for node in nodes if node.type == "error"]
    rules = [(n.source_line, tinycss2.serialize(n.prelude).strip()) for n in nodes if n.type == "qualified-rule"]
    declarations = [(n.source_line, n.name, tinycss2.serialize(n.value)) for n in nodes if n.type == "declaration"]

    faults += [(line, "a comment or a rule inside a selector") for line, text in rules if re.search(r"/\*|[;}]", text)]
    names = [(line, name) for line, text in rules for name in re.findall(r"\.([a-z][\w-]*)", text)]
    names += [(line, name) for line, _, value in declarations for name in re.findall(r"var\((--[\w-]+)", value)]
    unknown = [(line, name) for line, name in names if name not in known_names and not OTHER_NAMES.fullmatch(name)]
    faults += [(line, f"nothing sets {name}") for line, name in unknown]

    # Pseudo-elements cannot stand in :not(), which is there since it forgives no selector of a list.
    ours = [(line, text) for line, text in rules if not OTHER_ENGINES.search(text)]
    read = page.evaluate(IS_SELECTOR, [re.sub(r"::[\w-]+", ":hover", text) for _, text in ours])
    read += page.evaluate(IS_DECLARATION, [declaration[1:] for declaration in declarations])
    unread = [part for part, is_read in zip(ours + declarations, read, strict=True) if not is_read]
    return faults + [(line, f"Chromium drops {name}") for line, name, *_ in unread if not name.startswith("-webkit-")]


def test_style_sheets_are_clean(visit, known_names):
    page = visit("about:blank")
    faults = {sheet.name: lint(sheet.read_text("utf-8"), page, known_names) for sheet in SHEETS}
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_lint_finds_each_kind_of_fault(visit, known_names):
    page = visit("about:blank")
    for css, fault in {
        ".formul/* A comment. */\n.text a > math { min-width: max-content; }": "a comment or a rule inside a selector",
        ".formul > math { min-width: max-content; }": "nothing sets formul",
        "p { color: var(--inc); }": "nothing sets --inc",
        "@media print { p { colour: red; } }": "Chromium drops colour",
        "p { margin: 1 em; }": "Chromium drops margin",
        "p, a:hovr { color: red; }": "Chromium drops p, a:hovr",
        "p { color: red; }} a { color: red; }": "a comment or a rule inside a selector",
    }.items():
        assert fault in [message for _, message in lint(css, page, known_names)], css
    assert lint("p { color red; }", page, known_names)


def test_each_script_is_published_as_the_same_program():
    def program(node):
        children = [program(child) for child in node.children if child.type != "comment"]
        return node.type, node.start_point.row if node.parent else 0, children or node.text

    scripts = [file.read_text("utf-8") for file in (REPOSITORY / "recounted/theme").rglob("*.js")]
    parse = Parser(modules.JAVASCRIPT).parse
    for text in scripts:
        short = modules.without_comments(text)
        assert program(parse(short.encode()).root_node) == program(parse(text.encode()).root_node)
        assert len(short) < len(text)
