"""Terms as lines of Python."""

from collections.abc import Iterator

from refold.languages.precedence import INFIX
from refold.languages.python.writing.constructs import YIELDED, Py, statements_of
from refold.languages.python.writing.notation import Notation
from refold.terms.term import NIL, App, Lit, Op, Sym, Term


def lines(body: Term, notation: Notation) -> Iterator[str]:
    for statement in statements_of(body):
        yield from _statement(statement, notation)


def _indented(body: Term, notation: Notation) -> list[str]:
    return [f"    {line}" for line in lines(body, notation)] or ["    pass"]


def _statement(statement: Term, notation: Notation) -> Iterator[str]:
    match statement:
        case App(Py.WHEN, (test, then, otherwise)):
            yield f"if {notation.test(test)}:"
            yield from _indented(then, notation)
            if [own.head for own in otherwise.args] == [Py.WHEN]:
                first, *others = lines(otherwise, notation)
                yield from (f"el{first}", *others)
            elif otherwise.args:
                yield from ("else:", *_indented(otherwise, notation))
        case App(Py.FOR, (body, target, source, _)):
            items = notation.iterable(source)
            with notation.names.binding(target, source, body):
                yield f"for {notation.bare(target)} in {items}:"
                yield from _indented(body, notation)
        case App(Py.WHILE, (test, body)):
            yield f"while {notation.test(test)}:"
            yield from _indented(body, notation)
        case App(Py.DEF, (Sym(name), parameters, body, *result)):
            plain = parameters.with_args(own.args[0] if result else own for own in parameters.args)
            with notation.names.binding(plain, NIL, plain):
                written = ", ".join(map(notation.value, parameters.args))
                arrow = "".join(f" -> {notation.annotation(type_)}" for type_ in result)
                yield f"def {notation.declared[name].name}({written}){arrow}:"
                yield from _indented(body, notation)
        case _:
            yield _simple(statement, notation)


def _simple(statement: Term, notation: Notation) -> str:
    value = notation.value
    match statement:
        case App(Py.UPDATE, (variable, App(Op() as op, (left, right)))) if (
            op in INFIX and op not in (Op.AND, Op.OR) and left is variable
        ):
            return f"{value(variable)} {op.value}= {value(right)}"
        case App(Py.ASSIGN | Py.UPDATE, (target, new)):
            return f"{notation.bare(target)} = {notation.bare(new)}"
        case App(Py.APPEND, (items, item)):
            return (
                f"yield {notation.bare(item)}"
                if items is YIELDED
                else f"{value(items)}.append({value(item)})"
            )
        case App(Py.EXTEND, (items, more)):
            added = notation.iterable(more)
            return f"yield from {added}" if items is YIELDED else f"{value(items)}.extend({added})"
        case App(Py.POP, (items,)):
            return f"{value(items)}.pop()"
        case App(Py.INCLUDE, (members, item)):
            return f"{value(members)}.add({value(item)})"
        case App(Py.RETURN, results):
            return " ".join(["return", *map(notation.bare, results)])
        case App(Py.RAISE, (Lit(str(exception)), *message)):
            return f"raise {exception}" + "".join(f"({value(text)})" for text in message)
    assert statement.head is Py.BREAK
    return "break"
