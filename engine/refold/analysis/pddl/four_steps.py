"""How a strategy came about, in the paper's steps: plan, data types, initial program, scheme.

Only a function that the folder found is shown as folded. For the clearblock sample that is
`get_cleartop`. The loops, and all the other functions, follow under headings of their own.
"""

from collections.abc import Iterable, Iterator, Sequence

from refold.analysis.finding import Block, Code, Picture, Table, Text
from refold.analysis.scheme_text import source_of
from refold.languages.pddl.plans import show_action, show_literal
from refold.languages.rps.printer import brief, show_equation, show_head
from refold.languages.source import counted
from refold.planning.strategy import Explored, Node, Strategy
from refold.terms.matching import match, substitute
from refold.terms.program import Trace, claim
from refold.terms.term import TRUE, Op, Term, Var, subterms
from refold.terms.walk import variables

_WIDTH = 80
_MAX_NODES = 1_000
"""A larger initial program is left out."""
_GOAL_COLOUR = 2


def four_steps(strategy: Strategy) -> Iterator[Block]:
    """The explanation of a strategy, for a hover or for `--explain`."""
    yield Text("1. Universal plan", strong=True)
    yield from _universal_plan(strategy.explored)
    yield Text("2. Data types", strong=True)
    yield _data_types(strategy)
    yield Text("3. Linear macros and initial programs", strong=True)
    for trace in reversed(strategy.initial_programs):
        yield from _initial_program(trace)
    yield Text("4. Folded scheme", strong=True)
    yield from _functions(strategy)


def _functions(strategy: Strategy) -> Iterator[Block]:
    """All the strategy's functions, grouped by where their recursion comes from."""
    functions = strategy.program.functions

    def code(names: Iterable[str]) -> Code:
        return Code(source_of(tuple(functions[name] for name in names)))

    if strategy.folded:
        yield code(strategy.folded)
    else:
        yield Text("Nothing was folded: no recursion was found in these initial programs.")
    if strategy.loops:
        yield Text("Given loops", strong=True)
        yield Text("These are not folded from plans. Each repeats a step until nothing is left.")
        yield code(strategy.loops)
    recursive = {*strategy.folded, *strategy.loops}
    yield Text("Other functions", strong=True)
    yield Text("These are not folded: macros, which call each other, and selectors and helpers.")
    yield code(name for name in functions if name not in recursive)


def _universal_plan(explored: Explored | None) -> Iterator[Block]:
    if explored is None:
        yield Text("No problem was small enough for a whole one, so single goals were planned.")
        return
    legal = counted(explored.legal, "legal state")
    summary = f"Of the {legal} of {explored.problem}, {explored.solvable:,} can reach the goal"
    if len(explored.nodes) < explored.solvable:
        summary += f"; these are the nearest {len(explored.nodes)}"
    yield Text(f"{summary}.")
    yield _graph(explored.nodes)


def _graph(nodes: Sequence[Node]) -> Picture:
    """A picture of the states, with the goal on top. What all of them share is left out."""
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


def _initial_program(trace: Trace) -> Iterator[Code]:
    """An initial program after its linear macros, unless it is too large to read."""
    body, situations = _with_named_situations(trace)
    if body.size + sum(term.size for term in situations.values()) > _MAX_NODES:
        return
    lines = [f"# IF {brief(test, 100)} THEN {brief(then, 200)}" for test, then in _macros(body)]
    lines.append(show_equation(f"trace {brief(trace.call)}", body, _WIDTH))
    for name, term in situations.items():
        lines.append(show_equation(f"where {name}", term, _WIDTH))
    yield Code("\n".join(lines))


def _with_named_situations(trace: Trace) -> tuple[Term, dict[str, Term]]:
    """The body with `s1`, `s2`, … for the situations that nested calls start from, and those.

    Each occurs several times in its segment, so written out they would double at every call.
    """
    if trace.body.head is not Op.IF:
        return trace.body, {}
    base_case = trace.body.args[0]
    taken = {variable.name for variable in variables(trace.body)}
    names: dict[Term, Term] = {}
    situations = {}
    for term in subterms(trace.body):  # the inner ones first
        if term.head is Op.IF and match([base_case], [term.args[0]]) is not None:
            start = term.args[1]
            if start.args and start not in names:
                name = claim([f"s{len(names) + 1}"], taken)
                situations[name] = substitute(start, names)
                names[start] = Var(name)
    return substitute(trace.body, names), situations


def _macros(term: Term) -> Iterator[tuple[Term, Term]]:
    """Each condition of an initial program, with all the actions that it leads to."""
    if term.head is Op.IF:
        test, then, otherwise = term.args
        if then.partial:
            yield from _macros(then)
        else:
            yield test, then
        if otherwise.partial or otherwise.head is Op.IF:
            yield from _macros(otherwise)
        else:
            yield TRUE, otherwise
    elif term.args and not any(arg.partial for arg in term.args[:-1]):
        for test, then in _macros(term.args[-1]):
            yield test, term.with_args((*term.args[:-1], then))
