"""The repairs of one function as changes to its file, and the findings that offer them.

def total(xs):
    ^^^^^ found a repair for total: `result = 1` becomes `result = 0`; it fits 3 examples
    result = 1
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import unified_diff
from functools import cached_property

from refold.analysis.finding import Block, Code, Edit, Finding, Fix, Severity, Text, apply_edits
from refold.analysis.repair.anti_instance import anti_instance
from refold.analysis.repair.notation import Notation
from refold.analysis.repair.text import edits
from refold.languages.source import LINE_BREAK, Span, line_number, shortened
from refold.synthesis.repair.result import Repaired
from refold.synthesis.repair.subject import MAX_NODES
from refold.terms.term import Term

FOUND, SLIP, NONE = "repair-found", "example-slip", "no-repair"
_LONGEST_OUTLINE = 70


@dataclass(frozen=True)
class Offer:
    tree: Term
    edits: tuple[Edit, ...]
    confident: bool


@dataclass(frozen=True)
class Failing:
    """A function that fails an example, with what was found for it."""

    name: str
    head: Span
    whole: tuple[Span, ...]
    """Its definition and its failing examples. The fixes can be reached from these."""
    examples: Sequence[Span]
    """The place of each case."""
    evidence: str
    """How much there is, as in "3 examples"."""
    result: Repaired
    notation: Notation
    doubt: str = ""
    """Why no repair can be more than tentative, if there is such a reason."""
    elsewhere: Mapping[int, str] = field(default_factory=dict)
    """For each case that is in another file, its place in words."""
    hindrance: str = ""
    """Why no code could pass, if there is such a reason."""

    @cached_property
    def offers(self) -> list[Offer]:
        """The repairs that can be written, the best first."""
        found = ((one, edits(one.tree, self.notation)) for one in self.result.repairs)
        return [Offer(one.tree, own, one.confident and not self.doubt) for one, own in found if own]


def findings(failing: Failing, correction: Callable[[int, Term], Fix | None]) -> Iterator[Finding]:
    """`correction` gives the fix that makes an example expect another value."""
    if failing.offers:
        yield _found(failing)
    if slip := failing.result.slip:
        fix = None if slip.actual is None else correction(slip.case, slip.actual)
        span, why = failing.examples[slip.case], _why_a_slip(failing)
        which = f"example {failing.elsewhere.get(slip.case, '')}".strip()
        message = f"the {which} looks like the slip: {why}"
        yield Finding(span, SLIP, Severity.INFORMATION, message, fixes=(fix,) if fix else ())
    elif not failing.offers:
        message, stop = _why_none(failing), failing.result.stop
        yield Finding(failing.head, NONE, Severity.SILENT, message, also=failing.whole, stop=stop)


def _found(failing: Failing) -> Finding:
    (best, *others), notation = failing.offers, failing.notation

    def explain() -> list[Block]:
        blocks = [_difference(best, notation), *anti_instance(best.tree, notation)]
        if failing.doubt:
            blocks.append(Text(f"It is tentative, since {failing.doubt}."))
        for other in others:
            blocks += Text("Also fits", strong=True), _difference(other, notation)
        return blocks

    title = f"Repair {failing.name}{'' if best.confident else ' tentatively'}"
    fixes = [Fix(f"{title}: {_outline(best, notation)}", best.edits, best.confident)]
    fixes += (Fix(f"Repair instead: {_outline(one, notation)}", one.edits) for one in others)
    mark = "" if best.confident else " (tentative)"
    return Finding(
        failing.head,
        FOUND,
        Severity.INFORMATION,
        f"found a repair for {failing.name}; it fits {failing.evidence}{mark}",
        explain,
        tuple(fixes),
        failing.whole,
        lens="Repair" if best.confident else "",
    )


def _changed_lines(offer: Offer, notation: Notation) -> list[str]:
    """Those that go, with `-` before them, and those that come, with `+`."""
    text = notation.text.removeprefix("\ufeff")
    new = apply_edits(notation.text, offer.edits).removeprefix("\ufeff")
    lines = list(unified_diff(LINE_BREAK.split(text), LINE_BREAK.split(new), n=0, lineterm=""))
    return [line for line in lines[2:] if not line.startswith("@")]


def _difference(offer: Offer, notation: Notation) -> Block:
    return Code("\n".join(_changed_lines(offer, notation)), "diff")


def _outline(offer: Offer, notation: Notation) -> str:
    lines = _changed_lines(offer, notation)
    added = [line[1:].strip() for line in lines if line.startswith("+")]
    removed = [line[1:].strip() for line in lines if line.startswith("-")]
    words = " ".join(added) if added else f"remove {' '.join(removed)}"
    return shortened(words, _LONGEST_OUTLINE)


def _why_a_slip(failing: Failing) -> str:
    slip = failing.result.slip
    assert slip is not None
    if slip.contradicts is not None:
        line = line_number(failing.notation.text, failing.examples[slip.contradicts].start)
        where = failing.elsewhere.get(slip.contradicts, f"on line {line}")
        return f"the one {where} gives the same call another value"
    mends = "only an unlikely edit mends it" if failing.offers else "no small edit mends it"
    return f"the others hold, they run the same code, and {mends}"


def _why_none(failing: Failing) -> str:
    if failing.hindrance:
        return f"no repair for {failing.name}: {failing.hindrance}"
    if failing.result.stop:
        return f"repairing {failing.name} ended at {failing.result.stop.value}"
    if failing.result.is_too_large:
        return f"{failing.name} is too large to repair: the limit is {MAX_NODES:,} nodes"
    return f"no likely edit of {failing.name}, and no pair of edits, fits {failing.evidence}"
