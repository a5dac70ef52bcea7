r"""Writes a pattern as `r"\d+"`, and not as `"\\d+"`."""

from refold.terms.term import Lit, Term


def raw_string(term: Term, is_pattern: bool) -> str | None:
    """The raw literal for a text. None if there is none, or if only a pattern would have one."""
    if not (isinstance(term, Lit) and isinstance(text := term.value, str)):
        return None
    if not (is_pattern or "\\" in text):
        return None
    backslashes_at_end = len(text) - len(text.rstrip("\\"))
    if backslashes_at_end % 2 or not text.isprintable():
        return None
    return next((f"r{quote}{text}{quote}" for quote in "\"'" if quote not in text), None)
