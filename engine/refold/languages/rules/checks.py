"""The checks of names, arity and type that facts and objects must pass wherever they stand."""

from collections.abc import Iterable
from typing import NoReturn

from refold.languages.rules.printer import show
from refold.languages.rules.syntax import name_in
from refold.languages.source import counted, did_you_mean
from refold.languages.written import Unreadable, Written
from refold.proving.theory import Symbol, Theory, individuals
from refold.terms.term import Lit, Op, Term, Var


def require(holds: object, written: Written, code: str, message: str) -> None:
    """Raise `Unreadable` at a term, unless something holds."""
    if not holds:
        reject(written, code, message)


def reject(written: Written, code: str, message: str) -> NoReturn:
    raise Unreadable(written.place.span, message, code)


def known(written: Written, names: Iterable[str], noun: str) -> str:
    """The name at the root of a term, which has to be one of these."""
    name, names = name_in(written.term), list(names)
    if name not in names:
        message = f"there is no {noun} {name or show(written.term)}{did_you_mean(name, names)}"
        raise Unreadable(written.root, message, "unknown-name")
    return name


def applied(written: Written, symbols: Iterable[Symbol], noun: str) -> Symbol:
    """The symbol that a term applies. It has to be one of these, with as many arguments."""
    by_name = {symbol.name: symbol for symbol in symbols}
    symbol = by_name[known(written, by_name, noun)]
    wanted, given = len(symbol.pattern.args), len(written.term.args)
    if wanted != given:
        message = f"{show(symbol.pattern)} takes {counted(wanted, 'argument')}, not {given}"
        raise Unreadable(written.place.span, message, "arity")
    return symbol


def check_object(written: Written, objects: tuple[Symbol, ...]) -> None:
    """Check that a term is one of these objects, made of variables or of the right objects."""
    symbol = applied(written, objects, "object")
    for part, wanted in zip(written.parts, symbol.pattern.args, strict=True):
        noun = wanted.head or "a variable"
        fits = part.term.head == wanted.head and (wanted.head or isinstance(part.term, Var))
        require(fits, part, "type", f"{symbol.name} takes {noun} here")
        if wanted.head:
            check_object(part, objects)


def check_fact(written: Written, theory: Theory) -> Symbol:
    """Check the predicate and the arguments of a fact, and return the predicate."""
    symbol = applied(written, theory.predicates, "predicate")
    args = written.term.args
    for position, (arg, parameter) in enumerate(zip(args, symbol.pattern.args, strict=True)):
        if arg.head:
            reject(written.part(position), "type", "a fact takes names and numbers only")
        is_number = parameter in symbol.sides
        if (symbol.sides or symbol.meaning) and arg.ground and isinstance(arg, Lit) != is_number:
            wanted = "a number" if is_number else "a name"
            reject(written.part(position), "type", f"{symbol.name} takes {wanted} here")
    for one, other in theory.apart(written.term):
        if one is other:
            message = f"{show(one)} stands twice where {symbol.name} needs two different names"
            reject(written, "type", message)
    return symbol


def check_condition(written: Written, theory: Theory) -> None:
    """Check what stands after `where`: an inequality, or a condition of the figure."""
    if written.term.head is Op.NE:
        flat = written.term.size == 3
        require(flat, written, "type", "only names, numbers and variables can be compared")
    else:
        symbol = check_fact(written, theory)
        require(symbol.is_condition, written, "type", f"{symbol.name} belongs before `where`")


def check_bound(written: Written, binders: Iterable[Term], source: str) -> None:
    """Check that each variable occurs in the `binders`, which the message calls `source`."""
    bound = individuals(*binders)
    for part in written.walk():
        if isinstance(part.term, Var) and part.term not in bound:
            reject(part, "unknown-name", f"{part.term.name} does not occur in {source}")
