"""Collects a file's tests as pytest and unittest would, with their marks and fixtures."""

import ast
import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from refold.languages.python.examples.helpers import Class, Helper, function_named, lineage
from refold.languages.python.examples.runner_settings import RunnerSettings
from refold.languages.python.nodes import dotted, is_test, scope_statements
from refold.languages.python.reading.importers import CONFTEST, is_for_tests
from refold.languages.python.reading.modules import Module, Modules
from refold.languages.python.reading.namespace import Namespace
from refold.terms.walk import reachable

_BEFORE = "setUpClass", "setup_class", "setUp", "setup_method", "asyncSetUp"
_AFTER = "tearDown", "teardown_method", "tearDownClass", "teardown_class"
_FIXTURES = {"pytest.fixture", "pytest_asyncio.fixture"}


@dataclass(frozen=True)
class Mark:
    """A decorator, or an item of `pytestmark`."""

    name: str
    call: ast.Call
    """With no arguments, if it is not called."""
    module: Module

    def option(self, name: str, position: int | None = None) -> ast.expr | None:
        if position is not None and position < len(self.call.args):
            return self.call.args[position]
        return next((k.value for k in self.call.keywords if k.arg == name), None)


@dataclass(frozen=True)
class Fixture:
    helper: Helper
    mark: Mark

    @property
    def name(self) -> str:
        given = self.mark.option("name")
        return str(given.value) if isinstance(given, ast.Constant) else self.helper.node.name

    @property
    def is_automatic(self) -> bool:
        option = self.mark.option("autouse")
        return isinstance(option, ast.Constant) and bool(option.value)


@dataclass(frozen=True)
class Test:
    function: Helper
    classes: Sequence[Class]
    marks: Sequence[Mark]
    fixtures: Sequence[Fixture]
    """Those that it uses, each after those that it needs."""
    before: Sequence[Helper]
    after: Sequence[Helper]

    @property
    def parts(self) -> Iterator[tuple[ast.AST, Namespace]]:
        """All the code that it starts from."""
        fixtures = (fixture.helper for fixture in self.fixtures)
        for helper in (self.function, *fixtures, *self.before, *self.after):
            yield helper.node, helper.module.names
        yield from ((mark.call, mark.module.names) for mark in self.marks)


def tests_of(module: Module, modules: Modules, settings: RunnerSettings) -> Iterator[Test]:
    body, in_tests = module.source.tree.body, is_for_tests(module.path)
    marks = list(_marks_in(body, module))
    fixtures = [*_shared_fixtures(module, modules), *_fixtures(_functions(module, modules))]

    def is_run(function: Helper) -> bool:
        is_named = is_test(function.node) or (
            in_tests and settings.names_a_test(function.node.name)
        )
        return is_named and not _fixture(function)

    functions = (Helper(module, node) for node in module.names.functions.values())
    for function in filter(is_run, functions):
        yield _test(function, [], marks, fixtures)
    classes = [lineage(Class(module, node), modules) for node in _classes(body)]
    bases = {base.node for own in classes for base in own[1:]}
    for own in classes:
        if own[0].node not in bases or _is_collected(own):  # a mixin runs only in its subclasses
            yield from _tests_of_class(own, marks, fixtures, is_run)


def _tests_of_class(
    classes: Sequence[Class],
    marks: list[Mark],
    fixtures: list[Fixture],
    is_run: Callable[[Helper], bool],
) -> Iterator[Test]:
    methods: dict[str, Helper] = {}
    for one in reversed(classes):
        methods |= one.methods
        decorators = _marks(one.node.decorator_list, one.module)
        marks = [*marks, *decorators, *_marks_in(one.node.body, one.module)]
    fixtures = [*fixtures, *_fixtures(methods.values())]
    for method in methods.values():
        if is_run(method):
            before = [methods[name] for name in _BEFORE if name in methods]
            after = [methods[name] for name in _AFTER if name in methods]
            yield _test(method, classes, marks, fixtures, before, after)


def _test(
    function: Helper,
    classes: Sequence[Class],
    marks: list[Mark],
    fixtures: list[Fixture],
    before: Sequence[Helper] = (),
    after: Sequence[Helper] = (),
) -> Test:
    """Of `fixtures` with one name, the last is the nearest."""
    marks = [*marks, *_marks(function.node.decorator_list, function.module)]
    known = {fixture.name: fixture for fixture in fixtures}
    wanted = [name for name, fixture in known.items() if fixture.is_automatic]
    for mark in marks:
        if mark.name == "pytest.mark.usefixtures":
            wanted += (str(arg.value) for arg in mark.call.args if isinstance(arg, ast.Constant))
    used: dict[str, Fixture] = {}

    def use(names: Iterable[str], waiting: set[str]) -> None:
        for name in names:
            if name in known and name not in used and name not in waiting:
                use(known[name].helper.parameters, {*waiting, name})
                used[name] = known[name]

    use([*wanted, *function.parameters], set())
    return Test(function, classes, marks, list(used.values()), before, after)


def _classes(statements: list[ast.stmt]) -> list[ast.ClassDef]:
    def inside(body: list[ast.stmt]) -> list[ast.ClassDef]:
        return [node for node in scope_statements(body) if isinstance(node, ast.ClassDef)]

    return reachable(inside(statements), lambda node: inside(node.body))


def _is_collected(classes: Sequence[Class]) -> bool:
    bases = (dotted(base) or "" for one in classes for base in one.node.bases)
    return classes[0].node.name.startswith("Test") or any(b.endswith("TestCase") for b in bases)


def _marks(nodes: Iterable[ast.expr], module: Module) -> Iterator[Mark]:
    """The marks among these nodes. One may have a name, as in `slow = pytest.mark.skip()`."""
    for node in nodes:
        owner, own_name = module.names.origin(dotted(node) or "")
        node = owner.constants.get(own_name, node)
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        names = owner if own_name in owner.constants else module.names
        yield Mark(names.outside(call.func) or "", ast.copy_location(call, node), module)


def marks_of_row(row: ast.Call, module: Module) -> list[Mark]:
    """The marks in a call of `pytest.param`."""
    given = (keyword.value for keyword in row.keywords if keyword.arg == "marks")
    return [mark for marks in given for mark in _marks(_listed(marks), module)]


def _marks_in(statements: list[ast.stmt], module: Module) -> Iterator[Mark]:
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name("pytestmark")], marks):
                yield from _marks(_listed(marks), module)
            case ast.Assign([ast.Name("__test__")], ast.Constant(False)):
                yield Mark("pytest.mark.skip", ast.Call(statement.value, [], []), module)


def _listed(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.List | ast.Tuple) else [node]


def _functions(module: Module, modules: Modules) -> Iterator[Helper]:
    """The functions that a module defines, or imports from other files of the tests."""
    for name in [*module.names.imports, *module.names.functions]:
        if helper := function_named(name, module.names, modules):
            yield helper


def _shared_fixtures(module: Module, modules: Modules) -> Iterator[Fixture]:
    """The fixtures of each `conftest.py` above the file, the furthest first."""
    folders = reachable([posixpath.dirname(module.path)], lambda path: [posixpath.dirname(path)])
    for folder in reversed(folders):
        if modules.has(path := posixpath.join(folder, CONFTEST)):
            yield from _fixtures(_functions(modules[path], modules))


def _fixtures(helpers: Iterable[Helper]) -> Iterator[Fixture]:
    return (fixture for helper in helpers if (fixture := _fixture(helper)))


def _fixture(helper: Helper) -> Fixture | None:
    marks = _marks(helper.node.decorator_list, helper.module)
    return next((Fixture(helper, mark) for mark in marks if mark.name in _FIXTURES), None)
