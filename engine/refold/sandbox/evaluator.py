"""Compiles an excerpt's function, or a variant of it, and runs it."""

import ast
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from io import StringIO
from types import CodeType
from typing import Any

from refold.budget import Budget, Exhausted
from refold.sandbox.changes import keeps_state
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.instrumentation.nodes import Unsupported, assignment
from refold.sandbox.instrumentation.probes import Forcer, Probes, Watcher
from refold.sandbox.instrumentation.statements import Statements
from refold.sandbox.library.library import Library
from refold.sandbox.meter import Meter, Stop
from refold.sandbox.outcome import Outcome, OutOfSteps, Raised, Refused, Returned
from refold.sandbox.runtime import hidden, runtime, stop_at_limit
from refold.sandbox.values import snapshot

STEPS = 500_000
"""For one run, unless it is given others: about a fifth of a second, and 300 MB at most."""

FILE_NAME = "<evaluated>"

_STEPS_FOR_A_BUDGET_STEP = 6
_BUDGET_STEPS_FOR_A_RUN = 4
_BUDGET_STEPS_FOR_A_LOAD = 150
_MOST_VARIABLES = 100
_RESULT = hidden("result")

Namespace = dict[str, Any]


class Evaluator:
    """What the variants of one function share."""

    def __init__(self, excerpt: Excerpt, budget: Budget) -> None:
        self.excerpt, self.budget = excerpt, budget
        (tree,) = _parsed(excerpt.function).body
        assert isinstance(tree, ast.FunctionDef | ast.AsyncFunctionDef)
        self.tree: ast.FunctionDef = tree  # type: ignore[assignment]  # `load` refuses the other
        self.meter = Meter(budget)
        self.library = Library(self.meter)
        known = {n: own for n, own in self.library.builtins.items() if n not in excerpt.unknown}
        self.builtins = known | runtime(self.meter, self.library)

    @cached_property
    def may_keep_state(self) -> bool:
        """Whether in Python a call may leave something for the next, which here it never does."""
        texts = *self.excerpt.before, self.excerpt.function, *self.excerpt.after
        return any(keeps_state(_parsed(text)) for text in texts)

    def load(
        self,
        tree: ast.FunctionDef | None = None,
        *,
        traced: bool = False,
        watched: Mapping[ast.AST, Watcher] | None = None,
        forced: Mapping[ast.AST, Forcer] | None = None,
    ) -> "Program":
        """The function, or a variant. If it cannot be evaluated, each of its runs says why."""
        self.budget.spend(_BUDGET_STEPS_FOR_A_LOAD)
        function = tree or self.tree
        probes = None
        if traced or watched or forced:
            probes = Probes(function, traced, watched or {}, forced or {})
        code = _compiled(lambda: (probes or Statements()).statement(function))
        return Program(self, code, probes)


class Program:
    """A compiled function. Each run defines it, and what it needs, afresh."""

    def __init__(
        self, evaluator: Evaluator, code: CodeType | Refused, probes: Probes | None
    ) -> None:
        self.evaluator, self._probes = evaluator, probes
        excerpt = evaluator.excerpt
        self._parts = [*map(_script, excerpt.before), code, *map(_script, excerpt.after)]
        self._builtins = evaluator.builtins | probes.runtime if probes else evaluator.builtins
        self.refusal = code if isinstance(code, Refused) else None
        self.steps = 0
        """How many the last run took."""
        self.names: Namespace = {}
        """The file's names in the present run, or the last."""

    @property
    def passed(self) -> frozenset[ast.AST]:
        """The statements and expressions that the last run began, if the program is traced."""
        return self._probes.passed if self._probes else frozenset()

    def call(
        self,
        args: Sequence[object],
        keywords: Mapping[str, object] | None = None,
        steps: int = STEPS,
    ) -> Outcome:
        """Calls the function on copies of these values, which must be plain data."""
        name = self.evaluator.excerpt.name
        given, named = map(snapshot, args), snapshot(dict(keywords)) if keywords else {}
        return self.run(lambda namespace: namespace[name](*given, **named), steps)

    def evaluate(self, code: str, before: Sequence[str] = (), steps: int = STEPS) -> Outcome:
        """The value of an expression, after some statements."""

        def work(namespace: Namespace) -> object:
            for statement in before:
                self.execute(statement, namespace)
            return self.execute(code, namespace)

        return self.run(work, steps)

    def run(self, work: Callable[[Namespace], object], steps: int, set_order: int = 0) -> Outcome:
        """Does some work with a copy of the file's names, as a doctest has."""
        if self.refusal:
            return self.refusal
        meter = self.evaluator.meter
        meter.start(steps, set_order)
        self.evaluator.library.output = StringIO()
        if self._probes:
            self._probes.marks.clear()
        outcome = self._outcome(work, meter)
        self.steps = steps - max(0, meter.left)
        self.evaluator.budget.spend(
            _BUDGET_STEPS_FOR_A_RUN + self.steps // _STEPS_FOR_A_BUDGET_STEP
        )
        if meter.left < 0 and (reason := self.evaluator.budget.interruption):
            raise Exhausted(reason)
        if meter.refusal:
            return Refused(meter.refusal)
        return OutOfSteps() if meter.left < 0 else outcome

    def execute(self, code: str, namespace: Namespace) -> Any:
        """Within a run: executes statements, and gives the value of the last if it has one."""
        script = _script(code)
        if isinstance(script, Refused):
            self.evaluator.meter.refuse(script.reason)
        self._exec(script, namespace)
        return namespace.pop(_RESULT, None)

    def _exec(self, code: CodeType, namespace: Namespace) -> None:
        namespace["__builtins__"] = self._builtins  # where it has none, `exec` adds the real ones
        exec(code, namespace)

    def _outcome(self, work: Callable[[Namespace], object], meter: Meter) -> Outcome:
        try:
            try:
                return Returned(work(self._names(meter)))
            except (Stop, Exhausted):
                raise
            except BaseException as error:
                if isinstance(error, KeyboardInterrupt):
                    raise  # a real one, since the code does not know its name
                stop_at_limit(meter, error)
                return Raised(error)
        except Stop:
            return OutOfSteps()

    def _names(self, meter: Meter) -> Namespace:
        namespace: Namespace = {}
        for part in self._parts:
            if isinstance(part, Refused):
                meter.refuse(part.reason)
            try:
                self._exec(part, namespace)
            except Exception as error:
                stop_at_limit(meter, error)
                meter.refuse(f"a definition in the file raises {type(error).__name__}")
        self.names = namespace
        return dict(namespace)


@lru_cache(maxsize=1024)
def _script(code: str) -> CodeType | Refused:
    def instrumented() -> list[ast.stmt]:
        match _parsed(code).body:
            case [*others, ast.Expr(value)]:
                last = assignment(_RESULT, Statements().expression(value))
                return [*Statements().block(others), last]
            case statements:
                return Statements().block(statements)

    return _compiled(instrumented)


def _compiled(instrumented: Callable[[], list[ast.stmt]]) -> CodeType | Refused:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.Module(instrumented(), [])
            code = compile(module, FILE_NAME, "exec", dont_inherit=True, optimize=0)
        _check_variables(code)
        return code
    except Unsupported as unsupported:
        return Refused(str(unsupported))
    except (SyntaxError, ValueError) as error:
        return Refused(f"it is not Python: {error.args[0]}")
    except (RecursionError, MemoryError):
        return Refused("it is nested too deeply")


def _check_variables(code: CodeType) -> None:
    """The steps for a generator or a closure pay only for so many."""
    if len({*code.co_varnames, *code.co_cellvars, *code.co_freevars}) > _MOST_VARIABLES:
        raise Unsupported(f"it has more than {_MOST_VARIABLES} variables")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            _check_variables(inner)


def _parsed(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(code)
