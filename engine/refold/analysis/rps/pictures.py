"""Pictures of calls, traces, analogies and the memory. It is slow to import, so do that late."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from refold.analogy.anti_unification import AntiInstance
from refold.analogy.comparison import Comparison
from refold.analogy.forms import CASES, SELF
from refold.analogy.memory import Entry
from refold.analogy.second_order import projections
from refold.analysis.finding import Block, Picture, Text
from refold.analysis.pictures.canvas import finished
from refold.analysis.pictures.graph import Arrow, Box, graph
from refold.budget import Budget, Exhausted
from refold.languages.rps.printer import brief, show
from refold.terms.evaluation import Stuck, evaluate
from refold.terms.matching import rename, substitute
from refold.terms.program import Program, Trace
from refold.terms.term import OMEGA, Op, Sym, Term, same_symbol, subterms
from refold.terms.unfolding import Unfolder
from refold.terms.walk import Recursion, each, run

_MAX_BOXES = 60
_STEPS = 20_000
_LONGEST_LABEL, _SEGMENT_WIDTH, _LARGEST_TRACE = 32, 72, 2_000


def call_tree(call: Term, program: Program) -> Iterator[Block]:
    """With a colour for each function. A call that never returns has no value in its box."""
    boxes: list[Box] = []
    arrows: list[Arrow] = []
    waiting: list[int] = []
    colours: dict[object, int] = {}

    def observe(call: Term, value: Term | None) -> None:
        if value is None:
            arrows.extend(Arrow(caller, len(boxes)) for caller in waiting[-1:])
            waiting.append(len(boxes))
            colour = colours.setdefault(call.head, len(colours))
            boxes.append(Box(brief(call, _LONGEST_LABEL), colour))
        else:
            text, number = boxes[position := waiting.pop()]
            boxes[position] = Box(f"{text} = {brief(value, _LONGEST_LABEL)}", number)

    with suppress(Stuck, Exhausted):
        evaluate(call, program, Budget(steps=_STEPS), observe)
    if len(boxes) > 1:
        shown, links = boxes[:_MAX_BOXES], [a for a in arrows if a.lower < _MAX_BOXES]
        title = "Call tree" if shown == boxes else f"The first {_MAX_BOXES} calls"
        yield Text(title, strong=True)
        yield finished(graph(shown, links), title, _indented(shown, links))


def segments(trace: Trace, program: Program) -> Iterator[Picture]:
    """The trace, cut where the scheme recurs, with a colour for each level of the recursion."""
    recursive = [name for name in program.functions if program.is_recursive(name)]
    if not recursive or trace.body.size > _LARGEST_TRACE:
        return
    unfolder = Unfolder(program, Budget(steps=_STEPS))
    segments_ = [(trace.body, trace.name, 0)]
    boxes: list[Box] = []
    arrows: list[Arrow] = []

    def cut(written: Term, body: Term, is_root: bool) -> Recursion[Term]:
        """Where a trace departs from the scheme, as flat rows do, what leads to Ω is the rest."""
        position = len(boxes)
        _, function, level = segments_[position]
        is_call = body.head in recursive
        is_rest = written.partial and not same_symbol(written, body)
        if written is not OMEGA and not is_root and (is_call or is_rest):
            arrows.append(Arrow(position, len(segments_)))
            segments_.append((written, str(body.head) if is_call else function, level + 1))
            return Sym("_")
        guides = body.args if same_symbol(written, body) else [OMEGA] * len(written.args)
        parts = zip(written.args, guides, strict=True)
        return written.with_args((yield each(cut(*pair, False) for pair in parts)))

    with suppress(Exhausted):
        for term, name, level in segments_:  # which grows
            segment = run(cut(term, unfolder.equation(name).body, True))
            boxes.append(Box(show(segment, _SEGMENT_WIDTH), level))
    if 1 < len(boxes) == len(segments_) <= _MAX_BOXES:
        yield finished(graph(boxes, arrows), "Segments", _indented(boxes, arrows))


def common_part(comparison: Comparison) -> Iterator[Picture]:
    """Two trees. What they share is grey, and what each variable stands for has a colour."""
    boxes: list[Box] = []
    arrows: list[Arrow] = []
    for side, form in enumerate(comparison.forms):
        fixed = {symbol: form.fixed[i] for i, symbol in comparison.fixed[side].items()}
        _add_tree(comparison.best, side, form.definition.name, fixed, boxes, arrows)
    if comparison.best.bindings and len(boxes) <= 2 * _MAX_BOXES:
        yield finished(graph(boxes, arrows, tips=None), "What the two have in common")


def _add_tree(
    general: AntiInstance,
    side: int,
    name: str,
    fixed: Mapping[Term, Term],
    boxes: list[Box],
    arrows: list[Arrow],
) -> None:
    variables = {binding.variable: number for number, binding in enumerate(general.bindings)}
    queue: list[tuple[Term, int | None, int | None, dict[Term, Term]]]
    queue = [(general.term, None, None, {})]  # each with its parent, colour and holes
    while queue:
        term, parent, colour, holes = queue.pop()
        variable, *args = term.args if term.head is Op.CALL else [term]
        if term in holes:
            queue.append((holes[term], parent, None, {}))
        elif colour is None and (number := variables.get(variable)) is not None:
            filled = dict(zip(projections(len(args)), args, strict=True))
            queue.append((general.bindings[number].sides[side], parent, number, filled))
        else:
            marked = holes if colour is not None else variables
            is_whole = term.head != CASES and marked.keys().isdisjoint(subterms(term))
            shown = rename(substitute(term, fixed), {SELF: name, CASES: name})
            text = brief(shown, _LONGEST_LABEL) if is_whole else _symbol(shown)
            arrows += [] if parent is None else [Arrow(parent, len(boxes))]
            below = () if is_whole else reversed(term.args)
            queue += [(arg, len(boxes), colour, holes) for arg in below]
            boxes.append(Box(text, colour))


def _symbol(term: Term) -> str:
    return term.head.value if isinstance(term.head, Op) else str(term.head)


def hierarchy(entry: Entry, above: dict[Entry, list[Entry]]) -> Iterator[Block]:
    """The schemes that subsume an entry, their other instances, and its own."""
    for member in (line := [entry]):  # which grows
        line += [parent for parent in above.get(member, ()) if parent not in line]
    family = dict.fromkeys(line)
    family |= {other: None for other, parents in above.items() if not {*parents}.isdisjoint(line)}
    positions = {member: i for i, member in enumerate(list(family)[:_MAX_BOXES])}
    if len(positions) > 1:
        boxes = [
            Box(m.definition.name, 1 if m == entry else None if m.is_bundled else 0)
            for m in positions
        ]
        arrows = [
            Arrow(positions[p], i) for m, i in positions.items() for p in above[m] if p in positions
        ]
        yield Text("Scheme hierarchy", strong=True)
        yield finished(graph(boxes, arrows), "Scheme hierarchy", _indented(boxes, arrows))


def _indented(boxes: list[Box], arrows: list[Arrow]) -> str:
    """Each box once, below the first that leads to it."""
    below: dict[int, list[int]] = {position: [] for position in range(len(boxes))}
    parents = {arrow.lower: arrow.upper for arrow in reversed(arrows)}
    for child in sorted(parents):
        below[parents[child]].append(child)
    stack = [(position, 0) for position in reversed(below) if position not in parents]
    lines = []
    while stack:
        position, depth = stack.pop()
        lines += ["  " * depth + line for line in boxes[position].text.split("\n")]
        stack += [(child, depth + 1) for child in reversed(below[position])]
    return "\n".join(lines)
