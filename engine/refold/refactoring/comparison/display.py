"""The anti-instance of two functions as Python, for a hover.

def G(xs):
    total = x                   x ↦ 0 on the left, and 1 on the right
    for item in xs:
        total = F(total, item)  F ↦ lambda a, b: a + b, and lambda a, b: a * b
"""

import ast
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from refold.languages.python.nodes import parameters_of
from refold.languages.source import shortened
from refold.refactoring.comparison.draft import Draft, can_insert, present, runs
from refold.refactoring.comparison.parts import BLOCK, ITSELF, Body, name_of, walk
from refold.refactoring.comparison.sites import SIDES, Pairing, Site
from refold.refactoring.text import reindented
from refold.terms.program import claim

_WIDEST_VALUE = 60


@dataclass(frozen=True)
class Display:
    code: str
    values: tuple[tuple[str, str, str], ...]
    """Each variable, with what it stands for on either side."""


def display(pairing: Pairing) -> Display:
    left = pairing.bodies[0]
    taken = {name_of(v) for body in pairing.bodies for v in body.variables}
    own, draft = claim("GRS", taken), Draft(left)
    for part in left.parts:
        if part.term is ITSELF:
            draft.put(part, own)
    shown = _differences(pairing, pairing.site)
    sites = shown or []
    expressions = [s for s in sites if isinstance(s.parts[0].node, ast.expr) or _is_in_place(s)]
    statements = set(sites).difference(expressions)
    rows: dict[Hashable, tuple[str, str, str]] = {}

    def named(key: Hashable, letters: Sequence[str], ours: str, theirs: str) -> str:
        if key not in rows:
            rows[key] = claim(letters, taken), _brief(ours), _brief(theirs)
        return rows[key][0]

    uses = {}
    for site in expressions:
        values = [_value(pairing.bodies[side], site, side) for side in SIDES]
        uses[site] = named(tuple(values), "FHK" if _arguments(site) else "xyzuvw", *values)
    for site, name in reversed(uses.items()):
        arguments = [draft.take(argument.parts[0]) for argument in _arguments(site)]
        use = f"{name}({', '.join(arguments)})" if arguments else name
        draft.put(site.parts[0], f"{arguments[0]} = {use}" if _is_in_place(site) else use)
    for block, run in runs(pairing.site.below, statements):
        sides = (_statements(pairing.bodies[side], run, side) for side in SIDES)
        draft.put_lines(block, run, named(run[0], ["S", "T", "U"], *sides))
    body = "..." if shown is None else draft.take_lines(left.block.below)
    parameters = ", ".join(arg.arg for arg in parameters_of(left.node.args))
    keyword = "async def" if isinstance(left.node, ast.AsyncFunctionDef) else "def"
    code = f"{keyword} {own}({parameters}):\n{reindented(body, '', '    ')}"
    return Display(code, tuple(rows.values()))


def _differences(pairing: Pairing, site: Site) -> list[Site] | None:
    """The sites that get a name, outer ones first. None if this one cannot hold its own."""
    if site.is_common:
        return []
    is_block, found = site.parts[0].term.head == BLOCK, []
    is_expression = all(isinstance(p.node, ast.expr) and not p.is_sealed for p in site.parts)
    if site.variable is not None:
        if not is_expression and not _is_in_place(site):
            return None
        found.append(site)
    inner_sites = site.below if site.variable is None else _arguments(site)
    for inner in inner_sites:
        if (below := _differences(pairing, inner)) is None:
            if not is_block or not can_insert(pairing, inner, site.parts[0]):
                return [site] if is_expression else None
            below = [inner]
        found += below
    return found


def _is_in_place(site: Site) -> bool:
    """Whether a site is `x += a` opposite `x *= b`, which is shown as `x = F(x, …)`."""
    is_both = all(isinstance(part.node, ast.AugAssign) for part in site.parts)
    is_applied = site.variable is not None and len(site.below) == 2 and site.below[0].is_common
    return is_both and is_applied and site.below[0].parts == tuple(p.below[0] for p in site.parts)


def _arguments(site: Site) -> Sequence[Site]:
    """The arguments of a site's variable, if all of them can be shown outside it."""
    if site.variable is None:
        return ()
    inner = [one for one in site.below if not (one.is_common and one.is_callee)]
    is_open = all(
        not part.is_sealed and part.scope is whole.scope
        for argument in inner
        for part, whole in zip(argument.parts, site.parts, strict=True)
    )
    return inner if is_open or _is_in_place(site) else ()


def _value(body: Body, site: Site, side: int) -> str:
    """What a site's variable stands for on one side, as code."""
    draft, hoisted = Draft(body), walk(argument.parts[side] for argument in _arguments(site))
    taken = {getattr(p.node, "id", "") for p in site.parts[side].inside if p not in hoisted}
    names = [claim("abcd", taken) for _ in _arguments(site)]
    for argument, name in zip(_arguments(site), names, strict=True):
        draft.put(argument.parts[side], name)
    text = draft.take(site.parts[side])
    return f"lambda {', '.join(names)}: {text}" if names and not _is_in_place(site) else text


def _statements(body: Body, run: Sequence[Site], side: int) -> str:
    """What one side has in a run of statements, as code."""
    statements = present(run, side)
    return Draft(body).take_lines(statements) if statements else "pass"


def _brief(code: str) -> str:
    return shortened(" ".join(row.strip() for row in code.split("\n")), _WIDEST_VALUE)
