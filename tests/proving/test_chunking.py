"""PCLEARN on the paper's example, and what has to hold of every chunk."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget
from refold.chunking.learners import decisions, ebl, pclearn
from refold.chunking.lemmas import lemmas
from refold.chunking.merging import Catalogue, are_same
from refold.chunking.recognition import recognise
from refold.chunking.training import merged, study
from refold.chunking.utility import UtilityMeter, candidates, worth_keeping
from refold.languages.rules.printer import show
from refold.proving.prove import prove
from refold.proving.tracing import derivation
from refold.terms.term import App, Sym, Var

# §3.3.1: first those of the rule that was applied, and then those that are justified.
OBJECTS = """s:bc s:ac s:cd s:fc a:bca a:dcf tr:abc tr:fcd
    :a :b :c :d :f s:ab s:df s:bd s:af
    a:bac a:baf a:abc a:abd a:dfc a:dfa a:fdc a:fdb a:bcf a:acd"""


def terms(text, leaf=Sym):
    pairs = (word.split(":") for word in text.split())
    return [App(head, tuple(map(leaf, args))) if head else leaf(args) for head, args in pairs]


def lessons_of(rules, text, learner=pclearn):
    found = rules.module(text)
    return found.theory, [study(found.theory, p, learner, Budget()) for p, _ in found.problems]


@pytest.fixture(scope="module")
def training(rules):
    return lessons_of(rules, rules.sample("training"))


def test_the_papers_recognisable_objects(rules):
    text = rules.sample("bow_tie")
    attempt, (problem, _) = rules.attempt(text), rules.module(text).problems[0]
    theory = attempt.figure.theory
    nodes = {show(attempt.proof[n].fact): step for n, step in decisions(attempt.proof, theory)}
    step = nodes["eqs(a, c, c, f)"]
    assert step.rule == "side_angle_side"
    applied = theory.named[step.rule].instance(step.binding)
    percept = recognise([*applied.premises, step.fact], problem.givens, attempt.figure, Budget())

    def key(found):
        return frozenset(found.args) if found.head == "tr" else theory.key(found)

    in_the_paper = (o for o in percept.objects if o.head in (None, "s", "a", "tr"))
    assert set(map(key, in_the_paper)) == set(map(key, terms(OBJECTS)))
    assert set(percept.additional) == set(terms("collinear:acf collinear:bcd exist:ab exist:df"))


def test_the_papers_chunk(rules):
    theory, (lesson, _) = lessons_of(rules, rules.sample("bow_tie"))
    (chunk,) = (m.rule for m in lesson.macros if show(m.node) == "eqs(a, c, c, f)")
    wanted = terms("eqs:ACCF eqs:BCCD collinear:ACF collinear:BCD", Var)
    assert theory.same(chunk.premises[0], wanted[0])
    assert set(map(theory.key, chunk.premises)) == set(map(theory.key, wanted))
    concluded = terms("eqa:ACBFCD cong:ABCFDC eqs:ABDF para:ABDF", Var)
    assert set(map(theory.key, chunk.conclusions)) >= set(map(theory.key, concluded))
    assert sum(fact.head == "cong" for fact in chunk.conclusions) == 1


def test_generalising_dissolves_what_no_rule_ties(rules):
    text = """predicate p(X, Y) predicate q(X, Y) predicate r(X) predicate s(X)
        rule idle if p(X, Y), s(X) then s(Y)
        rule one if p(X, Y) then q(X, Y)
        rule two if q(X, fixed) then r(X)
        problem same_twice given p(fixed, fixed) prove r(fixed)"""
    _, (lesson,) = lessons_of(rules, text, ebl)
    assert [show(f) for f in lesson.macros[0].rule.premises] == ["p(Fixed, fixed)"]


def test_ebl_goes_all_the_way_to_the_goal(rules):
    theory, lessons = lessons_of(rules, rules.sample("training"), ebl)
    macros = [(macro, lesson.problem.goal) for lesson in lessons for macro in lesson.macros]
    assert len(macros) > 20
    for macro, goal in macros:
        instance = macro.rule.instance(macro.binding)
        assert theory.same(instance.premises[0], macro.node)
        assert None not in derivation(theory, replace(instance, conclusions=(goal,)), Budget())[1]


def test_every_chunk_follows_from_the_rules(training):
    theory, lessons = training
    for chunk in candidates(theory, lessons, Budget()):
        assert None not in derivation(theory, chunk, Budget())[1]


@settings(max_examples=40)
@given(st.randoms())
def test_a_chunk_is_the_same_in_any_spelling_but_not_with_a_conclusion_less(training, random):
    theory, lessons = training
    chunk = random.choice([macro.rule for lesson in lessons for macro in lesson.macros])

    def respelled(facts):
        spelled = [App(f.head, random.choice(theory.spellings(f.head, f.args))) for f in facts]
        return tuple(random.sample(spelled, len(spelled)))

    other = chunk.instance(random.sample(chunk.individuals, len(chunk.individuals)))
    other = replace(
        other, premises=respelled(other.premises), conclusions=respelled(other.conclusions)
    )
    assert are_same(theory, chunk, other)
    assert not are_same(theory, chunk, replace(chunk, conclusions=chunk.conclusions[:1]))


def test_frequency_counts_problems(rules):
    theory, lessons = lessons_of(rules, rules.sample("bow_tie"))
    sources = merged(Catalogue(theory, Budget()), lessons)
    frequencies = {rule.name: len(problems) for rule, problems in sources.items()}
    assert frequencies == {"vertical_angles": 2, "side_angle_side": 2}


def test_a_chunk_gets_no_credit_for_its_only_source(rules):
    theory, (lesson, _) = lessons_of(rules, rules.sample("bow_tie"))
    chunk = UtilityMeter(theory, [lesson], Budget()).measure(
        lesson.macros[-1].rule, [lesson.problem]
    )
    assert (chunk.saved, chunk.spent) == (0, 0)


def test_the_chunks_that_are_kept_pay_on_other_problems(rules, training):
    theory, lessons = training
    chunks = worth_keeping(theory, lessons, Budget(60))
    assert all(chunk.utility > 0 for chunk in chunks)
    problems = [problem for problem, _ in rules.module(rules.sample("test")).problems]
    without, using = (
        [prove(theory, problem, [chunk.rule for chunk in kept], Budget()) for problem in problems]
        for kept in ([], chunks)
    )
    assert all(attempt.proof for attempt in using)
    assert all(step.rule in theory.named for a in using for step in a.proof if step.is_inference)
    assert sum(a.effort.matching for a in using) < 0.8 * sum(a.effort.matching for a in without)
    assert sum(a.effort.explored for a in using) < 0.6 * sum(a.effort.explored for a in without)


CHAIN = """predicate p(X) predicate q(X) predicate r(X) predicate s(X) predicate t(X) predicate u(X)
    rule one if p(X) then q(X)
    rule two if q(X) then r(X)
    rule three if r(X) then s(X)
    rule four if s(X) then t(X)
    problem chain given u(a), u(b), p(a) prove t(a)"""


def test_lemmas_span_two_rules_or_three_or_all_and_skip_what_is_between(rules):
    theory, (lesson,) = lessons_of(rules, CHAIN)
    found = lemmas(lesson.proof, theory, Budget())
    spans = ["".join(fact.head for fact in (*rule.premises, *rule.conclusions)) for rule in found]
    assert sorted(spans) == ["pr", "ps", "pt", "qs", "qt", "rt"]


def test_the_given_that_a_chunk_begins_with_is_explored_first(rules):
    text = f"{CHAIN} rule idle if u(X), t(X) then q(X) chunk leap if p(X) then t(X)"
    module = rules.module(text)
    ((problem, _),), ((chunk, _),) = module.problems, module.chunks
    attempts = [prove(module.theory, problem, kept, Budget()) for kept in ([], [chunk.rule])]
    assert [attempt.effort.explored for attempt in attempts] == [6, 1]
    assert [len(attempt.proof) for attempt in attempts] == [5, 5]


def test_a_circuit_has_chunks_of_its_own(rules):
    theory, lessons = lessons_of(rules, rules.sample("circuit"))
    sources = merged(Catalogue(theory, Budget()), lessons)
    (or_gate,) = (rule for rule, problems in sources.items() if len(problems) == 2)
    heads = sorted(fact.head for fact in or_gate.premises)
    assert heads == ["high", "inverter", "nand", "sound", "sound"]
    assert list(map(show, or_gate.conclusions)) == ["low(Not_a)", "high(Either)"]


def test_a_conclusion_about_a_name_that_no_premise_has_makes_no_chunk(rules):
    text = """object o(X) predicate same(X, Y) means o(X) = o(Y) predicate p(X) predicate q(X, Y)
        predicate r(X) predicate s(X)
        rule idle if p(X), s(X) then r(X)
        rule one if p(X), same(Y, Z) then q(X, Y)
        rule two if q(X, Y) then r(Y)
        problem any given p(a) prove r(b)"""
    _, (lesson,) = lessons_of(rules, text, ebl)
    assert lesson.proof
    assert lesson.macros == ()
