"""Running, unfolding and comparing: the questions that one can put to a file."""

from collections.abc import Callable, Iterator

from refold.analysis.no_answer import NoAnswer
from refold.analysis.rps.wording import describe_stuck
from refold.budget import Budget, Exhausted
from refold.evaluation.evaluator import Stuck, evaluate
from refold.evaluation.unfolding import unfold
from refold.evaluation.verification import no_value
from refold.languages.rps.module import Module
from refold.languages.rps.printer import brief, show, show_trace
from refold.languages.source import did_you_mean
from refold.synthesis.analogy.comparison import Comparison, compare
from refold.synthesis.analogy.memory import Entry, Memory
from refold.terms.program import Definition
from refold.terms.term import Term

MAX_PRINTED_NODES = 1_000_000
_MAX_INDENT = 30


def run(
    module: Module, term: Term, budget: Budget, step: Callable[[str], None] | None = None
) -> str:
    """The value of an expression. `step` is given a line for each call, and for each return."""
    calls: list[Term] = []

    def observe(call: Term, value: Term | None) -> None:
        assert step is not None
        if value is not None:
            calls.pop()
        line = brief(call) if value is None else f"{brief(call)} = {brief(value)}"
        step("  " * min(len(calls), _MAX_INDENT) + line)
        budget.spend(len(line) // 2)
        if value is None:
            calls.append(call)

    try:
        value = evaluate(term, module.program, budget, observe if step else None)
    except Stuck as stuck:
        reason = describe_stuck(no_value(stuck, module.program))
        raise NoAnswer(f"{brief(term)} has no value: {reason}") from None
    except Exhausted as stop:
        raise NoAnswer(f"{brief(term)} did not finish: it ended at {stop}") from None
    return show(_printable(value, "the value"))


def unfolding(module: Module, name: str, depth: int, budget: Budget) -> str:
    """A definition with its recursion expanded `depth` times, as the text of a trace."""
    _definition(module, name)
    try:
        trace = unfold(name, depth, module.program, budget)
    except Exhausted as stop:
        raise NoAnswer(f"unfolding {name} ended at {stop}; try a smaller depth") from None
    _printable(trace.body, "the unfolding")
    return show_trace(trace)


def comparison(module: Module, names: tuple[str, str], budget: Budget) -> Comparison:
    """The anti-instances of two definitions."""
    left, right = (_definition(module, name) for name in names)
    try:
        found = compare(left, right, module.program, budget)
    except Exhausted as stop:
        raise NoAnswer(f"comparing them ended at {stop}") from None
    if found is None:
        raise NoAnswer(f"{left.name} and {right.name} do not vary the same number of parameters")
    return found


def hierarchy(memory: Memory, budget: Budget) -> Iterator[tuple[int, Entry]]:
    """Each entry with its depth, below each of its most specific generalisations."""
    try:
        above = memory.generalisations(budget)
    except Exhausted as stop:
        raise NoAnswer(f"ordering the memory ended at {stop}") from None
    below: dict[Entry, list[Entry]] = {}
    for entry, parents in above.items():
        for parent in parents:
            below.setdefault(parent, []).append(entry)
    stack = [(0, entry) for entry in reversed(above) if not above[entry]]
    while stack:
        depth, entry = stack.pop()
        yield depth, entry
        stack += [(depth + 1, child) for child in reversed(below.pop(entry, []))]


def _definition(module: Module, name: str) -> Definition:
    if name not in module.program.functions:
        raise NoAnswer(f"{name} has no definition{did_you_mean(name, module.program.functions)}")
    return module.program.functions[name]


def _printable(term: Term, what: str) -> Term:
    if term.size > MAX_PRINTED_NODES:
        raise NoAnswer(f"{what} has over {MAX_PRINTED_NODES:,} nodes, which is too many to print")
    return term
