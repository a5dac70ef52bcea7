"""All the examples in one file: its doctests, its top-level assertions, and its tests."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from operator import or_

from refold.languages.python.examples.claims import Bearing, Claim, Place, Unusable
from refold.languages.python.examples.collection import tests_of
from refold.languages.python.examples.doctests import Docstring
from refold.languages.python.examples.helpers import Helpers
from refold.languages.python.examples.reach import Key, Reach, Reached, has_assertion, is_helper
from refold.languages.python.examples.runner_settings import RunnerSettings
from refold.languages.python.examples.runs import Runs
from refold.languages.python.examples.script import Script, Skipped
from refold.languages.python.examples.subject import Subject
from refold.languages.python.nodes import Def, docstrings, functions_in, is_test
from refold.languages.python.reading.importers import is_for_tests
from refold.languages.python.reading.modules import Module, Modules
from refold.languages.source import LINE_BREAK, Span
from refold.terms.term import Lit


class FileExamples:
    """The examples of one file. What each part may reach is worked out once, for all stubs."""

    def __init__(
        self,
        module: Module,
        modules: Modules,
        reach: Reach,
        home: Module,
        read: Callable[[str], str | None],
    ) -> None:
        self._module, self._is_home = module, module is home
        source, tree, names = module.source, module.source.tree, module.names
        settings = RunnerSettings(module.path, read)
        self._tests = [
            (test, reduce(or_, (reach.of(node, own) for node, own in test.parts)))
            for test in tests_of(module, modules, settings)
        ]
        self._docstrings: list[tuple[Docstring, Reached]] = []
        self._top: list[tuple[ast.stmt, Reached | None]] = []
        """Each statement, with what it reaches if it asserts anything."""
        if module.is_text:
            texts = [(LINE_BREAK.sub("\n", source.text), Span(0, len(source.text)))]
        else:
            texts = [(str(node.value), source.span(node)) for node in docstrings(tree)]
        flags = settings.doctest_flags(source) if texts else 0
        for docstring in (Docstring(module, *text, flags) for text in texts):
            self._docstrings.append((docstring, reach.of_names(docstring.words, docstring.names)))
        if self._is_home or is_for_tests(module.path):
            for statement in (s for s in tree.body if not isinstance(s, Def | ast.ClassDef)):
                asserts = reach.asserts(statement, names)
                self._top.append((statement, reach.of(statement, names) if asserts else None))
        self._helpers = [
            (function, reach.of(function, names))
            for function in functions_in(tree.body)
            if _may_be_a_test(function, module.path) and has_assertion(function)
        ]

    def may_reach(self, stub: Key) -> bool:
        parts = *self._tests, *self._docstrings, *self._top, *self._helpers
        return self._is_broken or any(reached and reached.bearing(stub) for _, reached in parts)

    def claims(self, subject: Subject) -> Iterator[Claim | Unusable]:
        stub = subject.key
        if self._is_broken:
            yield from self._syntax_error(subject)
        for docstring, reached in self._docstrings:
            if bearing := reached.bearing(stub):
                yield from docstring.claims(subject, bearing)
        if any(reached and reached.bearing(stub) for _, reached in self._top):
            yield from self._at_the_top(subject)
        for test, reached in self._tests:
            if bearing := reached.bearing(stub):
                yield from Runs(subject, test, bearing).claims()

    def unread(self, subject: Subject) -> Iterator[Unusable]:
        """Once all files have given their claims: the helpers that none of them led to."""
        for function, reached in self._helpers:
            if reached.bearing(subject.key) and function not in subject.visited:
                place = Place(self._module.path, self._module.source.name_span(function), False)
                reason = f"Refold cannot see how a test calls {function.name}"
                yield Unusable(place, reason, Bearing.INDIRECT)

    @property
    def _is_broken(self) -> bool:
        """An error in the stub's own file is left to the user's usual Python server."""
        return self._module.source.error is not None and not self._is_home

    def _syntax_error(self, subject: Subject) -> Iterator[Unusable]:
        source = self._module.source
        assert source.error is not None
        if subject.key[1].removeprefix(".") in source.text:
            line = min(source.error.lineno or 1, len(source.line_starts))
            span = Span(source.offset(line), source.end_of_line(line))
            reason = f"its file cannot be read: {source.error.msg}"
            yield Unusable(Place(self._module.path, span, is_doctest=False), reason)

    def _at_the_top(self, subject: Subject) -> list[Claim | Unusable]:
        script = Script(subject, self._module, Helpers(subject.modules))
        script.is_test = False
        script.variables.assign({"__name__": Lit("__main__")})
        with suppress(Skipped):
            for statement, reached in self._top:
                is_about_others = reached is not None and not reached.bearing(subject.key)
                if not (is_about_others and isinstance(statement, ast.Assert)):
                    script.run([statement])
        return script.recorder.found


def _may_be_a_test(function: Def, path: str) -> bool:
    """Outside the tests' files, an `assert` on a parameter is a precondition."""
    if is_test(function):  # which has run, unless a later one has taken its name
        return False
    return is_for_tests(path) or (not function.args.args and is_helper(function, path))
