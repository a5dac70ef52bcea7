"""Conditions and effects. All of PDDL is checked, and the part that is STRIPS becomes literals.

    (and (clear ?x) (not (on ?x ?y)))    gives clear(?x), not on(?x, ?y)
    (or (clear ?x) (clear ?y))           gives nothing, and notes that `or` is beyond STRIPS

What is wrong or needs a requirement is entered in the scope, for `slips.py` to sort out.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from refold.languages.pddl.forms import Form, Node, Word
from refold.languages.pddl.scope import OBJECT, Match, Scope, Type, Unknown, WrongArity, WrongType
from refold.languages.pddl.sections import suggestion
from refold.languages.source import counted
from refold.planning.strips import EQUAL, Literal, is_variable

COST = "total-cost"
DURATION, ELAPSED, TOTAL_TIME = "?duration", "#t", "total-time"

NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
COMPARISONS = "<", "<=", ">", ">=", EQUAL
ARITHMETIC = "+", "-", "*", "/"
ASSIGNMENTS = "increase", "decrease", "assign", "scale-up", "scale-down"
CONNECTIVES = "and", "or", "not", "imply", "exists", "forall", "when"
TIMES = {"at": ("start", "end"), "over": ("all",)}
MODALITIES = {
    "always": (0, 1),
    "sometime": (0, 1),
    "within": (1, 1),
    "at-most-once": (0, 1),
    "sometime-after": (0, 2),
    "sometime-before": (0, 2),
    "always-within": (1, 2),
    "hold-during": (2, 1),
    "hold-after": (1, 1),
}
"""The operators of `:constraints`, each with how many times and then conditions it takes."""

_QUANTIFIERS = {"exists": ":existential-preconditions", "forall": ":universal-preconditions"}
_KEYWORDS = *CONNECTIVES, *ASSIGNMENTS, *TIMES, *MODALITIES, "preference"

Signatures = Mapping[str, tuple[Type, ...]]
Reader = Callable[[Node], list[Literal] | None]


@dataclass(frozen=True)
class Formulas:
    """Reads the formulas at one place in a file."""

    scope: Scope
    variables: Mapping[str, Type] = field(default_factory=dict)
    clocks: tuple[str, ...] = (TOTAL_TIME,)
    """The words that stand for times here."""
    is_temporal: bool = False
    """Whether a formula may say when it holds, as in a durative action or a constraint."""

    def condition(self, node: Node) -> list[Literal]:
        """The literals of a precondition or a goal, as far as it is a conjunction of them."""
        if not (form := self._formula(node)):
            return []
        head, parts = form.head, form.items[1:]
        if head == "and":
            return [literal for part in parts for literal in self.condition(part)]
        if head == "not":
            return self._negation(form)
        if head == EQUAL and not any(map(self._is_numeric, parts[:2])):
            self.scope.need(":equality", form)
            return self.atom(form, {EQUAL: ((OBJECT,), (OBJECT,))})
        if head == "or":
            self.scope.need(":disjunctive-preconditions", form, "`or`")
            for part in parts:
                self.condition(part)
        elif head == "imply":
            self.scope.need(":disjunctive-preconditions", form, "`imply`")
            self.parts(form, self.condition, self.condition)
        elif head in _QUANTIFIERS:
            self._quantified(form, _QUANTIFIERS[head], Formulas.condition)
        elif head in COMPARISONS:
            is_duration = parts and isinstance(parts[0], Word) and parts[0].text == DURATION
            requirement = None if is_duration else ":numeric-fluents"
            self.scope.need(requirement, form, "a numeric condition")
            self.parts(form, self.quantity, self.quantity)
        elif head == "when":
            self.scope.fault(form, "syntax", "`when` belongs in an effect")
        elif self._is_timed(form):
            self._timed(form, self.condition)
        elif head == "preference" and self._is_operator(form):
            self.scope.need(":preferences", form, "a preference")
            if parts and isinstance(parts[0], Word):  # its name
                self.parts(form, _skip, self.condition)
            else:
                self.parts(form, self.condition)
        elif self.is_temporal and head in MODALITIES and self._is_operator(form):
            times, conditions = MODALITIES[head]
            self.parts(form, *[self.quantity] * times, *[self.condition] * conditions)
        else:
            return self.fact(form)
        return []

    def effect(self, node: Node) -> list[Literal]:
        """The literals that an effect makes true, but for those under a condition."""
        if not (form := self._formula(node)):
            return []
        head = form.head
        if head == "and":
            return [literal for part in form.items[1:] for literal in self.effect(part)]
        if head == "not":
            return [literal.negated() for literal in self.parts(form, self._changed)]
        if head == "forall":
            self._quantified(form, ":conditional-effects", Formulas.effect)
        elif head == "when":
            self.scope.need(":conditional-effects", form, "`when`")
            self.parts(form, self.condition, self.effect)
        elif self._is_timed(form):
            self._timed(form, self.effect)
        elif head in ASSIGNMENTS and head not in self.scope.predicates:
            self._note_assignment(form)
            self.assignment(form)
        else:
            return self._changed(form)
        return []

    def fact(self, node: Node) -> list[Literal]:
        """The literal for a predicate with its arguments, in a list that is empty if it is none."""
        return self.atom(node, self.scope.predicates)

    def assignment(self, form: Form) -> None:
        """Checks `(assign FUNCTION VALUE)` and its kin, or `(= FUNCTION VALUE)` in `:init`."""
        if len(form.items) > 1 and self._is_object_fluent(form.items[1]):
            self.parts(form, self._value, self._value)
        else:
            self.parts(form, self.quantity, self.quantity)

    def quantity(self, node: Node) -> None:
        """Checks a numeric expression."""
        if isinstance(node, Word):
            if self._is_number(node.text):
                return
            if node.text[0].isalpha() and suggestion(node.text, self.scope.functions):
                self.atom(_bracketed(node), self.scope.functions)
            else:
                self.scope.misplaced(node, "expected a number or a function")
        elif node.head in ARITHMETIC:
            for part in node.items[1:]:
                self.quantity(part)
        elif node.head in self.scope.functions:
            self.atom(node, self.scope.functions)
        elif node.head == "is-violated":
            self.parts(node, _skip)
        elif node.head == TOTAL_TIME:
            self.parts(node)
        elif node.head in (*self.scope.predicates, *COMPARISONS, *CONNECTIVES, *ASSIGNMENTS):
            self.scope.misplaced(node, "expected a number or a function")
        else:
            self.atom(node, self.scope.functions)

    def parts(self, form: Form, *readers: Reader) -> list[Literal]:
        """Reads each of the form's parts with its reader, and checks that their numbers agree."""
        given, faults = form.items[1:], len(self.scope.faults)
        literals = []
        for read, part in zip(readers, given, strict=False):
            literals += read(part) or []
        if len(given) != len(readers) and len(self.scope.faults) == faults:
            message = f"`{form.head}` takes {counted(len(readers), 'part')}, not {len(given)}"
            surplus = given[len(readers) :]
            self.scope.fault(surplus[0] if surplus else form.items[0], "syntax", message)
        return literals

    def atom(self, node: Node, signatures: Signatures) -> list[Literal]:
        """Checks a predicate or a function against its signature, and gives it as a literal."""
        what = "function" if signatures is self.scope.functions else "predicate"
        if isinstance(node, Word) or not node.head or node.head in CONNECTIVES:
            self.scope.fault(node, "syntax", f"expected a {what} and its arguments, in brackets")
            return []
        name, *args = node.items
        assert isinstance(name, Word)
        wanted = signatures.get(name.text)
        misfit = next(filter(self._is_no_term, args), None)
        if wanted is None and self._has_formula(node):
            if name.text in _KEYWORDS:
                self.scope.misplaced(name, f"`{name.text}` cannot stand here")
            else:
                hint = suggestion(name.text, [*_KEYWORDS, *signatures])
                self.scope.fault(
                    name, "syntax", f"there is no {what} or keyword `{name.text}`{hint}"
                )
        elif wanted is None and self._is_value(name.text):
            self.scope.fault(node, "syntax", f"expected a {what} before `{name.text}`")
        elif wanted is None:
            self.scope.mismatches.append(Unknown(name, what, signatures))
        elif misfit:
            self.scope.misplaced(misfit, "expected an object or a variable")
        elif len(wanted) != len(args):
            self.scope.mismatches.append(WrongArity(node, len(wanted)))
        else:
            self._check_types(node, wanted)
        return [Literal(name.text, tuple([arg.text for arg in args if isinstance(arg, Word)]))]

    def _check_types(self, atom: Form, wanted: tuple[Type, ...]) -> None:
        """Notes whether the arguments fit. Only the first misfit counts: two may be swapped."""
        wrong = []
        for position, (arg, type_) in enumerate(zip(atom.items[1:], wanted, strict=True)):
            word, given = self._term(arg)
            if given and not self._fits(word, given, type_):
                wrong.append(WrongType(atom, position, word, given, type_))
        if wrong:
            self.scope.mismatches.append(wrong[0])
        else:
            self.scope.matches.append(Match(atom, wanted))

    def _fits(self, word: Word, given: Type, wanted: Type) -> bool:
        """Whether an argument fits. A variable of a wider type does: it narrows the action."""
        scope = self.scope
        if given == wanted or not all(type_ in scope.parents for type_ in (*given, *wanted)):
            return True
        if word.text in scope.objects:
            return scope.is_a(given, wanted)
        return scope.overlap(given, wanted)

    def _term(self, node: Node) -> tuple[Word, Type | None]:
        """An object, a variable or an object fluent: its name, and its type if that is known."""
        if isinstance(node, Form):
            self.scope.need(":object-fluents", node, "an object fluent")
            self.atom(node, self.scope.functions)
            return Word(node.head, node.span), self.scope.object_fluents.get(node.head)
        if is_variable(node.text):
            what, known = "variable", self.variables
        else:
            what, known = "object", self.scope.objects
        if node.text not in known:
            self.scope.mismatches.append(Unknown(node, what, known))
        return node, known.get(node.text)

    def _value(self, node: Node) -> None:
        """Checks a side of an assignment to an object fluent."""
        if self._is_no_term(node):
            self.scope.misplaced(node, "expected an object or a variable")
        elif isinstance(node, Form) or node.text != "undefined":
            self._term(node)

    def _is_no_term(self, node: Node) -> bool:
        """Whether a node cannot be an argument, since it is a number or a formula."""
        if isinstance(node, Form):
            return not self._is_object_fluent(node)
        if node.text in self.scope.objects or node.text in self.scope.doubtful:
            return False
        return node.text == ELAPSED or bool(self.scope.functions and NUMBER.fullmatch(node.text))

    def _is_value(self, word: str) -> bool:
        return is_variable(word) or self._is_number(word)

    def _is_object_fluent(self, node: Node) -> bool:
        """Whether a node uses a function whose values are objects, perhaps misspelt."""
        scope = self.scope
        if isinstance(node, Word) or not scope.object_fluents:
            return False
        if node.head in scope.functions or node.head in scope.predicates or node.head in _KEYWORDS:
            return node.head in scope.object_fluents
        return bool(suggestion(node.head, scope.object_fluents))

    def _is_number(self, word: str) -> bool:
        is_function = self.scope.functions.get(word) == ()
        return is_function or word in self.clocks or bool(NUMBER.fullmatch(word))

    def _is_numeric(self, node: Node) -> bool:
        if isinstance(node, Form):
            return not self._is_object_fluent(node)
        return node.text not in self.scope.objects and self._is_number(node.text)

    def _is_operator(self, form: Form) -> bool:
        """Whether its head, which is a keyword, is not a predicate of the same name."""
        return form.head not in self.scope.predicates or self._has_formula(form)

    def _has_formula(self, form: Form) -> bool:
        """Whether some part is a form that cannot be an argument."""
        forms = (part for part in form.items if isinstance(part, Form))
        return not all(map(self._is_object_fluent, forms))

    def _is_timed(self, form: Form) -> bool:
        """Whether it is `(at start …)` or the like, and not a use of a predicate `at`."""
        if not self.is_temporal or form.head not in TIMES:
            return False
        match form.items[1:]:
            case [Word(time), *_] if time in TIMES[form.head] and time not in self.scope.objects:
                return True
        return self._has_formula(form)

    def _timed(self, form: Form, read: Reader) -> None:
        def time(node: Node) -> None:
            if isinstance(node, Form) or node.text not in TIMES[form.head]:
                expected = " or ".join(f"`{word}`" for word in TIMES[form.head])
                self.scope.fault(node, "syntax", f"expected {expected}")

        self.parts(form, time, read)

    def _negation(self, form: Form) -> list[Literal]:
        inner = self.parts(form, self.condition)
        match form.items:
            case [_, Form() as denied] if denied.head in CONNECTIVES:
                self.scope.need(":disjunctive-preconditions", form, "`not` around a formula")
            case _ if inner and inner[0].predicate != EQUAL:
                self.scope.need(":negative-preconditions", form)
        return [literal.negated() for literal in inner]

    def _note_assignment(self, form: Form) -> None:
        match form.items:
            case [_, target, *_] if self._is_object_fluent(target):
                pass
            case [Word("increase"), Form(items=[Word(name)]) | Word(name), *_] if name == COST:
                self.scope.need(":action-costs", form)
            case _:
                self.scope.need(":numeric-fluents", form, "a numeric effect")

    def _changed(self, node: Node) -> list[Literal]:
        """The atom that an effect adds or deletes."""
        if isinstance(node, Form) and node.head in self.scope.derived:
            self.scope.fault(node, "type", f"`{node.head}` is derived, so no action can change it")
        return self.fact(node)

    def _quantified(
        self, form: Form, requirement: str, read: Callable[["Formulas", Node], list[Literal]]
    ) -> None:
        self.scope.need(requirement, form, f"`{form.head}`")
        match form.items[1:]:
            case [Form(items=declared), *_]:
                faults, inner = len(self.scope.faults), self.binding(declared)
                if len(self.scope.faults) == faults:
                    self.parts(form, _skip, lambda body: read(inner, body))
            case _:
                message = f"expected `({form.head} (VARIABLES) FORMULA)`"
                self.scope.fault(form.items[0], "syntax", message)

    def binding(self, declared: Sequence[Node]) -> "Formulas":
        """The reader for the formulas within reach of a list of variables."""
        return replace(self, variables={**self.variables, **self.scope.variables(declared)})

    def _formula(self, node: Node) -> Form | None:
        """The node as a form to read. None for `()`, and for what is no formula."""
        if isinstance(node, Word):
            self.scope.fault(node, "syntax", "expected a formula in brackets")
            return None
        return node if node.items else None


def _bracketed(word: Word) -> Form:
    """The form `(f)` for the word `f`: a function with no arguments needs no brackets."""
    form = Form("", word.span.start, word.span.end)
    form.items.append(word)
    return form


def _skip(_node: Node) -> None:
    """The reader for a part that is read elsewhere, or needs no check."""
