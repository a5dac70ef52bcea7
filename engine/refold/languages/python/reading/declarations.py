"""What a file declares at its top level: records, functions, constants and imports."""

from __future__ import annotations

import ast
import builtins
from collections import Counter
from dataclasses import dataclass, field, replace

from refold.languages.python.interface import CLASS_SYMBOLS, Declared, Kind
from refold.languages.python.nodes import bound_names, dotted, imported
from refold.terms.natives import BUILTINS
from refold.terms.program import claim

_CACHES = {"functools.cache", "functools.lru_cache"}
_PLAIN_OPTIONS = {"frozen", "slots", "order", "kw_only", "eq", "repr", "unsafe_hash"}
_HOOKS = {"__init__", "__post_init__", "__new__", "__eq__", "__getattr__", "__getattribute__"}


@dataclass(frozen=True)
class Declaration:
    declared: Declared
    defaults: dict[str, ast.expr]
    node: ast.FunctionDef | None = None
    """For a function."""


@dataclass
class Namespace:
    """What names mean in one file."""

    declarations: dict[str, Declaration] = field(default_factory=dict)
    """By the dotted name that reaches each. A field is `.name`, whatever its class."""
    constants: dict[str, ast.expr] = field(default_factory=dict)
    imports: dict[str, str] = field(default_factory=dict)
    """From a name to the dotted name of what was imported as it."""
    bound: Counter[str] = field(default_factory=Counter)
    """How often each name is given a meaning."""

    def outside(self, node: ast.expr) -> str | None:
        """The full name of something imported or built in, as `math.pi` or `len`."""
        root, dot, rest = (dotted(node) or "").partition(".")
        if root in self.imports:
            return f"{self.imports[root]}{dot}{rest}".removeprefix("builtins.")
        return None if not root or root in self.bound else f"{root}{dot}{rest}"

    def can_raise(self, name: str) -> bool:
        """Whether it is a built-in exception, or a name of the file's that hides no built-in.

        A doctest can put any text here, and the body that raises it is run.
        """
        if name in self.bound:
            return name.isidentifier() and not hasattr(builtins, name)
        found = getattr(builtins, name, None)
        return isinstance(found, type) and issubclass(found, Exception)

    def with_imports(self, statement: ast.Import | ast.ImportFrom) -> Namespace:
        return replace(self, imports=self.imports | dict(imported(statement)))


def namespace_of(tree: ast.Module) -> Namespace:
    """A name that is bound twice could mean either thing, so it means nothing."""
    names = Namespace(bound=Counter(bound_names(tree.body)))
    taken = {*BUILTINS, *CLASS_SYMBOLS, "None"}
    last = {s.name: s for s in tree.body if isinstance(s, ast.FunctionDef)}  # after its overloads
    for statement in tree.body:
        match statement:
            case ast.Import() | ast.ImportFrom():
                names.imports.update(imported(statement))
            case ast.FunctionDef(name) if _is_plain(statement, names) and last[name] is statement:
                names.declarations[name] = _function(statement, name, Kind.FUNCTION, taken)
            case ast.ClassDef(name) if names.bound[name] == 1:
                _declare_class(statement, names, taken)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value and names.bound[name] == 1
            ):
                if fields := _tuple_fields(value, names):
                    _declare_record(name, Kind.NAMED_TUPLE, fields, {}, len(fields), names, taken)
                else:
                    names.constants[name] = value
    return names


def decorators(node: ast.FunctionDef | ast.ClassDef, names: Namespace) -> list[str | None]:
    return [names.outside(d.func if isinstance(d, ast.Call) else d) for d in node.decorator_list]


def _is_plain(function: ast.FunctionDef, names: Namespace) -> bool:
    return _CACHES.issuperset(decorators(function, names))


def _function(node: ast.FunctionDef, name: str, kind: Kind, taken: set[str]) -> Declaration:
    args = node.args
    positional = [arg.arg for arg in (*args.posonlyargs, *args.args)]
    others = [arg.arg for arg in (args.vararg, *args.kwonlyargs) if arg]
    defaults = dict(zip(reversed(positional), reversed(args.defaults), strict=False))
    defaults |= {a.arg: d for a, d in zip(args.kwonlyargs, args.kw_defaults, strict=True) if d}
    parameters = (*positional, *others)
    symbol = _symbol(node.name, taken)
    declared = Declared(symbol, name, kind, parameters, len(positional), args.vararg is not None)
    return Declaration(declared, defaults, node)


def _symbol(name: str, taken: set[str]) -> str:
    """Only constructors are capitalised."""
    return claim([f"_{name}" if name[0].isupper() else name], taken)


def _declare_class(node: ast.ClassDef, names: Namespace, taken: set[str]) -> None:
    methods = [member for member in node.body if isinstance(member, ast.FunctionDef)]
    kind = None if any(method.name in _HOOKS for method in methods) else _record_kind(node, names)
    if kind:
        fields = {
            member.target.id: member.value
            for member in node.body
            if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name)
            if "ClassVar" not in ast.unparse(member.annotation)
        }
        defaults = {n: d for n, value in fields.items() if (d := _default(value, names))}
        by_keyword = any("kw_only=True" in ast.unparse(d) for d in node.decorator_list)
        positional = 0 if by_keyword else len(fields)
        _declare_record(node.name, kind, tuple(fields), defaults, positional, names, taken)
    for method in methods:
        match decorators(method, names):
            case ["staticmethod"]:
                key = f"{node.name}.{method.name}"
                names.declarations[key] = _function(method, key, Kind.FUNCTION, taken)
            case [] | ["property" | "functools.cached_property"] as marks if kind:
                own = Kind.ATTRIBUTE if marks else Kind.METHOD
                declaration = _function(method, method.name, own, taken)
                names.declarations[f"{node.name}.{method.name}"] = declaration


def _record_kind(node: ast.ClassDef, names: Namespace) -> Kind | None:
    bases = [names.outside(base) for base in node.bases]
    if bases == ["typing.NamedTuple"]:
        return Kind.NAMED_TUPLE
    inherits_fields = any(dotted(base) in names.declarations for base in node.bases)
    options = {k.arg for d in node.decorator_list if isinstance(d, ast.Call) for k in d.keywords}
    is_plain = decorators(node, names) == ["dataclasses.dataclass"] and options <= _PLAIN_OPTIONS
    return Kind.DATACLASS if is_plain and not inherits_fields else None


def _default(value: ast.expr | None, names: Namespace) -> ast.expr | None:
    if not (isinstance(value, ast.Call) and names.outside(value.func) == "dataclasses.field"):
        return value
    options = {keyword.arg: keyword.value for keyword in value.keywords}
    factory = options.get("default_factory")
    return ast.Call(factory, [], []) if factory else options.get("default")


def _tuple_fields(value: ast.expr, names: Namespace) -> tuple[str, ...]:
    match value:
        case ast.Call(function, [_, fields], []) if (
            names.outside(function) == "collections.namedtuple"
        ):
            texts = (node.value for node in ast.walk(fields) if isinstance(node, ast.Constant))
            found = " ".join(map(str, texts)).replace(",", " ").split()
            return tuple(found) if all(map(str.isidentifier, found)) else ()
    return ()


def _declare_record(
    name: str,
    kind: Kind,
    fields: tuple[str, ...],
    defaults: dict[str, ast.expr],
    positional: int,
    names: Namespace,
    taken: set[str],
) -> None:
    symbol = claim([name if name[0].isupper() else f"Class_{name}"], taken)
    names.declarations[name] = Declaration(
        Declared(symbol, name, kind, fields, positional), defaults
    )
    for own in fields:
        if f".{own}" not in names.declarations:
            declared = Declared(_symbol(own, taken), own, Kind.ATTRIBUTE, ("self",), 1)
            names.declarations[f".{own}"] = Declaration(declared, {})
