"""How a scheme was found, in the paper's terms: Kleene sequence, recurring term, substitution."""

from collections.abc import Iterator
from contextlib import suppress

from refold.analysis.finding import Block, Code, Table, Text
from refold.analysis.rps.context import Context
from refold.analysis.rps.likeness import likeness
from refold.analysis.scheme_text import source_of
from refold.budget import Budget, Exhausted
from refold.evaluation.unfolding import Unfolder, unfold
from refold.languages.rps.module import Function
from refold.languages.rps.printer import brief, show_equation
from refold.synthesis.task import Method, Scheme
from refold.terms.matching import substitute
from refold.terms.program import Example, Program, Trace, fresh
from refold.terms.term import Term, Var, subterms
from refold.terms.walk import variables

_WIDTH = 72
_MAX_NODES = 150
_STEPS = 5_000
_ORDINALS = "⁰¹²"


def derivation(scheme: Scheme, function: Function, context: Context) -> Iterator[Block]:
    """The explanation of a scheme: its text, its folding, its analogies, and a call tree."""
    yield Code(source_of(scheme.definitions))
    if scheme.method is not Method.TRANSFER:
        yield from _folding(scheme, function, context.module.program)
    if scheme.analogies:
        yield from likeness(scheme.analogies[0].comparison, pictured=True)
        yield Text("Analogous to", strong=True)
        for source in (analogy.source for analogy in scheme.analogies):
            if source.is_bundled:
                yield Text(f"{source.definition.name}, bundled")
            else:
                yield context.link(source) or Text(source.definition.name)
    if examples := [item.call for item, _ in function.evidence if isinstance(item, Example)]:
        from refold.analysis.rps.pictures import call_tree

        middling = sorted(examples, key=lambda call: call.size)[len(examples) // 2]
        yield from call_tree(middling, context.module.program.extended(scheme.definitions))


def _folding(scheme: Scheme, function: Function, background: Program) -> Iterator[Block]:
    """The initial program, its segments, and the recurrence of each recursive function."""
    from refold.analysis.rps.pictures import segments

    initial = scheme.initial_program
    if initial and initial.body.size <= _MAX_NODES:
        yield Text("Initial program", strong=True)
        yield Code(show_equation(brief(initial.call), initial.body, _WIDTH))
    program = Program(scheme.folded or scheme.definitions, background.constructors)
    written = (item for item, _ in function.evidence if isinstance(item, Trace))
    trace = initial or next(written, None)
    if trace and trace.name in program.functions:
        for picture in segments(trace, program, scheme.method is Method.ROWS):
            yield from (Text(picture.title, strong=True), picture)
    for name in filter(program.is_recursive, program.functions):
        with suppress(Exhausted):  # too large to be worth reading
            suffix = f" of {name}" if len(program.functions) > 1 else ""
            yield from list(_recurrence(name, suffix, program, Budget(steps=_STEPS)))


def _recurrence(name: str, suffix: str, program: Program, budget: Budget) -> Iterator[Block]:
    """A function's Kleene sequence, its recurring term, and the substitution at each call."""
    sequence = [unfold(name, depth, program, budget).body for depth in range(len(_ORDINALS))]
    lines = [
        show_equation(f"G⁽{ordinal}⁾", term, _WIDTH)
        for ordinal, term in zip(_ORDINALS, sequence, strict=True)
        if term.size <= _MAX_NODES
    ]
    yield Text(f"Kleene sequence{suffix}", strong=True)
    yield Code("\n".join(lines))

    equation = Unfolder(program, budget).equation(name)
    calls = [node for node in subterms(equation.body) if node.head in program.functions]
    taken = {v.name for v in variables(*equation.patterns)} | {*program.functions[name].mentions}
    places: dict[Term, Term] = {}
    for number, call in enumerate(calls, 1):
        places[call] = Var(fresh([f"m{number}" if len(calls) > 1 else "m"], taken))
    yield Text(f"Recurring term{suffix}", strong=True)
    yield Code(show_equation("tr", substitute(equation.body, places), _WIDTH))
    yield Text(f"Substitution{suffix}", strong=True)
    rows = [(brief(place), *_substitution(call, program, budget)) for call, place in places.items()]
    yield Table(("At", "Call of", "Θ"), tuple(rows))


def _substitution(call: Term, program: Program, budget: Budget) -> tuple[str, str]:
    """The function that is called, and how the call changes its parameters."""
    name = str(call.head)
    pairs = zip(Unfolder(program, budget).equation(name).patterns, call.args, strict=True)
    changes = [f"{brief(old)} ↦ {brief(new)}" for old, new in pairs if old is not new]
    return name, f"{{{', '.join(changes)}}}"
