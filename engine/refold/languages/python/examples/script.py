"""Follows the statements of a test or a doctest without running them, and notes their claims.

Variables hold terms in which the stub is still called. Loops are unrolled, and the tests' own
helpers are followed into. A statement that cannot be followed is reported if it may reach the
stub, and whatever it may have changed is unknown from then on.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto

from refold.languages.python.examples import assertions
from refold.languages.python.examples.claims import (
    Bearing,
    Check,
    Form,
    Holds,
    Place,
    Raises,
    Returns,
)
from refold.languages.python.examples.exceptions import class_term, expected_error, with_message
from refold.languages.python.examples.helpers import Helper, Helpers, bound_arguments
from refold.languages.python.examples.reach import has_assertion, is_helper
from refold.languages.python.examples.recorder import Involved, Recorder
from refold.languages.python.examples.subject import Subject
from refold.languages.python.examples.tolerances import Near, near
from refold.languages.python.examples.variables import Variables
from refold.languages.python.nodes import Def, bound_names, dotted
from refold.languages.python.reading.expressions import Reader
from refold.languages.python.reading.modules import Module
from refold.languages.python.reading.scopes import Scope, Unreadable, expression_of, unreadable
from refold.terms.loops import free_variables
from refold.terms.term import FALSE, NONE, OMEGA, TRUE, App, Lit, Op, Term, app, subterms
from refold.terms.values import Symbolic, is_list, items_of

MAX_ROUNDS = 1_000
"""Of all the loops and helpers in one test."""

_MAX_DEPTH = 20


@dataclass(frozen=True)
class Output:
    terms: tuple[Term, ...]
    form: Form


class _Jump(Enum):
    BREAK = auto()
    CONTINUE = auto()
    RETURN = auto()


class Skipped(Exception):
    """The test has skipped the rest of itself."""


class Script:
    def __init__(self, subject: Subject, module: Module, helpers: Helpers) -> None:
        self.variables = Variables(module)
        self.recorder = Recorder(subject, self.variables)
        self.is_test = True
        """Outside a test, only assertions are examples: `print(f(int(input())))` is none."""
        self._subject, self._helpers = subject, helpers
        self._place: Place | None = None
        self._outputs: list[Output] | None = None
        self._shows = False
        """Whether a doctest expects output of the statements that are being followed."""
        self._caught: dict[str, Raises] = {}
        self._returned: Term | Unreadable = NONE
        self._rounds = 0

    def term(self, node: ast.expr) -> Term:
        try:
            term = self._reader.term(node, self.variables.scope)
        except RecursionError:
            raise Unreadable("it is nested too deeply") from None
        self._subject.require_definitions(term)
        return term

    def items(self, node: ast.expr) -> list[Term]:
        """The items of an iterable. Those that are written out stay as they are written."""
        whole = self.term(node)
        if whole.head is Op.TUPLE:
            return list(whole.args)
        with suppress(Symbolic):
            return list(items_of(whole))
        items = self._subject.value(app("list", whole))
        if items is None or not is_list(items):
            raise unreadable(node)
        made = set(subterms(App(Op.TUPLE, tuple(items_of(items))))).difference(subterms(whole))
        self._subject.computed.update(made)
        return list(items_of(items))

    def truth(self, node: ast.expr) -> bool:
        value = self._subject.value(app(Op.NOT, self.term(node)))
        if value not in (TRUE, FALSE):
            raise unreadable(node)
        return value is FALSE

    def run(self, statements: Iterable[ast.stmt]) -> _Jump | None:
        for statement in statements:
            with self._at(self._place_of(statement)):
                try:
                    if jump := self._follow(statement):
                        return jump
                except Unreadable as reason:
                    self._give_up(statement, reason)
                except RecursionError:
                    self._give_up(statement, Unreadable("it is nested too deeply"))
        return None

    def call(self, helper: Helper, arguments: Scope) -> Term | Unreadable:
        """What the function returns, or yields as a fixture does."""
        if self.variables.depth > _MAX_DEPTH:
            raise Unreadable("its helpers call each other too deeply")
        self._subject.visited.add(helper.node)
        outer, self._returned = self._returned, NONE
        with self.variables.inside(helper.module, helper.node, arguments):
            self.run(helper.node.body)
        returned, self._returned = self._returned, outer
        return returned

    def shown_by(
        self, statements: Sequence[ast.stmt], place: Place, want: str
    ) -> list[Output] | None:
        """What one example of a doctest shows. None if a part of it could not be followed."""
        self._outputs, self._shows = [], bool(want)
        with self._at(place):
            self.run(statements)
        outputs, self._outputs, self._shows = self._outputs, None, False
        return outputs

    def attempted_by(self, statements: Sequence[ast.stmt], place: Place) -> Term:
        """All that statements work out, where they are expected to raise."""
        was_test, self.is_test = self.is_test, True
        with self._at(place), self.recorder.withheld() as terms:
            self.run(statements)
        self.is_test = was_test
        return App(Op.TUPLE, tuple(terms))

    @property
    def _reader(self) -> Reader:
        subject = self._subject
        return Reader(self.variables.frame.names, subject.lifted, subject.home.names, self._special)

    @contextmanager
    def _at(self, place: Place) -> Iterator[None]:
        outer, self._place = self._place, place
        try:
            yield
        finally:
            self._place = outer

    def _place_of(self, statement: ast.stmt) -> Place:
        """What happens in a helper or in a doctest's example has the place of the whole."""
        is_inner = self._place and (self._place.is_doctest or self.variables.depth > 2)
        if self._place and (is_inner or not hasattr(statement, "lineno")):
            return self._place
        module = self.variables.frame.module
        return Place(module.path, module.source.span(statement), is_doctest=False)

    def _note(self, check: Check) -> None:
        assert self._place is not None
        if self.is_test or not isinstance(check, Returns):
            self.recorder.claim(check, self._place)

    def _give_up(self, statement: ast.stmt, reason: Unreadable) -> None:
        assert self._place is not None
        if self.is_test or self._subject.reach.asserts(statement, self.variables.frame.names):
            asserts = has_assertion(statement) or self._shows
            self.recorder.report(statement, self._place, reason, asserts)
        elif self.recorder.bearing(statement) is Bearing.DIRECT:  # an assertion may yet use it
            reason = Involved(str(reason))
        self.variables.forget(statement, reason)
        self._outputs = None
        if any(isinstance(node, ast.Return | ast.Yield) for node in ast.walk(statement)):
            self._returned = reason

    def _follow(self, statement: ast.stmt) -> _Jump | None:
        frame = self.variables.frame
        if importing := frame.names.as_import(statement):
            frame.names = frame.names.with_imports(importing)
            for name in bound_names([importing]):
                frame.values.pop(name, None)
            return None
        if condition := assertions.asserted(statement):
            self._assert(condition)
            return None
        if expectation := assertions.expectation(statement):
            self._expect(expectation)
            return None
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()) if self._outputs is None:
                pass
            case _ if self._is_declaration(statement):
                pass
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) if not statement.decorator_list:
                frame.functions[name] = statement
            case ast.Assign(targets, value):
                self._assign(targets, self.term(value))
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign([target], self.term(value))
            case ast.AugAssign(ast.Name(name) as target, op, value):
                new = self._subject.value(self.term(ast.BinOp(target, op, value)))
                if new is None or not (isinstance(new, Lit) or self.variables.is_only_name(name)):
                    raise unreadable(statement)
                self._assign([target], new)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as items, "append"), [item])) if (
                self.variables.is_only_name(name)
            ):
                self._assign([items], self.term(ast.List([ast.Starred(items), item])))
            case ast.If(test, then, otherwise):
                return self.run(then if self.truth(test) else otherwise)
            case ast.For(orelse=[]):
                return self._loop(statement)
            case ast.With(_, body) if assertions.is_subtest(statement):
                return self.run(body)
            case _ if assertions.skips(statement, frame.names):
                raise Skipped
            case ast.Return(value) | ast.Expr(ast.Yield(value)):
                self._note(Returns(returned := self.term(value) if value else NONE))
                if isinstance(self._returned, Term):  # or else it may have returned already
                    self._returned = returned
                return _Jump.RETURN if isinstance(statement, ast.Return) else None
            case ast.Break():
                return _Jump.BREAK
            case ast.Continue():
                return _Jump.CONTINUE
            case ast.Expr(value):
                self._show(self._output(value))
            case _:
                raise unreadable(statement)
        return None

    def _is_declaration(self, statement: ast.stmt) -> bool:
        """Whether it is a declaration at the top level, which the namespace has already."""
        if self.is_test or self.variables.depth > 1:
            return False
        match statement:
            case ast.Assign([ast.Name(name)]):
                return name in self.variables.frame.names.declarations
        return isinstance(statement, Def | ast.ClassDef)

    def _assign(self, targets: Sequence[ast.expr], value: Term) -> None:
        for target in targets:
            self.variables.assign(self._reader.assigned(target, value))
            if isinstance(target, ast.Tuple | ast.List):  # which fails on any other number
                fits = app(Op.EQ, app("len", value), Lit(len(target.elts)))
                self._note(Returns(app(Op.IF, fits, NONE, OMEGA)))
        self._note(Returns(value))

    def _assert(self, condition: ast.expr) -> None:
        for name, raises in self._caught.items():
            if said := assertions.said_of_message(condition, name):
                text, is_whole = said
                self._note(with_message(raises, self._text(text), is_whole))
                return
        self._note(Holds(self.term(condition)))

    def _expect(self, expectation: assertions.Expectation) -> None:
        assert self._place is not None
        term = self.attempted_by(expectation.statements, self._place)
        if not term.args:
            return
        classes = self._subject.value(self.term(expectation.classes))
        pattern = self._text(expectation.pattern) if expectation.pattern else ""
        raises = expected_error(term, classes, pattern, self._subject.home.names)
        self._note(raises)
        if name := expectation.caught_as:
            self._caught[name] = raises
            unknown = Involved("Refold knows only the message of an exception that is caught")
            self.variables.assign({name.partition(".")[0]: unknown})

    def _text(self, node: ast.expr) -> str:
        match self._subject.value(self.term(node)):
            case Lit(str(text)):
                return text
        raise unreadable(node)

    def _loop(self, loop: ast.For) -> _Jump | None:
        if self.recorder.bearing(loop.iter):  # so its items are not known yet
            if _prints_each(loop):
                self._show(Output((app("list", self.term(loop.iter)),), Form.LINES))
                return None
            if condition := assertions.asserted_of_each(loop):
                self._assert(condition)
                return None
        for item in self.items(loop.iter):
            self._count_round()
            self.variables.assign(self._reader.assigned(loop.target, item))
            jump = self.run(loop.body)
            if jump is _Jump.BREAK:
                break
            if jump is _Jump.RETURN:
                return jump
        return None

    def _count_round(self) -> None:
        self._rounds += 1
        if self._rounds > MAX_ROUNDS:
            raise Unreadable(f"its loops take over {MAX_ROUNDS:,} rounds")

    def _output(self, value: ast.expr) -> Output:
        if isinstance(value, ast.Call):
            function = self.variables.frame.names.outside(value.func)
            if function == "print" and not value.keywords:
                return Output(tuple(map(self.term, value.args)), Form.PRINTED)
            if function == "pprint.pprint" and len(value.args) == 1:
                if value.keywords and self._outputs is not None:
                    raise unreadable(value)
                return Output((self.term(value.args[0]),), Form.PRETTY)
        return Output((self.term(value),), Form.ECHOED)

    def _show(self, output: Output) -> None:
        is_echo = output.form is Form.ECHOED
        if self._outputs is None or (is_echo and self.variables.depth > 1):
            self._note(Returns(App(Op.TUPLE, output.terms)))
            return
        if not self._subject.lifted.iterators.isdisjoint(output.terms):
            raise Unreadable("it shows an iterator, and not its items")
        self._outputs.append(output)
        if is_echo:
            self.variables.assign({"_": output.terms[0]})

    def _special(self, node: ast.expr, scope: Scope) -> Term | None:
        """The value of what only tests have: exception classes, tolerances and helpers."""
        names = self.variables.frame.names
        if not isinstance(node, ast.Call):
            return class_term(dotted(node) or "", names) or self._helper_as_value(node, scope)
        function = names.outside(node.func)
        match node.func:
            case ast.Call(ast.Name("getattr"), [owner, attribute]):
                callee = ast.Attribute(owner, self._text(attribute))
                return self._reader.term(ast.Call(callee, node.args, node.keywords), scope)
        if function in ("pytest.approx", assertions.ALMOST):
            comparison = Near.ALMOST if function == assertions.ALMOST else Near.APPROX
            return near(comparison, *self._reader.arguments(node, scope), node)
        if function == "math.isclose" and len(node.args) == 2:
            args, keywords = self._reader.arguments(node, scope)
            expected, actual = sorted(args, key=self._subject.bearing)
            return app(Op.EQ, actual, near(Near.CLOSE, [expected], keywords, node))
        if function in ("re.escape", "re.compile") and len(node.args) == 1 and not node.keywords:
            text = self._text(node.args[0])
            return Lit(re.escape(text) if function == "re.escape" else text)
        return self._from_helper(node, scope)

    def _helper_as_value(self, name: ast.expr, scope: Scope) -> Term | None:
        """A function of the tests that is passed on, as a lambda that calls it."""
        helper = self._helpers.called_by(name, self.variables.frame, scope)
        if helper is None or not helper.parameters:
            return None
        parameters = ", ".join(helper.parameters)
        code = f"lambda {parameters}: {ast.unparse(name)}({parameters})"
        return self._reader.term(expression_of(code), scope)

    def _from_helper(self, call: ast.Call, scope: Scope) -> Term | None:
        frame, reader = self.variables.frame, self._reader
        helper = self._helpers.called_by(call.func, frame, scope)
        if helper is None:  # the methods of `TestCase` itself do nothing that matters here
            return NONE if ast.unparse(call.func).startswith("super().") else None
        args, keywords = reader.arguments(call, scope)
        is_in_a_loop = bool(free_variables(*args, *keywords.values()))
        if is_in_a_loop and self._subject.reach.asserts(helper.node, helper.module.names):
            raise unreadable(call)
        at_its_home = Reader(helper.module.names, reader.lifted, reader.home)
        self._count_round()
        if any(isinstance(own, ast.Yield | ast.YieldFrom) for own in ast.walk(helper.node)):
            raise Unreadable(f"it uses the generator {helper.node.name}")
        arguments = bound_arguments(helper, args, keywords, at_its_home, call)
        is_test_code = is_helper(helper.node, helper.module.path) or helper.module is frame.module
        with self.recorder.at_most(Bearing.DIRECT if is_test_code else Bearing.INDIRECT):
            returned = self.call(helper, arguments)
        if isinstance(returned, Unreadable):
            raise returned
        return returned


def _prints_each(loop: ast.For) -> bool:
    match loop.target, loop.body:
        case ast.Name(item), [ast.Expr(ast.Call(ast.Name("print"), [ast.Name(shown)], []))]:
            return item == shown
    return False
