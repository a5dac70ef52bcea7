import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.finding import apply_edits
from refold.analysis.registry import PDDL, RPS, RULES, language_of
from refold.ide.formatting import formatting
from refold.languages.rps.printer import show_equation
from refold.languages.source import Fault
from refold_server.cli.format import format as format_command
from support import ROOT, module, term

FILES = [
    path
    for folder in ("samples", "engine/refold/library")
    for path in sorted(ROOT.glob(f"{folder}/**/*"))
    if language_of(path.name) in (RPS, RULES, PDDL)
]


def formatted(text, language):
    return apply_edits(text, formatting(text, language))


CASES = [
    (
        RPS,
        "\n\n# top\n  def  f( [x,* xs] ,n )=- x*f (xs [1 : ],{ 1:-n })#why \n\n\n\n"
        "def g=1 def h=[ ]",
        "# top\ndef f([x, *xs], n) = -x * f(xs[1:], {1: -n})  #why\n\ndef g = 1\ndef h = []\n",
    ),
    (
        RPS,
        "def f(n) =\n\tif not(n) then [\n\t\t1 , ...\n   ]\n # other\n\telse 'a  b'·`x y`\n  # end",
        "def f(n) =\n  if not (n) then [\n    1, ...\n  ]\n  # other\n"
        "  else 'a  b' · `x y`\n# end\n",
    ),
    (
        RULES,
        "import  geometry\nproblem p at a( 0,-1.5 ) given at(a,b),#one\nq(a) prove r (a)",
        "import geometry\nproblem p\n  at a(0, -1.5)\n  given at(a, b),  #one\n"
        "    q(a)\n  prove r(a)\n",
    ),
    (
        PDDL,
        "( DEFINE(domain d)(:action a :parameters(?x)\n;why\n:effect(and(p?x);one\n(q ) )))",
        "(DEFINE (domain d)\n  (:action a\n    :parameters (?x)\n    ;why\n"
        "    :effect (and (p ?x) ;one\n                 (q))))\n",
    ),
    (RPS, " \n", ""),
]


@pytest.mark.parametrize(("language", "before", "after"), CASES)
def test_the_style(language, before, after):
    assert formatted(before, language) == after
    assert formatted(after, language) == after
    saved = "\ufeff" + before.replace("\n", "\r\n")
    assert formatted(saved, language) == "\ufeff" + after.replace("\n", "\r\n")


def test_a_long_line_breaks_at_the_outermost_places():
    cases = " else ".join(f"if n == {i} then [{'n, ' * 8}n]" for i in range(4))
    lines = formatted(f"def f(n) = {cases}", RPS).splitlines()
    assert [line.split()[0] for line in lines] == ["def", "else", "else"]
    facts = " ".join(f"(on b{i} b{i + 1})" for i in range(40))
    lines = formatted(f"(define (problem p) (:domain d) (:init {facts}))", PDDL).splitlines()
    assert all(len(line) <= 100 and line.endswith(")") for line in lines)


def test_what_refold_writes_is_formatted_already():
    body = term(f"if n == 0 then [{'1000000, ' * 30}1] else if n then -(1) else f(n - 1)[::2]")
    text = show_equation("def f(n)", body) + "\n"
    assert formatting(text, RPS) == []


@settings(max_examples=60)
@given(st.sampled_from(FILES), st.randoms(use_true_random=True))
def test_any_spacing_keeps_the_meaning_and_the_comments_and_settles(path, random):
    language, text = language_of(path.name), path.read_text(encoding="utf-8")
    sign = ";" if language is PDDL else "#"
    gaps = [" "] * 12 + ["  ", "\t", "\n", "\n\n\n   ", f" {sign} it's (a) note\n"]
    pieces = rf"""{sign}.*\n|"[^"\n]*"|`[^`\n]*`|(\s+)"""
    messy = re.sub(pieces, lambda m: random.choice(gaps) if m[1] else m[0], text)
    tidy = formatted(messy, language)
    assert formatting(tidy, language) == []
    assert re.findall(rf"{sign}.*", tidy) == re.findall(rf"{sign}.*", messy)
    old, new = (language.editing.dialect().table("", t).names for t in (text, tidy))
    assert [name.key[:2] for name in old] == [name.key[:2] for name in new]
    if language is RPS:
        assert module(tidy).file.definitions == module(text).file.definitions


@settings(max_examples=100)
@given(st.sampled_from(FILES), st.randoms(use_true_random=True))
def test_half_typed_text_has_a_table_and_is_formatted_or_refused(path, random):
    language, text = language_of(path.name), path.read_text(encoding="utf-8")[:1_500]
    start = random.randrange(len(text))
    text = text[:start] + random.choice(["", *'()[`"?-:,=']) + text[start + random.randrange(40) :]
    for name in language.editing.dialect().table("", text).names:
        assert (
            name.key.text in text[name.span.start : name.span.end].lower() or language is not PDDL
        )
    if not isinstance(formatting(text, language), Fault):
        assert "".join(formatted(text, language).split()) == "".join(text.split())


def test_the_command(tmp_path):
    messy, broken, python = (tmp_path / name for name in ("a.rps", "b.pddl", "c.py"))
    messy.write_bytes(b"def f=1\r\n")
    broken.write_text("(define  (domain d)")
    python.write_text("x=1")
    run = CliRunner().invoke
    assert run(format_command, ["--check", str(messy)]).exit_code == 1
    assert messy.read_bytes() == b"def f=1\r\n"
    result = run(format_command, [str(tmp_path)])
    assert (result.exit_code, result.stdout) == (1, f"{messy}\n")
    assert "b.pddl:1:1: error: this bracket is not closed" in result.stderr
    assert messy.read_bytes() == b"def f = 1\r\n"
    assert (broken.read_text(), python.read_text()) == ("(define  (domain d)", "x=1")
    assert run(format_command, ["--check", str(messy)]).exit_code == 0
    assert run(format_command, [str(python)]).exit_code == 2
