"""Shows a repair as the anti-instance of the old function and the new.

    distance = F(a - b)

    Now         Repaired
    F ↦ π₁      F ↦ abs(π₁)

Only the statements or the equations that differ are shown.
"""

from collections.abc import Iterator

from refold.analysis.finding import Block, Code, Table, Text
from refold.analysis.repair.notation import Notation
from refold.analysis.repair.text import differences_in
from refold.languages.source import shortened
from refold.terms.program import claim
from refold.terms.term import App, Path, Term, Var
from refold.terms.walk import at, names, put, variables

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LONGEST_SIDE, _MOST_LINES = 100, 8


def anti_instance(repaired: Term, notation: Notation) -> Iterator[Block]:
    general = notation.tree
    taken = {*names(general, repaired), *(one.name for one in variables(general, repaired))}
    symbols: dict[tuple[Term, Term], str] = {}
    headings: dict[Path, None] = {}
    for difference in differences_in(repaired, notation):
        is_opaque = notation.takes_lines(difference.path) or notation.is_closed(difference.old)
        parts = [] if is_opaque else difference.parts()
        projections: list[Term] = [
            Var(f"π{n + 1}".translate(_SUBSCRIPTS)) for n in range(len(parts))
        ]
        sides = difference.sides(projections) if parts else (difference.old, difference.new)
        if sides not in symbols:
            usual = "STU" if notation.takes_lines(difference.path) else "FGH" if parts else "XYZ"
            symbols[sides] = claim(usual, taken)
        symbol = symbols[sides]
        general = put(general, difference.path, App(symbol, tuple(parts)) if parts else Var(symbol))
        headings[notation.heading(difference.path)] = None
    outer = (one for one in headings if not any(one[:n] in headings for n in range(len(one))))
    shown = (_first_lines(notation.show(at(general, path))) for path in outer)
    yield Text("Anti-instance", strong=True)
    yield Code("\n".join(shown), notation.language)
    rows = (tuple(_side(name, side, notation) for side in both) for both, name in symbols.items())
    yield Table(("Now", "Repaired"), tuple(rows))


def _side(symbol: str, term: Term, notation: Notation) -> str:
    text = " ⏎ ".join(line.strip() for line in notation.show(term).split("\n"))
    return shortened(f"{symbol} ↦ {text or 'nothing'}", _LONGEST_SIDE)


def _first_lines(code: str) -> str:
    lines = code.split("\n")
    return "\n".join([*lines[:_MOST_LINES], "    …"] if lines[_MOST_LINES:] else lines)
