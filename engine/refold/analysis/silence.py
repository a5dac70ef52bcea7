"""A comment that silences the hint on one definition.

def cheapest(offers):  # refold: ignore
"""

import re
from collections.abc import Iterable

HOW_TO_SILENCE = "To silence this hint, put the comment “# refold: ignore” on the definition."

_IGNORE = re.compile(r"#\s*refold:\s*ignore(?![\w-])")


def is_silenced(comments: Iterable[str]) -> bool:
    return any(map(_IGNORE.search, comments))
