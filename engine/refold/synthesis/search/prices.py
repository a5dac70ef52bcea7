"""What each part of a program costs, in bits: the less likely it is, the more.

Real code has `+` fifteen times as often as `sorted`, so they cost 3 and 6. In a function with
"order" in its name, `sorted` is far likelier, and costs 2. `synthesis/words/` has the counts.
"""

from collections.abc import Iterable
from functools import cached_property
from math import log2

from refold.primitives.primitive import X
from refold.synthesis.words.description import Description
from refold.synthesis.words.mentions import mentions
from refold.synthesis.words.operations import Key
from refold.synthesis.words.prior import Prior
from refold.synthesis.words.stems import stems
from refold.terms.frozen import Value
from refold.terms.term import Lit, Op, Term, app, subterms

VARIABLE = 2
CONSTRUCTOR = 3
"""Also the cost of a function of the user's: whoever defines one means it to be used."""

NO_BOUND = 1_000
"""A cost that no program reaches."""

_LEAST = 2
_OF_ADDITION = 3.3
_TEMPERING = 0.6
_EVERYDAY = 6
"""Among operations of up to so many bits of rarity, libraries are more skewed than stubs are."""

_CONVERSIONS = "list", "keys", "tuple"
"""Python loops over a text, a set or a dictionary without writing these."""

_FIELD, _NAMED_FIELD, _UNUSED_FIELD = 3, 1, 2
_SIMPLEST_LITERAL, _DEAREST_LITERAL = 3, 20
_BITS_FOR_A_MARK = 2
_UNMENTIONED = 4
"""For a number that a docstring does not mention."""

_WORTH_OF_A_LIFT = 1.25
_WORTH_OF_A_WORD = 0.35
_CREDIT_FOR_A_NAME, _CREDIT_FOR_A_WORD = 0.4, 0.25
_UNUSED_QUOTATION, _MOST_QUOTED = 3, 2
_UNUSED, _UNUSED_THOUGH_NAMED = 6, 14
_NAMING_LIFT = 2.5
_UNNAMED, _GLIMPSE = 4, 4
_OF_ONE_ITEM = "len", "max", "min"
_BITS_THAT_HALVE_EFFORT = 3.5


def discounted(effort: int, bits: int) -> int:
    """The share of some effort for what is less likely by so many bits."""
    return int(effort * 0.5 ** (bits / _BITS_THAT_HALVE_EFFORT))


class Prices:
    def __init__(self, description: Description) -> None:
        self._description = description
        self.prior = Prior(description)
        self.by_name = Prior(Description(description.name))
        """The prior by the function's name alone."""
        self._operations: dict[Key, int] = {}

    def operation(self, key: Key) -> int:
        """Of a primitive, of one of its forms, or of a construct such as `Op.IF` or `Op.MAP`."""
        if key in _CONVERSIONS:
            return _LEAST
        if key not in self._operations:
            rarity = log2(self.prior.count(Op.ADD) / self.prior.count(key))
            rarity -= _WORTH_OF_A_LIFT * self._lift(key)
            bits = _OF_ADDITION + rarity - (1 - _TEMPERING) * min(rarity, _EVERYDAY)
            self._operations[key] = max(_LEAST, round(bits))
        return self._operations[key]

    def unnamed(self, key: Key) -> int:
        """The extra cost of a library's concept, such as a prime or a median, that no word names.

        The counts of those come from functions that do name them.
        """
        is_of_a_library = isinstance(key, str) and "." in key
        if is_of_a_library and self.has_words and not self.prior.names(key):
            return _UNNAMED
        return 0

    def literal(self, value: Value) -> int:
        """A mark of punctuation is cheap, since only those that the examples have are tried."""
        if isinstance(value, bool | None):
            return _SIMPLEST_LITERAL
        bits = min(self.prior.literal_bits(value), _DEAREST_LITERAL)
        if isinstance(value, str) and not any(map(str.isalnum, value)):
            bits = min(bits, _SIMPLEST_LITERAL + _BITS_FOR_A_MARK * max(0, len(value) - 1))
        elif value == -1:  # the counts do not see it in `xs[::-1]`, or in `n - 1`
            bits = self.prior.literal_bits(1) + 1
        if isinstance(value, int) and self._description.docstring and value not in self.suggested:
            bits += _UNMENTIONED if abs(value) > 1 else _UNMENTIONED / 4
        return max(_LEAST, round(bits))

    @property
    def unused_parameter(self) -> int:
        """Whoever writes a stub with a parameter means the body to use it."""
        return _UNUSED_THOUGH_NAMED if self._description.parameters else _UNUSED

    def field(self, name: str) -> int:
        """Of selecting a record's field, which is less if the words have its name."""
        return _NAMED_FIELD if self.mentions(name) else _FIELD

    def mentions(self, name: str) -> bool:
        return not self._words.isdisjoint(stems(name))

    def says(self, word: str) -> bool:
        """Whether the docstring or a type hint has it, just so."""
        texts = self._description.docstring, *self._description.hints
        return any(word in text for text in texts)

    def disagreement(self, body: Term, function: str | None = None) -> int:
        """The extra cost of a whole body, for the telling words that it leaves unexplained."""
        cost = round(_WORTH_OF_A_WORD * self.prior.agreement(body, function).unexplained)
        if self._quoted:
            texts = [str(node.value) for node in subterms(body) if isinstance(node, Lit)]
            missing = [own for own in self._quoted if not any(own in text for text in texts)]
            cost += _UNUSED_QUOTATION * len(missing)
        return cost

    def credit(self, body: Term, function: str) -> float:
        """The bits in favour of a whole body, for each word that it accounts for.

        Prices do not tell that: `max(xs, key=max)` has two cheap operations for the word "max" of
        `max_sum`, and none for the other.
        """
        if not self.has_words:
            return 0
        named = self.by_name.agreement(body, function).explained
        explained = self.prior.agreement(body, function).explained
        return _CREDIT_FOR_A_NAME * named + _CREDIT_FOR_A_WORD * explained

    def glimpses(self, body: Term, sequences: Iterable[Term]) -> int:
        """The extra cost of using no more of a sequence than its length or one of its items.

        Unless the words ask for that, they speak of the whole.
        """
        if not self.has_words:
            return 0
        nodes, cost = list(subterms(body)), 0
        for sequence in sequences:
            uses = [node for node in nodes if sequence in node.args]
            if uses and all(map(self._is_a_glimpse, uses)):
                cost += _GLIMPSE
        return cost

    def unused_fields(self, body: Term, fields: Iterable[str]) -> int:
        """The extra cost of leaving alone a field of the records that the words speak of."""
        named = [Lit(field) for field in fields if self.mentions(field)]
        return _UNUSED_FIELD * len(set(named).difference(subterms(body))) if named else 0

    def _is_a_glimpse(self, node: Term) -> bool:
        if node.head is Op.INDEX and isinstance(node.args[1], Lit):
            is_named = self._lift(app(Op.INDEX, X, node.args[1])) >= _NAMING_LIFT
            return not is_named and node.args[1].value not in self.suggested
        return node.head in _OF_ONE_ITEM and self._lift(node.head) < _NAMING_LIFT

    def _lift(self, key: Key) -> float:
        """A form such as `set(a).issubset(b)` also has that of its function."""
        if isinstance(key, Term) and isinstance(key.head, str) and "." in key.head:
            return max(self.prior.lift(key), self.prior.lift(key.head))
        return self.prior.lift(key)

    @cached_property
    def has_words(self) -> bool:
        return bool(self._description.docstring) or len(stems(self._description.name)) > 1

    @cached_property
    def suggested(self) -> list[Value]:
        """The numbers and strings that the task's words supply, the likeliest first."""
        return [value for value, _ in self.prior.constants]

    @cached_property
    def _quoted(self) -> list[str]:
        """The texts that the docstring quotes. If there are many, they are only examples."""
        found = dict.fromkeys(one.value for one in mentions(self._description))
        texts = [text for text in found if isinstance(text, str)]
        return texts if len(texts) <= _MOST_QUOTED else []

    @cached_property
    def _words(self) -> set[str]:
        return set(self._description.words())
