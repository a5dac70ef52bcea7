"""A built-in's name may have dots. Nothing else in `.rps` may."""

import pytest

from refold.analysis.finding import apply_edits
from refold.analysis.registry import RPS
from refold.ide.completion import completions
from refold.ide.formatting import formatting
from refold.ide.project import Project
from refold.ide.signatures import signature
from refold.languages.rps.printer import show
from refold.languages.rps.reader import read
from refold.primitives.registry import BUILTINS
from refold.terms.term import Lit, app
from support import run, term


def project(text):
    return Project({"a.rps": text}, "a.rps", RPS, ["a.rps"])


def test_each_built_in_is_printed_and_read_without_backticks():
    for name in BUILTINS:
        call = app(name, Lit(1))
        assert show(call) == f"{name}(1)"
        (located,) = read(f"def f = {name}(1)")
        assert located.declaration.content.body is call is term(f"`{name}`(1)")


def test_it_is_called_and_passed_like_any_other():
    text = 'def numerals(s) = re.findall("\\\\d+", s)\ndef apply(f, x) = f(x)'
    assert run(text, 'numerals("a1 22")') == '["1", "22"]'
    assert run(text, "apply(statistics.median, [9, 1, 4])") == "4"


def test_another_name_with_a_dot_keeps_its_backticks():
    assert show(term("`re.mine`(1)")) == "`re.mine`(1)"


@pytest.mark.parametrize(
    ("text", "blamed", "message"),
    [
        ("def f(xs, x) = xs.append(x)", ".", "unexpected character `.`"),
        ("def a.b(x) = x", ".", "unexpected character `.`"),
        ("def f(s) = re.findal(s, s)", "re.findal", "is not built in; did you mean re.findall?"),
    ],
)
def test_any_other_dot_is_a_syntax_error(text, blamed, message):
    (located,) = read(text)
    (fault,) = located.declaration.faults
    assert (fault.code, text[fault.span.start : fault.span.end]) == ("syntax", blamed)
    assert fault.message.endswith(message)


@pytest.mark.parametrize("typed", ["re", "re.", "re.fi"])
def test_completion_replaces_all_that_was_typed(typed):
    text = f"def f(s) = {typed}"
    span, offered = completions(project(text), len(text))
    assert text[span.start : span.end] == typed
    assert "re.findall" in [completion.text for completion in offered]


def test_signature_help():
    text = 'def f(s) = re.sub("a", '
    found = signature(project(text), len(text))
    active = found.parameters[found.active]
    assert found.label[active.start : active.end] == "replacement"


def test_formatting_keeps_the_name_whole():
    text = "def f(s)=os.path.basename( s )\n"
    assert apply_edits(text, formatting(text, RPS)) == "def f(s) = os.path.basename(s)\n"
