"""A function's body as a term. Each subterm is an expression, a statement or a block.

All else about a node is in its head. So `f(x, key=y)` is

    Call(_,[_],[keyword('key',_)])   applied to   f, x, y

and wherever two terms differ, there is a piece of code that could stand on its own. Local
variables are the term's variables, and global names and constants are its symbols.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from refold.languages.python.nodes import Def, code_of, last_name, parameters_of
from refold.languages.python.source import Source, tree_of
from refold.refactoring.comparison.syntax import unknown_syntax
from refold.refactoring.workspace.surroundings import Function
from refold.terms.term import App, Sym, Term, Var
from refold.terms.walk import variables

BLOCK = "block"
ITSELF = Sym("\nitself")
"""The function's own name, so that two recursions have their calls in common."""

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Deferred = Def | ast.Lambda | ast.GeneratorExp
"""What may run long after the place where it stands."""

_Scoped = Def | ast.Lambda | Comprehension
"""What has a scope of its own."""

Scope = Mapping[str, Term]

_BINDERS = {ast.arg: "arg", ast.MatchMapping: "rest"} | dict.fromkeys(
    (ast.ExceptHandler, ast.MatchAs, ast.MatchStar, ast.FunctionDef, ast.AsyncFunctionDef), "name"
)
_IGNORED = {"kind", "type_comment"}
_CALL_BY_POSITION = {"filter", "map", "reduce", "sub"}


@dataclass(eq=False)
class Part:
    """One occurrence of a subterm. A block has no node, and nor has the name in `as name`."""

    term: Term
    node: ast.expr | ast.stmt | None = None
    below: list[Part] = field(default_factory=list)
    is_sealed: bool = False
    """Whether no call could stand in its place, as in a pattern or a target."""
    scope: Scope = field(default_factory=dict)
    above: Part | None = None

    def __post_init__(self) -> None:
        for part in self.below:
            part.above = self

    @cached_property
    def inside(self) -> list[Part]:
        """Itself and all below it, from left to right."""
        return [self, *(inner for part in self.below for inner in part.inside)]

    @cached_property
    def targets(self) -> list[Part]:
        """The parts inside it that bind or delete a variable."""
        return [part for part in self.inside if part.is_store]

    def ancestors(self) -> Iterator[Part]:
        part = self.above
        while part:
            yield part
            part = part.above

    @cached_property
    def is_store(self) -> bool:
        """Whether it binds or deletes a variable."""
        return isinstance(self.term, Var) and not isinstance(getattr(self.node, "ctx", 0), ast.Load)


@dataclass(frozen=True, eq=False)
class Body:
    """A function's body, read as a term."""

    function: Function
    source: Source
    node: Def
    parameters: dict[Term, ast.arg]
    block: Part
    scope: Scope
    variables: tuple[Term, ...]
    """All its variables, with those of inner scopes."""

    @property
    def parts(self) -> list[Part]:
        return self.block.inside

    @cached_property
    def names(self) -> set[str]:
        """Every name that it uses or binds."""
        used = (part.node.id for part in self.parts if isinstance(part.node, ast.Name))
        return {*used, *map(name_of, self.variables)}

    @cached_property
    def global_names(self) -> set[str]:
        """The global and built-in names that it uses."""
        free = (part.node for part in self.parts if isinstance(part.term, Sym))
        return {node.id for node in free if isinstance(node, ast.Name)}

    @cached_property
    def unknown_syntax(self) -> str | None:
        return unknown_syntax(self.node.body, self.source)


def walk(parts: Iterable[Part]) -> list[Part]:
    """Some parts and all below them, from left to right."""
    return [inner for part in parts for inner in part.inside]


def name_of(variable: Term) -> str:
    """A variable's name in the code. In the term, one of an inner scope also has a number."""
    assert isinstance(variable, Var)
    return variable.name.partition(" ")[0]


@lru_cache(maxsize=256)
def read(function: Function) -> Body:
    """A function's body as a term, with the node of each subterm."""
    source = Source(function.text, tree_of(function.text))
    (node,) = source.tree.body
    assert isinstance(node, Def)
    reader = _Reader(function, node)
    scope = reader.scope(node, {})
    block = reader.block(code_of(node), scope)
    parameters = {scope[arg.arg]: arg for arg in parameters_of(node.args)}
    every = tuple(dict.fromkeys([*parameters, *variables(block.term)]))
    return Body(function, source, node, parameters, block, scope, every)


class _Reader:
    """Turns the nodes of one function into parts."""

    def __init__(self, function: Function, node: Def) -> None:
        self.node = node
        origins = {name: Sym(f"{name} {origin}") for name, origin in function.origins}
        self.globals: dict[str, Term] = {**origins, function.name: ITSELF}
        self.scopes = 0
        self.outside: dict[ast.AST, Scope] = {}
        """The scope of each expression that is evaluated outside the one where it is written."""

    @cached_property
    def handed_out(self) -> set[str]:
        """The names of inner functions whose names, and parameters' names, other code may see."""
        nodes = list(ast.walk(self.node))
        calls = (node for node in nodes if isinstance(node, ast.Call))
        plain = {call.func for call in calls if not call.keywords}
        return {node.id for node in nodes if isinstance(node, ast.Name) and node not in plain}

    @cached_property
    def called_by_position(self) -> set[ast.expr]:
        """The places where the names of a lambda's parameters are sure not to matter."""
        found: set[ast.expr] = set()
        for node in ast.walk(self.node):
            if isinstance(node, ast.keyword) and node.arg == "key":
                found.add(node.value)
            elif isinstance(node, ast.Call) and last_name(node.func) in _CALL_BY_POSITION:
                found.update(node.args)
            elif isinstance(node, ast.Call) and not node.keywords:
                found.add(node.func)
        return found

    def scope(self, node: _Scoped, outer: Scope) -> Scope:
        """The variables that are visible in a new scope, by name."""
        suffix = f" {self.scopes}" if self.scopes else ""
        self.scopes += 1
        self.outside |= dict.fromkeys(_evaluated_outside(node), outer)
        own, hidden = _variables_of(node)
        inherited = {name: term for name, term in outer.items() if name not in hidden}
        return inherited | {name: Var(name + suffix) for name in own}

    def block(self, statements: list[ast.stmt], scope: Scope) -> Part:
        below = [self.part(statement, scope, False) for statement in statements]
        return Part(App(BLOCK, tuple(part.term for part in below)), None, below, True)

    def name(self, name: str, scope: Scope) -> Term:
        """The term for a name: a variable, or else a symbol."""
        return scope.get(name) or self.globals.get(name) or Sym(name)

    def part(self, node: ast.expr | ast.stmt, scope: Scope, is_sealed: bool) -> Part:
        scope = self.outside.get(node, scope)
        is_target = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, ast.Name):
            return Part(self.name(node.id, scope), node, [], is_sealed or is_target, scope)
        if isinstance(node, ast.Constant):
            value = node.value
            name = hex(value) if type(value) is int else repr(value)  # `repr` refuses long ones
            return Part(Sym(name), node, [], is_sealed, scope)
        below: list[Part] = []
        if isinstance(node, Def):
            below.append(Part(self.name(node.name, scope), is_sealed=True))
        inner = self.scope(node, scope) if isinstance(node, _Scoped) else scope
        head = self.fields(node, inner, is_sealed or _is_literal(node), below)
        if isinstance(node, Def) and (node.decorator_list or node.name in self.handed_out):
            head += f"{node.name} {_keywords(node)}"
        elif isinstance(node, ast.Lambda) and node not in self.called_by_position:
            head += _keywords(node)
        term = App(head, tuple(part.term for part in below))
        return Part(term, node, below, is_sealed or is_target, scope)

    def fields(self, node: ast.AST, scope: Scope, is_sealed: bool, below: list[Part]) -> str:
        """What a node adds to a head. Its parts are added to `below`."""
        if not isinstance(node, Def):  # whose name is bound in the scope around it
            below += [Part(self.name(name, scope), is_sealed=True) for name in _bound_by(node)]
        words = []
        for name, value in ast.iter_fields(node):
            if name in ("body", "orelse", "finalbody") and isinstance(value, list):
                below.append(self.block(value, scope))
            elif name == _BINDERS.get(type(node)):
                words.append(str(value is None))
            elif name not in _IGNORED:
                sealed = is_sealed or name in ("annotation", "returns", "pattern")
                words.append(self.word(value, scope, sealed, below))
        return f"{type(node).__name__}({','.join(words)})"

    def word(self, value: object, scope: Scope, is_sealed: bool, below: list[Part]) -> str:
        """What the value of one field adds to a head. A part stands there as `_`."""
        if isinstance(value, list):
            return f"[{','.join([self.word(item, scope, is_sealed, below) for item in value])}]"
        if not isinstance(value, ast.AST):
            return repr(value)
        if not isinstance(value, ast.expr) or _is_fragment(value):
            return self.fields(value, scope, is_sealed, below)
        below.append(self.part(value, scope, is_sealed))
        return "_"


def _evaluated_outside(node: _Scoped) -> list[ast.expr]:
    """The expressions that are written inside a scope, but evaluated in the scope around it."""
    if isinstance(node, Comprehension):
        return [node.generators[0].iter]
    annotations = [arg.annotation for arg in parameters_of(node.args)]
    others = *getattr(node, "decorator_list", ()), getattr(node, "returns", None)
    return [e for e in (*node.args.defaults, *node.args.kw_defaults, *annotations, *others) if e]


def _keywords(function: Def | ast.Lambda) -> str:
    """The names by which a function's arguments can be passed."""
    return " ".join(arg.arg for arg in (*function.args.args, *function.args.kwonlyargs))


def _is_literal(node: ast.AST) -> bool:
    """Whether a node is an f-string, a t-string or a docstring."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or type(node).__name__ in ("JoinedStr", "TemplateStr")


def _is_fragment(node: ast.expr) -> bool:
    """Whether it is no expression when taken out of its place."""
    if isinstance(node, ast.Tuple):
        return any(isinstance(item, ast.Slice) for item in node.elts)
    return type(node).__name__ in ("Starred", "Slice", "FormattedValue", "Interpolation")


def _bound_by(node: ast.AST) -> list[str]:
    """The names that a node binds without a `Name` node, as `import a` and `except E as e` do."""
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Nonlocal):
        return node.names
    name = getattr(node, _BINDERS.get(type(node), ""), None)
    return [name] if isinstance(name, str) else []


def _variables_of(scope: _Scoped) -> tuple[set[str], set[str]]:
    """The names that a scope binds, and those that it declares to be global."""
    if isinstance(scope, Comprehension):
        targets = (node for one in scope.generators for node in ast.walk(one.target))
        return {n.id for n in targets if isinstance(n, ast.Name) and _is_bound(n)}, set()
    own = {arg.arg for arg in parameters_of(scope.args)}
    declared: dict[type, set[str]] = {ast.Global: set(), ast.Nonlocal: set()}
    nodes: list[ast.AST] = [scope.body] if isinstance(scope, ast.Lambda) else [*scope.body]
    for node in nodes:  # which grows
        if isinstance(node, ast.Name):
            if _is_bound(node):
                own.add(node.id)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            declared[type(node)].update(node.names)
        elif isinstance(node, ast.comprehension):
            nodes += node.iter, *node.ifs
        else:
            own.update(_bound_by(node))
            if isinstance(node, Def | ast.Lambda):
                nodes += _evaluated_outside(node)
            else:
                nodes += ast.iter_child_nodes(node)
    return own - declared[ast.Global] - declared[ast.Nonlocal], declared[ast.Global]


def _is_bound(name: ast.Name) -> bool:
    return not isinstance(name.ctx, ast.Load)
