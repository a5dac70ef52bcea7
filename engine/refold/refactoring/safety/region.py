"""The region of a function that an extraction moves, with its inputs and outputs.

def mean(xs):
    count = len(xs)         # before: it stays
    total = 0               # the region. `xs` is exposed: it is read before any assignment.
    for x in xs:
        total += x
    return total / count    # after: it stays, and makes `total` an output
"""

import ast
import re
from collections.abc import Sequence
from functools import cached_property

from refold.languages.python.nodes import dotted, last_name
from refold.refactoring.comparison.draft import Draft
from refold.refactoring.comparison.parts import ITSELF, Body, Part, name_of, walk
from refold.refactoring.safety.flow import Flow, captured, own_parts, reads, stores
from refold.refactoring.unsafe import Unsafe
from refold.refactoring.workspace.frames import frames_up, reads_locals
from refold.refactoring.workspace.surroundings import Receiver
from refold.terms.term import Term

_MANGLED = re.compile(r"__\w*[^\W_]_?|super|__class__")
_PLAIN_RESULTS = {"abs", "dict", "float", "int", "len", "list", "max", "min", "set", "str", "sum"}


class Region:
    """Consecutive statements at the top level of a body. Those before and after them stay."""

    def __init__(self, body: Body, statements: Sequence[Part]) -> None:
        every = body.block.below
        self.body, self.statements = body, statements
        self.before = every[: every.index(statements[0])]
        self.after = every[every.index(statements[-1]) + 1 :]
        self.parts = walk(statements)
        self.stored = stores(self.parts)
        self.bound_at_start = Flow(self.before, body.parameters).end or frozenset()
        """The variables that are sure to be bound at its start."""

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.statements, self.bound_at_start)

    @cached_property
    def own_flow(self) -> Flow:
        """The flow from its own assignments alone."""
        return Flow(self.statements, ())

    @cached_property
    def _own_parts(self) -> list[Part]:
        return list(own_parts(self.statements))

    @cached_property
    def outputs(self) -> list[Term]:
        """The variables that it assigns and that the statements after it read."""
        return [
            variable
            for variable in _exposed(self.after, Flow(self.after, ()))
            if variable in self.stored
        ]

    @cached_property
    def exposed(self) -> list[Term]:
        """The variables that it may read, or hand on as outputs, before it has assigned them."""
        handed_on = [v for v in self.outputs if v not in (self.own_flow.end or ())]
        return [*_exposed(self.statements, self.own_flow), *handed_on]

    @property
    def only_returns_outputs(self) -> bool:
        """Whether all that follows it is `return` with its outputs."""
        results = ", ".join(map(name_of, self.outputs))
        rest = Draft(self.body).take_lines(self.after, with_comments=True) if results else ""
        return bool(results) and rest == f"return {results}"

    @cached_property
    def receiver(self) -> Term | None:
        """The variable `self` or `cls`, if the function is a method and never assigns it."""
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

    def has(self, *classes: type[ast.AST]) -> bool:
        """Whether it has a node of one of these classes, outside the functions that it defines."""
        return any(isinstance(part.node, classes) for part in self._own_parts)

    @cached_property
    def yields(self) -> bool:
        return self.has(ast.Yield, ast.YieldFrom)

    @cached_property
    def awaits(self) -> bool:
        return any(map(is_asynchronous, self._own_parts))

    @cached_property
    def gives_value(self) -> bool:
        nodes = (part.node for part in self._own_parts)
        return any(isinstance(node, ast.Return) and node.value for node in nodes)

    def check(self) -> None:
        """Raises `Unsafe` if the statements would do something else in a function of their own."""
        name = self.body.node.name
        if self.yields and isinstance(self.body.node, ast.AsyncFunctionDef):
            raise Unsafe("an asynchronous generator cannot delegate to another")
        if obstacle := _obstacle(self.body):
            raise Unsafe(f"{name} {obstacle}")
        declarations = (p for p in self.body.parts if isinstance(p.node, ast.Global | ast.Nonlocal))
        if (self.before or self.after) and any(declarations):
            raise Unsafe(f"{name} assigns variables of another scope")
        for call in (part.node for part in self.parts if isinstance(part.node, ast.Call)):
            called = dotted(call.func) or ""
            if frames_up(call) or called.rpartition(".")[2] in self.body.function.frame_readers:
                raise Unsafe(f"{name} depends on the depth of the stack")
            if self.receiver and called == f"{name_of(self.receiver)}.{name}":
                raise Unsafe(f"{name} would recurse through twice as many frames")
        self._check_variables(name)

    def _check_variables(self, name: str) -> None:
        earlier, later = walk(self.before), stores(walk(self.after))
        if captured(earlier) & self.stored or captured(self.parts) & later:
            raise Unsafe(f"a closure in {name} would lose sight of a variable")
        inputs = {*self.exposed} & {*stores(earlier), *self.body.parameters}
        if not inputs <= self.bound_at_start:
            raise Unsafe(f"{name} uses a variable that may not be set")
        if any(part.term in self.bound_at_start and _drops_reference(part) for part in self.parts):
            raise Unsafe(f"{name} lets go of an object that its caller would still hold")
        if not self.after:
            return
        bound_at_end = self.flow.end or frozenset()
        if self.has(ast.Return) or not bound_at_end.issuperset(self.outputs):
            raise Unsafe(f"{name} may leave the common part in more than one way")
        if any(p.term not in self.outputs and _holds_object(p) for p in self.parts):
            raise Unsafe(f"{name} may need an object to live until it returns")


def is_asynchronous(part: Part) -> bool:
    is_awaited = any(one.is_async for one in getattr(part.node, "generators", ()))
    return is_awaited or isinstance(part.node, ast.Await | ast.AsyncFor | ast.AsyncWith)


def _obstacle(body: Body) -> str | None:
    """What keeps every statement of a body from moving, in words."""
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
    """The variables that some statements may read before they have assigned them."""
    found = (p.term for p in walk(statements) if reads(p) and not flow.is_bound(p.term, p))
    return list(dict.fromkeys(found))


def _assigned(part: Part) -> ast.expr | None:
    """The value that is assigned to a part, if it is the target of an assignment."""
    above = part.above and part.above.node
    return above.value if part.is_store and isinstance(above, ast.Assign | ast.AnnAssign) else None


def _drops_reference(part: Part) -> bool:
    """Whether a part drops a reference on purpose: by `del`, or by `= None` in a `finally`."""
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
    """Whether a part is assigned an object whose lifetime may matter.

    A temporary file, for one, is gone as soon as nothing refers to it.
    """
    value = _assigned(part)
    return isinstance(value, ast.Call) and dotted(value.func) not in _PLAIN_RESULTS
