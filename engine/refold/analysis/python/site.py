"""What a stub's body may use of the file that it goes into."""

import ast
import posixpath
from collections import Counter

from refold.analysis.python.gathering import Gatherer
from refold.languages.python.examples.evidence import Evidence
from refold.languages.python.interface import Declared
from refold.languages.python.nodes import Import, bound_names, imported, scope_statements
from refold.languages.python.reading.stubs import Stub
from refold.languages.python.writing.bodies import Site
from refold.languages.python.writing.spellings import MODULES

_SEQUENCES = ("list", "List", "tuple", "Tuple", "Sequence")
_PURE_PATHS = "pathlib.PurePath", "pathlib.PurePosixPath"


def site_of(stub: Stub, function: Declared, evidence: Evidence, gatherer: Gatherer) -> Site:
    """The file may call the stub while it is being imported. What it binds later is of no use."""
    home = gatherer.home
    statements, names = home.source.tree.body, home.names
    first_use = gatherer.first_use(stub)
    late = {(home.path, name) for name in bound_names(statements[first_use:])}
    declared = (
        found.declared
        for name, found in names.declarations.items()
        if found.declared is function or not late or not gatherer.leads_to(name, late)
    )
    imports = (
        (target, name)
        for statement in statements[:first_use]
        if isinstance(statement, Import)
        for name, target in imported(statement)
        if names.bound[name] == 1 and names.imports.get(name) == target
    )
    return Site(
        function,
        tuple(declared),
        tuple(sorted(names.bound - _plain_imports(statements))),
        _with_paths(list(imports)),
        _yields(stub, function, evidence),
        tuple(module for module in sorted(MODULES) if _is_hidden(module, gatherer)),
    )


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
    if function.is_cached or promised.strip("'").removeprefix("typing.").startswith(_SEQUENCES):
        return False
    return evidence.collected == {True} and not evidence.conditions


def _is_hidden(module: str, gatherer: Gatherer) -> bool:
    """By a file of its name, in a folder that is on the import path."""
    path = posixpath.join(posixpath.dirname(gatherer.home.path), f"{module}.py")
    return gatherer.modules.has(path) and gatherer.modules.import_name(path) == module
