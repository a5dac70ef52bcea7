"""Counts what no one would write on purpose, such as `x - x`, `n * 1` or `set(set(xs))`.

An edit that brings one in mostly imitates a plainer edit, such as a removal.
"""

from refold.terms.term import COMPARISONS, Lit, Op, Term, subterms

IDLE: dict[Op, tuple[Term, ...]] = {
    Op.ADD: (Lit(0), Lit("")),
    Op.SUB: (Lit(0),),
    Op.MUL: (Lit(0), Lit(1)),
    Op.DIV: (Lit(1),),
    Op.FLOOR_DIV: (Lit(1),),
    Op.MOD: (Lit(1), Lit(-1)),
    Op.POW: (Lit(0), Lit(1)),
}
"""With one of these as its second operand, an operation does nothing, or gives a constant."""

_ON_TWO_THINGS = {*COMPARISONS, Op.SUB, Op.DIV, Op.FLOOR_DIV, Op.MOD, Op.AND, Op.OR, "min", "max"}
_CONVERSIONS = "sorted", "set", "list", "abs", "int", "str"


def oddities(tree: Term) -> int:
    return sum(map(_is_odd, subterms(tree)))


def _is_odd(term: Term) -> bool:
    head, args = term.head, term.args
    if head is Op.IF:
        return isinstance(args[0], Lit) or args[1] is args[2]
    if head is Op.NOT:
        return isinstance(args[0], Lit) or args[0].head is Op.NOT
    if head in (Op.TUPLE, Op.SET) and len(args) > 2:
        return len(set(args)) < len(args)
    if head in _CONVERSIONS and args:
        return args[0].head in (head, "list")
    if len(args) != 2:
        return False
    if head in (Op.AND, Op.OR) and isinstance(args[0], Lit):
        return True
    if head in _ON_TWO_THINGS and args[0] is args[1]:
        return True
    if head in COMPARISONS:
        return all(isinstance(arg, Lit) for arg in args)
    idle = IDLE.get(head, ()) if isinstance(head, Op) else ()
    return args[1] in idle or (head in (Op.ADD, Op.MUL) and args[0] in idle)
