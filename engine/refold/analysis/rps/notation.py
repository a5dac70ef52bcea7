"""The text of the equations under repair."""

from collections.abc import Sequence
from functools import cached_property

from refold.analysis.repair.layout import has_its_lines
from refold.languages.rps.module import File
from refold.languages.rps.printer import show, show_equation
from refold.languages.rps.reader import read
from refold.languages.source import Span, spliced
from refold.languages.written import Written
from refold.synthesis.repair.equations import definitions_in, holds_equations, is_equation, tree_of
from refold.terms.term import NIL, NONE, OMEGA, Op, Path, Term

_NO_BREAKS = 1_000_000


class Equations:
    language = "rps"

    def __init__(self, file: File, names: Sequence[str]) -> None:
        self.text, self._names = file.text, names
        functions = [file.functions[name] for name in names]
        self.tree = tree_of([function.definition for function in functions])
        self._located = [located for function in functions for _, located in function.equations]

    def span(self, path: Path) -> Span | None:
        if len(path) == 1:
            return self._located[path[0]].span
        return self._spans.get(path)

    def takes_lines(self, path: Path) -> bool:
        return len(path) == 1 and has_its_lines(self.text, self._located[path[0]].span)

    def is_closed(self, term: Term) -> bool:
        return False

    def show(self, term: Term, like: str = "") -> str:
        if is_equation(term):
            return show_equation(f"def {show(term.args[0], _NO_BREAKS)}", term.args[1], _NO_BREAKS)
        if holds_equations(term):
            return "\n".join(map(self.show, term.args))
        return show(term, _NO_BREAKS)

    def heading(self, path: Path) -> Path:
        return path[:1]

    def reads_as(self, span: Span, new: str, tree: Term) -> bool:
        text = spliced(self.text, [(span, new)])
        file = File("", text, read(text))
        wanted = definitions_in(tree)
        found = [one for one in file.definitions if one.name in self._names]
        return not set(file.broken("def")) & set(self._names) and set(found) == set(wanted)

    @cached_property
    def _spans(self) -> dict[Path, Span]:
        spans = {}
        for number, located in enumerate(self._located):
            right = located.declaration.right
            assert right is not None
            pending: list[tuple[Path, Written]] = [((number, 1), right)]
            for path, written in pending:  # which grows
                span = written.place.span.shifted(located.start)
                if self._has_its_own_text(written.term, span):
                    spans[path] = span
                pending += (((*path, step), part) for step, part in enumerate(written.parts))
        return spans

    def _has_its_own_text(self, term: Term, span: Span) -> bool:
        """The rest of a list has none, and nor has what is implied, such as a slice's bound."""
        text = self.text[span.start : span.end].lstrip("( \t")
        if term is NIL or term.head in (Op.CONS, Op.SPLICE):
            return text.startswith("[") and text.count("[") == text.count("]")
        if term is NONE or term is OMEGA:
            return text.startswith(show(term))
        return True
