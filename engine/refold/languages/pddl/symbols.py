"""The names in a PDDL domain or problem."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from refold.languages.pddl.forms import PARTS, WORD, Form, Node, Word, read_forms
from refold.languages.pddl.formulas import (
    ARITHMETIC,
    ASSIGNMENTS,
    COMPARISONS,
    CONNECTIVES,
    ELAPSED,
    MODALITIES,
    NUMBER,
    TIMES,
    TOTAL_TIME,
)
from refold.languages.pddl.scope import OBJECT, REQUIREMENTS
from refold.languages.pddl.sections import ACTIONS, SECTIONS
from refold.languages.source import Span
from refold.languages.symbols.table import Call, Category, Dialect, Key, Name, Role, Symbol, Table
from refold.languages.symbols.tokens import Mark, Token, tokens_in
from refold.planning.strips import is_variable

_SECTIONS = dict.fromkeys([*SECTIONS["domain"], *PARTS, *SECTIONS["problem"]])
_RESERVED = {*CONNECTIVES, *COMPARISONS, *ARITHMETIC, TOTAL_TIME}
_AROUND_FORMS = {*ASSIGNMENTS, *TIMES, *MODALITIES, "preference"}
"""Before words alone, these are the names of predicates."""

_COMMENT = re.compile(r"(?P<COMMENT>;[^\r\n]*)")
_TOKEN = re.compile(rf"{_COMMENT.pattern}|(?P<SIGN>[()])|(?P<NAME>{WORD.pattern})")
_Bound = Mapping[str, Span]
"""The scope of each variable."""


def tokens(text: str) -> Iterator[Token]:
    return tokens_in(text, Span(0, len(text)), _TOKEN)


def _table(_path: str, text: str) -> Table:
    table = Table(text)
    table.add_marks(tokens_in(text, Span(0, len(text)), _COMMENT))
    walk = _Walk(table)
    for node in read_forms(text).nodes:
        walk.section(node)
    table.names.sort(key=lambda name: name.span.start)
    return table


class _Walk:
    """Goes through a file's forms, and enters each name and keyword into its table."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def section(self, form: Node) -> None:
        if not isinstance(form, Form) or not form.head:
            return
        self.mark(form.items[0])
        self.table.blocks.append(form.span)
        match form.head, form.items[1:]:
            case "define", [Form(items=[Word(keyword) as first, Word() as name]), *sections]:
                self.mark(first)
                category = Category.DOMAIN if keyword == "domain" else Category.PROBLEM
                self.declare(name, category, keyword, form)
                for section in sections:
                    self.section(section)
            case ":domain", [Word() as name]:
                self.name(name, Category.DOMAIN)
            case ":requirements", words:
                for word in words:
                    self.mark(word)
            case ":types" | ":constants" | ":objects" as head, nodes:
                category = Category.TYPE if head == ":types" else Category.CONSTANT
                for word, type_ in self.typed(nodes):
                    self.declare(word, category, head[1:-1], word, type_)
            case ":predicates" | ":functions" as head, nodes:
                self.signatures(nodes, head[1:-1])
            case head, [Word() as name, *parts] if head in ACTIONS:
                self.action(name, parts, form)
            case ":derived", [Form(items=[Word() as name, *declared]), *body]:
                self.name(name, Category.PREDICATE)
                self.formulas(body, self.bind(declared, form)[0], form.span)
            case ":metric", [Word() as direction, *measure]:
                self.mark(direction)
                self.formulas(measure, {}, form.span)
            case _, nodes:
                self.formulas(nodes, {}, form.span)

    def signatures(self, nodes: Sequence[Node], keyword: str) -> None:
        rest = iter(nodes)
        for node in rest:
            match node:
                case Form(items=[Word() as name, *declared]):
                    self.header(name, Category.PREDICATE, keyword, declared, node)
                case Word(text) if text.startswith("-"):
                    self.type_after(node, rest)

    def action(self, name: Word, parts: Sequence[Node], form: Form) -> None:
        pairs = pairwise(parts)
        lists = (b for a, b in pairs if isinstance(a, Word) and a.text == ":parameters")
        declared = next(lists, None)
        nodes = declared.items if isinstance(declared, Form) else []
        bound = self.header(name, Category.ACTION, "action", nodes, form)
        for part in parts:
            if isinstance(part, Word):
                self.mark(part)
            elif part is not declared:
                self.formulas([part], bound, form.span)

    def header(
        self, name: Word, category: Category, keyword: str, nodes: Sequence[Node], form: Form
    ) -> _Bound:
        """Declares an action or a predicate, and returns the scope of its parameters."""
        bound, parameters = self.bind(nodes, form)
        label = f"({' '.join([name.text, *parameters])})"
        defined = self.name(name, category, Role.DEFINES)
        self.table.symbols.append(Symbol(defined, keyword, form.span, label, parameters))
        return bound

    def bind(self, nodes: Sequence[Node], form: Form) -> tuple[_Bound, tuple[str, ...]]:
        """Declares a form's parameters, and returns their scope and their labels."""
        typed = list(self.typed(nodes))
        for word, _ in typed:
            category = Category.VARIABLE if is_variable(word.text) else Category.CONSTANT
            self.name(word, category, Role.DEFINES, form.span)
        return {w.text: form.span for w, _ in typed}, tuple(w.text + type_ for w, type_ in typed)

    def typed(self, nodes: Sequence[Node]) -> Iterator[tuple[Word, str]]:
        """The names in `a b - t c`, each with its ` - t`."""
        waiting: list[Word] = []
        rest = iter(nodes)
        for node in rest:
            if isinstance(node, Word) and not node.text.startswith("-"):
                waiting.append(node)
            elif isinstance(node, Word):
                type_ = self.type_after(node, rest)
                yield from ((word, f" - {type_}") for word in waiting)
                waiting = []
        yield from ((word, "") for word in waiting)

    def type_after(self, dash: Word, rest: Iterator[Node]) -> str:
        joined = Word(dash.text[1:], Span(dash.span.start + 1, dash.span.end))
        return self.type(joined if joined.text else next(rest, None))

    def type(self, node: Node | None) -> str:
        if isinstance(node, Form) and node.head == "either":
            self.mark(node.items[0])
            return f"(either {' '.join(map(self.type, node.items[1:]))})"
        return self.name(node, Category.TYPE).key.text if isinstance(node, Word) else ""

    def formulas(self, nodes: Sequence[Node], bound: _Bound, section: Span) -> None:
        for node in nodes:
            if isinstance(node, Form):
                self.formula(node, bound, section)
            elif is_variable(node.text):
                self.name(node, Category.VARIABLE, scope=bound.get(node.text, section))
            elif NUMBER.fullmatch(node.text):
                self.mark(node, Mark.NUMBER)
            elif node.text in (ELAPSED, TOTAL_TIME):
                self.mark(node)
            else:
                self.name(node, Category.CONSTANT)

    def formula(self, form: Form, bound: _Bound, section: Span) -> None:
        head = form.items[0] if form.items else None
        if not isinstance(head, Word):
            return self.formulas(form.items, bound, section)
        rest = form.items[1:]
        if head.text in _RESERVED or _is_operator(head.text, rest):
            self.mark(head)
            self.table.blocks.append(form.span)
            match head.text, rest:
                case "forall" | "exists", [Form() as declared, *rest]:
                    bound = {**bound, **self.bind(declared.items, form)[0]}
                case "at" | "over", [Word("start" | "end" | "all") as when, *rest]:
                    self.mark(when)
        else:
            is_closed = self.table.text[form.end - 1] == ")"
            inside = Span(head.span.end + 1, form.end - 1 if is_closed else form.end)
            separators = tuple(node.span.end + 1 for node in rest)
            self.table.calls.append(Call(self.name(head, Category.PREDICATE), inside, separators))
        return self.formulas(rest, bound, section)

    def declare(
        self, word: Word, category: Category, keyword: str, node: Node, type_: str = ""
    ) -> None:
        name = self.name(word, category, Role.DEFINES)
        self.table.symbols.append(Symbol(name, keyword, node.span, word.text + type_))

    def name(
        self, word: Word, category: Category, role: Role = Role.USES, scope: Span | None = None
    ) -> Name:
        name = Name(Key(word.text, category, scope), word.span, role)
        self.table.names.append(name)
        return name

    def mark(self, node: Node, mark: Mark = Mark.KEYWORD) -> None:
        if isinstance(node, Word):
            start, end = node.span.start, node.span.end
            self.table.marks.append(Token(mark, self.table.text[start:end], start, 0))


def _is_operator(head: str, parts: Sequence[Node]) -> bool:
    """Whether a word that may also name a predicate is an operator here."""
    if head not in _AROUND_FORMS or all(isinstance(part, Word) for part in parts):
        return False
    if head in TIMES:  # `(at ?x (home ?x))` has an object fluent
        when = parts[0]
        return isinstance(when, Word) and bool(
            when.text in TIMES[head] or NUMBER.fullmatch(when.text)
        )
    return True


_ROOT_TYPE = Symbol(Name(Key(OBJECT, Category.TYPE), Span(0, 0)), "built-in", Span(0, 0), OBJECT)

DIALECT = Dialect(
    _table,
    re.compile(r"\??[^\s();,?\ufeff]*\Z"),
    str,
    {None: ["define", *_SECTIONS, *sorted(REQUIREMENTS)], Category.PREDICATE: CONNECTIVES},
    {_ROOT_TYPE.name.key: _ROOT_TYPE},
    completes_after_signs=True,
)
