"""Terms to text that reads well and parses back to the same terms."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from math import isinf

from refold.languages.layout import Break, Piece, flat, lay_out
from refold.languages.precedence import INFIX, PREFIX, Precedence
from refold.languages.rps.notation import write_name
from refold.primitives.constructions import construction
from refold.terms.library_values import LibraryValue
from refold.terms.program import Definition, Trace
from refold.terms.term import NIL, NONE, App, Lit, Op, Scalar, Sym, Term, Var, is_constructor
from refold.terms.walk import bottom_up

WIDTH = 88


def show(term: Term, width: int = WIDTH) -> str:
    """The text of a term, broken into lines."""
    return lay_out([term], _pieces, width)


def brief(term: Term, limit: int = 60) -> str:
    """The term on one line, cut short if need be. It costs no more for a huge term."""
    return flat([term], _pieces, limit)


def show_equation(left: str, body: Term, width: int = WIDTH) -> str:
    return lay_out([f"{left} =", Break.SPACE, body], _pieces, width)


def show_trace(trace: Trace) -> str:
    return show_equation(f"trace {show_head(trace.name, trace.parameters)}", trace.body)


def show_definitions(definitions: Iterable[Definition]) -> str:
    return "\n\n".join(
        "\n".join(
            show_equation(f"def {show_head(d.name, e.patterns)}", e.body) for e in d.equations
        )
        for d in definitions
    )


def show_type(type_: Term) -> str:
    """A type as it is written in a `data` declaration or a signature."""
    return bottom_up(type_, _spell_type)


def _spell_type(type_: Term, parts: Sequence[str]) -> str:
    match type_:
        case App(Op.UNION):
            return " | ".join(parts)
        case App("Callable", (_, *_)):
            return f"({', '.join(parts[:-1])}) -> {parts[-1]}"
        case App(str(name)):
            return f"{name}[{', '.join(parts)}]" if parts else name
    return brief(type_)


def show_head(name: str, patterns: Sequence[Term]) -> str:
    return flat([write_name(name), "(", *_commas(patterns), ")"], _pieces)


def _pieces(term: Term) -> list[Piece]:
    return list(_spell(term))


def _spell(term: Term) -> Iterator[Piece]:
    """The pieces of a term's root, with its arguments left as terms (see `layout.py`)."""
    match term:
        case Var(name) | Sym(name):
            yield write_name(name)
        case Lit(value) if isinstance(value, LibraryValue):
            yield construction(value)
        case Lit(value):
            yield _literal(value)
        case App(str(name), ()) if is_constructor(name):
            yield write_name(name)
        case App(str(name), args) | App(Op.CALL, (Var(name) | Sym(name), *args)):
            yield from (write_name(name), "(", *_commas(args), ")")
        case App(Op.CALL, (function, *args)):  # only a stuck evaluation makes these
            yield from ("(", function, ")(", *_commas(args), ")")
        case App(Op.OMEGA | Op.NIL as op):
            yield op.value
        case App(Op.IF):
            yield from _conditional(term)
        case App(Op.CONS | Op.SPLICE):
            yield from _list(term)
        case App(Op.TUPLE, args):
            yield from ("(", *_commas(args), ",)" if len(args) == 1 else ")")
        case App(Op.SET, ()):
            yield "set()"
        case App(Op.SET, args):
            yield from ("{", *_commas(args), "}")
        case App(Op.DICT, args):
            entries = zip(args[::2], args[1::2], strict=True)
            yield from ("{", *_commas((key, ": ", value) for key, value in entries), "}")
        case App(Op.INDEX, (whole, key)):
            yield from (_operand(whole, Precedence.ATOM), "[", key, "]")
        case App(Op.SLICE, (whole, start, stop, step)):
            yield from (_operand(whole, Precedence.ATOM), "[")
            if start is not NONE:
                yield start
            yield ":"
            if stop is not NONE:
                yield stop
            if step is not NONE:
                yield from (":", step)
            yield "]"
        case App(Op.NOT, (operand,)):
            yield from ("not ", _operand(operand, Precedence.NOT))
        case App(Op.NEG, (Lit() as operand,)):  # -(3) is a computation, and -3 is a number
            yield from ("-", ("(", operand, ")"))
        case App(Op.NEG, (operand,)):
            yield from ("-", _operand(operand, Precedence.POWER))
        case App(Op() as op, (left, right)):
            yield from _infix(op, left, right)


def _infix(op: Op, left: Term, right: Term) -> Iterator[Piece]:
    """The pieces of a binary operation. Only the side that it groups to may bind as loosely."""
    same: int = INFIX[op]
    tighter = same + 1
    if op is Op.POW:
        on_left, on_right = tighter, same
    elif same == Precedence.COMPARISON:
        on_left, on_right = tighter, tighter
    else:
        on_left, on_right = same, tighter
    yield _operand(left, on_left)
    yield from (Break.SPACE, [f"{op.value} ", _operand(right, on_right)])


def _conditional(term: Term) -> Iterator[Piece]:
    """The pieces of a conditional. A chain of `else if` is one group, with a line for each case."""
    while term.head is Op.IF:
        condition, then, term = term.args
        yield from ("if ", _operand(condition, Precedence.OR), " then", Break.SPACE)
        yield from (_operand(then, Precedence.OR), Break.LINE, "else ")
    yield term


def _list(term: Term) -> Iterator[Piece]:
    items: list[Piece] = []
    while term.head in (Op.CONS, Op.SPLICE) and not (items and _ends_with_star(term)):
        item, rest = term.args
        items.append(item if term.head is Op.CONS else ["*", _operand(item, Precedence.UNION)])
        term = rest
    if term is not NIL:
        items.append(["*", _operand(term, Precedence.UNION)])
    yield from ("[", *_commas(items), "]")


def _ends_with_star(items: Term) -> bool:
    """Whether the rest of a list is `[*xs]`. `[x, *[*xs]]` must not be written `[x, *xs]`."""
    return items.head is Op.SPLICE and items.args[1] is NIL


def _commas(items: Iterable[Piece]) -> Iterator[Piece]:
    for position, item in enumerate(items):
        if position:
            yield from (",", Break.SPACE)
        elif isinstance(item, Term) and item.head is Op.IF:
            yield Break.TIGHT
        yield item


def _operand(term: Term, precedence: int) -> Piece:
    """The term, in parentheses unless it binds at least this tightly."""
    return term if _precedence(term) >= precedence else ["(", term, ")"]


def _precedence(term: Term) -> Precedence:
    if isinstance(term, Lit) and isinstance(term.value, int | float):
        negative = term.value < 0 or (not term.value and str(term.value).startswith("-"))
        return Precedence.SIGN if negative else Precedence.ATOM
    if not isinstance(term.head, Op):
        return Precedence.ATOM
    if term.head is Op.IF:
        return Precedence.CHOICE
    return INFIX.get(term.head) or PREFIX.get(term.head) or Precedence.ATOM


def _literal(value: Scalar) -> str:
    if type(value) is int:
        return f"{Decimal(value):f}"  # str() refuses long numbers
    if isinstance(value, float) and isinf(value):
        return "1e999" if value > 0 else "-1e999"
    if isinstance(value, str) and '"' not in value:
        return f'"{repr(value)[1:-1]}"'
    return repr(value)
