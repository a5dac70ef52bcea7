"""Pictures of calls, traces, analogies and the memory. It is slow to import, so do that late."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from refold.analysis.finding import Block, Picture, Text
from refold.analysis.pictures.canvas import finished
from refold.analysis.pictures.graph import Arrow, Box, graph
from refold.budget import Budget, Exhausted
from refold.evaluation.evaluator import Stuck, evaluate
from refold.evaluation.unfolding import Unfolder
from refold.languages.rps.printer import brief, show
from refold.synthesis.analogy.comparison import Comparison
from refold.synthesis.analogy.forms import SELF
from refold.synthesis.analogy.memory import Entry
from refold.synthesis.analogy.second_order import projections
from refold.terms.matching import rename, substitute
from refold.terms.program import Program, Trace
from refold.terms.term import OMEGA, Op, Sym, Term, same_symbol, subterms
from refold.terms.walk import Recursion, each, reachable, run

_MAX_BOXES = 60
_STEPS = 20_000
_LONGEST_LABEL, _SEGMENT_WIDTH, _LARGEST_TRACE = 32, 72, 2_000


def call_tree(call: Term, program: Program) -> Iterator[Block]:
    """A tree of the calls that one leads to, with a colour for each function.

    A call that never returns has no value in its box.
    """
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
            position = waiting.pop()
            text, number = boxes[position]
            boxes[position] = Box(f"{text} = {brief(value, _LONGEST_LABEL)}", number)

    with suppress(Stuck, Exhausted):
        evaluate(call, program, Budget(steps=_STEPS), observe)
    if len(boxes) > 1:
        shown, links = boxes[:_MAX_BOXES], [a for a in arrows if a.lower < _MAX_BOXES]
        title = "Call tree" if shown == boxes else f"The first {_MAX_BOXES} calls"
        yield Text(title, strong=True)
        yield finished(graph(shown, links), title, _indented(shown, links))


def segments(trace: Trace, program: Program, by_rows: bool) -> Iterator[Picture]:
    """The trace, cut where the scheme recurs, with a colour for each level of the recursion."""
    recursive = [name for name in program.functions if program.is_recursive(name)]
    if not recursive or trace.body.size > _LARGEST_TRACE:
        return
    unfolder = Unfolder(program, Budget(steps=_STEPS))
    segments_ = [(trace.body, trace.name, 0)]
    boxes: list[Box] = []
    arrows: list[Arrow] = []

    def cut(written: Term, body: Term, is_root: bool) -> Recursion[Term]:
        """The part of a trace that lies in this segment, with `_` for each segment below.

        Where the scheme's body is no guide, what leads to Ω is the next segment.
        """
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
            segment = run(cut(term, OMEGA if by_rows else unfolder.equation(name).body, True))
            boxes.append(Box(show(segment, _SEGMENT_WIDTH), level))
    if 1 < len(boxes) == len(segments_) <= _MAX_BOXES:
        yield finished(graph(boxes, arrows), "Segments", _indented(boxes, arrows))


def common_part(comparison: Comparison) -> Iterator[Picture]:
    """Both definitions as trees. What they share is grey, and each difference has a colour."""
    boxes: list[Box] = []
    arrows: list[Arrow] = []
    for side in 0, 1:
        _add_tree(comparison, side, boxes, arrows)
    if comparison.best.bindings and len(boxes) <= 2 * _MAX_BOXES:
        yield finished(graph(boxes, arrows, tips=None), "What the two have in common")


class _Part(NamedTuple):
    """A subterm that is yet to be drawn, below the box at position `parent`."""

    term: Term
    parent: int
    colour: int | None = None
    holes: Mapping[Term, Term] = MappingProxyType({})
    """Within what a function variable stands for: its arguments, which are common again."""
    case: str = ""


def _add_tree(comparison: Comparison, side: int, boxes: list[Box], arrows: list[Arrow]) -> None:
    """Draws one definition: the anti-instance, with each variable's binding in its place."""
    general, form = comparison.best, comparison.forms[side]
    fixed: dict[Term, Term] = {own: form.fixed[i] for i, own in comparison.fixed[side].items()}
    variables = {binding.variable: number for number, binding in enumerate(general.bindings)}
    cases = [", ".join(map(brief, e.patterns)) for e in comparison.forms[0].equations]
    bodies = zip(general.term.args, cases if cases[1:] else [""], strict=False)
    stack = [_Part(body, len(boxes), case=case) for body, case in bodies][::-1]
    boxes.append(Box(form.definition.name))
    while stack:
        term, parent, colour, holes, case = part = stack.pop()
        variable, *args = term.args if term.head is Op.CALL else [term]
        if term in holes:
            stack.append(_Part(holes[term], parent, case=case))
        elif colour is None and variable in variables:
            number = variables[variable]
            filled = dict(zip(projections(len(args)), args, strict=True))
            meaning = general.bindings[number].sides[side]
            stack.append(part._replace(term=meaning, colour=number, holes=filled))
        else:
            is_whole = (variables if colour is None else holes).keys().isdisjoint(subterms(term))
            shown = rename(substitute(term, fixed), {SELF: form.definition.name})
            arrows.append(Arrow(parent, len(boxes), case))
            if is_whole:
                boxes.append(Box(brief(shown, _LONGEST_LABEL), colour))
            else:
                stack += [_Part(arg, len(boxes), colour, holes) for arg in reversed(term.args)]
                boxes.append(Box(_symbol(shown), colour))


def _symbol(term: Term) -> str:
    return term.head.value if isinstance(term.head, Op) else str(term.head)


def hierarchy(entry: Entry, above: dict[Entry, list[Entry]]) -> Iterator[Block]:
    """The schemes that subsume an entry, their other instances, and its own."""
    line = reachable([entry], lambda member: above.get(member, ()))
    family = dict.fromkeys(line)
    family |= {other: None for other, parents in above.items() if not {*parents}.isdisjoint(line)}
    positions = {member: i for i, member in enumerate(list(family)[:_MAX_BOXES])}
    if len(positions) > 1:
        boxes = [Box(member.definition.name, _colour(member, entry)) for member in positions]
        arrows = [
            Arrow(positions[p], i) for m, i in positions.items() for p in above[m] if p in positions
        ]
        yield Text("Scheme hierarchy", strong=True)
        yield finished(graph(boxes, arrows), "Scheme hierarchy", _indented(boxes, arrows))


def _colour(member: Entry, subject: Entry) -> int | None:
    """One colour for the subject of a hierarchy, one for the user's others, none if bundled."""
    if member == subject:
        return 1
    return None if member.is_bundled else 0


def _indented(boxes: list[Box], arrows: list[Arrow]) -> str:
    """A graph as indented text, with each box once, below the first that leads to it."""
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
