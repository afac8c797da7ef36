"""Text that matplotlib would get wrong: prices taken for math, and the numbers on bars and contours."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import cbook
from matplotlib.axes import Axes

from recounted.translator import Translator
from recounted.worker.figures.state import replaced

PRICES = re.compile(
    r"""
      \$ \s? [-−]? \.? \d [^$]* \$ \s? [-−]? \.? \d    # from $5 to $10
    | \d \s? \$ [^$]* \d \s? \$                        # de 5 $ à 10 $
    | \b [A-Z]{2} \$ [^$]* [A-Z]{2} \$                 # 5 US$ đến 10 US$
    | \$ [)/$] | \( \$ [^$]* \) [^$]* \s \$            # Cost ($) and price ($/kg); ($m) to $5; $$
    """,
    re.VERBOSE,
)
TEX = re.compile(r"\$[^$]*[\\^{][^$]*\$|\$\w?_\w\$")


@contextmanager
def sensible_labels(t: Translator) -> Iterator[None]:
    """These are replaced for the whole drawing, since libraries measure text, and make panels, of their own accord."""
    has_dollars = cbook.is_math_text

    def is_math(text: str) -> bool:
        return has_dollars(text) and (not PRICES.search(str(text)) or bool(TEX.search(str(text))))

    def in_language(label: Any) -> Any:
        def method(*arguments: Any, fmt: Any = "%g", **options: Any) -> Any:  # pyplot passes on "%g" unasked
            return label(*arguments, fmt=number if fmt == "%g" else fmt, **options)

        return method

    def number(value: float) -> str:
        return t.number(value) if math.isfinite(value) else ""

    with (
        replaced(cbook, "is_math_text", is_math),
        replaced(Axes, "bar_label", in_language(Axes.bar_label)),
        replaced(Axes, "clabel", in_language(Axes.clabel)),
    ):
        yield
