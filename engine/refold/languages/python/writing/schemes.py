"""Writes a scheme as statements: helpers are inlined, and linear recursions become loops.

    def f(xs) = g(xs, 0)                            return sum(items)
    def g([], acc) = acc
    def g([x, *xs], acc) = g(xs, acc + x)

A helper that cannot be inlined becomes a nested function.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from refold.budget import Budget
from refold.evaluation.cases import as_conditional, by_position
from refold.languages.python.writing.comprehensions import with_comprehensions
from refold.languages.python.writing.constructs import Locals, Py, block, either, on_leaves, when
from refold.languages.python.writing.folds import restated
from refold.languages.python.writing.idioms.rewriting import idiomatic
from refold.languages.python.writing.loops import Loops
from refold.languages.python.writing.monoids import Classes
from refold.languages.python.writing.recursions import item, loop_of
from refold.languages.python.writing.searches import as_search
from refold.languages.python.writing.simplification import simplified
from refold.terms.matching import substitute
from refold.terms.program import Definition, Program
from refold.terms.term import TRUE, App, Lit, Op, Sym, Term, Var, app, is_constructor, subterms
from refold.terms.walk import names, rewrite

Fields = dict[str, tuple[str, ...]]
"""For each constructor, the symbols that select its fields."""


@dataclass
class SchemeWriter:
    """Makes the statements of one scheme."""

    program: Program
    """With the scheme in it."""
    scheme: Sequence[Definition]
    fields: Fields
    new: Locals
    classes: Classes
    keeps_recursion: bool
    _nested: dict[str, Term] = field(default_factory=dict)

    def body(self, parameters: tuple[Term, ...]) -> Term:
        main = self._function(self.scheme[0], parameters)
        return block(*self._nested.values(), main)

    def _function(self, definition: Definition, parameters: tuple[Term, ...]) -> Term:
        loop = self._without_recursion(definition, parameters)
        return self._returned(loop or self._conditional(definition, parameters))

    def _returned(self, term: Term) -> Term:
        """Statements that return the term. A helper's loop can replace a call that is returned."""
        if term.head is Py.BLOCK:
            return idiomatic(self._with_helpers(term), self.new)

        def leaf(value: Term) -> Term:
            if (inlined := self._inlined(value)) and inlined.head in (Py.BLOCK, Op.IF):
                return self._returned(inlined)
            if not self.keeps_recursion and (
                loop := as_search(value, self.scheme[0].name, self.new)
            ):
                return self._with_helpers(loop)
            return app(Py.RETURN, self._with_helpers(value))

        def branch(test: Term, *results: Term) -> Term:
            return when(self._with_helpers(test), *results)

        return idiomatic(on_leaves(rewrite(term, simplified), leaf, branch), self.new)

    def _with_helpers(self, term: Term) -> Term:
        """The term with helpers inlined. Those that need statements become nested functions."""

        def rule(node: Term) -> Term:
            if not (helper := self._helper(node)):
                return node
            if (inlined := self._inlined(node)) and inlined.head is not Py.BLOCK:
                return self._with_helpers(inlined)
            if helper.name not in self._nested:
                self._nested[helper.name] = App(Py.BLOCK)  # for its own recursive calls to find
                own = as_conditional(helper, self.program, Budget()).patterns
                parameters = tuple(self.new.new(v.name) for v in own if isinstance(v, Var))
                header = Sym(helper.name), App(Op.TUPLE, parameters)
                self._nested[helper.name] = app(Py.DEF, *header, self._function(helper, parameters))
            return node

        return rewrite(term, rule)

    def _helper(self, call: Term) -> Definition | None:
        return next((helper for helper in self.scheme[1:] if helper.name == call.head), None)

    def _inlined(self, call: Term) -> Term | None:
        """An expression or a block for a helper's call, if there is one without recursion."""
        helper = self._helper(call)
        inlined = helper and self._without_recursion(helper, call.args)
        return inlined if inlined and call.head not in names(inlined) else None

    def _without_recursion(self, definition: Definition, args: tuple[Term, ...]) -> Term | None:
        """An expression or a block for the definition on these arguments, if it can be a loop."""
        if definition.name not in definition.mentions:
            return self._conditional(definition, args)
        if self.keeps_recursion:
            return None
        own = as_conditional(definition, self.program, Budget()).patterns
        parameters = tuple(self.new.new(v.name) for v in own if isinstance(v, Var))
        body = self._conditional(definition, parameters)
        shapes: dict[Term, int] = {
            parameter: len(pattern.args[0].args)
            for equation in definition.equations
            for parameter, pattern in zip(parameters, equation.patterns, strict=True)
            if pattern.head is Op.CONS and pattern.args[0].head is Op.TUPLE
        }
        if _calls_in_a_loop(body, definition.name):
            return None
        loop = loop_of(App(definition.name, parameters), body, args)
        return Loops(self.new, self.classes).write(loop, shapes) if loop.calls else None

    def _conditional(self, definition: Definition, args: tuple[Term, ...]) -> Term:
        """The definition on these arguments, as one term with tests in place of patterns."""
        equation = as_conditional(definition, self.program, Budget(), self._select)
        body = rewrite(with_comprehensions(equation.body, self.new), self._tidied)
        body = substitute(body, dict(zip(equation.patterns, args, strict=True)))
        return rewrite(body, self._restated)

    def _restated(self, term: Term) -> Term:
        return restated(term, self.new, self.classes) if term.head is Op.FOLD else term

    def _select(self, whole: Term, pattern: Term, position: int) -> Term:
        if is_constructor(pattern.head):
            return app(self.fields[str(pattern.head)][position], whole)
        return by_position(whole, pattern, position)

    def _tidied(self, term: Term) -> Term:
        """The node simplified, except for its conditions, which the loops have yet to read."""
        if term.head is Op.IF:
            return _with_default(term) or either(*term.args)
        if is_constructor(term.head) and term.args and (whole := term.args[0].args[:1]):
            selectors = self.fields.get(str(term.head), ())
            if term.args == tuple(App(selector, whole) for selector in selectors):
                return whole[0]
        return term if term.head in (Op.AND, Op.OR) else simplified(term)


def _calls_in_a_loop(body: Term, function: str) -> bool:
    """Whether it calls the function for each item, as for the children of a tree."""
    loops = (node for node in subterms(body) if node.head is Py.EACH)
    return any(function in names(loop.args[0], loop.args[3]) for loop in loops)


def _with_default(choice: Term) -> Term | None:
    """A `max`, `min` or `next` with a default, for a conditional that tests for an empty list."""
    match choice.args:
        case App(Op.EQ, (items, App(Op.NIL))), Lit() as default, App("max" | "min" as name, own):
            if len(own) == 1 and _is_as_long(own[0], items):
                return app(f"{name} or else", own[0], default)
        case App(Op.EQ, (App(str()) as items, App(Op.NIL))), Lit() as default, first:
            return app("next", items, default) if first is item(items, 0) else None
    return None


def _is_as_long(results: Term, items: Term) -> bool:
    """Whether it is these items, or a comprehension with an element for each."""
    return results is items or (results.head is Py.EACH and results.args[2:] == (items, TRUE))
