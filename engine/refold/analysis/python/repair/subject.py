"""A Python function, with the helpers that it calls, as a subject of repair."""

import ast
from collections.abc import Sequence
from functools import cache, cached_property, partial

from refold.analysis.python.repair import additions, expressions, statements
from refold.analysis.python.repair.claims import claim_of, usual_wrapper
from refold.analysis.python.repair.flaws import flaws
from refold.analysis.python.repair.runs import Runs, code_of
from refold.analysis.python.repair.survey import Survey
from refold.budget import Budget
from refold.primitives.primitive import Primitive
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.synthesis.folding.tables import Table
from refold.synthesis.repair.operations import Operation, built_in
from refold.synthesis.repair.place import Place, Role
from refold.synthesis.repair.subject import Case, Inputs, Kind, Visit
from refold.synthesis.words.description import Description
from refold.terms.program import Program
from refold.terms.term import App, Term, app

_STATEMENTS = (Role.STRUCTURE,)
_KINDS = (
    Kind(statements.other_operators, 3.0, tuple(Role)),
    Kind(statements.other_statements, 4.0, _STATEMENTS),
    Kind(statements.removals, 4.0, _STATEMENTS),
    Kind(expressions.other_calls, 4.5),
    Kind(expressions.other_names, 4.5),
    Kind(expressions.separate_rows, 4.5),
    Kind(expressions.defaults, 5.5),
    Kind(statements.moves, 5.0, _STATEMENTS),
    Kind(additions.filters, 7.0),
    Kind(expressions.sortings, 7.0),
    Kind(additions.guards, 7.5, _STATEMENTS),
    Kind(additions.new_statements, 8.5, _STATEMENTS),
)
_FOR_A_NEW_CASE = 7.5
_STEPS_FOR_A_VALUE = 5_000


class Functions:
    background = Program()

    def __init__(
        self,
        excerpts: Sequence[Excerpt],
        examples: Sequence[Example],
        of_callers: Sequence[Example],
        description: Description,
        budget: Budget,
    ) -> None:
        self.description, self._budget = description, budget
        self._excerpt, self._examples = excerpts[0], [*examples, *of_callers]
        self._runs = Runs(excerpts, budget)
        self.tree = self._runs.tree
        function = self._runs.evaluators[0].tree
        self._claims = [claim_of(example, function) for example in self._examples]
        self._wrapper = usual_wrapper(self._claims[: len(examples)])

    @cached_property
    def cases(self) -> list[Case]:
        cases = []
        for example, claim in zip(self._examples, self._claims, strict=True):
            is_usual = claim.wrapper == self._wrapper
            inputs = self._value(claim.arguments if is_usual else None, example)
            cases.append(
                Case(inputs.args if inputs else None, self._value(claim.expected, example))
            )
        return cases

    @cached_property
    def kinds(self) -> list[Kind]:
        lines = dict.fromkeys(one.raises.strip() for one in self._examples if one.raises)
        errors = (line.partition(":") for line in lines)
        raises = [
            additions.raising(name, text.strip()) for name, _, text in errors if name.isidentifier()
        ]
        return [*_KINDS, Kind(partial(additions.new_cases, raises), _FOR_A_NEW_CASE, _STATEMENTS)]

    @cached_property
    def operations(self) -> list[Operation]:
        excerpt = self._excerpt
        module = ast.parse("\n".join([*excerpt.before, excerpt.function, *excerpt.after]))
        inner = ast.walk(self._runs.evaluators[0].tree)
        functions = (one for one in (*module.body, *inner) if isinstance(one, ast.FunctionDef))
        own = {f.name: len(f.args.args) for f in functions if f.args.args}
        has_math = any(
            isinstance(one, ast.alias) and one.name == "math" for one in ast.walk(module)
        )
        known = (one for one in _built_in() if has_math or not one.head.startswith("math."))
        return [
            *map(Operation.own, own, own.values()),
            *(one for one in known if one.head not in own),
        ]

    def holds(self, tree: Term, case: int, budget: Budget) -> bool:
        return self._runs.holds(tree, self._examples[case], self._claims[case].about)

    def actual(self, tree: Term, case: int, budget: Budget) -> Term | None:
        about = self._claims[case].about
        return self._runs.value(tree, about, self._examples[case].before) if about else None

    def answer(self, tree: Term, inputs: Inputs, budget: Budget) -> Term | None:
        call = App(self._excerpt.name, inputs)
        code = code_of(app(self._wrapper, call) if self._wrapper else call)
        return self._runs.value(tree, code) if code else None

    def places(self, tree: Term, steps: int, budget: Budget) -> list[Place]:
        numbers = self._runs.edited(tree) or range(len(tree.args))
        surveys = (Survey(tree, number, self._runs.evaluators[number]) for number in numbers)
        return [place for survey in surveys for place in survey.places(self._examples, steps)]

    def visits(self, tree: Term, place: Place, case: int, budget: Budget) -> list[Visit]:
        survey = Survey(tree, place.path[0], self._runs.evaluators[place.path[0]])
        return survey.visits(place, self._examples[case], self._runs.steps)

    def spelled(self, expression: Term, table: Table) -> Term | None:
        from refold.analysis.python.repair.spelling import spelled  # slow to import

        return spelled(expression, table, self.tree)

    def flaws(self, tree: Term) -> float:
        return flaws(tree)

    def _value(self, code: str | None, example: Example) -> Term | None:
        with self._budget.at_most(_STEPS_FOR_A_VALUE):
            return self._runs.value(self.tree, code, example.before) if code else None
        return None


@cache
def _built_in() -> tuple[Operation, ...]:
    return built_in(_head_of)


def _head_of(primitive: Primitive) -> str | None:
    owner = primitive.python.owner if primitive.python else None
    prefix = {"builtins": "", "method": ".", "math": "math."}.get(owner or "")
    return None if prefix is None else prefix + primitive.short_name
