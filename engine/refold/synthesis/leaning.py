"""Finds out whether a program leans on something that its examples never vary.

`name[:-4]` fits "report.pdf" -> "report" and "notes.txt" -> "notes". Both cut between words, so the
plain reading is that a longer word changes nothing else: "report.pdff" gives "report". The program
gives "report.", so it leans on a width. Each test below varies one thing in that way.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from refold.synthesis import questions
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Inputs, Rows
from refold.synthesis.priors import bodies_of
from refold.synthesis.questions import Answer, essence, literals, words_in
from refold.synthesis.task import Question, Unvaried
from refold.synthesis.variation.texts import pieces
from refold.terms.matching import substitute
from refold.terms.spelling import integer
from refold.terms.term import NONE, App, Lit, Op, Term, subterms
from refold.terms.values import is_list, items_of, make_list, weight
from refold.terms.walk import rewrite, variables

_AT_AN_END: dict[object, tuple[int, ...]] = {Op.INDEX: (0, -1), Op.SLICE: (0, 1, -1)}
"""The positions that mean the same, however long a sequence is."""
_TWO_WORDS = re.compile(r"\w +\w")
_PAIR = 2
_MOST_ROWS, _MOST_WORDS = 4, 12

_Change = Callable[[str], str]


def leaning(
    scheme: Definitions, rows: Rows, probes: Sequence[Inputs], answer: Answer
) -> Question | None:
    """A question that varies what the program leans on, if it leans on anything."""
    body = bodies_of(scheme)
    found = chain(
        _on_key_order(rows, probes, answer),
        _on_a_word(body, rows, answer),
        _on_a_width(body, rows, answer),
        _on_single_words(rows, answer),
        _on_a_length(body, scheme[0].equations[-1].patterns, rows, answer),
        _on_a_number(rows, answer),
        _on_emptiness(rows, answer),
    )
    return next(found, None)


def _on_key_order(rows: Rows, probes: Sequence[Inputs], answer: Answer) -> Iterator[Question]:
    """Only the order of a result may follow that of the keys, and not even that for records."""
    dictionaries = [n for row in rows for n in subterms(App(Op.TUPLE, row)) if n.head is Op.DICT]
    orders = Counter(one.args[::2] for one in dictionaries if len(one.args[::2]) > 1)
    if not orders:
        return
    meaning = essence if max(orders.values()) > 1 else _symbols

    def reordered(row: Inputs) -> Term | None:
        return answer(tuple(rewrite(value, _first_entry_last) for value in row))

    for row in rows:
        old, new = answer(row), reordered(row)
        if old is not None and (new is None or meaning(old) != meaning(new)):
            asked = questions.between([answer, reordered], probes, list(rows))
            yield replace(asked or Question(row, ()), unvaried=Unvaried.KEY_ORDER)


def _on_a_word(body: Term, rows: Rows, answer: Answer) -> Iterator[Question]:
    """A word that the program spells out may be meant as a copy, if every input has it too."""
    for word in words_in(*_texts_in(body)):
        if all(word in words_in(*row) and word in words_in(output) for row, output in rows.items()):
            row, output = next(iter(rows.items()))
            yield from _if_changed(word, _longer, row, output, answer, Unvaried.FIELD)


def _on_a_width(body: Term, rows: Rows, answer: Answer) -> Iterator[Question]:
    """Where all the examples keep words whole, counting characters is not the plain reading."""
    if not _at_fixed_positions(body):
        return
    for row, output in rows.items():
        known = {_bare(word) for word in words_in(body, *row)}
        if not all(_bare(word) in known for word in words_in(output)):
            return
    for row, output in islice(rows.items(), _MOST_ROWS):
        for word in words_in(*_texts_in(*row))[:_MOST_WORDS]:
            if word.isalnum():  # and so no date
                yield from _if_changed(word, _longer, row, output, answer, Unvaried.WIDTH)


def _on_single_words(rows: Rows, answer: Answer) -> Iterator[Question]:
    """If spaces only ever stand beside other delimiters, nothing says that they are delimiters."""
    texts = [str(node.value) for node in _texts_in(*chain(*rows))]
    if any(map(_TWO_WORDS.search, texts)) or not any(" " in text.strip() for text in texts):
        return
    for row, output in islice(rows.items(), _MOST_ROWS):
        kept = {_bare(word) for word in words_in(output)}
        for word in words_in(*_texts_in(*row))[:_MOST_WORDS]:
            if word.isalpha() and _bare(word) in kept:
                yield from _if_changed(word, _twice, row, output, answer, Unvaried.WORDS)


def _on_a_length(
    body: Term, parameters: Sequence[Term], rows: Rows, answer: Answer
) -> Iterator[Question]:
    """In lists of one length, a position may count from either end, and a number be the length."""
    indexed = variables(*_at_fixed_positions(body))
    for position, column in enumerate(zip(*rows, strict=True)):
        if not all(map(is_list, column)):
            continue
        lengths = {len(list(items_of(value))) for value in column}
        if len(lengths) > 1 or min(lengths) <= _PAIR:
            continue
        if parameters[position] in indexed or Lit(min(lengths)) in subterms(body):
            items = [*items_of(column[0]), next(items_of(column[-1]))]
            longer = _with(next(iter(rows)), position, make_list(items))
            yield _question(longer, [answer(longer)], Unvaried.LENGTH)


def _on_a_number(rows: Rows, answer: Answer) -> Iterator[Question]:
    """A number that is always the same may stand in for a constant, or a constant for it."""
    for position, column in enumerate(zip(*rows, strict=True)):
        number = integer(column[0])
        if number is not None and len(rows) > 1 and len(set(column)) == 1:
            other = _with(next(iter(rows)), position, Lit(number + 1))
            yield _question(other, [answer(other)], Unvaried.FIELD)


def _on_emptiness(rows: Rows, answer: Answer) -> Iterator[Question]:
    """If None is the only empty value shown, nothing says that 0 is to be treated like it."""
    parts = list(subterms(App(Op.TUPLE, tuple(value for row in rows for value in row))))
    if [part for part in parts if isinstance(part, Lit) and not part.value] != [NONE]:
        return
    for row in rows:
        zero, one = (tuple(substitute(value, {NONE: Lit(n)}) for value in row) for n in (0, 1))
        if answer(zero) is answer(row) and answer(one) not in (None, answer(row)):
            yield _question(zero, [answer(zero)], Unvaried.EMPTINESS)


def _if_changed(
    word: str, change: _Change, row: Inputs, output: Term, answer: Answer, unvaried: Unvaried
) -> Iterator[Question]:
    """A question, unless changing a word in the inputs changes it just so in the result."""
    varied = tuple(_changed(word, change, value) for value in row)
    plain, given = _changed(word, change, output), answer(varied)
    if given is None or essence(given) is not essence(plain):
        yield _question(varied, [given, plain], unvaried)


def _changed(word: str, change: _Change, value: Term) -> Term:
    """With a word changed, wherever it stands and in any case."""
    changes: dict[Term, Term] = {}
    for node in subterms(value):
        if isinstance(node, Lit) and type(node.value) in (str, int) and not weight(node.value):
            own = pieces(str(node.value))
            text = "".join(change(p) if _bare(p) == _bare(word) else p for p in own)
            changes[node] = Lit(text if _is_text(node) else int(text))
    return substitute(value, changes)


def _longer(word: str) -> str:
    return word + word[-1]


def _twice(word: str) -> str:
    return f"{word} {word}"


def _at_fixed_positions(body: Term) -> list[Term]:
    """What a program indexes or slices at a constant distance from an end."""
    found = []
    for node in subterms(body):
        if node.head in _AT_AN_END:
            bounds = (integer(arg) for arg in node.args[1:3])
            if any(bound not in (None, *_AT_AN_END[node.head]) for bound in bounds):
                found.append(node.args[0])
    return found


def _question(inputs: Inputs, answers: Sequence[Term | None], unvaried: Unvaried) -> Question:
    return Question(inputs, tuple(one for one in answers if one is not None), unvaried)


def _with(row: Inputs, position: int, value: Term) -> Inputs:
    return *row[:position], value, *row[position + 1 :]


def _first_entry_last(node: Term) -> Term:
    return node.with_args((*node.args[2:], *node.args[:2])) if node.head is Op.DICT else node


def _texts_in(*terms: Term) -> list[Lit]:
    nodes = subterms(App(Op.TUPLE, terms))
    return [node for node in nodes if isinstance(node, Lit) and _is_text(node)]


def _is_text(node: Term) -> bool:
    return isinstance(node, Lit) and isinstance(node.value, str)


def _bare(word: str) -> str:
    return word.casefold().lstrip("0")


def _symbols(value: Term) -> Counter[str]:
    """What a value is written with, in no order."""
    return Counter("".join(literals(essence(value))))
