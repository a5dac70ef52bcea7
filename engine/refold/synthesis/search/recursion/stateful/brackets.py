"""Finds the test of whether the brackets in a text match, where it has several kinds of them.

    f("[a(b)]") = True          f("[(])") = False

A stack keeps the brackets so far. One that closes the last of them takes that off again, and the
text matches if none is left. For one kind of bracket, a tally of `tallies.py` does.
"""

from collections.abc import Iterator

from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.terms.loops import fold_over
from refold.terms.program import Definition, fresh
from refold.terms.term import NIL, NONE, Lit, Op, Var, app
from refold.terms.types import STR
from refold.terms.values import make_list

BRACKETS = "()", "[]", "{}", "<>"
_USUAL = BRACKETS[:3]
_COST = 16
_SUMMARY = "balanced matched nested closed brackets parentheses"


def matchings(problem: Problem, _effort: int) -> Iterator[Solution]:
    table, bank = problem.table, problem.bank
    if bank.vocabulary.takes != [STR] or None in bank.variables[0].values:
        return
    texts = bank.variables[0].values[: bank.shown]
    seen = [pair for pair in BRACKETS if not set(pair).isdisjoint("".join(texts))]
    pairs = list(dict.fromkeys([*_USUAL, *seen]))
    if len(seen) < 2 or tuple(_is_matched(text, pairs) for text in texts) != problem.outputs:
        return
    (text,) = table.parameters
    stack, char = (Var(fresh([wish], {text.name})) for wish in ("stack", "char"))
    both = app(Op.ADD, app(Op.INDEX, stack, Lit(-1)), char)
    closes = app(Op.AND, app(Op.NE, stack, NIL), app(Op.IN, both, make_list(list(map(Lit, pairs)))))
    longer = app(Op.ADD, stack, make_list([char]))
    otherwise = app(Op.IF, app(Op.IN, char, Lit("".join(pairs))), longer, stack)
    step = app(Op.IF, closes, app(Op.SLICE, stack, NONE, Lit(-1), NONE), otherwise)
    body = app(Op.EQ, fold_over(stack, char, step, NIL, app("list", text)), NIL)
    yield Solution((Definition.of(table.name, [text], body),), _COST - problem.lift(_SUMMARY))


def _is_matched(text: str, pairs: list[str]) -> bool:
    stack: list[str] = []
    for char in text:
        if stack and stack[-1] + char in pairs:
            stack.pop()
        elif char in "".join(pairs):
            stack.append(char)
    return not stack
