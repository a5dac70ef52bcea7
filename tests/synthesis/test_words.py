"""What a function's name and docstring tell the search."""

import math
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.jobs import run_now
from refold.primitives.primitive import X
from refold.primitives.registry import PRIMITIVES
from refold.synthesis.jobs import Folding, Searching
from refold.synthesis.words.description import Description
from refold.synthesis.words.operations import RECURSION, key_of
from refold.synthesis.words.prior import Prior
from refold.synthesis.words.stems import stems
from refold.terms.loops import loop_over
from refold.terms.term import NONE, Lit, Op, Term, Var, app

XS, N = Var("xs"), Var("n")
KEYS = [key_of(one, overload) for one in PRIMITIVES.values() for overload in one.overloads]
SILENT = Prior(Description())


def is_even(number: Term) -> Term:
    return app(Op.EQ, app(Op.MOD, number, Lit(2)), Lit(0))


def constants(name: str = "", docstring: str = "", parameters: tuple[str, ...] = ()) -> list:
    return [value for value, _ in Prior(Description(name, parameters, (), docstring)).constants]


@pytest.mark.parametrize(
    "text", ["removeDuplicates", "removing_duplicated2", "Removes the duplicates."]
)
def test_the_forms_of_a_word_have_one_stem(text):
    assert stems(text) == stems("remove duplicate")
    assert len(stems(text)) == 2


@pytest.mark.parametrize("name", ["target", "f", "my_func", "solve"])
def test_a_placeholder_name_says_nothing(name):
    prior = Prior(Description(name, ("x", "arg1"), (), "Write a function that returns the result."))
    assert not any(map(prior.lift, KEYS))
    assert prior.agreement(app("len", XS)).unexplained == 0


def test_the_name_counts_most_and_a_long_docstring_least():
    padding = "Old tape from rusty reels, kept beside wooden crates near damp cellar stairs, "
    named, short, long = (
        Prior(description).lift("sorted")
        for description in (
            Description("sort"),
            Description(docstring="Sort."),
            Description(docstring=padding + "sort."),
        )
    )
    assert named > short > long > 0


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("evens", is_even(X)),
        ("reverse_all", app(Op.SLICE, X, NONE, NONE, Lit(-1))),
        ("largest", "max"),
        ("distinct", "set"),
        ("median_age", "statistics.median"),
        ("starts_with", "startswith"),
        ("countwords", "split"),
        ("flatten", RECURSION),
    ],
)
def test_a_word_lifts_its_operation(name, key):
    assert Prior(Description(name)).lift(key) > 2


def test_counts_are_never_zero_and_follow_real_code():
    assert all(SILENT.count(key) > 0 for key in [*KEYS, Op.MAP, Op.FOLD, RECURSION, "unheard.of"])
    assert SILENT.count(Op.ADD) > SILENT.count("sorted") > SILENT.count("swapcase")
    assert SILENT.count(Op.LT) == SILENT.count(Op.GT)


@pytest.mark.parametrize(
    ("name", "docstring", "expected"),
    [
        ("top5", "", 5),
        ("every_fourth", "", 4),
        ("", "Twice as much.", 2),
        ("", "Free above 1,500 grams.", 1500),
        ("", "Adds 7.25 to it.", 7.25),
        ("", "It doesn't keep 'z', and it won't complain.", "z"),
        ("to_hours", "", 3600),
        ("circle_area", "", math.pi),
        ("", "Values between commas.", ","),
    ],
)
def test_words_supply_constants(name, docstring, expected):
    assert expected in constants(name, docstring)


@pytest.mark.parametrize(
    "docstring",
    [
        "Does it, e.g. 4711 for a big one.",
        "Does it.\n\nExample:\n    4711 is big",
        "Does it.\nfoo(3)\n4711",
        "Does it to 'width' and `height`.",
    ],
)
def test_examples_and_names_in_a_docstring_are_no_constants(docstring):
    assert not {4711, "width", "height"} & set(constants("foo", docstring, ("width",)))


def test_a_constant_costs_more_if_it_is_rare_or_long_unless_it_is_mentioned():
    costs = [SILENT.literal_bits(value) for value in (1, 10, 4711, 47114711)]
    assert costs == sorted(set(costs))
    assert SILENT.literal_bits(",") < SILENT.literal_bits("qx") < SILENT.literal_bits("qxqxqx")
    assert Prior(Description(docstring="Add 47114711.")).literal_bits(47114711) < costs[1]


def test_a_body_that_ignores_a_telling_word_leaves_it_unexplained():
    prior = Prior(Description("sum_evens"))
    right = prior.agreement(app("sum", loop_over(Op.FILTER, N, is_even(N), XS)))
    partial = prior.agreement(app("sum", XS))
    wrong = prior.agreement(app("len", XS))
    assert right.explained > partial.explained > wrong.explained
    assert 0 == right.unexplained < partial.unexplained < wrong.unexplained


def test_a_call_of_the_function_itself_is_a_recursion():
    prior, body = Prior(Description("flatten")), app("go", XS)
    assert prior.agreement(body, "go").explained > prior.agreement(body).explained


def test_the_parts_of_a_form_are_no_unusual_pair():
    assert SILENT.pair_bits(app(Op.EQ, XS, app("sorted", XS))) > -1


def test_unusual_pairs_are_marked_down():
    words, length = app("split", XS), app("len", XS)
    assert SILENT.pair_bits(app("max", words)) < 0 < SILENT.pair_bits(app("len", words))
    usual, unusual = (app(Op.MOD, length, divisor) for divisor in (Lit(2), app("len", N)))
    assert SILENT.pair_bits(unusual) + 1 < SILENT.pair_bits(usual)


@pytest.mark.parametrize(
    "value", [Decimal("0.5"), date(2020, 1, 2), math.inf, None, "\t\n", 7**9000], ids=type
)
def test_any_literal_has_a_cost(value):
    assert SILENT.literal_bits(value) > 0
    assert SILENT.agreement(Lit(value)).explained == 0


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(), st.text("'\"`.,-\t\n 019esum\\é٣"))
def test_any_text_gives_bounded_lifts(name, docstring):
    prior = Prior(Description(name, (name,), (docstring,), docstring))
    assert all(0 <= prior.lift(key) <= 8 for key in KEYS)
    assert all(0 < lift <= 8 and prior.literal_bits(value) > 0 for value, lift in prior.constants)


def descriptions(path: str, text: str) -> dict[type, Description]:
    """Those that the folding and the search are given. No search is run."""
    found = {}

    def runner(job):
        if isinstance(job, Folding | Searching):
            found[type(job)] = job.task.description
        return None if isinstance(job, Searching) else run_now(job)

    analyse({path: text}, path, runner)
    return found


METHOD = '''
from dataclasses import dataclass

@dataclass
class Crate:
    side: int

    def stacked(self, layers: int) -> float:
        """The height of a stack.

        >>> Crate(2).stacked(3)
        6

        It may topple.
        """
'''


def test_only_the_search_is_given_the_words_of_a_stub():
    found = descriptions("main.py", METHOD)
    assert found[Folding] == Description()
    assert found[Searching].name == "stacked"
    assert found[Searching].parameters == ("self", "layers", "side")
    assert found[Searching].hints == ("int", "float", "Crate")
    assert " ".join(found[Searching].docstring.split()) == "The height of a stack. It may topple."


def test_the_comment_above_the_examples_describes_a_function():
    text = "# Not this.\n\n# The biggest.\nexample peak([4, 9, 2]) = 9\nexample peak([7, 1]) = 7\n"
    assert descriptions("main.rps", text)[Searching] == Description(
        "peak", docstring="The biggest."
    )
