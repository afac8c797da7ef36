"""A paragraph that the preview writes alone gives the same page as a build, or else is left to one."""

import pytest

from harness import sharing_workers
from recounted.build.builder import Builder
from recounted.preview.rewording import reworded
from recounted.project.pages import read_source

VALUES = "x = 1.5\ny = 7"
TEXT = """---
title: On {{ x }}
---
{% set y = 9 %}

First words, and {{ x }} in $a^2$.

## A heading

Twice.

- one [link](#a-heading)
- two

!!! note "A box"
    Inside it.

    And more.

```
code

still code
```

Twice.

Noted,[^a] and $$b$$ {#eq-b}

It is {{ y }} here.

Last words.

[^a]: A note.
"""


def edited(project, old, new):
    """Return the page as the preview swaps it, and as a build writes it."""
    project.write(values=VALUES, md=TEXT)
    with sharing_workers(), Builder(project.root, is_preview=True) as builder:
        html, last = builder.build().check(strict=True).pages["en/page/index.html"], builder.assembled
        project.write(en=TEXT.replace(old, new, 1))
        builder.cache.look_again()
        source = read_source(builder.cache, "page", "en")
        swapped = reworded(html, last.project.sources[source.file], source, last, builder.cache)
        return swapped, builder.build().pages.get("en/page/index.html")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("First words", "First *other* <b>words</b> & [more](#a-heading)"),
        ("a^2", r"\frac{a}{b}"),
        ("words, and", "words.\n\nAnd"),
        ("- two", "- two\n- three"),
        ("And more.", "And less."),
        ("Last words.", "Last words.\n\nAnd others."),
        ("Last words.", "Last\nwords."),
    ],
)
def test_a_reworded_block_gives_the_page_that_a_build_would(project, old, new):
    swapped, built = edited(project, old, new)
    assert swapped and swapped == built


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("On {{", "About {{"),
        ("A heading", "Another"),
        ("Last words.", "Last {{ y }}."),
        ("here", "there"),
        ("Last words.", "Last 3.25 words."),
        ("Last words.", "[Last](#nowhere) words."),
        ("Last words.", "Last words, @eq-b."),
        ("Last words.", "## Last words"),
        ("Last words.", "<!-- Last words."),
        ("still code", "*still* code"),
        ("Twice.", "Once."),
        ("Noted", "Seen"),
    ],
)
def test_an_edit_that_bears_on_the_rest_of_the_page_is_not_swapped_in(project, old, new):
    assert edited(project, old, new)[0] is None
