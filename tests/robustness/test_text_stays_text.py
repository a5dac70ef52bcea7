"""Markdown, HTML, quotes, Python and terminal codes in names and strings, in every output."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from refold.analysis.analyse import analyse
from refold.analysis.finding import Code, Link, Picture, Table, Text, apply_edits
from refold.languages.source import Span
from refold_server.lsp.markdown import markdown
from refold_server.page import page
from support import ROOT

MARKUP = "<blink>**b**_[l]:x|~~s~~&amp'\"{0}%s\\]]>--><!--\x1b[1A"
"""With no space, bracket or backtick, so that each language can have it in a name."""
CODE = "'\"+exit(7)+\"' ``` ![i](x) \\ {x} # </svg>"
SUFFIX = "'\"</g>\\{x}"
NAME, STRING = f"`{MARKUP}{CODE.replace('`', '``')}`", repr(MARKUP + CODE)


def renamed(sample, words, name):
    """Each of the words gets the name's markup."""
    text = (ROOT / "samples" / sample).read_text(encoding="utf-8")
    return re.sub(rf"(?<![\w?])({words})\b", lambda word: name.replace("<", f"{word[0]}<", 1), text)


DOCUMENTS = {
    "trace.rps": renamed("clearblock.rps", "clear|cleartop|topof|puttable|x", NAME),
    "alike.rps": renamed("analogy.rps", "fac|nsum|n", NAME),
    "strings.rps": (
        f"def {NAME}([]) = '' def {NAME}([s, *rest]) = s + {NAME}(rest)\n"
        f"example {NAME}([{STRING}]) = {STRING} + 'x'\n"
    ),
    "stub.py": 'def tag(text):\n    r"""\n'
    + "".join(f"    >>> tag({s!r})\n    {s + SUFFIX!r}\n" for s in ("ab", "c", "xyz", "hello"))
    + '    """\n',
    "alike.py": renamed("python/alike.py", "dearest", "__dear__")
    .replace("offer.in_stock", f"offer[{STRING}]")
    .replace("item.in_stock", f"item[{CODE!r}]"),
    "proof.rules": renamed("proofs/bow_tie.rules", "bow_tie|c", NAME),
    "theory.rules": renamed("proofs/circuit.rules", "nand|high|invert_low|i3", NAME),
    **{
        f"{name}.pddl": renamed(f"planning/clearblock/{name}.pddl", "on|puttable|A", MARKUP)
        for name in ("domain", "clearblock-3", "clearblock-5")
    },
}
EXPLAINED = [name for name in DOCUMENTS if not name.startswith("clearblock")]
PAGE = "html meta style title h1 h2 h3 section p code pre figure table tr th td"
SVG = "svg defs g rect text tspan path circle marker ellipse line"


class Rendered(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def assert_stays_text(block):
    """What a Markdown reader shows for it is its text, in its own tags alone."""
    match block:
        case Text(text, strong):
            tags = "p strong" if strong else "p"
        case Link(text):
            tags = "p a"
        case Code(text) | Picture(text=text):
            tags = "pre code"
        case Table(header, rows):
            text = " ".join(cell for row in (header, *rows) for cell in row)
            tags = "table thead tbody tr th td code"
    reader = MarkdownIt().enable(["table", "strikethrough"])
    shown = Rendered(reader.render(markdown([block], lambda _: "https://link.invalid/", None)))
    assert shown.tags <= set(tags.split()) and shown.text.split() == text.split()


PIECES = st.sampled_from([*"\\`*_[]()<>&#+-=!|~:.\n\t a1é", "```", "&lt;", "<b>", "1. ", "    "])
TEXTS = st.lists(PIECES, max_size=8).map("".join)


@given(TEXTS, TEXTS)
def test_any_text_in_any_block(text, other):
    for block in (
        Text(text),
        Text(text, strong=True),
        Link(text, "a.rps", Span(0, 0)),
        Code(text),
        Table((text, "b"), ((other, text),)),
    ):
        assert_stays_text(block)


@pytest.mark.parametrize("name", EXPLAINED)
def test_in_hovers_pictures_and_pages(name):
    findings = analyse(DOCUMENTS, name).findings
    blocks = [block for finding in findings for block in finding.explain()]
    for block in [*blocks, *(Text(finding.message) for finding in findings)]:
        assert_stays_text(block)
        if isinstance(block, Picture):
            drawn = {
                node.tag.partition("}")[2] for node in ElementTree.fromstring(block.svg).iter()
            }
            assert drawn <= set(SVG.split())
    assert re.search("<blink>|</svg>|</g>", repr(blocks)), "the markup has reached the explanations"
    shown = Rendered(page(f"{MARKUP}{name}", DOCUMENTS[name], findings))
    assert shown.tags <= {*PAGE.split(), *SVG.split()}


def test_in_the_python_that_is_written():
    text = DOCUMENTS["stub.py"]
    found = next(f for f in analyse({"a.py": text}, "a.py").findings if f.code == "body-found")
    exec(apply_edits(text, found.fixes[0].edits), scope := {})
    assert scope["tag"]("new") == "new" + SUFFIX


@pytest.mark.parametrize(
    ("before", "raised", "is_learned"),
    [
        ("", "ValueError: ' + print('ran') + '", True),
        ("", "print('ran')", False),
        ("", "exec: print('ran')", False),
        ("import operator", "operator._abs.__self__.exec: print('ran')", False),
        ("from builtins import exec", "exec: print('ran')", False),
    ],
)
def test_a_traceback_is_never_run(before, raised, is_learned, capsys):
    rows = "".join(f"    >>> half({n})\n    {n // 2}\n" for n in (4, 10, 37, 91, 250))
    failing = f"    >>> half(-1)\n    Traceback (most recent call last):\n    {raised}\n"
    text = f'{before}\ndef half(n):\n    """\n{rows}{failing}    """'
    codes = [finding.code for finding in analyse({"a.py": text}, "a.py").findings]
    assert capsys.readouterr().out == ""
    assert ("body-found" in codes) == is_learned


@pytest.mark.parametrize(
    "command",
    [
        "check .",
        "learn trace.rps --explain",
        "learn stub.py --explain",
        "learn theory.rules --explain",
        "learn domain.pddl clearblock-3.pddl clearblock-5.pddl --explain",
        "compare alike.py --explain",
        "prove proof.rules",
        "memory",
        f"learn no{MARKUP}.rps",
        f"learn {MARKUP}.rps",
        f"learn {MARKUP}.py",
    ],
)
def test_no_message_gives_orders_to_a_terminal(refold, command):
    """Source and plans on standard output have to be exact, and are left as they are."""
    for name, text in {**DOCUMENTS, f"{MARKUP}.rps": "", f"{MARKUP}.py": ""}.items():
        Path(name).write_text(text, encoding="utf-8")
    result = refold(*command.split(), color=True)
    messages = result.stderr if command.startswith("learn") else result.output
    assert messages and "\x1b[1A" not in messages


def test_in_json(refold):
    Path("a.rps").write_text(DOCUMENTS["strings.rps"], encoding="utf-8")
    (line,) = refold("check", "a.rps", "--json").stdout.splitlines()
    assert "<blink>**b**" in json.loads(line)["message"]
