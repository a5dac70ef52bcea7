"""One slip in a `.rps` file gives one error, at the slip."""

import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity

TEXT = """\
import "lib.rps"

data Tree = Leaf | Node(Tree, Int, Tree)
data Pair = Both(Tree, Tree)

def size(Leaf) = 0
def size(Node(left, _, right)) = size(left) + 1 + size(right)
def weight(tree) = double(size(tree))

example size(Leaf) = 0
example size(Node(Leaf, 7, Leaf)) = 1
example weight(Node(Leaf, 7, Leaf)) = 2
example weight(Leaf) = 0

def wrap(xs) =
  if xs == [] then [0]
  else [xs]

trace clear(x, s) =
  if free(x) then s else put(top(x),
  if free(top(x)) then s else put(top(top(x)),
  if free(top(top(x))) then s else ...))
"""


def problems(text):
    sources = {"main.rps": text, "lib.rps": "def double(n) = 2 * n"}
    found = analyse(sources, "main.rps", lambda job: job.check(10)).findings
    return [finding for finding in found if finding.severity <= Severity.WARNING]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
@pytest.mark.parametrize(
    ("right", "wrong", "fragment"),
    [
        ('import "', '«imprt» "', "did you mean import?"),
        ('import "lib.rps"', 'import «"»lib.rps', "not closed"),
        ("data Tree", "«Data» Tree", "did you mean data?"),
        ("data Tree", "«Tree»", "a declaration starts with"),
        ("data Tree", "data «tree»", "capitalised"),
        ("Tree, Int, Tree)", "Tree, «Itn», Tree)", "no type `Itn`"),
        ("Tree = Leaf | Node(Tree", "Tere = Leaf | Node(«Tree»", "no type `Tree`"),
        ("def size(Leaf)", "«dfe» size(Leaf)", "did you mean def?"),
        ("def size(Node", "«fun» size(Node", "a declaration starts with"),
        ("def size(Node", "«size»(Node", "a declaration starts with"),
        ("example weight(Leaf", "«exmaple» weight(Leaf", "did you mean example?"),
        ("trace clear", "«Trace» clear", "did you mean trace?"),
        ("def size(Leaf)", "def size(«Laef»)", "did you mean Leaf?"),
        ("def size(Leaf)", "def size(«leaf»)", "did you mean Leaf?"),
        ("def size(Node", "def size(«Nodes»", "did you mean Node?"),
        ("def size(Leaf)", "def «sise(Leaf)»", "did you mean size?"),
        ("size(left)", "size(«lfet»)", "did you mean left?"),
        ("double(size", "«doubel»(size", "did you mean double?"),
        ("size(Leaf) = 0", "size(Leaf) = 0«,»", "unexpected `,`"),
        ("then [0]", "then [«0»", "expected `,` or `]` after this"),
        ("wrap(xs) =", "wrap(xs«)»", "expected `=` after this"),
        ("put(top(x),", "put(top(x«)»", "expected `,` or `)` after this"),
        ("put(top(top(x)),", "put(top«(»top(x),", "never closed"),
        ("put(top(top(x)),", "put(top(top(x))«)»,", "one too many"),
    ],
)
def test_one_error_at_the_slip(right, wrong, fragment, ending):
    marked = TEXT.replace(right, wrong, 1).replace("\n", ending)
    (error,) = problems(marked.replace("«", "").replace("»", ""))
    assert (error.span.start, error.span.end) == (marked.index("«"), marked.index("»") - 1)
    assert error.severity is Severity.ERROR and fragment in error.message


def test_the_text_itself_is_sound():
    assert problems(TEXT) == []


def test_the_declaration_above_a_misspelt_keyword_is_still_tested():
    found = problems("def one() = 1\nexample one() = 2\ndfe two() = 2\nthree() = 3\n")
    assert [finding.code for finding in found] == ["example-failed", "syntax", "syntax"]


def test_a_condition_on_a_line_of_its_own_is_no_declaration():
    (error,) = problems("def f(x) = if\ng(x) = 0 then 1\nelse if\ng(x) = 1 then 2 else )\n")
    assert error.message == "this `)` closes nothing"


def test_a_function_that_is_yet_to_be_written_is_no_slip():
    (error,) = problems("def f(x) = step(x) + 1\nexample f(1) = 2\n")
    assert error.code == "example-failed"
