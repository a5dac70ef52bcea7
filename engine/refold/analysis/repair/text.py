"""The changes to a text that turn a function into its repair, and touch nothing else.

    distance = a-b  # may be negative      ->      distance = abs(a-b)  # may be negative

Only the differences are written, and in them whatever the old code had keeps its old text. Each is
written with the fewest parentheses with which the file reads back as the repair that was verified.
"""

import re
from collections.abc import Iterator
from itertools import chain, combinations, islice

from refold.analysis.finding import Edit
from refold.analysis.repair.layout import margin_at, with_old_lines, with_old_spacing
from refold.analysis.repair.notation import Notation
from refold.languages.source import LINE_BREAK, Span, line_ending
from refold.synthesis.repair.differences import Difference, differences
from refold.terms.term import NONE, Lit, Op, Path, Term, Var
from refold.terms.walk import Recursion, at, each, put, run

_STAND_IN = re.compile(r"kept_(\d+)_part")
_MOST_TRIALS = 64


def edits(repaired: Term, notation: Notation) -> tuple[Edit, ...] | None:
    """None if the repair cannot be written."""
    found = []
    for difference in differences_in(repaired, notation):
        wanted = put(notation.tree, difference.path, difference.new)
        texts = islice(_texts(difference, notation), _MOST_TRIALS)
        change = next((one for one in texts if notation.reads_as(*one, wanted)), None)
        if change is None:
            return None
        found.append(_narrowed(*change, notation.text))
    return tuple(sorted(found, key=lambda edit: edit.span))


def differences_in(repaired: Term, notation: Notation) -> list[Difference]:
    def has_room(path: Path) -> bool:
        """What shares its line can only give way to one line."""
        if notation.span(path) is None:
            return False
        return notation.takes_lines(path) or _is_a_line(notation.show(at(repaired, path)))

    return differences(notation.tree, repaired, lambda path: bool(notation.span(path)), has_room)


def _is_a_line(code: str) -> bool:
    return bool(code) and "\n" not in code


def _texts(difference: Difference, notation: Notation) -> Iterator[tuple[Span, str]]:
    """The ways to write a difference, the plainest first."""
    span, text = notation.span(difference.path), notation.text
    if span is None:
        return
    old, kept = text[span.start : span.end], list[Path]()
    template = notation.show(run(_abstracted(difference.new, difference, kept, notation)), old)
    olds = [_old_text(path, notation) for path in kept]
    takes_lines = notation.takes_lines(difference.path)
    has_its_shape = difference.old.args == difference.new.args and bool(difference.old.args)
    parts = [n for n, path in enumerate(kept) if _may_need_parentheses(path, notation)]
    loose = [n for n in parts if at(notation.tree, kept[n]).head is not Op.TUPLE]
    whole = [] if takes_lines else [len(kept)]
    if has_its_shape and not takes_lines:  # only an operator or a name changes
        new = _filled(template, olds, text, span, takes_lines)
        yield span, with_old_spacing(old, f"({new})" if _bare(old) != old else new)
    for chosen in _subsets([*parts, *whole]):
        bare = [_bare(one) if n in loose else one for n, one in enumerate(olds)]
        enclosed = [f"({one})" if n in chosen else one for n, one in enumerate(bare)]
        new = _filled(template, enclosed, text, span, takes_lines)
        if takes_lines:
            yield with_old_lines(text, span, new)
            continue
        new = f"({new})" if len(kept) in chosen else new
        yield span, with_old_spacing(old, new)
        yield span, new


def _abstracted(
    term: Term, difference: Difference, kept: list[Path], notation: Notation
) -> Recursion[Term]:
    """The term with a numbered stand-in for each part that the old text has. `kept` gets those."""
    if (path := _old_place(term, difference, notation)) is not None:
        kept.append(path)
        return Var(f"kept_{len(kept) - 1}_part")
    if notation.is_closed(term):
        return term
    cells = [term]
    while term.head is Op.CONS and cells[-1].args[1].head is Op.CONS:  # one list, and not several
        cells.append(cells[-1].args[1])
    own = [*(cell.args[0] for cell in cells[:-1]), *cells[-1].args]
    args = yield each(_abstracted(arg, difference, kept, notation) for arg in own)
    new = cells[-1].with_args(args[len(cells) - 1 :])
    for item in reversed(args[: len(cells) - 1]):
        new = term.with_args((item, new))
    return new


def _old_place(term: Term, difference: Difference, notation: Notation) -> Path | None:
    """Where the old text has a term: within the difference, or else anywhere."""
    if term is NONE or not (term.args or isinstance(term, Lit)):
        return None
    within = (path for path in difference.kept if at(notation.tree, path) is term)
    elsewhere = _places_of(term, notation.tree) if term.args else ()
    return next((path for path in chain(within, elsewhere) if notation.span(path)), None)


def _places_of(term: Term, tree: Term) -> Iterator[Path]:
    pending: list[tuple[Path, Term]] = [((), tree)]
    for path, node in pending:  # which grows
        if node is term:
            yield path
        elif node.size > term.size:
            pending += (((*path, step), arg) for step, arg in enumerate(node.args))


def _old_text(path: Path, notation: Notation) -> str:
    """The later lines of a statement lose its margin."""
    span, text = notation.span(path), notation.text
    assert span is not None
    own = text[span.start : span.end]
    if not notation.takes_lines(path):
        return own
    margin = margin_at(text, span.start)
    return "\n".join(line.removeprefix(margin) for line in LINE_BREAK.split(own))


def _filled(template: str, parts: list[str], text: str, span: Span, takes_lines: bool) -> str:
    """With the parts in place of their stand-ins, and the margin and line ending of the span."""
    newline = line_ending(text, span.start)
    lines: list[str] = []
    for line in template.split("\n"):
        if takes_lines and (alone := _STAND_IN.fullmatch(line.lstrip())):
            rows = parts[int(alone[1])].split("\n")
            lines += (line.removesuffix(alone[0]) + row if row.strip() else "" for row in rows)
        else:
            lines.append(_STAND_IN.sub(lambda found: parts[int(found[1])], line))
    margin = margin_at(text, span.start)
    return newline.join([lines[0], *(margin + line if line else "" for line in lines[1:])])


def _may_need_parentheses(path: Path, notation: Notation) -> bool:
    return len(path) > 1 and not notation.takes_lines(path)


def _bare(text: str) -> str:
    """Without parentheses round all of it. If they were no pair, the result does not read back."""
    depths, depth = [], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        depths.append(depth)
    is_enclosed = text.startswith("(") and all(depths[:-1]) and not LINE_BREAK.search(text)
    return text[1:-1].strip() if is_enclosed else text


def _subsets(items: list[int]) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def _narrowed(span: Span, new: str, text: str) -> Edit:
    """Without the whole words and lines at either end that stay the same."""
    old = text[span.start : span.end]
    before = _in_common(old, new)
    after = _in_common(old[before:][::-1], new[before:][::-1])
    return Edit(Span(span.start + before, span.end - after), new[before : len(new) - after])


def _in_common(a: str, b: str) -> int:
    """The length of their common start, where that cuts no word and no line break in two."""
    length = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    length = min(len(a), len(b)) if length is None else length
    while length and (a[length - 1].isalnum() or a[length - 1] in "_\r\n"):
        length -= 1
    return length
