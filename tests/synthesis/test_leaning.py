"""A program is in doubt if it leans on what its examples never vary."""

import pytest

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.synthesis import questions
from refold.synthesis.leaning import leaning
from refold.synthesis.search.inputs import further_inputs
from refold.synthesis.task import Unvaried
from refold.terms.term import App, Lit
from refold.terms.values import from_python, to_python
from support import module

HOMES = [{"town": "Ely", "street": "Mill"}, {"town": "Bath", "street": "Quay"}]


def program(body):
    loaded = module(f"def f(x) = {body}").program
    return loaded, lambda inputs: value_within(5_000, App("f", inputs), loaded, Budget())


def doubt(body, *values):
    loaded, answer = program(body)
    given = [(from_python(value),) for value in values]
    rows = {row: answer(row) for row in given}
    assert None not in rows.values()
    return leaning((loaded.functions["f"],), rows, further_inputs(given, loaded, 20), answer)


@pytest.mark.parametrize(
    ("body", "values", "unvaried"),
    [
        ('join("/", values(x))', HOMES, Unvaried.KEY_ORDER),
        ("keys(x)[0]", [{"a": 1, "b": 2}, {"c": 5, "d": 0}], Unvaried.KEY_ORDER),
        ("x[3:]", ["en_cat", "fr_chien"], Unvaried.WIDTH),
        ('split(replace(x, ",", ""))', ["red, blue", "tea, jam, oat"], Unvaried.WORDS),
        ('split(x, ", ")', ["red, blue", "tea, jam, oat"], None),
        ("x[0] + x[1] + x[2]", [[1, 5, 2], [7, 7, 4]], Unvaried.LENGTH),
        ("sum(x) / 3", [[1, 5, 2], [7, 7, 4]], Unvaried.LENGTH),
        ('x[0] + " kg"', [("4", "kg"), ("12", "kg")], Unvaried.FIELD),
        ("if x[0] then x else x[1:]", [[None, 4], [3]], Unvaried.EMPTINESS),
        ("if x[0] then x else x[1:]", [[None, 4], [0]], None),
        ('x["town"] + x["street"]', HOMES, None),
        ("values(x)", [{"a": 1, "b": 2}, {"c": 5, "d": 0}], None),
        ("x[:3]", ["Tuesday", "Sun"], None),
        ("x[:4]", ["2011-05-06", "1987-12-30"], None),
        ("x[2]", [[1, 5, 2], [7, 7, 4, 0]], None),
        ('split(x, "_")[1]', ["en_cat", "fr_chien"], None),
    ],
)
def test_what_a_program_leans_on(body, values, unvaried):
    question = doubt(body, *values)
    assert (question and question.unvaried) is unvaried


def test_the_question_has_the_plain_reading_among_its_answers():
    question = doubt("x[3:]", "en_cat", "fr_chien")
    assert question.inputs == (Lit("enn_cat"),)
    assert list(map(to_python, question.answers)) == ["_cat", "cat"]


def test_no_question_is_about_the_rounding_of_floats():
    given = [(Lit(0.7),), (Lit(12.3),)]
    probes = further_inputs(given, program("x")[0], 60)
    thrice, summed = program("x * 0.3")[1], program("x * 0.1 + x * 0.2")[1]
    assert any(thrice(row) is not summed(row) for row in probes)
    assert questions.between([thrice, summed], probes, given) is None


def test_no_question_repeats_an_example():
    given = [(Lit(2),)]
    programs = [program("x")[1], program("x + 1")[1]]
    assert questions.between(programs, [(Lit(2.0),), (Lit(31),)], given).inputs == (Lit(31),)
