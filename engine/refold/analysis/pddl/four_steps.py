"""How a strategy came about, in the paper's steps: plan, data types, initial program, scheme."""

from collections.abc import Iterator, Sequence

from refold.analysis.finding import Block, Code, Picture, Table, Text
from refold.analysis.scheme_text import source_of
from refold.languages.pddl.plans import show_action, show_literal
from refold.languages.rps.printer import brief, show_equation, show_head
from refold.languages.source import counted
from refold.planning.strategy import Explored, Node, Strategy
from refold.planning.strips import MAIN
from refold.terms.program import Trace
from refold.terms.term import TRUE, Op, Term

_WIDTH, _MAX_NODES = 80, 1_000
_GOAL_COLOUR = 2


def four_steps(strategy: Strategy) -> Iterator[Block]:
    yield Text("1. Universal plan", strong=True)
    yield from _universal_plan(strategy.explored)
    yield Text("2. Data types", strong=True)
    yield _data_types(strategy)
    yield Text("3. Linear macros and initial programs", strong=True)
    traces = [t for t in strategy.initial_programs if t.name != MAIN and t.body.size <= _MAX_NODES]
    for trace in reversed(traces):
        yield Code(_initial_program(trace))
    yield Text("4. Folded scheme", strong=True)
    yield Code(source_of(strategy.program.definitions))


def _universal_plan(explored: Explored | None) -> Iterator[Block]:
    if explored is None:
        yield Text("No problem was small enough for a whole one, so single goals were planned.")
        return
    shown = f"; these are the nearest {len(explored.nodes)}" * (
        len(explored.nodes) < explored.solvable
    )
    legal = counted(explored.legal, "legal state")
    yield Text(
        f"Of the {legal} of {explored.problem}, {explored.solvable:,} can reach the goal{shown}."
    )
    yield _graph(explored.nodes)


def _graph(nodes: Sequence[Node]) -> Picture:
    """The goal is on top. What all the states share is left out."""
    from refold.analysis.pictures.canvas import finished  # these two are slow to import
    from refold.analysis.pictures.graph import Arrow, Box, graph

    boxes, arrows, lines = [], [], []
    for index, (distance, atoms, optimal) in enumerate(nodes):
        own = [show_literal(a) for a in atoms if not all(a in node.atoms for node in nodes)]
        boxes.append(Box("\n".join(own), None if distance else _GOAL_COLOUR))
        arrows += [Arrow(to, index, show_action(action)) for action, to in optimal]
        actions = " or ".join(show_action(action) for action, _ in optimal)
        lines.append(f"{distance}: {' '.join(own)} → {actions or 'goal'}")
    return finished(graph(boxes, arrows, tips="upper"), "Universal plan", "\n".join(lines))


def _data_types(strategy: Strategy) -> Table:
    rows = []
    for name, structure in strategy.structures:
        (selector,) = strategy.program.functions[name].equations
        rows.append(
            (structure.value, show_head(name, selector.patterns), brief(selector.body, 100))
        )
    return Table(("Type", "Constructive term", "Meaning"), tuple(rows))


def _initial_program(trace: Trace) -> str:
    macros = (
        f"# IF {brief(test, 100)} THEN {brief(then, 200)}" for test, then in _macros(trace.body)
    )
    return "\n".join([*macros, show_equation(f"trace {brief(trace.call)}", trace.body, _WIDTH)])


def _macros(term: Term) -> Iterator[tuple[Term, Term]]:
    """Each condition of an initial program, with all the actions that it leads to."""
    if term.head is Op.IF:
        test, then, otherwise = term.args
        yield from _macros(then) if then.partial else [(test, then)]
        yield from (
            _macros(otherwise)
            if otherwise.partial or otherwise.head is Op.IF
            else [(TRUE, otherwise)]
        )
    elif term.args and not any(arg.partial for arg in term.args[:-1]):
        for test, then in _macros(term.args[-1]):
            yield test, term.with_args((*term.args[:-1], then))
