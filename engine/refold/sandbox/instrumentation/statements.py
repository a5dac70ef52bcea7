"""Instruments statements."""

import ast
from collections.abc import Iterator, Sequence

from refold.sandbox.instrumentation.expressions import (
    OPERATORS,
    SIZE_OF_AN_OBJECT,
    Expressions,
    has_star,
    unsupported,
)
from refold.sandbox.instrumentation.nodes import (
    PLACE,
    STORE,
    Unsupported,
    assignment,
    call,
    constant,
    plain_name,
    statement,
    variable,
)
from refold.sandbox.instrumentation.patterns import pattern
from refold.sandbox.runtime import hidden

_ONLY_FOR_HINTS = "typing", "__future__"


class Statements(Expressions):
    def block(self, nodes: Sequence[ast.stmt]) -> list[ast.stmt]:
        return [copy for node in nodes for copy in self.statement(node)]

    def statement(self, node: ast.stmt) -> list[ast.stmt]:
        copy, block = self.expression, self.block
        match node:
            case ast.Return():
                return [ast.Return(node.value and copy(node.value), **PLACE)]
            case ast.Assign():
                return [self._assignment(node.targets, node.value)]
            case ast.If():
                return [ast.If(copy(node.test), block(node.body), block(node.orelse), **PLACE)]
            case ast.Expr():
                return [statement(copy(node.value))]
            case ast.For():
                target = self.target(node.target, STORE)
                items = self.iterated(node.iter, node.target)
                return [
                    ast.For(
                        target, items, self._paid(node.body, self.size), block(node.orelse), **PLACE
                    )
                ]
            case ast.While():
                start, test = self.size, copy(node.test)
                return [ast.While(test, self._paid(node.body, start), block(node.orelse), **PLACE)]
            case ast.AugAssign() if type(node.op) in OPERATORS:
                return [self._update(node)]
            case ast.FunctionDef():
                return [self._function(node)]
            case ast.Break() | ast.Continue() | ast.Pass():
                return [type(node)(**PLACE)]
        return self._rarer_statement(node)

    def _rarer_statement(self, node: ast.stmt) -> list[ast.stmt]:
        copy = self.expression
        match node:
            case ast.AnnAssign(target, _, ast.expr() as value):
                return [self._assignment([target], value)]
            case ast.AnnAssign(ast.Name(name)):
                return [ast.AnnAssign(variable(name, STORE), constant(None), None, 1, **PLACE)]
            case ast.Raise(error, cause):
                return [ast.Raise(error and copy(error), cause and copy(cause), **PLACE)]
            case ast.Assert(test, message):
                return [ast.Assert(copy(test), message and copy(message), **PLACE)]
            case ast.Delete(targets):
                return [ast.Delete([self.target(own, ast.Del()) for own in targets], **PLACE)]
            case ast.Nonlocal(names):
                return [ast.Nonlocal(names, **PLACE)]
            case ast.Try():
                return [self._try(node)]
            case ast.Match(subject, cases):
                return [ast.Match(self.weighed(subject), list(map(self._case, cases)), **PLACE)]
            case ast.ImportFrom(module, level=0) if module in _ONLY_FOR_HINTS:
                return [ast.Pass(**PLACE)]
            case ast.Import() | ast.ImportFrom(level=0):
                return list(_imports(node))
            case ast.ClassDef(name, [base]) if is_bare_class(node):
                return [assignment(name, call("plain_exception", constant(name), copy(base)))]
        raise unsupported(node)

    def _paid(self, body: Sequence[ast.stmt], start: int) -> list[ast.stmt]:
        copies = self.block(body)
        return [statement(self.payment(start)), *copies]

    def _function(self, node: ast.FunctionDef) -> ast.stmt:
        self.size += SIZE_OF_AN_OBJECT
        function = ast.FunctionDef(
            name=plain_name(node.name),
            args=self.parameters(node.args),
            body=self._paid(node.body, self.size),
            decorator_list=self.each(node.decorator_list),
            **PLACE,
        )
        vars(function)["type_params"] = []  # from Python 3.12 on
        return function

    def _assignment(self, targets: Sequence[ast.expr], value: ast.expr) -> ast.stmt:
        copy = self.expression(value)
        wrapper: str | None
        keys = (own.slice for own in targets if isinstance(own, ast.Subscript))
        if any(map(has_star, targets)) or any(isinstance(key, ast.Slice) for key in keys):
            wrapper = "consumed"
        elif any(isinstance(own, ast.Tuple | ast.List) for own in targets):
            wrapper = None if isinstance(value, ast.Tuple) else "in_order"
        else:
            wrapper = None
        if wrapper and len(targets) > 1:
            raise Unsupported("it unpacks a value in a chain of assignments")
        copies = [self.target(own, STORE) for own in targets]
        return ast.Assign(copies, call(wrapper, copy) if wrapper else copy, **PLACE)

    def _update(self, node: ast.AugAssign) -> ast.stmt:
        operator = "i" + OPERATORS[type(node.op)].rstrip("_")
        value = self.expression(node.value)
        match node.target:
            case ast.Name(name):
                return assignment(name, call(operator, variable(name), value))
            case ast.Subscript(items, key):
                finish = call("update", self.expression(items), self.expression(key))
                return statement(ast.Call(finish, [constant(operator), value], [], **PLACE))
        raise Unsupported("it assigns to something other than a variable or an item")

    def _try(self, node: ast.Try) -> ast.stmt:
        """No handler sees an error that comes from a limit of the evaluation."""
        if any(isinstance(own, ast.Yield | ast.YieldFrom) for own in ast.walk(node)):
            catches_all = any(_may_catch_exit(handler) for handler in node.handlers)
            if node.finalbody or catches_all:  # it would run when it is collected, after the run
                raise Unsupported("a generator has code that runs when it is closed")
        copy: ast.stmt = self._within_limits(self.block(node.body))
        if node.handlers:
            handlers = [self._handler(own) for own in node.handlers]
            copy = ast.Try([copy], handlers, self.block(node.orelse), [], **PLACE)
        if node.finalbody:
            copy = ast.Try(
                [self._within_limits([copy])], [], [], self.block(node.finalbody), **PLACE
            )
        return copy

    def _within_limits(self, body: list[ast.stmt]) -> ast.stmt:
        stop = [statement(call("stop_at_limit")), ast.Raise(**PLACE)]
        handler = ast.ExceptHandler(variable(hidden("limits")), None, stop, **PLACE)
        return ast.Try(body, [handler], [], [], **PLACE)

    def _handler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        kind = node.type and self.expression(node.type)
        return ast.ExceptHandler(
            kind, plain_name(node.name), self._paid(node.body, self.size), **PLACE
        )

    def _case(self, node: ast.match_case) -> ast.match_case:
        guard = node.guard and self.expression(node.guard)
        return ast.match_case(pattern(node.pattern), guard, self.block(node.body))


def is_bare_class(node: ast.ClassDef) -> bool:
    """Whether it has a name, one base and nothing else, as an exception often has."""
    bodies = (own.value if isinstance(own, ast.Expr) else own for own in node.body)
    is_empty = all(isinstance(own, ast.Pass | ast.Constant) for own in bodies)
    return is_empty and len(node.bases) == 1 and not node.keywords and not node.decorator_list


def _may_catch_exit(handler: ast.ExceptHandler) -> bool:
    kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    names = (own.id if isinstance(own, ast.Name) else "" for own in kinds)
    return not all(
        name.endswith("Error") or name in ("Exception", "StopIteration") for name in names
    )


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[ast.stmt]:
    for alias in node.names:
        if alias.name == "*":
            raise Unsupported("it imports *")
        if isinstance(node, ast.ImportFrom):
            value = call("attribute", call("module", constant(node.module)), constant(alias.name))
            yield assignment(alias.asname or alias.name, value)
        else:
            yield statement(call("module", constant(alias.name)))
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            yield assignment(alias.asname or module, call("module", constant(module)))
