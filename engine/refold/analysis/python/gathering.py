"""A stub's examples: in the file's docstrings and asserts, and in the tests that import it."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from refold.analysis.inquiry import distance
from refold.analysis.python.context import Context
from refold.languages.python.interface import Declared
from refold.languages.python.reading.asserts import Tests
from refold.languages.python.reading.background import background
from refold.languages.python.reading.claims import Claim, Script, Unusable
from refold.languages.python.reading.declarations import Namespace
from refold.languages.python.reading.doctests import docstrings, doctest_claims
from refold.languages.python.reading.evidence import Evidence, evidence_for
from refold.languages.python.reading.expressions import Lifted, Reader
from refold.languages.python.reading.importers import is_test_file, module_name, seen_from
from refold.languages.python.source import parse
from refold.terms.program import Program


class Gatherer:
    """What all of a file's stubs share is read once."""

    def __init__(self, context: Context) -> None:
        self._context, self._lifted = context, Lifted()
        own = tuple(background(context.namespace, self._lifted))
        self._program = Program((*own, *self._lifted.definitions.values()))
        self._docstrings = list(docstrings(context.source.tree))
        self._own_tests = Tests(context.source, context.path)
        self._test_files = list(filter(is_test_file, context.others(".py")))
        self._importer = cache(self._read_importer)

    def gather(self, function: Declared) -> tuple[Evidence, Program]:
        """With the file's simple functions, and those that the examples themselves have."""
        home, lifted = self._context.namespace, self._lifted.copy()

        def starter(names: Namespace) -> Callable[[], Script]:
            own = (name for name, found in names.declarations.items() if found.declared is function)
            wanted = {name.rpartition(".")[2] for name in own}
            return lambda: Script(Reader(names, lifted, home), self._program, set(wanted))

        claims = list(self._claims(function.name.rpartition(".")[2], starter))
        program = self._program.extended(lifted.definitions.values())
        return evidence_for(function.symbol, claims, program, lifted.iterators, home), program

    def _claims(
        self, name: str, starter: Callable[[Namespace], Callable[[], Script]]
    ) -> Iterator[Claim | Unusable]:
        context, start = self._context, starter(self._context.namespace)
        for docstring in (own for own in self._docstrings if name in str(own.value)):
            yield from doctest_claims(docstring, context.source, context.path, start())
        yield from self._own_tests.claims(start)
        for path in self._test_files:
            if name in (context.read(path) or "") and (importer := self._importer(path)):
                tests, names = importer
                yield from tests.claims(starter(names))

    def _read_importer(self, path: str) -> tuple[Tests, Namespace] | None:
        context, source = self._context, parse(self._context.sources[path])
        names = seen_from(source.tree, path, context.namespace, partial(_is_home, context, path))
        return (Tests(source, path), names) if names else None


def _is_home(context: Context, importer: str, module: str) -> bool:
    """Of several modules with one name, a test is taken to import the nearest."""
    if not module_name(context.path).endswith(module):
        return False
    rivals = (path for path in context.others(".py") if module_name(path).endswith(module))
    return all(distance(importer, rival) > distance(importer, context.path) for rival in rivals)
