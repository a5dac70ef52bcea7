"""The doctests and asserts of a file's functions, in the form that the sandbox runs.

An example belongs to the function whose docstring it is in. Elsewhere it belongs to each function
of the file that it calls: in the file's own docstring, at its top level, and in its tests.
"""

import ast
import doctest
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from refold.languages.python.examples.doctests import example_spans, flags_of
from refold.languages.python.examples.steps import Step, needed_before, steps_of_tests
from refold.languages.python.nodes import is_test
from refold.languages.python.reading.holes import Role, holes_in
from refold.languages.python.reading.stubs import is_empty
from refold.languages.python.source import Source, tree_of
from refold.languages.source import Span
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.outline import Outline, used_names

_MOST_NEIGHBOURS = 6


@dataclass(frozen=True)
class Exemplified:
    """A top-level function that has examples."""

    node: ast.FunctionDef
    excerpt: Excerpt
    examples: tuple[Example, ...]
    spans: tuple[Span, ...]
    """The place of each example."""
    outline: Outline


def exemplified(
    source: Source, flags: int = 0, hidden_modules: Collection[str] = (), path: str = ""
) -> list[Exemplified]:
    """The functions that have examples. The flags are those that doctests are run with."""
    functions = {own.name: own for own in source.tree.body if isinstance(own, ast.FunctionDef)}
    found: dict[str, list[tuple[Example, Span, set[str]]]] = {}
    doctests = []
    for owner, all_steps in _scripts(source, flags):
        steps = [own for own in all_steps if not _imports_from_here(own, path, functions)]
        doctests += [own.tree for own in steps if own.is_doctest]
        for position, step in enumerate(steps):
            if step.example is None:
                continue
            before = needed_before(step, steps[:position])
            names = {name for own in (*before, step) for name in used_names(own.tree)}
            rebound = {name for own in steps[:position] for name in own.bound}
            example = replace(step.example, before=tuple(own.code for own in before))
            for name in sorted((names - rebound) & functions.keys()):
                if owner not in (None, name):
                    continue
                with suppress(RecursionError):  # one that is nested too deeply gets no verdict
                    about = _with_call(example, step.tree, name)
                    found.setdefault(name, []).append((about, step.span, names))
    if not found:
        return []
    outline, results = Outline(source.tree, hidden_modules, doctests, _is_unfinished), []
    for name, node in functions.items():
        if name not in found:
            continue
        examples, spans, uses = zip(*found[name], strict=True)
        at_hand = _neighbours(node, source.tree) if _may_have_holes(node, source) else []
        if excerpt := outline.excerpt(name, sorted(set(at_hand).union(*uses))):
            results.append(Exemplified(node, excerpt, examples, spans, outline))
    return results


def _may_have_holes(function: ast.FunctionDef, source: Source) -> bool:
    span = source.span(function)
    text = source.text[span.start : span.end]
    return ("..." in text or "NotImplementedError" in text) and bool(holes_in(function))


def _neighbours(function: ast.FunctionDef, tree: ast.Module) -> list[str]:
    """The nearest helpers and constants above it, which a hole's filling may want.

    Only those count whose definition cannot fail, since that would end each run.
    """
    names = []
    for statement in tree.body[: tree.body.index(function)]:
        match statement:
            case ast.FunctionDef(name, given, decorator_list=[]) if not is_test(statement):
                if all(map(_is_literal, filter(None, [*given.defaults, *given.kw_defaults]))):
                    names.append(name)
            case ast.Assign([ast.Name(name)], value) if _is_literal(value):
                names.append(name)
            case ast.AnnAssign(ast.Name(name), _, ast.expr() as value) if _is_literal(value):
                names.append(name)
    return names[-_MOST_NEIGHBOURS:]


def _is_literal(value: ast.expr) -> bool:
    try:
        ast.literal_eval(value)
    except (ValueError, TypeError, OverflowError, RecursionError):
        return False
    return True


def _is_unfinished(function: ast.FunctionDef) -> bool:
    return is_empty(function) or any(hole.role is not Role.ENDING for hole in holes_in(function))


def _imports_from_here(step: Step, path: str, functions: Collection[str]) -> bool:
    """Whether it imports only the file's own functions, from the file or a package around it."""
    match step.tree.body:
        case [ast.ImportFrom(str(module), aliases, 0)]:
            is_around = f"/{module.replace('.', '/')}/" in f"/{path.removesuffix('.py')}/"
            return is_around and all(own.name in functions and not own.asname for own in aliases)
    return False


def _scripts(source: Source, flags: int) -> Iterator[tuple[str | None, Sequence[Step]]]:
    """Each run of statements that share their variables, with the function that it is about."""
    for owner in (source.tree, *source.tree.body):
        if isinstance(owner, ast.Module | ast.FunctionDef):
            text = ast.get_docstring(owner, clean=False) or ""
            if ">>>" in text:
                steps = _doctests(text, source.span(owner.body[0]), source, flags)
                yield getattr(owner, "name", None), list(steps)
    for steps_of_a_test in steps_of_tests(source):
        yield None, steps_of_a_test


def _doctests(text: str, docstring: Span, source: Source, flags: int) -> Iterator[Step]:
    try:
        examples = doctest.DocTestParser().get_examples(text, "")
    except ValueError:
        return
    for found, span in zip(examples, example_spans(examples, docstring, source.text), strict=True):
        own_flags = flags_of(found, flags)
        if own_flags & doctest.SKIP:
            continue
        try:
            tree = tree_of(found.source)
        except SyntaxError:
            return
        example = Example(found.source, (), found.want, found.exc_msg, own_flags)
        is_expression = len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr)
        if len(tree.body) == 1 and isinstance(tree.body[0], ast.Assert) and not found.want:
            yield Step(found.source, tree, span, Example(found.source), is_doctest=True)
        elif is_expression or (found.want and not _may_echo(tree)):
            yield Step(found.source, tree, span, example, is_doctest=True)
        else:
            yield Step(found.source, tree, span, is_doctest=True)


def _may_echo(tree: ast.Module) -> bool:
    """Whether an expression inside a statement may show its value, as one in a loop does."""
    values = (own.value for own in ast.walk(tree) if isinstance(own, ast.Expr))
    return not all(map(_is_print, values))


def _is_print(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Name("print")):
            return True
    return False


def _with_call(example: Example, tree: ast.Module, name: str) -> Example:
    calls = [own for own in ast.walk(tree) if isinstance(own, ast.Call)]
    calls = [own for own in calls if isinstance(own.func, ast.Name) and own.func.id == name]
    if len(calls) != 1:
        return example
    expected = None if example.raises else _expected(tree.body[-1], calls[0], example.want)
    return replace(example, call=ast.unparse(calls[0]), expected=expected)


def _expected(statement: ast.stmt, call: ast.Call, want: str | None) -> str | None:
    match statement:
        case ast.Expr(value) if value is call and want is not None:
            return _if_literal(want.strip() or "None")
        case ast.Assert(test):
            return _asserted(test, call)
        case ast.Expr(ast.Compare() as test) if want == "True\n":
            return _asserted(test, call)
    return None


def _asserted(test: ast.expr, call: ast.Call) -> str | None:
    match test:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]) if call in (left, right):
            return ast.unparse(right if left is call else left)
    return None


def _if_literal(text: str) -> str | None:
    try:
        (statement,) = tree_of(text).body
    except (SyntaxError, ValueError):
        return None
    is_literal = isinstance(statement, ast.Expr) and _is_literal(statement.value)
    return text if is_literal and "..." not in text else None
