"""Writes text that is joined and formatted as an f-string, where that is plainer.

    user["name"] + ": " + format(x, "." + str(n) + "f")      f"{user['name']}: {x:.{n}f}"
    first + last                                             first + last
    format(day, "%d %B")                                     day.strftime("%d %B")

Python 3.11 allows no backslash in a field, nor the quote that encloses the string. A part that
needs one stays outside, and is joined on with `+`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from refold.languages.precedence import Precedence
from refold.languages.python.writing.constructs import always_evaluated
from refold.languages.python.writing.monoids import TEXTS
from refold.primitives.formats import ALIGNMENTS, FORMAT, PARSE, has_directives
from refold.terms.term import App, Lit, Op, Term, app, subterms

Write = Callable[[Term, Precedence], str]
"""Gives the text of a term, in brackets unless it binds so tightly."""

_CONVERSIONS = "str", FORMAT
_ONLY_CONVERT = FORMAT, "datetime.date", "datetime.time"
_PARSERS = PARSE, "datetime.strptime"
_WRITTEN_AT_LENGTH = PARSE, "datetime.floor", "datetime.ceil", "date.end_of_month"
_LONGEST_FIELD = 10
"""In nodes."""

_UNFIT_FOR_A_FIELD = re.compile(r"['\\]|^\{")
_UNFIT_FOR_A_SPECIFICATION = re.compile(r'["\\{}]')


def as_fstring(term: Term, write: Write) -> tuple[str, Precedence] | None:
    """The term with f-strings, if it formats a value, or joins a converted one or three parts."""
    if term.head not in (Op.ADD, FORMAT):
        return None
    match term:
        case App(str(), (moment, Lit(layout) as written)) if has_directives(layout):
            call = f"strftime({write(written, Precedence.CHOICE)})"
            return f"{write(moment, Precedence.ATOM)}.{call}", Precedence.ATOM
    parts = TEXTS.operands(term)
    if any(part.head in _CONVERSIONS for part in parts) or len(parts) > 2:
        parts = list(map(_aligned, parts))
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


def crowding(value: Term) -> Iterator[Term]:
    """The parts of an expression that would be hard to read in a field, or could not be in one."""
    for node in always_evaluated(value):
        if node.head not in _ONLY_CONVERT:
            yield from (part for part in node.args if part.head in _PARSERS)
        if node.head in _WRITTEN_AT_LENGTH and node.head != PARSE and node.args[0].args:
            yield node.args[0]
        fields = TEXTS.operands(node) if node.head in (Op.ADD, FORMAT) else []
        for field in fields:
            if field.head == "text.ordinal_suffix":
                yield field
            elif field.head in _CONVERSIONS and _is_unwieldy(field.args[0], len(fields) == 1):
                yield field.args[0]


def _is_unwieldy(shown: Term, is_alone: bool) -> bool:
    if shown.head == "datetime.strptime":
        return not is_alone or bool(shown.args[0].args)
    literals = (node.value for node in subterms(shown) if isinstance(node, Lit))
    has_backslash = any("\\" in repr(literal) for literal in literals)
    is_long = shown.size > _LONGEST_FIELD or shown.head in _WRITTEN_AT_LENGTH
    return bool(shown.args) and (has_backslash or is_long)


def _aligned(part: Term) -> Term:
    """`s.ljust(8, ".")` as `format(s, ".<8")`."""
    match part:
        case App(str(name), (text, Lit(int(width)), *rest)) if width > 0:
            sign = ALIGNMENTS.get(name.removeprefix("str."))
            fill = _literal(rest[0]) if rest else ""
            if sign and name.startswith("str.") and fill is not None:
                return app(FORMAT, text, Lit(f"{fill}{sign}{width}"))
    return part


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
