"""Navigation, renaming, completion and signatures. `¦` is the cursor, and «…» what is expected."""

import re

import pytest

from refold.analysis.finding import apply_edits
from refold.analysis.registry import language_of
from refold.ide.completion import completions
from refold.ide.navigation import definition, references
from refold.ide.project import Project
from refold.ide.renaming import Refused, rename
from refold.ide.signatures import signature
from refold.ide.structure import outline

DOMAIN = """(define (domain d) (:types block - thing) (:constants table - block)
  (:predicates
    ; One stands on the other.
    (on ?x ?y - block) (clear ?x))
  (:action put :parameters (?a ?b - block) :precondition (clear ?a) :effect (on ?a table)))"""
THEORY = "predicate on(A, B)\npredicate above(A, B)\nrule up if on(X, Y) then above(X, Y)\n"


def opened(files):
    """The project, the cursor's offset, and the marked places."""
    sources, marked = {}, set()
    for path, text in files.items():
        plain = re.sub("[«»]", "", text)
        if "¦" in plain:
            own, offset = path, plain.index("¦")
        text = text.replace("¦", "")
        sources[path] = re.sub("[«»]", "", text)
        for number, found in enumerate(re.finditer("«(.*?)»", text)):
            marked.add((path, found.start() - 2 * number, found[1]))
    return Project(sources, own, language_of(own), list(sources)), offset, marked


# The first mark in each case is the definition.
SAME_NAME = {
    "a function, and not a parameter, a comment or a string": {
        "a.rps": 'def «f»(n) = «¦f»(n) # f\ndef g(f) = f("f")\nexample «`f`»(1) = 1'
    },
    "a parameter of one equation": {"a.rps": "def f([«x», *xs]) = «¦x» + f(xs)\ndef f(x) = x"},
    "through two imports, unless shadowed or unrelated": {
        "lib/c.rps": "def «f»(n) = n",
        "b.rps": 'import "lib/c.rps"',
        "a.rps": 'import "b.rps"\nexample «¦f»(1) = 1',
        "other.rps": 'import "lib/c.rps"\ndef g(n) = «f»(n)',
        "shadow.rps": 'import "b.rps"\ndef f(n) = f(n)',
        "apart.rps": "example f(1) = 2",
    },
    "a name that an imported file leaves open": {
        "a.rps": 'import "b.rps"\ndef «¦topof»(x) = x',
        "b.rps": "def clear(x) = «topof»(x)",
    },
    "a constructor, and not the type of that name": {
        "a.rps": "data Box = «Box»(Int) | Two(Box, Box)\ndef f(«¦Box»(n)) = n"
    },
    "a function with only examples": {"a.rps": "example «f»(1) = 1\nexample «¦f»(2) = 2"},
    "in a broken declaration": {"a.rps": "def «é»(n) = n\r\ndef g(n) = [«¦é»(n +\r\ndef h = «é»"},
    "a predicate, in any letter case": {
        "x/domain.pddl": "(define (domain d) (:predicates («on» ?x)) "
        "(:action on :effect («ON» a)))",
        "x/p.pddl": "(define (problem p) (:domain D) (:objects on) (:init («¦On» on)))",
        "x/q.pddl": "(define (problem q) (:domain d) (:goal (not («on» b))))",
        "y/domain.pddl": "(define (domain d) (:predicates (on ?x)))",
        "y/p.pddl": "(define (problem p) (:domain d) (:init (on a)))",
    },
    "an object of one problem": {
        "d.pddl": DOMAIN,
        "p.pddl": "(define (problem p) (:domain d) (:objects «a» - block) (:init (clear «¦a»)))",
        "q.pddl": "(define (problem q) (:domain d) (:objects a) (:init (clear a)))",
    },
    "a variable, and not a quantified one": {
        "d.pddl": "(define (domain d) (:action a :parameters («?x»)"
        " :precondition (and (p «¦?x») (forall (?x) (p ?x)))) (:action b :parameters (?x)))"
    },
    "a type": {
        "d.pddl": "(define (domain d) (:types «t» u) "
        "(:predicates (t ?x -«t» ?y - (either u «t»))))",
        "p.pddl": "(define (problem p) (:domain d) (:objects a - «¦t»))",
    },
    "a predicate of a theory that is called as a clause is": {
        "t.rules": "predicate «at»(A, B) symmetric «at»(B, A)",
        "p.rules": 'import "t.rules"\nproblem p at a(0, 0) given «at»(a, b) prove «¦at»(b, a)',
    },
    "a point of one problem": {
        "p.rules": "problem p at «a»(0, 0) prove on(«¦a», b)\nproblem q prove on(a, b)"
    },
    "a variable of one rule": {"t.rules": THEORY + "rule r if on(«X», Y) then on(Y, «¦X»)"},
}


@pytest.mark.parametrize("files", SAME_NAME.values(), ids=SAME_NAME)
def test_definition_references_and_renaming(files):
    project, offset, marked = opened(files)
    key = project.own.name_at(offset).key
    found = references(project, key)
    assert {
        (path, n.span.start, project.sources[path][n.span.start : n.span.end])
        for path, names in found.items()
        for n in names
    } == marked
    first = next(path for path, text in files.items() if "«" in text)
    place = definition(project, offset)
    assert (place.path, place.span.start) == min(m[:2] for m in marked if m[0] == first)
    new = "?new" if key.text[0] == "?" else "New" if key.text[0].isupper() else "new"
    edits = rename(project, offset, new)
    for path, text in files.items():
        wanted = re.sub("«.*?»", new, text).replace("¦", "")
        assert apply_edits(project.sources[path], edits.get(path, [])) == wanted


@pytest.mark.parametrize(
    ("files", "new", "reason"),
    [
        ({"a.rps": "def ¦f(n) = n\ndef g(n) = n"}, "g", "already has a meaning"),
        ({"a.rps": "def ¦f(n) = n\ndef g(x) = f(x)"}, "x", "already has a meaning"),
        ({"a.rps": "def f(¦n, m) = n"}, "m", "already has a meaning"),
        ({"a.rps": "def f(¦n) = g(n)"}, "g", "already has a meaning"),
        ({"a.rps": "def ¦f(n) = n", "b.rps": 'import "a.rps"\ndef h = g(1)'}, "g", "in b.rps"),
        ({"a.rps": "example ¦f([1]) = 1"}, "len", "already has a meaning"),
        ({"a.rps": "def ¦f(n) = n"}, "F", "cannot be the name of a function"),
        ({"a.rps": "def ¦f(n) = n"}, "", "cannot be the name"),
        ({"a.rps": "def f(¦n) = n"}, "_", "cannot be the name"),
        ({"a.rps": "def f(n) = ¦len(n)"}, "size", "comes with Refold"),
        ({"a.rps": "def f(n) = n # ¦f"}, "g", "no name here"),
        ({"a.rules": "import geometry\nproblem p prove ¦exist(a, b)"}, "g", "comes with Refold"),
        ({"a.rules": THEORY.replace("(X", "(¦X", 1)}, "x", "cannot be the name of a variable"),
        ({"d.pddl": DOMAIN.replace("(clear ?x", "(¦clear ?x")}, "ON", "already has a meaning"),
        ({"d.pddl": DOMAIN.replace("(clear ?x", "(¦clear ?x")}, "not", "cannot be the name"),
        ({"d.pddl": DOMAIN.replace("(clear ?x", "(¦clear ?x")}, "a b", "cannot be the name"),
        ({"d.pddl": DOMAIN.replace("(?a", "(¦?a")}, "c", "cannot be the name of a variable"),
    ],
)
def test_a_renaming_that_would_change_the_meaning_is_refused(files, new, reason):
    project, offset, _ = opened(files)
    with pytest.raises(Refused, match=reason):
        rename(project, offset, new)


def test_a_new_name_is_quoted_if_need_be():
    project, offset, _ = opened({"a.rps": "def ¦f(n) = f(n)\ndef g(x) = x"})
    for new, written in ("on-table", "`on-table`"), ("if", "`if`"), ("`x`", "x"):
        assert {edit.text for edit in rename(project, offset, new)["a.rps"]} == {written}


def test_an_import_leads_to_its_file_and_a_bundled_predicate_to_its_theory():
    project, offset, _ = opened({"a.rps": 'import "¦b.rps"', "b.rps": "def f = 1"})
    assert definition(project, offset).path == "b.rps"
    project, offset, _ = opened({"a.rules": "import geometry\nproblem p prove ¦exist(a, b)"})
    path, span = definition(project, offset)
    assert project.text(path)[: span.end].endswith("predicate exist")


@pytest.mark.parametrize(
    ("files", "first", "absent"),
    [
        ({"a.rps": "def g(m) = m\ndef f([x, *xs]) = 1 + ¦"}, ["x", "xs", "g", "f"], ["m"]),
        (
            {"a.rps": 'import "b.rps"\ndef f = on¦', "b.rps": "def `a-b` = 1"},
            ["f", "`a-b`"],
            ["on"],
        ),
        ({"a.rps": "data T = A | B(¦"}, ["T"], ["A", "len", "if"]),
        ({"a.rules": THEORY + "rule r if on(A, B), ¦"}, ["on", "above"], ["A", "up"]),
        ({"a.rules": THEORY + "rule r if on(A, B) then on(¦"}, ["A", "B"], ["X", "on"]),
        ({"d.pddl": DOMAIN.replace("(clear ?a", "(¦")}, ["on", "clear", "and"], ["put", "?a"]),
        ({"d.pddl": DOMAIN.replace("(clear ?a", "(clear ?¦")}, ["?a", "?b", "table"], ["?x"]),
        ({"d.pddl": DOMAIN.replace("?b - block", "?b - ¦")}, ["block", "object", "thing"], ["on"]),
        (
            {
                "d.pddl": DOMAIN,
                "p.pddl": "(define (problem p) (:domain d) (:objects a) (:init (p ¦",
            },
            ["a", "table"],
            ["on"],
        ),
        ({"d.pddl": "(define (domain d) (:pre¦))"}, ["define", ":requirements"], ["and"]),
    ],
)
def test_completion_offers_what_fits_nearest_first(files, first, absent):
    offered = [completion.text for completion in completions(*opened(files)[:2])[1]]
    assert offered[: len(first)] == first
    assert not set(absent) & set(offered)


@pytest.mark.parametrize(
    "text", ["def f = 1 # a ¦", "def f = 1 # a¦", 'def f = "a¦"', "def f = 1¦"]
)
def test_no_completion_in_comments_and_literals(text):
    assert completions(*opened({"a.rps": text})[:2])[1] == []


@pytest.mark.parametrize(
    ("files", "active", "remark"),
    [
        ({"a.rps": "# Two.\ndef f(a, [b, *c]) = 1\ndef g = f([1, 2], u(3, ¦"}, "[b, *c]", "Two."),
        ({"a.rps": "def k = 1 # Not f's.\ndef f(f1, f) = 1\ndef g = f(¦, 2)"}, "f1", ""),
        ({"a.rps": "def g = round(1.5, ¦)"}, "digits?", ""),
        ({"a.rules": THEORY + "problem p prove above(a, ¦"}, "B", ""),
        ({"d.pddl": DOMAIN.replace("a table", "a ¦")}, "?y - block", "One stands on the other."),
        (
            {"d.pddl": DOMAIN.replace("a table", "a¦ table")},
            "?x - block",
            "One stands on the other.",
        ),
    ],
)
def test_signature_help(files, active, remark):
    found = signature(*opened(files)[:2])
    span = found.parameters[found.active]
    assert (found.label[span.start : span.end], found.remark) == (active, remark)


def test_outlines():
    def names(entries):
        return [
            (s.name.key.text, *names(below)) if below else s.name.key.text for s, below in entries
        ]

    rps = "¦data T = A | B(Int)\nexample f(1) = 1\nexample f(2) = 1\ndef f(0) = 1\ndef f(n) = 1"
    assert names(outline(opened({"a.rps": rps})[0].own)) == [("T", "A", "B"), "f", "f"]
    domain = opened({"d.pddl": f"¦{DOMAIN}"})[0].own
    assert names(outline(domain)) == [("d", "block", "table", "on", "clear", "put")]
