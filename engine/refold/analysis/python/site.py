"""What a stub's body may use of the file that it goes into."""

import ast
import posixpath
from collections import Counter

from refold.analysis.python.gathering import Gatherer
from refold.languages.python.examples.evidence import Evidence
from refold.languages.python.interface import Declared
from refold.languages.python.nodes import Import, bound_names, imported, scope_statements
from refold.languages.python.reading.namespace import Declaration, Namespace
from refold.languages.python.reading.stubs import Stub
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.spellings import MODULES

_SEQUENCES = ("list", "List", "tuple", "Tuple", "Sequence")
_PURE_PATHS = "pathlib.PurePath", "pathlib.PurePosixPath"


def site_of(stub: Stub, function: Declared, evidence: Evidence, gatherer: Gatherer) -> Site:
    """The file may call the stub while it is being imported. What it binds later is of no use."""
    home = gatherer.home
    statements, names = home.source.tree.body, home.names
    first_use = gatherer.first_use(stub)
    late = {(home.path, name) for name in bound_names(statements[first_use:])}
    shadowed = stub.enclosing_names
    declarations = [
        found
        for name, found in names.declarations.items()
        if found.declared is function or _can_use(found.declared, function, shadowed)
        if found.declared is function or found.node not in gatherer.inner_stubs
        if found.declared is function or not late or not gatherer.leads_to(name, late)
    ]
    importing = [own for own in statements[:first_use] if isinstance(own, Import)]
    imports = [
        (target, name)
        for statement in importing
        for name, target in imported(statement)
        if names.bound[name] == 1 and names.imports.get(name) == target and name not in shadowed
    ]
    kept = {name for _, name in imports}
    prefixes = [own.asname or own.name for statement in importing for own in statement.names]
    prefixes = [prefix for prefix in prefixes if prefix.partition(".")[0] in kept]
    spellings = {
        found.declared.symbol: _spelling(found, prefixes, names)
        for found in declarations
        if found.names.path != home.path and not found.declared.needs_an_instance
    }
    return Site(
        function,
        tuple(found.declared for found in declarations),
        tuple(sorted({*(names.bound - _plain_imports(statements)), *shadowed})),
        _with_paths(imports),
        _yields(stub, function, evidence),
        tuple(module for module in sorted(MODULES) if _is_hidden(module, gatherer)),
        tuple((symbol, name) for symbol, name in spellings.items() if name),
        tuple(symbol for symbol, name in spellings.items() if not name),
        _awaiting(function, evidence, gatherer),
        _hints(stub),
        ast.unparse(stub.node.returns) if stub.node.returns else None,
    )


def _can_use(other: Declared, function: Declared, shadowed: set[str]) -> bool:
    """A body awaits nothing, and has no instance of a class without data but its own `self`."""
    class_ = other.name.partition(".")[0]
    if other.is_async or (class_ in shadowed and not other.needs_an_instance):
        return False
    return not class_.endswith("()") or class_ == function.name.partition(".")[0]


def _spelling(found: Declaration, imported_names: list[str], names: Namespace) -> str | None:
    """How the file reaches a class of another, or a member of that: by its name or its module."""
    class_, dot, member = found.declared.name.partition(".")
    for name in (*imported_names, *(f"{module}.{class_}" for module in imported_names)):
        owner, own_name = names.origin(name)
        if (owner.path, own_name) == (found.names.path, class_):
            return name + dot + member
    return None


def _awaiting(function: Declared, evidence: Evidence, gatherer: Gatherer) -> str:
    """As the examples do it."""
    if not function.is_async:
        return "{}"
    texts = (gatherer.modules[place.path].source.text for place in evidence.checks.values())
    return "asyncio.run({})" if all("asyncio.run(" in text for text in texts) else "await {}"


def _hints(stub: Stub) -> tuple[tuple[str, str], ...]:
    """The hint of `*args` is that of one item, so it is left out."""
    given = stub.node.args
    parameters = *given.posonlyargs, *given.args, *given.kwonlyargs
    return tuple((own.arg, ast.unparse(own.annotation)) for own in parameters if own.annotation)


def _with_paths(imports: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """A body does only what pure paths can, so the file's own class of them stands for `Path`."""
    pure = [("pathlib.Path", name) for target, name in imports if target in _PURE_PATHS]
    return (*pure, *imports)


def _plain_imports(statements: list[ast.stmt]) -> Counter[str]:
    """A name that only `import math` binds, however late, can be imported again at the top."""
    imports = (own for own in scope_statements(statements) if isinstance(own, ast.Import))
    pairs = (pair for statement in imports for pair in imported(statement))
    return Counter(name for name, target in pairs if name == target and name in MODULES)


def _yields(stub: Stub, function: Declared, evidence: Evidence) -> bool:
    """A generator is written if each example collects the result, and nothing promises a list."""
    promised = ast.unparse(stub.node.returns) if stub.node.returns else ""
    is_whole = function.is_cached or function.is_async
    if is_whole or promised.strip("'").removeprefix("typing.").startswith(_SEQUENCES):
        return False
    return evidence.collected == {True} and not evidence.conditions


def _is_hidden(module: str, gatherer: Gatherer) -> bool:
    """By a file of its name, in a folder that is on the import path."""
    path = posixpath.join(posixpath.dirname(gatherer.home.path), f"{module}.py")
    return gatherer.modules.has(path) and gatherer.modules.import_name(path) == module
