"""The parameters of an author's function."""

import inspect
from annotationlib import Format
from collections.abc import Callable
from typing import Any


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Its annotations are not evaluated: they may name what is defined later, or only for a type checker."""
    return inspect.signature(function, annotation_format=Format.STRING)
