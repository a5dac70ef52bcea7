"""Finds which bracket is missing, or is one too many.

    f(g(x, f(g(y), z))

The parser notices only at the end, where the first `f(` is still open. But a function takes the
same number of arguments throughout. A `)` before the first comma makes the calls agree, so it is
the first `g(` that was never closed.
"""

from collections.abc import Sequence

from lark import Token

CLOSERS = {"(": ")", "[": "]", "{": "}"}

_MAX_TOKENS = 600
"""Each comma is tried against all the tokens, and this runs while the user types."""

_CLOSER = Token("RPAR", ")")


def last_unclosed(tokens: Sequence[Token]) -> Token | None:
    """The innermost bracket that is still open after these tokens."""
    opened = []
    for token in tokens:
        if token in CLOSERS:
            opened.append(token)
        elif opened and token == CLOSERS[opened[-1]]:
            opened.pop()
    return opened[-1] if opened else None


def never_closed(tokens: Sequence[Token]) -> Token | None:
    """The opening bracket that lacks its partner, in a declaration that ends too early."""
    for i in _doubtful_commas(tokens):
        opener = last_unclosed(tokens[:i])
        if opener == "(" and _calls_agree([*tokens[:i], _CLOSER, *tokens[i:]]):
            return opener
    return last_unclosed(tokens)


def one_too_many(tokens: Sequence[Token]) -> Token | None:
    """The closing bracket that came too early, if the last of these tokens closes nothing."""
    for i in _doubtful_commas(tokens):
        if tokens[i - 1] == ")" and _calls_agree([*tokens[: i - 1], *tokens[i:]]):
            return tokens[i - 1]
    return None


def _doubtful_commas(tokens: Sequence[Token]) -> list[int]:
    """The positions of the commas, unless the calls agree as they are."""
    if len(tokens) > _MAX_TOKENS or _calls_agree(tokens):
        return []
    return [i for i, token in enumerate(tokens) if token == ","]


def _calls_agree(tokens: Sequence[Token]) -> bool:
    """Whether all calls of a name have the same number of commas. The end closes what is open."""
    names: list[str | None] = []
    commas: list[int] = []
    opened: list[int] = []
    for i, token in enumerate(tokens):
        if token in CLOSERS:
            is_call = token == "(" and tokens[i - 1].type == "NAME"
            opened.append(len(names))
            names.append(tokens[i - 1] if is_call else None)
            commas.append(0)
        elif opened and token == ",":
            commas[opened[-1]] += 1
        elif opened and token in CLOSERS.values():
            opened.pop()
    calls = {(name, count) for name, count in zip(names, commas, strict=True) if name}
    return len(calls) == len({name for name, _ in calls})
