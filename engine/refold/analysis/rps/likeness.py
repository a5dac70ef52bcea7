"""How two definitions are alike: their anti-instance, and what its variables stand for."""

from collections.abc import Iterator

from refold.analysis.finding import Block, Code, Table, Text
from refold.languages.rps.printer import brief, show_equation
from refold.synthesis.analogy.anti_unification import AntiInstance, Binding
from refold.synthesis.analogy.comparison import Comparison
from refold.synthesis.analogy.forms import SELF
from refold.terms.matching import rename
from refold.terms.program import fresh
from refold.terms.term import App
from refold.terms.walk import names, variables

_WIDTH = 72


def likeness(comparison: Comparison, pictured: bool = False) -> Iterator[Block]:
    """The explanation of a comparison: the best anti-instance, its bindings, and the others."""
    best, *others = comparison.ranked
    others = [one for one in others if any(body.args for body in one.term.args)]
    yield Text("Anti-instance", strong=True)
    yield Code(_show(best, comparison))
    if best.bindings:
        header = tuple(form.definition.name for form in comparison.forms)
        yield Table(header, tuple(_sides(binding) for binding in best.bindings))
    if pictured:
        from refold.analysis.rps.pictures import common_part

        yield from common_part(comparison)
    if others:
        yield Text("Runners-up", strong=True)
        yield Code("\n".join(f"{_show(other, comparison)}\n{_legend(other)}" for other in others))


def _show(general: AntiInstance, comparison: Comparison) -> str:
    taken = {*names(general.term), *(variable.name for variable in variables(general.term))}
    name = fresh("GRS", taken)
    pairs = zip(
        comparison.forms[0].equations, rename(general.term, {SELF: name}).args, strict=False
    )
    return "\n".join(show_equation(brief(App(name, e.patterns)), body, _WIDTH) for e, body in pairs)


def _sides(binding: Binding) -> tuple[str, ...]:
    """What a variable stands for in each of the two definitions."""
    sides = (brief(rename(side, {SELF: "G"})) for side in binding.sides)
    return tuple(f"{brief(binding.variable)} ↦ {side.replace(' - ', ' − ')}" for side in sides)


def _legend(general: AntiInstance) -> str:
    return "\n".join(f"  # {' or '.join(_sides(binding))}" for binding in general.bindings)
