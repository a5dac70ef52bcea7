"""Terms to text that reads well and parses back to the same terms."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from math import isinf

from refold.languages.layout import Break, Piece, flat, lay_out
from refold.languages.precedence import INFIX, PREFIX, Binding
from refold.languages.rps.notation import write_name
from refold.terms.program import Definition, Trace
from refold.terms.term import NIL, NONE, App, Lit, Op, Scalar, Sym, Term, Var, is_constructor

WIDTH = 88


def show(term: Term, width: int = WIDTH) -> str:
    return lay_out([term], _pieces, width)


def brief(term: Term, limit: int = 60) -> str:
    """On one line, and cut short if need be. It costs no more for a huge term."""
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
    parts = [show_type(part) for part in type_.args]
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
    match term:
        case Var(name) | Sym(name):
            yield write_name(name)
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
        case App(Op.SET, args):
            yield from ("{", *_commas(args), "}") if args else ["set()"]
        case App(Op.DICT, args):
            entries = zip(args[::2], args[1::2], strict=True)
            yield from ("{", *_commas((key, ": ", value) for key, value in entries), "}")
        case App(Op.INDEX, (whole, key)):
            yield from (_within(whole, Binding.ATOM), "[", key, "]")
        case App(Op.SLICE, (whole, *bounds)):
            start, stop, step = ([] if bound is NONE else [bound] for bound in bounds)
            stride: list[Piece] = [":", *step] if step else []
            yield from (_within(whole, Binding.ATOM), "[", *start, ":", *stop, *stride, "]")
        case App(Op.NOT, (operand,)):
            yield from ("not ", _within(operand, Binding.NOT))
        case App(Op.NEG, (operand,)):
            is_numeral = isinstance(operand, Lit)  # -(3) is a computation, and -3 is a number
            yield from ("-", ("(", operand, ")") if is_numeral else _within(operand, Binding.POWER))
        case App(Op() as op, (left, right)):
            binding = INFIX[op]
            yield _within(left, binding + (op is Op.POW or binding is Binding.COMPARISON))
            yield from (Break.SPACE, [f"{op.value} ", _within(right, binding + (op is not Op.POW))])


def _conditional(term: Term) -> Iterator[Piece]:
    """A chain of `else if` is one group, with a line for each case."""
    while term.head is Op.IF:
        condition, then, term = term.args
        yield from ("if ", _within(condition, Binding.OR), " then", Break.SPACE)
        yield from (_within(then, Binding.OR), Break.LINE, "else ")
    yield term


def _list(term: Term) -> Iterator[Piece]:
    items: list[Piece] = []
    while term.head in (Op.CONS, Op.SPLICE) and not (items and _ends_with_star(term)):
        item, rest = term.args
        items.append(item if term.head is Op.CONS else ["*", _within(item, Binding.UNION)])
        term = rest
    if term is not NIL:
        items.append(["*", _within(term, Binding.UNION)])
    yield from ("[", *_commas(items), "]")


def _ends_with_star(items: Term) -> bool:
    """`[x, *[*xs]]` needs its inner brackets, or it would read back as `[x, *xs]`."""
    return items.head is Op.SPLICE and items.args[1] is NIL


def _commas(items: Iterable[Piece]) -> Iterator[Piece]:
    for position, item in enumerate(items):
        if position:
            yield from (",", Break.SPACE)
        elif isinstance(item, Term) and item.head is Op.IF:
            yield Break.TIGHT
        yield item


def _within(term: Term, binding: int) -> Piece:
    return term if _binding(term) >= binding else ["(", term, ")"]


def _binding(term: Term) -> Binding:
    if isinstance(term, Lit) and isinstance(term.value, int | float):
        negative = term.value < 0 or (not term.value and str(term.value).startswith("-"))
        return Binding.SIGN if negative else Binding.ATOM
    if not isinstance(term.head, Op):
        return Binding.ATOM
    if term.head is Op.IF:
        return Binding.CHOICE
    return INFIX.get(term.head) or PREFIX.get(term.head) or Binding.ATOM


def _literal(value: Scalar) -> str:
    if type(value) is int:
        return f"{Decimal(value):f}"  # str() refuses long numbers
    if isinstance(value, float) and isinf(value):
        return "1e999" if value > 0 else "-1e999"
    if isinstance(value, str) and '"' not in value:
        return f'"{repr(value)[1:-1]}"'
    return repr(value)
