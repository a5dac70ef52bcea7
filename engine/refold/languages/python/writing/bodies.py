"""Writes a scheme as the text of a function's body.

    def f([]) = 0                           return sum(item * item for item in items)
    def f([x, *xs]) = x * x + f(xs)

`write` takes these steps, all of them on terms but the last:

1. `schemes.py` makes statements, with loops for recursions, and shortens them to `idioms/`.
2. `conversions.py` converts the result, and `idioms/typed.py` drops needless ones.
3. `hoisting.py` names repeated work, and puts the loops of `collecting.py` first.
4. `generators.py` restates a list that is yielded.
5. The conversions and the guards that the `Manner` asks for are put first.
6. `idioms/conditions.py` rewords the tests, and `annotations.py` adds the types for a checker.
7. `statements.py` and `notation.py` make the text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from refold.languages.python.interface import Declared, Role
from refold.languages.python.shapes import Shape
from refold.languages.python.writing.annotations import annotated
from refold.languages.python.writing.collecting import as_expression
from refold.languages.python.writing.constructs import Locals, Py, block, when
from refold.languages.python.writing.conversions import on_nested_tuples, with_result
from refold.languages.python.writing.date_parser import (
    parser_lines,
    parsers_for,
    with_listed_formats,
)
from refold.languages.python.writing.generators import as_generator
from refold.languages.python.writing.hoisting import Hoister
from refold.languages.python.writing.idioms.conditions import with_plain_conditions
from refold.languages.python.writing.idioms.rewriting import idiomatic
from refold.languages.python.writing.idioms.typed import TypedIdioms
from refold.languages.python.writing.imports import Imports
from refold.languages.python.writing.inference import Types
from refold.languages.python.writing.known_types import hinted_types, shown_types
from refold.languages.python.writing.naming import Names
from refold.languages.python.writing.notation import Notation
from refold.languages.python.writing.schemes import SchemeWriter
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.statements import lines
from refold.languages.python.writing.wishes import Wishes
from refold.terms.lowering import lowered
from refold.terms.program import Definition, Example, Program, claim
from refold.terms.term import Op, Term, app, subterms
from refold.terms.types import Type
from refold.terms.values import class_of
from refold.terms.walk import names, rewrite

_AS_LEARNED = Shape()
_LINEAR_TIME = {
    Op.SLICE,
    Op.SPLICE,
    Op.IN,
    Op.NOT_IN,
    "count",
    "index",
    "prod",
    "sorted",
    "sum",
    "unique",
}


@dataclass(frozen=True)
class Manner:
    """The choices of how to write a scheme."""

    keeps_recursion: bool = False
    result: Shape = _AS_LEARNED
    has_nested_tuples: bool = False
    """Whether the nested lists of the scheme are tuples in Python."""
    listed: tuple[int, ...] = ()
    """The parameters that are first made into lists."""
    guards: tuple[tuple[Term, Term], ...] = ()
    """Each test on the parameters, and the statement that raises."""


@dataclass(frozen=True)
class Body:
    """The text that replaces a stub's body."""

    code: str
    """Neither indented nor formatted."""
    imports: tuple[tuple[str, str], ...]
    """Each name that it needs bound, and the full name of the module or the member for it."""
    weight: tuple[bool, int, int]
    """Less is better: whether it recurses, how deep its loops are nested, and its size."""


def write(
    scheme: Sequence[Definition],
    program: Program,
    examples: Sequence[Example],
    site: Site,
    manner: Manner,
) -> Body:
    """The body for a scheme, whose first definition is the function itself. It is not yet tried."""
    if manner.keeps_recursion and scheme[0].name not in scheme[0].mentions:
        scheme = lowered(scheme, program.functions)
    known = shown_types(site, examples)
    body = _statements(scheme, program, examples[-1], site, manner, known)
    if any(node.head is Op.FOLD for node in subterms(body)):  # where no statement can stand
        return write(lowered(scheme, program.functions), program, examples, site, manner)
    types = Types(body, known)
    body = with_plain_conditions(body, types)
    recurses, depth = any(definition.name in names(body) for definition in scheme), _depth(body)
    if site.is_hinted:
        body = annotated(body, Types(body, known | hinted_types(site)), site.returns)
    code, imports = _text(body, scheme[1:], site, Wishes(types, site.attributes))
    return Body(code, tuple(sorted(imports.needed.items())), (recurses, depth, len(code)))


def _statements(
    scheme: Sequence[Definition],
    program: Program,
    example: Example,
    site: Site,
    manner: Manner,
    known: Mapping[Term, Type],
) -> Term:
    """The block for a scheme: the first five steps."""
    parameters, new = site.parameters, Locals()
    classes = dict(zip(parameters, map(class_of, example.inputs), strict=True))
    writer = SchemeWriter(
        program.extended(scheme), scheme, site.selectors, new, classes, manner.keeps_recursion
    )
    body = with_result(writer.body(parameters), manner.result, new)
    if manner.has_nested_tuples:
        body = on_nested_tuples(body)
    while (changed := rewrite(body, TypedIdioms(Types(body, known), new))) is not body:
        body = idiomatic(changed, new)
    costly = [definition.name for definition in scheme]
    body = Hoister(new, Wishes(Types(body, known), site.attributes), costly)(body)
    body = rewrite(body, lambda node: as_expression(node, new))
    if site.yields:
        body = as_generator(body)
    listed = (app(Py.ASSIGN, parameters[i], app("list", parameters[i])) for i in manner.listed)
    return block(*listed, *(when(*guard) for guard in manner.guards), body)


def _text(
    body: Term, helpers: Sequence[Definition], site: Site, wishes: Wishes
) -> tuple[str, Imports]:
    function = site.function
    taken = {*site.bound, *function.parameters, function.receiver}
    nested = [_helper(definition, taken) for definition in helpers]
    parsers = parsers_for(body, taken)
    own_names = dict(zip(site.parameters, function.parameters, strict=True))
    naming = Names(own_names, sorted(taken), wishes)
    imported = {name: own for name, own in site.imported if own not in function.parameters}
    notation = Notation(
        naming,
        {declared.symbol: declared for declared in (*site.in_the_body, *nested, *parsers)},
        Imports(naming, imported),
        function.symbol if site.yields else None,
    )
    rows = [*parser_lines(parsers, notation), *lines(with_listed_formats(body), notation)]
    return "\n".join(rows), notation.imports


def _helper(definition: Definition, taken: set[str]) -> Declared:
    name = claim(["loop", "helper"], taken)
    return Declared(
        definition.name, name, Role.FUNCTION, ("",) * definition.arity, definition.arity
    )


def _depth(term: Term) -> int:
    """How deep its loops are nested. A loop's source is worked out before it, not inside it."""
    depths = [_depth(part) for part in term.args]
    if term.head in ("pairs", "cross"):
        return 2
    if term.head in (Py.EACH, Py.FOR):
        return max(depths[2], 1 + max(depths[0], depths[3]))
    if term.head in (Py.WHILE, Op.LAMBDA):
        return 1 + max(depths)
    is_extreme = term.head in ("max", "min") and len(term.args) == 1
    if term.head in _LINEAR_TIME or is_extreme:
        return max([1, *depths])
    return max(depths, default=0)
