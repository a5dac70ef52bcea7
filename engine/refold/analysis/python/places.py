"""Says where an example is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from refold.analysis.python.document import Document
from refold.languages.source import line_number

if TYPE_CHECKING:
    from refold.languages.python.examples.claims import Place


def where(place: Place, context: Document) -> str:
    """A place in words, such as "on line 3 of test_shop.py"."""
    _, below = context.distance(place.path)
    name = "/".join(place.path.split("/")[-1 - below :])
    file = "" if place.path == context.path else f" of {name}"
    return f"on line {line_number(context.sources[place.path], place.span.start)}{file}"
