"""Terms as Python expressions. The user's text goes in as a literal or a name, never as code."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isinf

from refold.languages.precedence import INFIX, Precedence
from refold.languages.python.interface import CLASS_SYMBOLS, Declared, Role
from refold.languages.python.writing.annotations import annotation
from refold.languages.python.writing.constructs import Py, each
from refold.languages.python.writing.fstrings import as_fstring, fstring
from refold.languages.python.writing.imports import Imports
from refold.languages.python.writing.loops import backwards
from refold.languages.python.writing.monoids import LISTS, is_single
from refold.languages.python.writing.naming import Names
from refold.languages.python.writing.raw_strings import raw_string
from refold.languages.python.writing.spellings import (
    is_lazy,
    precedence,
    spelling,
)
from refold.primitives.alphabets import NAMED
from refold.primitives.constructions import construction
from refold.primitives.reals import NAMED_NUMBERS
from refold.terms.library_values import LibraryValue
from refold.terms.term import NIL, NONE, TRUE, App, Lit, Op, Sym, Term, Var, app
from refold.terms.walk import name_of

Spelled = tuple[str, Precedence]

_PART = re.compile(r"\{(\d)([.*r]?)\}|@([\w.]+)|\$(\w+)")
_SOLE_ARGUMENT = re.compile(r"\(\{\d\*\}\)")
_ATOM = Precedence.ATOM
_ENTRY = app(Op.TUPLE, Var("#key"), Var("#value"))
_BITWISE = Op.INTERSECTION, Op.UNION, Op.XOR
_SEARCHED_AS_THEY_ARE = "items", "keys", "range", "values"
_KEY_FUNCTIONS = {
    "abs": "abs",
    "values.bool": "bool",
    "int": "int",
    "len": "len",
    "str": "str",
    "sum": "sum",
    "max": "max",
    "min": "min",
    "lower": "str.lower",
    "str.casefold": "str.casefold",
}
_WITHOUT_WALRUS = {"re.extract": "@next(($match[{2}] for $match in @re.finditer({0r}, {1})), {3})"}
"""Python allows no `:=` in what a comprehension runs over."""


@dataclass
class Notation:
    """Writes the expressions of one body, and notes the imports that they need."""

    names: Names
    declared: Mapping[str, Declared]
    """By symbol."""
    imports: Imports
    generator: str | None = None
    """The symbol of the function, if it yields."""
    is_repr: bool = False
    """Whether strings are quoted as `repr` does it, and not as formatters do."""
    _allows_walrus: bool = field(default=True, init=False)

    def value(self, term: Term, at_least: Precedence = Precedence.CHOICE) -> str:
        """The text of a term, in brackets unless it binds `at_least` so tightly."""
        return _bracketed(self._spelled(term), at_least)

    def bare(self, term: Term) -> str:
        """The text of a term where a tuple needs no brackets."""
        is_tuple = term.head is Op.TUPLE and len(term.args) > 1
        return self._commas(term.args) if is_tuple else self.value(term)

    def test(self, term: Term, at_least: Precedence = Precedence.CHOICE) -> str:
        """The text of a term where only its truth matters: `xs` for `bool(xs)`."""
        match term:
            case App("values.bool", (value,)):
                return self.value(value, at_least)
            case App(Op.AND | Op.OR as op, parts):
                tests = (self.test(part, INFIX[op]) for part in parts)
                return _bracketed((f" {op.value} ".join(tests), INFIX[op]), at_least)
        return self.value(term, at_least)

    def iterable(self, term: Term, at_least: Precedence = Precedence.OR) -> str:
        """The text of a term that is only iterated over, and so need not be a list."""
        return _bracketed(self._lazily(term) or self._spelled(term), at_least)

    def annotation(self, type_: Term) -> str:
        records = {symbol: own.name for symbol, own in self.declared.items() if own.is_record}
        return annotation(type_, self.imports.name_for, records)

    def _lazily(self, term: Term) -> Spelled | None:
        """The term as an iterator, if it has such a form."""
        match term:
            case App("list" | Py.DRAINED, (items,)):
                return self._lazily(items) or self._spelled(items)
            case App(Op.SLICE, (items, *_)) if term is backwards(items):
                is_reversible = items.head in ("list", "range")
                whole = self.iterable(items) if is_reversible else self.value(items)
                return f"{self.imports.name_for('reversed')}({whole})", _ATOM
            case App(Py.EACH) | App("sum", (_, App(Op.NIL))):
                return self._comprehension(term), Precedence.GENERATOR
            case App(str(name), args) if name == self.generator:
                return self._call(self.declared[name], args), _ATOM
            case App(str(name), args) if is_lazy(name, len(args)):
                return self._by_template(name, args)
        return None

    def _spelled(self, term: Term) -> Spelled:
        match term:
            case Lit(float(number)) if isinf(number):
                return f"{self.imports.name_for('float')}({str(number)!r})", _ATOM
            case Lit(float(number)) if number in NAMED_NUMBERS and not self.is_repr:
                return self.imports.name_for(NAMED_NUMBERS[number]), _ATOM
            case Lit(str(text)) if text in NAMED and not self.is_repr:
                return self.imports.name_for(NAMED[text]), _ATOM
            case Lit(str(text)) if not self.is_repr:
                return _double_quoted(repr(text)), _ATOM
            case Lit(value) if isinstance(value, LibraryValue):
                return self._spelled(construction(value))
            case Lit(value):
                return repr(value), Precedence.SIGN if repr(value)[0] == "-" else _ATOM
            case Sym(name):
                return self._function(name), _ATOM
            case App(Op.LAMBDA):
                return self._lambda(term, NIL), Precedence.CHOICE
            case App() if joined := as_fstring(term, self.value):
                return joined
            case App(Op() as op, args):
                return self._list(term) or self._operation(op, args)
            case App(Py.FORMAT, parts):
                return fstring(parts, self.value), _ATOM
            case App(str(name), args):
                return self._application(term, name, args)
        return self.names[term], _ATOM

    def _application(self, term: Term, name: str, args: tuple[Term, ...]) -> Spelled:
        match term:
            case App(Py.EACH) | App("sum", (_, App(Op.NIL))):
                return f"[{self._comprehension(term)}]", _ATOM
            case App("set", (App(Py.EACH) | App("sum", (_, App(Op.NIL))) as items,)):
                return f"{{{self._comprehension(items)}}}", _ATOM
            case App("dict", (items,)) if _gives_entries(items):
                return f"{{{self._comprehension(items, is_entry=True)}}}", _ATOM
            case App("tuple", (App(Op.ADD | Op.CONS | Op.SPLICE) as items,)):
                if (
                    (display := self._list(items))
                    and display[1] is _ATOM
                    and LISTS.operands(items)[1:]
                ):
                    return f"({display[0][1:-1]})", _ATOM
            case App(Py.CHAIN, (low, App(Op() as op, (_, high)))):
                last = self.value(high, Precedence.UNION)
                return f"{self.value(low)} {op.value} {last}", Precedence.COMPARISON
            case App(Py.TYPED, (variable, type_)):
                return f"{self.value(variable)}: {self.annotation(type_)}", _ATOM
            case App("values.or_else", both):
                return self._operation(Op.OR, both)
            case App("next", (items, *default)) if items.head is not Py.EACH:  # it has a name now
                return self._by_template(name, [app("iter", items), *default])
            case App("len", (App("range") as numbers,)):
                return self._filled("@len({0*})", [numbers]), _ATOM
            case App("isinstance", (value, class_)):
                return (
                    f"{self.imports.name_for(name)}({self.value(value)}, {self._class(class_)})",
                    _ATOM,
                )
        if name == self.generator or is_lazy(name, len(args)):
            return self._filled("@list({0*})", (term,)), _ATOM
        if name in self.declared:
            return self._call(self.declared[name], args), _ATOM
        return self._by_template(name, args)

    def _by_template(self, name: str, args: Sequence[Term]) -> Spelled:
        template = spelling(name, len(args))
        if not self._allows_walrus:
            template = _WITHOUT_WALRUS.get(name, template)
        return self._filled(template, args), precedence(template)

    def _is_function(self, name: str) -> bool:
        return name in self.declared and self.declared[name].role is Role.FUNCTION

    def _function(self, name: str) -> str:
        return self.declared[name].name if name in self.declared else self.imports.name_for(name)

    def _class(self, class_: Term) -> str:
        if class_.head is Op.UNION:
            return " | ".join(map(self._class, class_.args))
        name = str(name_of(class_))
        return (
            self.imports.name_for(name.lower())
            if name in CLASS_SYMBOLS
            else self.declared[name].name
        )

    def _call(self, callee: Declared, args: Sequence[Term]) -> str:
        if callee.role is Role.MEMBER:
            return callee.name
        written = [self.value(arg) for arg in args[: callee.positional]]
        if callee.role is Role.BY_NAME:
            return f"{callee.name}[{written[0]}]"
        others = list(zip(callee.parameters, args, strict=True))[callee.positional :]
        if callee.starred:
            written.append(f"*{self.value(others.pop(0)[1], _ATOM)}")
        written += [f"{parameter}={self.value(arg)}" for parameter, arg in others]
        if callee.role not in (Role.METHOD, Role.ATTRIBUTE):
            return f"{callee.name}({', '.join(written)})"
        member = f"{self.value(args[0], _ATOM)}.{callee.name}"
        return f"{member}({', '.join(written[1:])})" if callee.role is Role.METHOD else member

    def _filled(self, template: str, args: Sequence[Term]) -> str:
        """A template of `spellings.py`, with these arguments in it."""

        def part(found: re.Match[str]) -> str:
            if found[3]:
                return self.imports.name_for(found[3])
            if found[4]:
                return self.names.free(found[4])
            argument = args[int(found[1])]
            if found[2] == "*":
                is_sole = _SOLE_ARGUMENT.match(template, found.start() - 1)
                return self.iterable(
                    argument, Precedence.GENERATOR if is_sole else Precedence.CHOICE
                )
            if argument.head is Op.LAMBDA:
                return self._lambda(argument, next(own for own in args if own is not argument))
            if found[2] == "r":
                return raw_string(argument, is_pattern=found[1] == "0") or self.value(argument)
            return self.value(argument, _ATOM if found[2] else Precedence.CHOICE)

        return _PART.sub(part, template)

    def _comprehension(self, term: Term, is_entry: bool = False) -> str:
        return " ".join(self._clauses(term, is_entry))

    def _clauses(self, term: Term, is_entry: bool) -> list[str]:
        """The element, and then each `for` and `if`."""
        is_nested = term.head == "sum"
        element, target, source, test = _as_loop(
            term.args[0] if is_nested else term, Var("#row")
        ).args
        outer, self._allows_walrus = self._allows_walrus, False
        items = self.iterable(source)
        self._allows_walrus = outer
        if is_nested:
            element = _as_loop(element, _ENTRY if is_entry else Var("#item"))
        with self.names.binding(target, source, element, test):
            clauses = [f"for {self.bare(target)} in {items}"]
            if test is not TRUE:
                clauses.append(f"if {self.test(test, Precedence.OR)}")
            if not is_nested:
                return [
                    ": ".join(map(self.value, element.args if is_entry else [element])),
                    *clauses,
                ]
            first, *inner = self._clauses(element, is_entry)
            return [first, *clauses, *inner]

    def _lambda(self, function: Term, items: Term) -> str:
        """A function of each of these items: by its name, if it is a call on the item alone."""
        target, result = function.args
        match result:
            case App(Op.CALL, (callee, argument)) if argument is target and not callee.args:
                return self.value(callee)
            case App(str(name), (argument,)) if argument is target:
                if name in _KEY_FUNCTIONS or self._is_function(name):
                    return self._function(_KEY_FUNCTIONS.get(name, name))
        with self.names.binding(target, items, result):
            return f"lambda {self.value(target)}: {self.value(result)}"

    def _list(self, term: Term) -> Spelled | None:
        """A list display or a concatenation, if the term builds a list."""
        if term.head not in (Op.NIL, Op.CONS, Op.SPLICE, Op.ADD):
            return None
        parts = LISTS.operands(term)
        if len(parts) == 1 and not is_single(parts[0]) and parts[0].args:
            return self._spelled(parts[0])
        is_display = any(
            is_single(part) or is_lazy(str(part.head), len(part.args)) for part in parts
        )
        if term.head is Op.ADD and not is_display:
            return None
        if parts and not is_display:
            operands = (self.value(part, Precedence.PRODUCT) for part in parts)
            return " + ".join(operands), Precedence.SUM
        items = (
            self.value(part.args[0]) if is_single(part) else f"*{self.iterable(part, _ATOM)}"
            for part in parts
        )
        return f"[{', '.join(items)}]", _ATOM

    def _operation(self, op: Op, args: tuple[Term, ...]) -> Spelled:
        match op, args:
            case Op.IF, (test, then, otherwise):
                first = f"{self.value(then, Precedence.OR)} if {self.test(test, Precedence.OR)}"
                return f"{first} else {self.value(otherwise)}", Precedence.CHOICE
            case Op.NOT, (test,):
                return f"not {self.test(test, Precedence.NOT)}", Precedence.NOT
            case Op.EQ | Op.NE, (value, Lit(None)):
                sign = "is" if op is Op.EQ else "is not"
                return f"{self.value(value, Precedence.UNION)} {sign} None", Precedence.COMPARISON
            case Op.IN | Op.NOT_IN, (item, items) if items.head in _SEARCHED_AS_THEY_ARE:
                member = self.value(item, Precedence.UNION)
                return f"{member} {op.value} {self.iterable(items)}", Precedence.COMPARISON
            case Op.NEG, (number,):
                return f"-{self.value(number, Precedence.POWER)}", Precedence.SIGN
            case Op.INDEX, (whole, key):
                return f"{self.value(whole, _ATOM)}[{self.value(key)}]", _ATOM
            case Op.SLICE, (whole, *bounds):
                written = ":".join("" if bound is NONE else self.value(bound) for bound in bounds)
                return f"{self.value(whole, _ATOM)}[{written.removesuffix(':')}]", _ATOM
            case Op.CALL, (function, *given):
                return f"{self.value(function, _ATOM)}({self._commas(given)})", _ATOM
            case Op.TUPLE, (only,):
                return f"({self.value(only)},)", _ATOM
            case Op.TUPLE, _:
                return f"({self._commas(args)})", _ATOM
            case Op.SET, _:
                return (
                    f"{{{self._commas(args)}}}" if args else f"{self.imports.name_for('set')}()",
                    _ATOM,
                )
            case Op.DICT, _:
                entries = zip(map(self.value, args[::2]), map(self.value, args[1::2]), strict=True)
                return f"{{{', '.join(map(': '.join, entries))}}}", _ATOM
        binding = INFIX[op]
        tighter = Precedence(binding + 1)
        left = tighter if binding in (Precedence.COMPARISON, Precedence.POWER) else binding
        right = binding if op in (Op.AND, Op.OR, *_BITWISE) else tighter
        if binding is Precedence.COMPARISON:  # they help around `&` and `|` too
            left, right = (Precedence.SUM if arg.head in _BITWISE else tighter for arg in args)
        if op is Op.OR:  # brackets around an `and` help the reader
            left, right = (binding if arg.head is op else Precedence.NOT for arg in args)
        return f"{self.value(args[0], left)} {op.value} {self.value(args[1], right)}", binding

    def _commas(self, terms: Sequence[Term]) -> str:
        return ", ".join(map(self.value, terms))


def _double_quoted(literal: str) -> str:
    """A string literal in double quotes, as formatters have it, unless it has a quote inside."""
    prefix, _, rest = literal.partition("'")
    if '"' in literal or "'" in rest[:-1]:
        return literal
    return f'{prefix}"{rest[:-1]}"'


def _bracketed(spelled: Spelled, at_least: Precedence) -> str:
    text, binding = spelled
    return text if binding >= at_least else f"({text})"


def _gives_entries(items: Term) -> bool:
    """Whether it is a comprehension whose innermost loop gives a key and a value."""
    match items:
        case App("sum", (App(Py.EACH, (inner, *_)), App(Op.NIL))):
            return inner.head == "items" or _gives_entries(inner)
        case App(Py.EACH, (App(Op.TUPLE, (_, _)), *_)):
            return True
    return False


def _as_loop(items: Term, target: Term) -> Term:
    """The list as a comprehension, over itself if it is not one already."""
    if items.head is Py.EACH:
        return items
    if all(map(is_single, parts := LISTS.operands(items))):
        items = app(Op.TUPLE, *(part.args[0] for part in parts))
    return each(target, target, items)
