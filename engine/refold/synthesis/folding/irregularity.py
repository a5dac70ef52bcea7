"""Recognises schemes that fit a trace only because they make allowance for an odd segment.

If the segments test `x`, `g(x)`, `h(x)` and `g(g(g(x)))`, the third is probably a slip for
`g(g(x))`. A scheme can take in such a segment in two ways, and both are looked for here:

- Its main program spells the first segments out, as an *initial part* before the loop.
- It has extra parameters, which only hold the odd values until their turn comes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from refold.synthesis.folding.recurrence import Recurrence
from refold.terms.generalisation import known
from refold.terms.matching import match, rename, substitute
from refold.terms.program import Definition, Trace
from refold.terms.term import WILDCARD, App, Lit, Op, Term, same_symbol, subterms
from refold.terms.walk import variables


@dataclass(frozen=True)
class EarlierStart:
    """A scheme whose loop has been made to start at a segment of the initial part."""

    scheme: tuple[Definition, ...]
    skips_a_segment: bool
    """Whether another segment lies between this start and the old one. Then the initial part was
    no preparation, but a regular run with a slip in it."""


def parameters_hide_irregularity(found: Recurrence, trace: Trace, is_simplest: bool) -> bool:
    """Whether some parameter only holds back odd values, which would explain any irregularity.

    A parameter is genuine if the trace has it. Otherwise a hidden one has to be computed from its
    own earlier values. One that the body uses may instead remember a value for a round, but only
    in the simplest segmentation.
    """
    transient = found.transient()
    for function in found.functions:
        starts = {parameter: known(values)[0] for parameter, values in function.values.items()}
        used = variables(*function.parts.values())
        loops = [call.arguments for call in function.calls.values() if call.callee is function]
        for parameter, start in starts.items():
            if start in trace.parameters and list(starts.values()).count(start) == 1:
                continue
            if (function, parameter) in transient and not (is_simplest and parameter in used):
                return True
            if parameter in used:
                continue
            passed = [arguments[parameter] for arguments in loops]
            copies_another = all(value in starts and value is not parameter for value in passed)
            if (passed and copies_another) or _occurs_once(start, trace):
                return True
    return False


def has_room_for_a_slip(scheme: tuple[Definition, ...]) -> bool:
    """Whether the scheme has a form that can take in an odd segment after a regular one.

    That is an initial part of two segments, or a parameter that is split in two: both start out
    the same, and then values move between parameters.
    """
    main, *helpers = scheme
    body = main.equations[0].body
    for helper in helpers:
        (loop,) = helper.equations
        starts = [node for node in subterms(body) if node.head == helper.name]
        is_split = any(len(set(start.args)) < len(start.args) for start in starts)
        if is_split and any(old not in variables(new) for old, new in _substitutions(helper)):
            return True
        if starts and main.name not in main.mentions:
            if _tests_before_calls(loop.body, helper.name):
                conditionals = [node for node in subterms(body) if node.head is Op.IF]
                if len(conditionals) > 1:
                    return True
            elif same_symbol(body, loop.body):
                return True
    return False


def resets_a_parameter(scheme: tuple[Definition, ...]) -> bool:
    """Whether a helper passes itself a constant, which allows for an odd first segment."""
    return any(new.ground for helper in scheme[1:] for _, new in _substitutions(helper))


def earlier_starts(scheme: tuple[Definition, ...]) -> Iterator[EarlierStart]:
    """The scheme with a loop started earlier, for each loop with a segment in the initial part."""
    main, *helpers = scheme
    if main.name in main.mentions:
        return
    (whole,) = main.equations
    conditionals = [node for node in subterms(whole.body) if node.head is Op.IF]
    for helper in helpers:
        (loop,) = helper.equations
        calls = [node for node in subterms(loop.body) if node.head == helper.name]
        segment = substitute(loop.body, dict.fromkeys(calls, WILDCARD))
        for node in reversed(conditionals):  # the outermost first
            bound = match([segment], [node])
            if bound is not None and all(parameter in bound for parameter in loop.patterns):
                call = App(helper.name, tuple(bound[parameter] for parameter in loop.patterns))
                earlier = replace(whole, body=substitute(whole.body, {node: call}))
                tests_in_a_segment = _tests_before_calls(loop.body, helper.name)
                yield EarlierStart(
                    _unwrapped((Definition(main.name, (earlier,)), *helpers)),
                    skips_a_segment=_tests_before_calls(node, helper.name) > tests_in_a_segment,
                )
                break


def _substitutions(helper: Definition) -> Iterator[tuple[Term, Term]]:
    """Each parameter, with what each recursive call passes for it."""
    (loop,) = helper.equations
    for node in subterms(loop.body):
        if node.head == helper.name:
            yield from zip(loop.patterns, node.args, strict=True)


def _occurs_once(value: Term, trace: Trace) -> bool:
    """Whether a constant other than a literal stands only directly in one conditional.

    A value that a recursion starts from turns up again in its results. A slip does not.
    """
    if isinstance(value, Lit) or not value.ground:
        return False
    users = [node for node in subterms(trace.body) if value in node.args]
    return len(users) == 1 and users[0].head is Op.IF


def _unwrapped(scheme: tuple[Definition, ...]) -> tuple[Definition, ...]:
    """The scheme without a main program that only hands its parameters to the one helper."""
    match scheme:
        case Definition(name, (whole,)), Definition(helper, (loop,)):
            if whole.body is App(helper, whole.patterns):
                return (Definition.of(name, loop.patterns, rename(loop.body, {helper: name})),)
    return scheme


def _tests_before_calls(term: Term, name: str) -> int:
    """The number of conditionals on the way to calls of a function."""
    leading: set[Term] = set()
    for node in subterms(term):
        if node.head == name or leading.intersection(node.args):
            leading.add(node)
    return len([node for node in leading if node.head is Op.IF])
