"""Writes text that is joined and formatted as an f-string, where that is plainer.

    user["name"] + ": " + format(x, "." + str(n) + "f")      f"{user['name']}: {x:.{n}f}"
    first + last                                             first + last

Python 3.11 allows no backslash in a field, nor the quote that encloses the string. A part that
needs one stays outside, and is joined on with `+`.
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from refold.languages.precedence import Precedence
from refold.languages.python.writing.monoids import TEXTS
from refold.primitives.formats import FORMAT
from refold.terms.term import App, Lit, Op, Term

Write = Callable[[Term, Precedence], str]
"""Gives the text of a term, in brackets unless it binds so tightly."""

_CONVERSIONS = "str", FORMAT
_UNFIT_FOR_A_FIELD = re.compile(r"['\\]|^\{")
_UNFIT_FOR_A_SPECIFICATION = re.compile(r'["\\{}]')


def as_fstring(term: Term, write: Write) -> tuple[str, Precedence] | None:
    """The term with f-strings, if it formats a value, or joins a converted one or three parts."""
    if term.head not in (Op.ADD, FORMAT):
        return None
    parts = TEXTS.operands(term)
    if not _gains(parts):
        return None
    runs = [(fits, list(run)) for fits, run in groupby(parts, lambda part: _fits(part, write))]
    if not any(fits and _gains(run) for fits, run in runs):
        return None
    operands = []
    for fits, run in runs:
        if fits and _gains(run):
            operands.append(fstring(run, write))
        else:
            operands += [write(part, Precedence.PRODUCT) for part in run]
    return " + ".join(operands), Precedence.SUM if operands[1:] else Precedence.ATOM


def fstring(parts: Sequence[Term], write: Write) -> str:
    """One f-string. Each part must be a literal, or fit into a field."""
    texts = [_literal(part) for part in parts]
    fields = [_field(part, write) for part in parts if _literal(part) is None]
    inside = "".join(filter(None, [*texts, *fields]))
    quote = "'" if '"' in inside and "'" not in inside else '"'
    written = (
        _field(part, write) if text is None else _escaped(text, quote)
        for part, text in zip(parts, texts, strict=True)
    )
    return f"f{quote}{''.join(map(str, written))}{quote}"


def _gains(parts: Sequence[Term]) -> bool:
    """Whether an f-string is plainer than the parts with `+` between them."""
    if len(parts) == 1:
        return parts[0].head == FORMAT
    if any(part.head in _CONVERSIONS for part in parts):
        return True
    literals = [part for part in parts if _literal(part) is not None]
    return len(parts) > 2 and 0 < len(literals) < len(parts)


def _literal(part: Term) -> str | None:
    return part.value if isinstance(part, Lit) and isinstance(part.value, str) else None


def _fits(part: Term, write: Write) -> bool:
    return _literal(part) is not None or _field(part, write) is not None


def _field(part: Term, write: Write) -> str | None:
    """The part in braces, or None if it cannot be there."""
    shown = part.args[0] if part.head in _CONVERSIONS else part
    code = write(shown, Precedence.OR)
    if _UNFIT_FOR_A_FIELD.search(code):
        return None
    code = code.replace('"', "'")
    if part.head != FORMAT:
        return f"{{{code}}}"
    specification = _specification(part.args[1], write)
    return None if specification is None else f"{{{code}:{specification}}}"


def _specification(term: Term, write: Write) -> str | None:
    """What follows the colon of a field. It may have fields, though none with a colon."""
    written = []
    for part in TEXTS.operands(term):
        match part:
            case Lit(str(text)):
                fits = text.isprintable() and not _UNFIT_FOR_A_SPECIFICATION.search(text)
                own = text if fits else None
            case App(str(name)) if name == FORMAT:
                own = None
            case _:
                own = _field(part, write)
        if own is None:
            return None
        written.append(own)
    return "".join(written)


def _escaped(text: str, quote: str) -> str:
    escaped = "".join(repr(character)[1:-1] for character in text)
    return escaped.replace(quote, f"\\{quote}").replace("{", "{{").replace("}", "}}")
