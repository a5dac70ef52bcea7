"""Writes the end of a macro: its action, with what has to happen just before and after it.

Most often that is the action alone. If the draft says to load before flying, it is

    fly(from, to, all_load(from, to, s))

Some arguments cannot be chosen until the sub-goals are achieved, such as the fuel that is left on
arrival. A helper `do_…` then chooses them, in the situation that it is given, and acts.
"""

from collections.abc import Iterable

from refold.planning.builder import Builder, parts_of, unknown_variables
from refold.planning.draft import InterleavedAction
from refold.planning.folding import in_sequence
from refold.planning.loops import interleaved_loop
from refold.planning.macros import Macro
from refold.planning.strips import Action, Domain
from refold.planning.vocabulary import S, Values, arguments
from refold.terms.term import Term, app


class ActionWriter:
    """Writes actions together with a draft's interleaved actions, whose loops it adds."""

    def __init__(
        self, interleaved: Iterable[InterleavedAction], domain: Domain, builder: Builder
    ) -> None:
        self._domain, self._builder = domain, builder
        self._loops = [(each, interleaved_loop(each, domain, builder)) for each in interleaved]

    def write(self, macro: Macro, values: Values, s: Term) -> Term:
        """The situation after a macro's action. Its sub-goals have been achieved in `s`."""
        action, late_conditions = macro.action, macro.late_conditions
        operator = self._domain.operator[action.name]
        binding = operator.binding(action.args)
        for interleaved, loop in self._loops:
            if interleaved.interferes and interleaved.operator == action.name:
                s = loop(self._by_parameter(action, values), s)
                # What neither the goal nor the loop is about has to be chosen again.
                fixed = (macro.effect.literal, *interleaved.conditions)
                kept = {binding.get(arg) for literal in fixed for arg in literal.args}
                values = {name: value for name, value in values.items() if name in kept}
                needs = operator.instance(binding).preconditions
                late_conditions = tuple(c for c in needs if not kept.issuperset(c.variables))
        if not late_conditions:
            return self._with_loops(action, values, s)

        builder = self._builder
        own = builder.parameters(v for v in values if v in action.args)
        chosen = unknown_variables(action.args, own)
        choice = builder.selector(["rest_of", action.name], chosen, [late_conditions], own)(own, S)
        body = self._with_loops(action, own | parts_of(choice, chosen), S)
        helper = builder.helper(["do", action.name], [*own.values(), S], body)
        return app(helper, *arguments(tuple(own), values), s)

    def _with_loops(self, action: Action, values: Values, s: Term) -> Term:
        """An action with known arguments, and the interleaved actions that leave those alone."""
        before, after = [], []
        for interleaved, loop in self._loops:
            if interleaved.operator == action.name and not interleaved.interferes:
                call = loop(self._by_parameter(action, values), S)
                if interleaved.action.name == action.name:
                    after.append(call)
                else:
                    before.append(call)
        return in_sequence([s, *before, self._builder.vocabulary.action(action, values, S), *after])

    def _by_parameter(self, action: Action, values: Values) -> Values:
        """The term that the action has for each parameter of its operator."""
        parameters = self._domain.operator[action.name].parameters
        return dict(zip(parameters, arguments(action.args, values), strict=True))
