"""Follows each run of a test: one for each row of its tables, with its fixtures and set-up."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from refold.languages.python.examples.claims import Bearing, Claim, Place, Unusable
from refold.languages.python.examples.collection import Mark, Test, marks_of_row
from refold.languages.python.examples.helpers import Helper, Helpers
from refold.languages.python.examples.script import MAX_ROUNDS, Script, Skipped
from refold.languages.python.examples.subject import Subject
from refold.languages.python.examples.variables import Values
from refold.languages.python.nodes import Def, dotted, last_name
from refold.languages.python.reading.modules import Module
from refold.languages.python.reading.scopes import SELVES, Unreadable, item_of, unreadable
from refold.terms.term import Term

_SKIP = {"pytest.mark.skip", "unittest.skip"}
_SKIP_IF = {"pytest.mark.skipif": True, "unittest.skipIf": True, "unittest.skipUnless": False}
"""With the truth of the condition that skips."""

_XFAIL = {"pytest.mark.xfail", "unittest.expectedFailure"}


@dataclass
class Runs:
    subject: Subject
    test: Test
    bearing: Bearing

    def claims(self) -> Iterator[Claim | Unusable]:
        function = self.test.function
        place = Place(function.module.path, function.module.source.name_span(function.node), False)
        self.subject.visited.update(node for node, _ in self.test.parts if isinstance(node, Def))
        if excuse := self._excuse(self.test.marks):
            yield Unusable(place, f"the test {excuse}", Bearing.NONE)
            return
        notes: list[Unusable] = []
        try:
            tables = list(self._tables(notes))
            if prod(map(len, tables)) > MAX_ROUNDS:
                raise Unreadable(f"its tables give over {MAX_ROUNDS:,} runs")
        except Unreadable as reason:
            yield Unusable(place, str(reason), self.bearing)
            return
        yield from notes
        for rows in product(*tables):
            script = self._script(function.module)
            try:
                self._run(script, {name: value for row in rows for name, value in row.items()})
            except Skipped:
                yield Unusable(place, "the test skips itself", Bearing.NONE)
            except Unreadable as reason:
                yield Unusable(place, str(reason), self.bearing)
            yield from script.recorder.found

    def _script(self, module: Module) -> Script:
        helpers = Helpers(self.subject.modules, self.test.classes)
        return Script(self.subject, module, helpers)

    def _run(self, script: Script, given: Values) -> None:
        test = self.test
        for one in reversed(test.classes):
            script.variables.assign(self._attributes(one.node, one.module))
        for fixture in test.fixtures:
            if fixture.name not in given:
                request = {"request.param": given.get(_parameter(fixture.name))}
                arguments = self._arguments(fixture.helper, given)
                arguments |= {name: value for name, value in request.items() if value}
                given[fixture.name] = script.call(fixture.helper, arguments)
        for helper in (*test.before, test.function, *test.after):
            script.call(helper, self._arguments(helper, given))

    def _arguments(self, helper: Helper, given: Values) -> Values:
        return {name: given[name] for name in helper.parameters if name in given}

    def _attributes(self, node: ast.ClassDef, module: Module) -> Values:
        """The attributes that the body of a test's class assigns."""
        script = self._script(module)
        script.run(s for s in node.body if isinstance(s, ast.Assign | ast.AnnAssign))
        return {
            f"{owner}.{name}": value
            for name, value in script.variables.frame.values.items()
            for owner in SELVES
        }

    def _excuse(self, marks: Sequence[Mark]) -> str | None:
        """Why it does not count. If a condition is not known, it may run, and so it does count."""
        for mark in marks:
            condition = mark.option("condition", 0)
            if mark.name in _SKIP:
                return "is skipped"
            if mark.name in _SKIP_IF and self._truth(condition, mark) == _SKIP_IF[mark.name]:
                return "is skipped"
            if mark.name in _XFAIL and (condition is None or self._truth(condition, mark)):
                return "is expected to fail"
        return None

    def _truth(self, condition: ast.expr | None, mark: Mark) -> bool | None:
        is_code = isinstance(condition, ast.Constant) and isinstance(condition.value, str)
        if condition is None or is_code:
            return None
        try:
            return self._script(mark.module).truth(condition)
        except Unreadable:
            return None

    def _tables(self, notes: list[Unusable]) -> Iterator[list[Values]]:
        for mark in self.test.marks:
            if mark.name == "pytest.mark.parametrize":
                yield list(self._parametrized(mark, notes))
        for fixture in self.test.fixtures:
            if table := fixture.mark.option("params"):
                rows = self._rows(table, fixture.mark.module, notes, is_bare=True)
                yield [{_parameter(fixture.name): row} for row in rows]

    def _parametrized(self, mark: Mark, notes: list[Unusable]) -> Iterator[Values]:
        header, table = mark.option("argnames", 0), mark.option("argvalues", 1)
        if header is None or table is None or mark.option("indirect", 2):
            raise unreadable(mark.call)
        header = mark.module.names.constants.get(dotted(header) or "", header)
        texts = (str(node.value) for node in ast.walk(header) if isinstance(node, ast.Constant))
        names = " ".join(texts).replace(",", " ").split()
        is_bare = len(names) == 1 and isinstance(header, ast.Constant)
        for row in self._rows(table, mark.module, notes, is_bare):
            if is_bare:
                yield {names[0]: row}
            else:
                yield {name: item_of(row, position) for position, name in enumerate(names)}

    def _rows(
        self, table: ast.expr, module: Module, notes: list[Unusable], is_bare: bool
    ) -> Iterator[Term]:
        """The rows of a table, without those that are skipped or expected to fail."""
        owner, name = module.names.origin(dotted(table) or "")
        if name in owner.constants and not owner.may_change(name):
            table, module = owner.constants[name], self.subject.modules[owner.path]
        script = self._script(module)
        written: list[ast.expr] = []
        if isinstance(table, ast.List | ast.Tuple):
            written = table.elts
        if not any(isinstance(r, ast.Call) and last_name(r.func) == "param" for r in written):
            yield from script.items(table)
            return
        for row in written:
            if not (isinstance(row, ast.Call) and module.names.outside(row.func) == "pytest.param"):
                yield script.term(row)
            elif excuse := self._excuse(marks_of_row(row, module)):
                place = Place(module.path, module.source.span(row), is_doctest=False)
                notes.append(Unusable(place, f"the row {excuse}", Bearing.NONE))
            else:
                yield script.term(row.args[0] if is_bare and row.args else ast.Tuple(row.args))


def _parameter(fixture: str) -> str:
    """The name under which a row has the value for a fixture's `request.param`."""
    return f"parameter of {fixture}"
