"""The prover, against a naive one; the checker, against spoiled proofs; and the bundled rules."""

from dataclasses import replace
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget, StopReason
from refold.languages.rules.module import load
from refold.proving.checker import first_flaw
from refold.proving.figure import Figure
from refold.proving.proof import EQUALITY, FIGURE, GIVEN, Step
from refold.proving.prove import Obstacle, prove
from refold.proving.sketch import sketches
from refold.proving.theory import Problem
from refold.terms.term import App, Sym

THEORIES = [load({"a": f"import {name}"}, "a").theory for name in ("geometry", "olympiad")]
RULES = [(theory, rule) for theory in THEORIES for rule in theory.rules]
ARITIES = {"p": 1, "link": 2, "near": 2, "same": 2}
DECLARATIONS = """object thing(X) predicate same(X, Y) means thing(X) = thing(Y)
    predicate p(X) predicate link(X, Y) predicate near(X, Y) symmetric near(Y, X)"""


def atoms(names):
    def of(predicate):
        return st.tuples(st.just(predicate), *[st.sampled_from(names)] * ARITIES[predicate])

    return st.sampled_from(list(ARITIES)).flatmap(of)


@st.composite
def random_rules(draw):
    premises = draw(st.lists(atoms("XYZ"), min_size=1, max_size=3))
    return premises, draw(atoms(sorted({name for _, *args in premises for name in args})))


def written(facts):
    return ", ".join(f"{head}({', '.join(args)})" for head, *args in facts)


def naive_closure(facts, productions):
    """An equality of a thing with itself is always true, so a rule needs one premise besides."""
    known = set(facts)
    productions = [
        *productions,
        ([("near", *"XY")], ("near", *"YX")),
        ([("same", *"XY")], ("same", *"YX")),
        ([("same", *"XY"), ("same", *"YZ")], ("same", *"XZ")),
    ]
    names = {name for _, *args in facts for name in args}
    trivial = {("same", name, name) for name in names}
    while True:
        before = len(known)
        for (premises, conclusion), values in product(productions, product(names, repeat=3)):
            table = str.maketrans("XYZ", "".join(values))
            *wanted, new = (tuple(w.translate(table) for w in f) for f in (*premises, conclusion))
            if known | trivial >= set(wanted) and not trivial >= set(wanted):
                known.add(new)
        known -= trivial
        if len(known) == before:
            return known | trivial


@settings(max_examples=100)
@given(
    st.lists(random_rules(), min_size=1, max_size=4),
    st.lists(
        atoms("abcd").filter(lambda f: f[0] != "same" or f[1] != f[2]), min_size=1, max_size=7
    ),
)
def test_it_proves_just_what_a_naive_prover_does(rules, productions, facts):
    lines = [
        f"rule r{n} if {written(a)} then {written([b])}" for n, (a, b) in enumerate(productions)
    ]
    found = rules.module(
        f"{DECLARATIONS} {' '.join(lines)} problem a given {written(facts)} prove p(a)"
    )
    givens, expected = found.problems[0][0].givens, naive_closure(facts, productions)
    names = sorted({name for _, *args in facts for name in args})
    for head, arity in ARITIES.items():
        for args in product(names, repeat=arity):
            problem = Problem("a", givens, App(head, tuple(map(Sym, args))))
            attempt = prove(found.theory, problem, (), Budget())
            assert attempt.obstacle is (None if (head, *args) in expected else Obstacle.SATURATED)


def counterexamples(theory, rule, seed):
    """None if no figure was found for the IF part."""
    points = [each for each in rule.individuals if not each.ground]
    found = islice(sketches(theory, rule.needs, points, Budget(), seed), 3)
    figures = [Figure(theory, places) for places in found]
    if figures:
        return [f for f in figures if not all(f.allows(c, 1e-5) for c in rule.conclusions)]
    return None


@pytest.mark.parametrize(("theory", "rule"), RULES, ids=[rule.name for _, rule in RULES])
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_a_bundled_rule_holds_in_random_figures(theory, rule, seed):
    assert counterexamples(theory, rule, seed) == []


def test_random_figures_expose_a_rule_without_its_condition():
    rule = THEORIES[0].named["parallel_by_alternate_angles"]
    assert any(counterexamples(THEORIES[0], replace(rule, conditions=()), n) for n in range(4))


@pytest.mark.parametrize("name", ["bow_tie", "circuit", "training", "test"])
def test_each_sample_is_proved_and_no_spoiled_proof_passes(rules, name):
    found = rules.module(rules.sample(name))
    for problem, _ in found.problems:
        attempt = prove(found.theory, problem, (), Budget())
        proof = attempt.proof
        assert proof[-1].fact is problem.goal
        assert first_flaw(proof[:-1], problem, attempt.figure)
        for number, step in enumerate(proof):
            spoiled = [replace(step, premises=(number,))]
            if step.is_inference:
                spoiled += [Step(step.fact, rule) for rule in (GIVEN, FIGURE, EQUALITY)]
                spoiled += [replace(step, premises=step.premises[1:]), replace(step, rule="none")]
            for other in spoiled:
                changed = (*proof[:number], other, *proof[number + 1 :])
                assert first_flaw(changed, problem, attempt.figure) is other


ISOSCELES = "import geometry problem p at a(1, 3), b(0, 0), c(2, 0) "


@pytest.mark.parametrize(
    ("text", "obstacle"),
    [
        (ISOSCELES + "given eqs(a, b, a, c) prove eqa(a, b, c, a, c, b)", None),
        (ISOSCELES + "given exist(a, b) prove eqs(a, b, a, c)", Obstacle.SATURATED),
        (ISOSCELES + "given eqs(a, b, b, c) prove eqs(a, b, a, c)", Obstacle.FALSE),
        ("import geometry problem p given eqs(a, b, a, c) prove eqa(a, b, c, a, c, b)", None),
        (
            "import geometry problem p given right(a, b, c), right(b, c, a) prove eqs(a, b, a, c)",
            Obstacle.NO_FIGURE,
        ),
        (
            "import olympiad problem p given perp(a, d, b, c), perp(b, e, a, c), coll(d, b, c),"
            " coll(e, a, c) prove cyclic(a, b, d, e)",
            None,
        ),
        (
            "import olympiad problem p given s_angle(a, b, c, 30), s_angle(d, e, f, 30.0)"
            " prove eqangle(b, a, b, c, e, d, e, f)",
            None,
        ),
        (
            "import geometry problem p given eqa(b, a, c, a, c, d) prove para(a, b, d, c)",
            Obstacle.SATURATED,
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_the_figure_settles_order_but_never_an_equality(rules, text, obstacle):
    assert rules.attempt(text).obstacle is obstacle


def test_too_many_points_are_refused(rules):
    places = ", ".join(f"p{n}({n}, {n * n})" for n in range(60))
    givens = ", ".join(f"cong(p0, p{n}, p{n}, p0)" for n in range(1, 60))
    text = f"import olympiad problem p at {places} given {givens} prove cong(p0, p1, p1, p0)"
    assert rules.attempt(text).obstacle is Obstacle.TOO_LARGE


def test_a_long_chain_needs_no_stack_and_a_small_budget_stops_it(rules):
    links = ", ".join(f"link(n{n}, n{n + 1})" for n in range(2000))
    text = f"""predicate p(X) predicate link(X, Y) rule step if p(X), link(X, Y) then p(Y)
        problem far given {links}, p(n0) prove p(n2000)"""
    assert sum(step.is_inference for step in rules.attempt(text).proof) == 2000
    found = rules.module(text)
    attempt = prove(found.theory, found.problems[0][0], (), Budget(steps=1000))
    assert attempt.obstacle is StopReason.STEPS


def test_a_wrong_chunk_is_set_aside(rules):
    wrong = " chunk wrong if exist(A, B), exist(A, C) where B != C then eqs(A, B, A, C)"
    attempt = rules.attempt(
        ISOSCELES + "given exist(a, b), exist(a, c) prove eqs(a, b, a, c)" + wrong
    )
    assert attempt.obstacle is Obstacle.SATURATED
    assert [chunk.name for chunk in attempt.unfounded] == ["wrong"]
