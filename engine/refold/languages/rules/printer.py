"""Facts and chunks, as text that reads back the same."""

import re
from collections.abc import Iterable

from refold.languages.rules.syntax import KEYWORDS, name_in
from refold.languages.written import in_backticks
from refold.proving.theory import Chunk, Rule
from refold.terms.term import Lit, Op, Sym, Term

COUNTS = "frequency", "saved", "spent", "spared"
_WIDTH = 100
_BARE_NAME = re.compile(r"[^\W\d][\w'\u2032]*")


def show(term: Term, in_rule: bool = False) -> str:
    """The text of a fact or an object. `in_rule` quotes constants that look like variables."""
    if isinstance(term, Lit):
        return repr(term.value)
    args = [show(arg, in_rule) for arg in term.args]
    if term.head is Op.NE:
        return " != ".join(args)
    name = name_in(term)
    written = show_name(name, in_rule and isinstance(term, Sym) and name[0].isupper())
    return f"{written}({', '.join(args)})" if args else written


def show_name(name: str, quoted: bool = False) -> str:
    if _BARE_NAME.fullmatch(name) and name not in KEYWORDS and not quoted:
        return name
    return in_backticks(name)


def show_chunk(chunk: Chunk) -> str:
    counts = clause("with", (f"{name}({getattr(chunk, name)})" for name in COUNTS))
    return f"chunk {show_name(chunk.rule.name)}\n{show_rule(chunk.rule)}\n{counts}"


def show_rule(rule: Rule) -> str:
    """The clauses of a rule, without its name."""
    parts = {"if": rule.premises, "where": rule.conditions, "then": rule.conclusions}
    return "\n".join(clause(word, (show(f, True) for f in p)) for word, p in parts.items() if p)


def clause(keyword: str, items: Iterable[str]) -> str:
    """A keyword and its items, indented and broken into lines."""
    lines = [f"  {keyword}"]
    for item in items:
        if len(lines[-1]) + len(item) + 2 > _WIDTH and lines[-1].endswith(","):
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join(lines).removesuffix(",")
