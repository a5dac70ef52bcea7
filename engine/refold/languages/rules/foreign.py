"""Tells Refold's `.rules` files from those of udev, Firebase, Snort and others with that suffix.

Whether a file parses does not tell, since one of Refold's with a slip is due its error.
"""

import re
from difflib import get_close_matches

from refold.languages.rules.module import BUNDLED, MODELS
from refold.languages.rules.syntax import KEYWORDS

_COMMENT = re.compile(r"#[^\r\n]*+")
_STRING = re.compile(r'"[^"\r\n]*+"?')
_NAME = r"(?:[^\W\d][\w\u0300-\u036f'\u2032]*+|`[^`\r\n]++`)"

_OPENING = re.compile(
    rf"""(?<![^\r\n])[ \t]*+(?:
        import[ \t]++(?:(?:{"|".join(BUNDLED)})\b(?!\.)|[^\r\n]*\.rules\b(?!\.))
      | model[ \t]++(?:{"|".join(MODELS)})\b
      | (?:object|predicate|condition|recognizable)[ \t]++{_NAME}\(
      | (?:rule|chunk)\s++{_NAME}\s++(?:late\s++)?if\s++{_NAME}\(
      | problem\s++{_NAME}\s++(?:at|given|prove)\s++{_NAME}\(
    )""",
    re.VERBOSE,
)
"""The start of a declaration, as far as it takes to be Refold's and no other language's."""

_SHARED_KEYWORDS = "import", "rule"
_FOREIGN_SYNTAX = re.compile(r'[{}]|:\s*\n|[^\W\d]\.[^\W\d]|\brule\s+"')
"""What gives away other languages with those keywords: blocks, dotted names, quoted rule names."""

_FEWEST_WORDS_OF_PROSE = 7


def is_foreign(text: str) -> bool:
    """Whether a text is in another language. One that has only comments is not."""
    code = without_comments(text)
    if not code or _OPENING.search(code):
        return False
    # No declaration starts well. There may be just one, with a slip or half typed.
    words = code.split(maxsplit=_FEWEST_WORDS_OF_PROSE)
    first = words[0].lower()
    if len(words) == 1 and any(keyword.startswith(first) for keyword in KEYWORDS):
        return False
    meant = get_close_matches(first, KEYWORDS, n=1, cutoff=0.75)
    is_prose = len(words) >= _FEWEST_WORDS_OF_PROSE and not re.search(r"\w ?\(", code)
    if not meant or is_prose:
        return True
    return meant[0] in _SHARED_KEYWORDS and bool(_FOREIGN_SYNTAX.search(_STRING.sub('""', code)))


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text.removeprefix("\ufeff")).strip()
