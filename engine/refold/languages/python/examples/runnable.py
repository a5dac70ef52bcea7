"""The doctests and asserts of a file's functions, in the form that the sandbox runs.

An example belongs to the function whose docstring it is in. Elsewhere it belongs to each function
of the file that it calls: in the file's own docstring, at its top level, and in its tests. Those
of test files are given as `Tested`.
"""

import ast
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from refold.languages.python.examples import own_scripts
from refold.languages.python.examples.claims import Place
from refold.languages.python.examples.expectations import is_literal
from refold.languages.python.examples.steps import Script, Step
from refold.languages.python.examples.tested import Tested
from refold.languages.python.nodes import is_test
from refold.languages.python.reading.holes import Role, holes_in
from refold.languages.python.reading.stubs import is_empty
from refold.languages.python.top_level import TopLevel
from refold.languages.source import Span
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.outline import Outline
from refold.sandbox.piece import Piece

_MOST_NEIGHBOURS = 6

_Found = tuple[Example, Span, set[str]]
"""An example, with its place and the names that it uses."""


@dataclass(frozen=True)
class Exemplified:
    """A top-level function that has a body and examples."""

    node: ast.FunctionDef
    excerpt: Excerpt
    examples: tuple[Example, ...]
    spans: tuple[Span, ...]
    """The place of each example. For one in another file, it is the function's name."""
    outline: Outline
    elsewhere: tuple[Place, ...] = ()
    """The places of the last examples, which are in other files."""
    unread: int = 0
    """How many more places in those call the function, but cannot be run."""

    @property
    def hindrance(self) -> str:
        """Why no code could pass its examples, if that is hard to see."""
        codes = self.excerpt.function, *(example.code for example in self.examples)
        outputs = (example.want or "" for example in self.examples if not example.raises)
        if any(" \n" in own for own in outputs) and not any("print" in own for own in codes):
            return "an example's output ends in a space, which Python does not show"
        return ""

    def origin(self, position: int) -> Place | None:
        """For an example in another file."""
        position -= len(self.examples) - len(self.elsewhere)
        return self.elsewhere[position] if position >= 0 else None


def exemplified(
    statements: Sequence[TopLevel],
    flags: int,
    hidden_modules: Collection[str],
    path: str,
    tested: Mapping[str, Tested],
) -> list[Exemplified]:
    """The functions that have examples. The flags are those that doctests are run with."""
    functions = {own.node.name: own for own in statements if isinstance(own.node, ast.FunctionDef)}
    docstrings = list(own_scripts.docstrings(statements, flags))
    scripts = [*docstrings, *own_scripts.asserts(statements)]
    found = _by_function((_without_own_imports(own, path, functions) for own in scripts), functions)
    if not found and not tested:
        return []
    tree, results = statements[0].source.tree, []
    pieces = {own.node: own.once(_piece) for own in statements}
    doctests = (step.piece for script in docstrings for step, _ in script.steps)
    outline = Outline(tree, hidden_modules, doctests, pieces.__getitem__)
    for name, statement in functions.items():
        node = statement.node
        has_examples = name in found or name in tested
        if not has_examples or not isinstance(node, ast.FunctionDef) or statement.once(_is_stub):
            continue
        own = found.get(name, [])
        at_hand = _neighbours(node, tree) if statement.once(_roles_of_holes) else []
        if excerpt := outline.excerpt(name, set(at_hand).union(*(uses for _, _, uses in own))):
            examples, spans = tuple(one[0] for one in own), tuple(one[1] for one in own)
            function = Exemplified(node, excerpt, examples, spans, outline)
            if name in tested:
                function = _with_tests(function, tested[name], statement.source.name_span(node))
            if function.examples:
                results.append(function)
    return results


def _with_tests(function: Exemplified, tested: Tested, name: Span) -> Exemplified:
    usable = tested.usable(function.excerpt, function.outline)
    return replace(
        function,
        examples=function.examples + tuple(own.example for own in usable),
        spans=function.spans + (name,) * len(usable),
        elsewhere=tuple(own.place for own in usable),
        unread=tested.unread + len(tested.examples) - len(usable),
    )


def _by_function(scripts: Iterable[Script], functions: Collection[str]) -> dict[str, list[_Found]]:
    found: dict[str, list[_Found]] = {}
    for script in scripts:
        for step, span, before, variables in script.claims():
            names = step.piece.used.union(*(own.piece.used for own in before))
            codes = tuple(own.code for own in before)
            for name in names - variables:
                is_about = name in functions and script.owner in (None, name)
                if is_about and (example := step.about(name, codes)):
                    found.setdefault(name, []).append((example, span, names))
    return found


def _piece(statement: TopLevel) -> Piece:
    has_gap = any(role is not Role.ENDING for role in statement.once(_roles_of_holes))
    return Piece(statement.node, is_unfinished=has_gap or statement.once(_is_stub))


def _is_stub(statement: TopLevel) -> bool:
    return isinstance(statement.node, ast.FunctionDef) and is_empty(statement.node)


def _roles_of_holes(statement: TopLevel) -> list[Role]:
    may_have_holes = "..." in statement.text or "NotImplementedError" in statement.text
    if may_have_holes and isinstance(statement.node, ast.FunctionDef):
        return [hole.role for hole in holes_in(statement.node)]
    return []


def _neighbours(function: ast.FunctionDef, tree: ast.Module) -> list[str]:
    """The nearest helpers and constants above it, which a hole's filling may want.

    Only those count whose definition cannot fail, since that would end each run.
    """
    names = []
    for statement in tree.body[: tree.body.index(function)]:
        match statement:
            case ast.FunctionDef(name, given, decorator_list=[]) if not is_test(statement):
                if all(map(is_literal, filter(None, [*given.defaults, *given.kw_defaults]))):
                    names.append(name)
            case ast.Assign([ast.Name(name)], value) if is_literal(value):
                names.append(name)
            case ast.AnnAssign(ast.Name(name), _, ast.expr() as value) if is_literal(value):
                names.append(name)
    return names[-_MOST_NEIGHBOURS:]


def _without_own_imports(script: Script, path: str, functions: Collection[str]) -> Script:
    steps = [pair for pair in script.steps if not _imports_from_here(pair[0], path, functions)]
    return script if len(steps) == len(script.steps) else replace(script, steps=steps)


def _imports_from_here(step: Step, path: str, functions: Collection[str]) -> bool:
    """Whether it imports only the file's own functions, from the file or a package around it."""
    match step.statements:
        case [ast.ImportFrom(str(module), aliases, 0)]:
            is_around = f"/{module.replace('.', '/')}/" in f"/{path.removesuffix('.py')}/"
            return is_around and all(own.name in functions and not own.asname for own in aliases)
    return False
