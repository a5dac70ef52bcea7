"""The claims in a docstring."""

import ast
import doctest
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice

from refold.languages.python.reading.claims import Claim, Place, Raises, Script, Unusable
from refold.languages.python.reading.expressions import Unreadable, expression_of, unreadable
from refold.languages.python.source import Source, tree_of
from refold.languages.source import LINE_BREAK, Span
from refold.terms.term import NONE, TRUE, Lit, Op, Term, app, is_constructor, subterms
from refold.terms.values import Refused, is_value, make_list, to_python

_PROMPT = re.compile(r"""(?<![^\r\n"'])[^\S\r\n]*(>>>[^\r\n]*)""")


class _Form(Enum):
    ECHOED = auto()
    PRINTED = auto()
    PRETTY = auto()  # by pprint, which sorts keys and breaks lines
    LINES = auto()  # each item printed in turn


@dataclass(frozen=True)
class _Output:
    term: Term
    form: _Form = _Form.ECHOED


def docstrings(tree: ast.Module) -> Iterator[ast.Constant]:
    """Those with a doctest, where `doctest` looks for them."""
    owners: list[ast.Module | ast.FunctionDef | ast.ClassDef] = [tree]
    for owner in owners:  # which grows
        match owner.body:
            case [ast.Expr(ast.Constant(str(text)) as docstring), *_] if ">>>" in text:
                yield docstring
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
    lines = (example.source + example.want).count("\n")
    breaks = list(islice(LINE_BREAK.finditer(text, start, docstring.end), lines))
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
    try:
        for output, text_shown in _paired(outputs, example):
            value = _value(text_shown, output, script)
            if len(outputs) == 1 and (due := _misspelled(value, output, example)):
                start = text.rfind(text_shown, place.span.start, place.span.end)
                is_mendable = start >= 0 and "\\" not in due
                change = (Span(start, start + len(text_shown)), due) if is_mendable else None
                yield Unusable(place, f"no code can pass it, since Python shows {due}", change)
            elif output.form is _Form.PRETTY:
                yield Claim(place, app(Op.EQ, output.term, value), TRUE)
            else:
                yield Claim(place, output.term, value)
    except Unreadable as reason:
        if any(map(script.mentions, statements)):
            yield Unusable(place, str(reason))


def _paired(outputs: list[_Output], example: doctest.Example) -> list[tuple[_Output, str]]:
    """Each with its text."""
    want = example.want.removesuffix("\n").replace("<BLANKLINE>", "")
    texts = [want] * len(outputs)
    if len(outputs) > 1 and want:
        texts = want.split("\n")
        if any(output.form is _Form.PRINTED for output in outputs) and len(texts) < len(outputs):
            texts = _words(want)
    if len(texts) != len(outputs):
        raise Unreadable("it is not clear which part of the output comes from which call")
    return list(zip(outputs, texts, strict=True))


def _words(text: str) -> list[str]:
    """What was printed side by side. A space inside brackets parts nothing."""
    words, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character.isspace() and depth <= 0:
            words.append("")
        else:
            words[-1] += character
    return words


def _read(statement: ast.stmt, place: Place, script: Script) -> list[_Output | Claim]:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [_, *_] as shown, [])):
            return [_Output(script.term(part), _Form.PRINTED) for part in shown]
        case ast.Expr(ast.Call(function, [tidied], _)) if (
            script.reader.names.outside(function) == "pprint.pprint"
        ):
            return [_Output(script.term(tidied), _Form.PRETTY)]
        case ast.Expr(value):
            return [_Output(script.term(value))]
        case ast.For(
            ast.Name(item), source, [ast.Expr(ast.Call(ast.Name("print"), [ast.Name(same)], []))]
        ) if item == same:
            return [_Output(app("list", script.term(source)), _Form.LINES)]
        case ast.Assert(test):
            return [script.truth(test, place)]
    raise unreadable(statement)


def _assigned(statements: list[ast.stmt], script: Script) -> list[Term]:
    return [script.term(s.value) for s in statements if isinstance(s, ast.Assign)]


def _value(text: str, output: _Output, script: Script) -> Term:
    """What Python would show as this text. Anything at all can be a string that was printed."""
    if output.form is _Form.LINES:
        printed = replace(output, form=_Form.PRINTED)
        return make_list([_value(line, printed, script) for line in text.splitlines()])
    is_printed = output.form is _Form.PRINTED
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
    shown = _shown(value, repr) if output.form is _Form.ECHOED and value is not NONE else None
    flags = sum(flag for flag, is_set in example.options.items() if is_set)
    flags |= doctest.NORMALIZE_WHITESPACE  # which a project may have set for all its doctests
    passes = shown is None or doctest.OutputChecker().check_output(example.want, shown, flags)
    return None if passes else shown


def _shown(value: Term, show: Callable[[object], str]) -> str | None:
    """None where a class, or the order of a set, has a say."""
    if any(node.head is Op.SET or is_constructor(node.head) for node in subterms(value)):
        return None
    try:
        return show(to_python(value))
    except (Refused, ValueError):
        raise Unreadable("its output is too long a number, or is nested too deeply") from None
