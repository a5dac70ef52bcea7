"""Reads a file's simple pure functions as definitions. A loop becomes a recursion on its variables.

def total(xs):              def total(xs) = loop(list(xs), 0, xs)
    t = 0                   def loop([], t, xs) = t
    for x in xs:            def loop([x, *rest], t, xs) = loop(rest, t + x, xs)
        t += x
    return t
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from refold.languages.python.interface import Declared
from refold.languages.python.nodes import Def, bound_names
from refold.languages.python.reading.expressions import Reader
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.ordinary_classes import attributes_set
from refold.languages.python.reading.scopes import Lifted, Scope, Unreadable, unreadable
from refold.languages.python.reading.selectors import selector_definitions
from refold.languages.python.reading.stubs import is_empty
from refold.terms.program import Definition, Equation
from refold.terms.term import NIL, NONE, OMEGA, App, Op, Term, Var, app
from refold.terms.walk import reachable

_MAX_NODES = 250
_MAX_STATEMENTS = 200
"""What follows an `if` is read once for each branch, so this counts paths too."""

Then = Callable[[Scope], Term]
"""A continuation: the function's result, given the variables at some point in it."""


def background(home: Namespace, lifted: Lifted) -> Iterator[Definition]:
    """The definitions of the functions that can be read, and of the classes' fields."""
    declared = [declaration.declared for declaration in home.declarations.values()]
    records = {own.symbol: own for own in declared if own.is_record}
    classes = {own.declared.name for own in home.declarations.values() if own.is_class}
    for declaration in home.declarations.values():
        if declaration.node is None:
            yield from selector_definitions(declaration.declared, declared)
            continue
        reader = Reader(_unlinked(declaration.names, classes), lifted, home)
        reader.method = declaration.declared
        record = records.get(declaration.declared.owner)
        with suppress(Unreadable, RecursionError):
            if record and declaration.node.name == "__init__":
                definition = _attribute(declaration.declared, declaration.node, record, reader)
            else:
                definition = _function(declaration.declared, declaration.node, reader)
            if not declaration.names.may_change(declaration.node.name):
                yield definition


def _unlinked(names: Namespace, classes: set[str]) -> Namespace:
    """Only imports that lead to these classes are followed, so no further file is read."""

    def link(target: str) -> tuple[Namespace, str] | None:
        return None if classes.isdisjoint(target.split(".")) else names.link(target)

    return replace(names, link=link)


def _function(declared: Declared, node: Def, reader: Reader) -> Definition:
    if is_empty(node) or declared.starred or attributes_set(node):
        raise unreadable(node)
    parameters = {name: Var(name) for name in declared.parameters}
    given: dict[str, Term] = dict(parameters)
    if declared.receiver and not node.decorator_list:  # an instance that holds no data
        given[declared.receiver] = App(declared.owner)
    result = _result(node, given, lambda _: NONE, reader)
    return Definition.of(declared.symbol, parameters.values(), result)


def _attribute(
    declared: Declared, initialiser: Def, record: Declared, reader: Reader
) -> Definition:
    """An attribute that an ordinary class works out from its arguments."""

    def value(scope: Scope) -> Term:
        found = scope.get(f"self.{declared.name}")
        return found if isinstance(found, Term) else OMEGA

    parameters = {name: Var(name) for name in record.parameters}
    result = _result(initialiser, parameters, value, reader)
    return Definition.of(declared.symbol, [app(record.symbol, *parameters.values())], result)


def _result(node: Def, given: Scope, at_the_end: Then, reader: Reader) -> Term:
    nodes = list(ast.walk(node))
    if len(nodes) > _MAX_NODES:
        raise unreadable(node)
    unset = dict.fromkeys(bound_names(node.body), unreadable(node))
    body = _Body(reader, _own_lists(nodes) - given.keys(), iter(range(_MAX_STATEMENTS)))
    result = body.block(node.body, {**unset, **given}, at_the_end)
    if any(part in reader.lifted.iterators for part in _returned(result, reader.lifted)):
        raise unreadable(node)  # its term would give a list, where it gives an iterator
    return result


def _returned(result: Term, lifted: Lifted) -> list[Term]:
    """What a function may return, as a whole or inside a tuple or a list."""

    def parts(term: Term) -> Sequence[Term]:
        if term.head is Op.IF:
            return term.args[1:]
        if term.head in (Op.TUPLE, Op.CONS):
            return term.args
        if loop := lifted.definitions.get(str(term.head)):
            return [equation.body for equation in loop.equations]
        return ()

    return reachable([result], parts)


def _own_lists(nodes: Sequence[ast.AST]) -> set[str]:
    """The variables that always hold a list which has no other name, and so may grow in place."""
    fresh, shared = set(), set()
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.List()):
                fresh.add(name)
            case ast.AnnAssign(ast.Name(name), _, ast.List()):
                fresh.add(name)
            case ast.Assign() | ast.AnnAssign() | ast.Call(ast.Attribute(_, "append")):
                parts = node.args if isinstance(node, ast.Call) else [node]
                shared |= {n.id for p in parts for n in ast.walk(p) if isinstance(n, ast.Name)}
    return fresh - shared


@dataclass(frozen=True)
class _Body:
    """Reads the statements of one function. `leave` and `repeat` follow `break` and `continue`."""

    reader: Reader
    lists: set[str]
    allowance: Iterator[int]
    leave: Then | None = None
    repeat: Then | None = None

    def block(self, statements: Sequence[ast.stmt], scope: Scope, then: Then) -> Term:
        """The function's result from these statements on. `then` follows if they do not return."""
        if not statements:
            return then(scope)
        first, read = statements[0], self.reader.term

        def rest(scope: Scope) -> Term:
            return self.block(statements[1:], scope, then)

        if next(self.allowance, None) is None:
            raise unreadable(first)
        match first:
            case ast.Expr(ast.Constant()) | ast.Pass():
                return rest(scope)
            case ast.Return(value):
                return read(value, scope) if value else NONE
            case ast.Raise():
                return OMEGA
            case ast.Assert(test):
                return app(Op.IF, read(test, scope), rest(scope), OMEGA)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return rest({**scope, **self.reader.assigned(target, read(value, scope))})
            case ast.AugAssign(ast.Name(name) as target, op, value) if (
                name in self.lists or not isinstance(value, ast.List)
            ):
                return rest({**scope, name: read(ast.BinOp(target, op, value), scope)})
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as items, "append"), [item])) if (
                name in self.lists
            ):
                return rest({**scope, name: read(ast.List([ast.Starred(items), item]), scope)})
            case ast.If(test, yes, no):
                branches = self.block(yes, scope, rest), self.block(no, scope, rest)
                return app(Op.IF, read(test, scope), *branches)
            case ast.For(orelse=[]) | ast.While(orelse=[]):
                return self._loop(first, scope, rest)
            case ast.Break() if self.leave:
                return self.leave(scope)
            case ast.Continue() if self.repeat:
                return self.repeat(scope)
        raise unreadable(first)

    def _loop(self, loop: ast.For | ast.While, scope: Scope, after: Then) -> Term:
        """The call of a new recursion for the loop, with the variables as its parameters."""
        reader = self.reader
        name = reader.lifted.name("loop")
        item, items = Var(f"{name} item"), Var(f"{name} rest")
        state = {key: Var(key) for key, value in scope.items() if isinstance(value, Term)}

        def call(scope: Scope, *first: Term) -> Term:
            return app(name, *first, *(reader.term(ast.Name(key), scope) for key in state))

        inside: Scope = {**scope, **state}
        if isinstance(loop, ast.While):
            step = replace(self, leave=after, repeat=call).block(loop.body, inside, call)
            body = app(Op.IF, reader.term(loop.test, inside), step, after(inside))
            reader.lifted.define(name, Equation(tuple(state.values()), body))
            return call(scope)

        def again(scope: Scope) -> Term:
            return call(scope, reader.term(ast.Name(name), scope))

        # The rest of the items is in the scope, so that a loop inside this one passes it on.
        each = {**inside, name: items, **reader.assigned(loop.target, item)}
        step = replace(self, leave=after, repeat=again).block(loop.body, each, again)
        reader.lifted.define(
            name,
            Equation((NIL, *state.values()), after(inside)),
            Equation((app(Op.CONS, item, items), *state.values()), step),
        )
        return call(scope, app("list", reader.term(loop.iter, scope)))
