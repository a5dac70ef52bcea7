"""A stub's examples: in the file's docstrings and asserts, and in the tests that import it."""

from collections.abc import Callable, Iterator
from functools import partial

from refold.analysis.inquiry import distance
from refold.analysis.python.context import Context
from refold.languages.python.interface import Declared
from refold.languages.python.reading.asserts import assert_claims
from refold.languages.python.reading.background import background
from refold.languages.python.reading.claims import Claim, Script, Unusable
from refold.languages.python.reading.declarations import Namespace
from refold.languages.python.reading.doctests import docstrings, doctest_claims
from refold.languages.python.reading.evidence import Evidence, evidence_for
from refold.languages.python.reading.expressions import Lifted, Reader
from refold.languages.python.reading.importers import is_test_file, module_name, seen_from
from refold.languages.python.source import parse
from refold.terms.program import Program


def gather(function: Declared, context: Context) -> tuple[Evidence, Program]:
    """With the file's simple functions, and those that the examples themselves have."""
    home, lifted = context.namespace, Lifted()
    program = Program(tuple(background(home, lifted)))

    def start(names: Namespace) -> Script:
        own = (name for name, found in names.declarations.items() if found.declared == function)
        wanted = {name.rpartition(".")[2] for name in own}
        return Script(Reader(names, lifted, home), program, wanted)

    claims = list(_claims(function.name.rpartition(".")[2], start, context))
    program = program.extended(lifted.definitions.values())
    return evidence_for(function.symbol, claims, program, lifted.iterators, home), program


def _claims(
    name: str, start: Callable[[Namespace], Script], context: Context
) -> Iterator[Claim | Unusable]:
    source, home = context.source, context.namespace
    for docstring in docstrings(source.tree, mentioning=name):
        yield from doctest_claims(docstring, source, context.path, start(home))
    yield from assert_claims(source, context.path, partial(start, home))
    for path in filter(is_test_file, context.others(".py")):
        if name in (text := context.read(path) or ""):
            tests = parse(text)
            if names := seen_from(tests.tree, path, home, partial(_is_home, context, path)):
                yield from assert_claims(tests, path, partial(start, names))


def _is_home(context: Context, importer: str, module: str) -> bool:
    """Of several modules with one name, a test is taken to import the nearest."""
    if not module_name(context.path).endswith(module):
        return False
    rivals = (path for path in context.others(".py") if module_name(path).endswith(module))
    return all(distance(importer, rival) > distance(importer, context.path) for rival in rivals)
