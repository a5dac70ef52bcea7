import pickle

from hypothesis import given
from hypothesis import strategies as st

from refold.budget import Budget
from refold.terms.generalisation import generalise
from refold.terms.matching import match, substitute
from refold.terms.term import Lit, Sym, Var, app
from refold.terms.values import make_list
from strategies import expressions
from support import term

complete = expressions.filter(lambda t: not t.partial)


def test_equal_terms_are_one_object_and_python_equals_are_not():
    assert term("f([1, x])") is term("f([1, *[x]])")
    assert len({Lit(1), Lit(True), Lit(1.0), Lit(0.0), Lit(-0.0), Sym("x"), Var("x")}) == 7


@given(expressions)
def test_pickling_gives_the_same_term(original):
    assert pickle.loads(pickle.dumps(original)) is original


def test_a_very_deep_term_pickles():
    deep = make_list([Lit(n) for n in range(50_000)])
    assert pickle.loads(pickle.dumps(deep)) is deep


@given(expressions, expressions)
def test_matching_undoes_substitution(a, b):
    x, y = Var("x"), Var("y")
    pattern = app("f", x, app("g", y, x))
    assert match([pattern], [substitute(pattern, {x: a, y: b})]) == {x: a, y: b}
    assert (match([pattern], [app("f", a, app("g", a, b))]) is None) == (a is not b)


@given(st.lists(complete, min_size=2, max_size=4), complete)
def test_each_term_is_an_instance_of_the_generalisation(terms, shared):
    column = tuple(app("f", t, shared, t) for t in terms)
    variables = {}
    general = generalise(
        column, lambda c: variables.setdefault(c, Var(f"v{len(variables)}")), Budget()
    )
    assert all(match([general], [t]) is not None for t in column)
    assert general.args[1] is shared and general.args[0] is general.args[2]
