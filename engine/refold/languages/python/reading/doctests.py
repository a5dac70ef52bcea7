"""The claims in a docstring."""

import ast
import doctest
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from refold.languages.python.reading.claims import Claim, Place, Raises, Script, Unusable
from refold.languages.python.reading.expressions import Unreadable, expression_of, unreadable
from refold.languages.python.source import Source, tree_of
from refold.languages.source import LINE_BREAK, Span
from refold.terms.term import NONE, TRUE, Lit, Op, Term, is_constructor, subterms
from refold.terms.values import is_value, to_python

_PROMPT = re.compile(r"""(?<![^\r\n"'])[^\S\r\n]*(>>>[^\r\n]*)""")


@dataclass(frozen=True)
class _Output:
    term: Term
    is_printed: bool = False


def docstrings(tree: ast.Module, mentioning: str) -> Iterator[ast.Constant]:
    """Those with a doctest, where `doctest` looks for them."""
    owners: list[ast.Module | ast.FunctionDef | ast.ClassDef] = [tree]
    for owner in owners:  # which grows
        match owner.body:
            case [ast.Expr(ast.Constant(str(text)) as docstring), *_] if ">>>" in text:
                yield from [docstring] if mentioning in text else []
        if not isinstance(owner, ast.FunctionDef):
            owners += (s for s in owner.body if isinstance(s, ast.FunctionDef | ast.ClassDef))


def doctest_claims(
    docstring: ast.Constant, source: Source, path: str, script: Script
) -> Iterator[Claim | Unusable]:
    whole = source.span(docstring)
    try:
        examples = doctest.DocTestParser().get_examples(str(docstring.value), "the docstring")
    except ValueError as error:
        yield Unusable(Place(path, whole, True), str(error))
        return
    prompts = _PROMPT.finditer(source.text, whole.start, whole.end)
    starts = (prompt.start(1) for prompt in prompts if prompt[1][3:].strip()[:1] not in "#")
    for example in examples:
        span = _extent(example, next(starts, None), whole, source.text)
        if not example.options.get(doctest.SKIP):
            yield from _claims(example, Place(path, span, True), source.text, script)


def _extent(example: doctest.Example, start: int | None, docstring: Span, text: str) -> Span:
    """From its prompt to the end of its output."""
    if start is None:
        return docstring
    breaks = list(LINE_BREAK.finditer(text, start, docstring.end))
    lines = (example.source + example.want).count("\n")
    closing = len(text[: docstring.end].removesuffix(text[docstring.end - 1] * 3))
    return Span(start, breaks[lines - 1].start() if lines <= len(breaks) else closing)


def _claims(
    example: doctest.Example, place: Place, text: str, script: Script
) -> Iterator[Claim | Unusable]:
    try:
        statements = tree_of(example.source).body
    except SyntaxError as error:
        if any(name in example.source for name in script.wanted):
            yield Unusable(place, f"it is not Python: {error.msg}")
        return
    outputs = []
    for found in script.follow(statements, lambda statement: _read(statement, place, script)):
        match found:
            case _Output():
                outputs.append(found)
            case Claim():
                yield found
            case (_, reason):
                yield Unusable(place, str(reason))
                return
    if example.exc_msg is not None:
        exception, _, message = example.exc_msg.removesuffix("\n").partition(": ")
        raising = [output.term for output in outputs] or _assigned(statements, script)
        yield from (Claim(place, term, Raises(exception, message)) for term in raising[-1:])
        return
    want = example.want.removesuffix("\n").replace("<BLANKLINE>", "")
    lines = want.split("\n") if len(outputs) > 1 and want else [want] * len(outputs)
    try:
        if len(lines) != len(outputs):
            raise Unreadable("it is not clear which line of the output comes from which call")
        for output, line in zip(outputs, lines, strict=True):
            value = _value(line, output.is_printed, script)
            if len(outputs) == 1 and (due := _misspelled(value, output, example)):
                start = text.rfind(line, place.span.start, place.span.end)
                change = (
                    (Span(start, start + len(line)), due)
                    if start >= 0 and "\\" not in due
                    else None
                )
                yield Unusable(place, f"no code can pass it, since Python shows {due}", change)
            else:
                yield Claim(place, output.term, value)
    except Unreadable as reason:
        if any(map(script.mentions, statements)):
            yield Unusable(place, str(reason))


def _read(statement: ast.stmt, place: Place, script: Script) -> list[_Output | Claim]:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [shown], [])):
            return [_Output(script.term(shown), is_printed=True)]
        case ast.Expr(shown):
            return [_Output(script.term(shown))]
        case ast.Assert(test):
            return [Claim(place, script.term(test), TRUE)]
    raise unreadable(statement)


def _assigned(statements: list[ast.stmt], script: Script) -> list[Term]:
    return [script.term(s.value) for s in statements if isinstance(s, ast.Assign)]


def _value(text: str, is_printed: bool, script: Script) -> Term:
    """What Python would show as this text. Anything at all can be a string that was printed."""
    if not text and not is_printed:
        return NONE
    with suppress(SyntaxError, Unreadable, RecursionError):
        value = script.value(script.reader.term(expression_of(text), {}))
        is_data = value is not None and all(map(is_value, subterms(value)))
        if value and is_data and not (is_printed and _shown(value, str) not in (text, None)):
            return Lit(text) if is_printed and text[0] in "'\"" else value
    if is_printed:
        return Lit(text)
    raise Unreadable("its output is not a literal, a dataclass or a named tuple")


def _misspelled(value: Term, output: _Output, example: doctest.Example) -> str | None:
    """How the output has to be written, if that is not how it is."""
    shown = None if output.is_printed or value is NONE else _shown(value, repr)
    flags = sum(flag for flag, is_set in example.options.items() if is_set)
    flags |= doctest.NORMALIZE_WHITESPACE  # which a project may have set for all its doctests
    passes = shown is None or doctest.OutputChecker().check_output(example.want, shown, flags)
    return None if passes else shown


def _shown(value: Term, show: Callable[[object], str]) -> str | None:
    """None where a class, or the order of a set, has a say."""
    if any(node.head is Op.SET or is_constructor(node.head) for node in subterms(value)):
        return None
    return show(to_python(value))
