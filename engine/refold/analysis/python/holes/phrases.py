"""What a function offers its hole besides variables. People repeat themselves, so it comes cheap.

    low = min(numbers)          `min(numbers)` is a phrase, which expressions may be built on
    high = ...                  `max(numbers)` is an imitation, which is tried as a whole

The file's constants and calls of its helpers are phrases too, as are the function's calls of itself
on something smaller.
"""

import ast
import builtins
from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import islice, permutations

from refold.analysis.python.holes.states import States
from refold.languages.python.nodes import bound_names, code_of, parameters_of
from refold.sandbox.changes import CHANGING_METHODS
from refold.sandbox.excerpt import Excerpt

_LARGEST = 24
_FOR_A_PHRASE, _FOR_A_NODE, _FOR_A_CHANGE = 2.5, 0.5, 3
_FOR_A_CALL, _FOR_A_RECURSION, _FOR_A_TRUTH = 5, 4, 4
_FOR_A_CONSTANT = 3
_MOST_CALLS = 12
_ASSIGNMENTS = ast.Assign, ast.AnnAssign
_SMALLER = {int: ["{} - 1", "{} - 2", "{} // 2", "{} // 10"], list: ["{}[1:]", "{}[:-1]"]}
_SMALLER[str] = _SMALLER[list]
_OPPOSITES = {"min": "max", "any": "all", "lower": "upper", "islower": "isupper"}
_OPPOSITES |= {"startswith": "endswith", "lstrip": "rstrip", "floor": "ceil", "keys": "values"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_COMPARISONS = ast.Eq(), ast.NotEq(), ast.Lt(), ast.LtE(), ast.Gt(), ast.GtE()


@dataclass(frozen=True)
class Phrase:
    code: str
    cost: int
    recurses: bool = False


class Phrases:
    def __init__(self, function: ast.FunctionDef, excerpt: Excerpt, states: States) -> None:
        self._function, self._row = function, states.rows[0]
        tops = ast.parse("\n".join((*excerpt.before, *excerpt.after))).body
        inner = [own for own in ast.walk(function) if isinstance(own, ast.FunctionDef)]
        self._helpers = [own for own in tops if isinstance(own, ast.FunctionDef)]
        self._helpers += (own for own in inner if own.name in states.functions)
        self._constants = bound_names([own for own in tops if isinstance(own, _ASSIGNMENTS)])
        local = _bound_within(function)
        outer = {*vars(builtins), *bound_names(tops)} - local
        self._in_scope = {*self._row, *states.functions, *outer}
        self._written = [own for s in code_of(function) for own in ast.walk(s) if _is_phrase(own)]

    def own(self) -> list[Phrase]:
        """The cheapest first."""
        usable = (node for node in self._written if _free_names(node) <= self._in_scope)
        found = [Phrase(ast.unparse(node), _cost(node)) for node in usable]
        named = (name for name in self._constants if name in self._in_scope - self._row.keys())
        found += (Phrase(name, _FOR_A_CONSTANT) for name in sorted(named))
        return distinct([*found, *self._calls(found), *self._recursions()])

    def imitations(self) -> list[Phrase]:
        """The function's expressions with one change, or with one variable for another."""
        found: list[Phrase] = []
        for node in self._written:
            free = _free_names(node)
            absent = free - self._in_scope
            renamed = [
                _renamed(node, {old: new})
                for old in sorted(absent or free & self._row.keys())
                for new in self._row
            ]
            renamed += (_renamed(node, {a: b, b: a}) for a, b in permutations(sorted(free), 2))
            changed = [*renamed, *_changed(node)]
            if absent:  # a variable of its own is no change
                changed += (own for one in renamed for own in _changed(one))
            usable = (own for own in changed if _free_names(own) <= self._in_scope)
            found += (Phrase(ast.unparse(own), _cost(node) + _FOR_A_CHANGE) for own in usable)
        return distinct(found)

    def truths(self) -> Iterator[Phrase]:
        """Tests of whether a collection has items, which the search does not make."""
        for name, value in self._row.items():
            if isinstance(value, Collection):
                yield Phrase(name, _FOR_A_TRUTH)
                yield Phrase(f"not {name}", _FOR_A_TRUTH + 1)

    def _calls(self, written: list[Phrase]) -> Iterator[Phrase]:
        """Of the helpers, on variables or on the function's own expressions."""
        arguments = [Phrase(name, 0) for name in self._row]
        for phrase in distinct(written):
            if _free_names(ast.parse(phrase.code)):
                arguments.append(Phrase(phrase.code, phrase.cost - _FOR_A_CONSTANT))
        for helper in self._helpers:
            count = len(helper.args.args) - len(helper.args.defaults)
            usable = arguments if count == 1 else arguments[: len(self._row)]
            for args in islice(permutations(usable, count), _MOST_CALLS):
                cost = _FOR_A_CALL + count - 1 + sum(own.cost for own in args)
                yield Phrase(f"{helper.name}({', '.join(own.code for own in args)})", cost)

    def _recursions(self) -> Iterator[Phrase]:
        """Only for a function that has a case to end on, and as yet no way to repeat."""
        function = self._function
        names = [parameter.arg for parameter in parameters_of(function.args)]
        kinds = {type(own) for own in ast.walk(function)}
        repeats = kinds & {ast.For, ast.While} or function.name in _free_names(function)
        if repeats or not kinds & {ast.If, ast.IfExp, ast.Match}:
            return
        if len(names) != len(function.args.args) or not {*names} <= {*self._row}:
            return
        for name in names:
            for rank, form in enumerate(_SMALLER.get(type(self._row[name]), [])):
                args = (form.format(own) if own == name else own for own in names)
                yield Phrase(f"{function.name}({', '.join(args)})", _FOR_A_RECURSION + rank, True)


def _bound_within(node: ast.AST) -> set[str]:
    names = (own for own in ast.walk(node) if isinstance(own, ast.Name))
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return stored | {own.arg for own in ast.walk(node) if isinstance(own, ast.arg)}


def _is_phrase(node: ast.AST) -> bool:
    """Whether it is a small expression that has a value of its own, and changes nothing."""
    no_values = ast.Name, ast.Slice, ast.Starred, ast.Attribute, ast.FormattedValue, ast.Lambda
    if not isinstance(node, ast.expr) or isinstance(node, (*no_values, ast.GeneratorExp)):
        return False
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load) or _size(node) > _LARGEST:
        return False
    for part in ast.walk(node):
        match part:
            case ast.Constant(value) if value is Ellipsis:
                return False
            case ast.Attribute(_, name) if name in CHANGING_METHODS:
                return False
            case ast.NamedExpr() | ast.Yield() | ast.YieldFrom() | ast.Name("print" | "next"):
                return False
    return True


def _size(node: ast.AST) -> int:
    return sum(isinstance(part, ast.expr) for part in ast.walk(node))


def _cost(node: ast.AST) -> int:
    return round(_FOR_A_PHRASE + _FOR_A_NODE * _size(node))


def _free_names(node: ast.AST) -> set[str]:
    return {own.id for own in ast.walk(node) if isinstance(own, ast.Name)} - _bound_within(node)


def _renamed(node: ast.AST, names: dict[str, str]) -> ast.AST:
    new = ast.parse(ast.unparse(node), mode="eval").body
    for part in ast.walk(new):
        if isinstance(part, ast.Name):
            part.id = names.get(part.id, part.id)
    return new


def _changed(node: ast.AST) -> Iterator[ast.AST]:
    """With another operator, number or function in one place."""
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            yield from (ast.Constant(own) for own in (number - 1, number + 1) if own >= 0)
        case ast.Name(name) if name in _OPPOSITES:
            yield ast.Name(_OPPOSITES[name], ast.Load())
        case ast.Attribute(owner, name) if name in _OPPOSITES:
            yield ast.Attribute(owner, _OPPOSITES[name], ast.Load())
        case ast.Compare(left, [_], others):
            yield from (ast.Compare(left, [own], others) for own in _COMPARISONS)
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield ast.BinOp(left, ast.Sub() if isinstance(op, ast.Add) else ast.Add(), right)
    for field, value in ast.iter_fields(node):
        parts = value if isinstance(value, list) else [value]
        for position, part in enumerate(parts):
            for new in _changed(part) if isinstance(part, ast.AST) else ():
                new_parts = [*parts[:position], new, *parts[position + 1 :]]
                setattr(whole := copy(node), field, new_parts if parts is value else new)
                yield whole


def distinct(phrases: Collection[Phrase]) -> list[Phrase]:
    cheapest: dict[str, Phrase] = {}
    for phrase in sorted(phrases, key=lambda own: own.cost):
        cheapest.setdefault(phrase.code, phrase)
    return list(cheapest.values())
