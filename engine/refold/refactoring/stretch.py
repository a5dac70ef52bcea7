"""The statements that move out of a function. Those before and after them stay where they are."""

import ast
import re
from collections.abc import Sequence
from functools import cached_property

from refold.languages.python.nodes import dotted, last_name
from refold.refactoring.flow import Flow, captured, own_parts, reads, stores, walk
from refold.refactoring.frames import frames_up, reads_locals
from refold.refactoring.parts import ITSELF, Body, Part, spelled
from refold.refactoring.surroundings import Receiver
from refold.terms.term import Term

_MANGLED = re.compile(r"__\w*[^\W_]_?|super|__class__")
_PLAIN_RESULTS = {"abs", "dict", "float", "int", "len", "list", "max", "min", "set", "str", "sum"}


class Unsafe(Exception):
    """Moving the code could change what it does. The message says why."""


class Stretch:
    def __init__(self, body: Body, statements: Sequence[Part]) -> None:
        every = body.block.below
        self.body, self.statements = body, statements
        self.before = every[: every.index(statements[0])]
        self.after = every[every.index(statements[-1]) + 1 :]
        self.parts = walk(statements)
        self.stored = stores(self.parts)
        self.given = Flow(self.before, body.parameters).end or frozenset()
        """The variables that are sure to be bound at its start."""
        self.flow, self.own_flow = Flow(statements, self.given), Flow(statements, ())
        """With what it is given, and without."""

    @cached_property
    def outputs(self) -> list[Term]:
        """What it assigns for the statements after it."""
        return [
            variable
            for variable in _exposed(self.after, Flow(self.after, ()))
            if variable in self.stored
        ]

    @cached_property
    def exposed(self) -> list[Term]:
        """What it may read, or hand on, before it has assigned it."""
        handed_on = [v for v in self.outputs if v not in (self.own_flow.end or ())]
        return [*_exposed(self.statements, self.own_flow), *handed_on]

    @cached_property
    def receiver(self) -> Term | None:
        """`self` or `cls`, if that is what it is throughout."""
        first = next(iter(self.body.parameters), None)
        is_kept = first not in stores(self.body.parts)
        return first if is_kept and self.body.function.receiver is not Receiver.NONE else None

    @cached_property
    def is_recursive(self) -> bool:
        return any(part.term is ITSELF for part in self.parts)

    @cached_property
    def needs_class(self) -> bool:
        """Whether it means something else outside its class, as `super()` and `self.__x` do."""
        words = (last_name(part.node) for part in self.parts)
        return "." in self.body.function.name and any(map(_MANGLED.fullmatch, words))

    def has(self, *kinds: type[ast.AST]) -> bool:
        return any(isinstance(part.node, kinds) for part in own_parts(self.statements))

    @property
    def yields(self) -> bool:
        return self.has(ast.Yield, ast.YieldFrom)

    @property
    def awaits(self) -> bool:
        return any(map(is_asynchronous, own_parts(self.statements)))

    @property
    def gives_value(self) -> bool:
        nodes = (part.node for part in own_parts(self.statements))
        return any(isinstance(node, ast.Return) and node.value for node in nodes)

    def check(self) -> None:
        name = self.body.node.name
        if self.yields and isinstance(self.body.node, ast.AsyncFunctionDef):
            raise Unsafe("an asynchronous generator cannot delegate to another")
        if obstacle := _obstacle(self.body):
            raise Unsafe(f"{name} {obstacle}")
        is_partial = self.before or self.after
        if is_partial and any(
            isinstance(p.node, ast.Global | ast.Nonlocal) for p in self.body.parts
        ):
            raise Unsafe(f"{name} assigns variables of another scope")
        for call in (part.node for part in self.parts if isinstance(part.node, ast.Call)):
            called = dotted(call.func) or ""
            if frames_up(call) or called.rpartition(".")[2] in self.body.function.prying:
                raise Unsafe(f"{name} depends on the depth of the stack")
            if self.receiver and called == f"{spelled(self.receiver)}.{name}":
                raise Unsafe(f"{name} would recurse through twice as many frames")
        self._check_variables(name)

    def _check_variables(self, name: str) -> None:
        earlier, later = walk(self.before), stores(walk(self.after))
        if captured(earlier) & self.stored or captured(self.parts) & later:
            raise Unsafe(f"a closure in {name} would lose sight of a variable")
        if not self.given >= {*self.exposed} & {*stores(earlier), *self.body.parameters}:
            raise Unsafe(f"{name} uses a variable that may not be set")
        if any(part.term in self.given and _lets_go(part) for part in self.parts):
            raise Unsafe(f"{name} lets go of an object that its caller would still hold")
        if not self.after:
            return
        if self.has(ast.Return) or not (self.flow.end or frozenset()) >= {*self.outputs}:
            raise Unsafe(f"{name} may leave the common part in more than one way")
        if any(p.term not in self.outputs and _holds_object(p) for p in self.parts):
            raise Unsafe(f"{name} may need an object to live until it returns")


def is_asynchronous(part: Part) -> bool:
    is_awaited = any(one.is_async for one in getattr(part.node, "generators", ()))
    return is_awaited or isinstance(part.node, ast.Await | ast.AsyncFor | ast.AsyncWith)


def _obstacle(body: Body) -> str | None:
    """What keeps any of its statements from moving."""
    if body.unknown_syntax:
        return f"has {body.unknown_syntax}, which Refold cannot move"
    if body.function.is_compiled:
        return "is compiled by its decorator"
    if body.function.is_generic:
        return "uses a type parameter"
    if any(isinstance(part.node, ast.ClassDef) for part in body.parts):
        return "defines a class"
    calls = (part.node for part in body.parts if isinstance(part.node, ast.Call))
    return "looks at its own variables" if any(map(reads_locals, calls)) else None


def _exposed(statements: Sequence[Part], flow: Flow) -> list[Term]:
    found = (p.term for p in walk(statements) if reads(p) and not flow.is_bound(p.term, p))
    return list(dict.fromkeys(found))


def _assigned(part: Part) -> ast.expr | None:
    above = part.above and part.above.node
    return above.value if part.is_store and isinstance(above, ast.Assign | ast.AnnAssign) else None


def _lets_go(part: Part) -> bool:
    value = _assigned(part)
    is_deleted = isinstance(getattr(part.node, "ctx", None), ast.Del)
    is_cleared = isinstance(value, ast.Constant) and value.value is None
    in_finally = any(
        isinstance(block.above.node, ast.Try) and block is block.above.below[-1]
        for block in part.ancestors()
        if block.above
    )
    return is_deleted or (is_cleared and in_finally)


def _holds_object(part: Part) -> bool:
    """A temporary file, for one, is gone as soon as nothing refers to it."""
    value = _assigned(part)
    return isinstance(value, ast.Call) and dotted(value.func) not in _PLAIN_RESULTS
