from itertools import combinations
from xml.etree import ElementTree

from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.analysis.finding import Picture
from refold.analysis.pictures.canvas import COLOURS, finished
from refold.analysis.pictures.graph import Arrow, Box, graph
from refold_server.cli.explain import explain
from support import ROOT

FAC = "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"


def picture(text, title):
    blocks = (block for f in analyse({"a.rps": text}, "a.rps").findings for block in f.explain())
    return next(block for block in blocks if isinstance(block, Picture) and block.title == title)


def boxes(picture):
    """The text of each, with its colour."""
    parts = list(ElementTree.fromstring(picture.svg))
    numbers = {colour: number for number, colour in enumerate(COLOURS)}
    return [
        (parts[i + 1].text, numbers.get(part.get("fill")))
        for i, part in enumerate(parts)
        if part.tag.endswith("rect")
    ]


def test_a_call_tree():
    fib = "def fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)\nexample fib(3) = 2"
    lines = ["fib(3) = 2", "  fib(2) = 1", "    fib(1) = 1", "    fib(0) = 0", "  fib(1) = 1"]
    assert picture(fib, "Call tree").text.splitlines() == lines


def test_segments_have_a_colour_for_each_level():
    nested = (ROOT / "samples/clearblock.rps").read_text(encoding="utf-8")
    assert boxes(picture(nested, "Segments")) == [
        ("if cleartop(x) then s else puttable(topof(x), _)", 0),
        ("if cleartop(topof(x)) then s else puttable(topof(topof(x)), _)", 1),
        ("if cleartop(topof(topof(x))) then s else Ω", 2),
    ]
    rows = (ROOT / "samples/figure5.rps").read_text(encoding="utf-8").partition("trace fib")
    assert [colour for _, colour in boxes(picture("".join(rows[1:]), "Segments"))] == [*range(5)]


def test_only_what_differs_is_coloured():
    text = FAC + "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n"
    found = boxes(picture(text, "What the two have in common"))
    assert [box for box in found if box[1] is not None] == [("1", 0), ("*", 1), ("0", 0), ("-", 1)]
    assert [text for text, _ in found[-3:]] == ["-", "nsum(n - 1)", "n"]


def test_a_definition_stands_below_its_scheme():
    assert picture(FAC, "Scheme hierarchy").text == "count_down\n  fac"


@settings(max_examples=40)
@given(st.integers(1, 12), st.randoms(use_true_random=True))
def test_boxes_do_not_overlap_or_leave_the_picture(count, random):
    shown = [
        Box("\n".join(["x" * random.randint(1, 20)] * random.randint(1, 3))) for _ in range(count)
    ]
    pairs = (pair for pair in combinations(range(count), 2) if random.random() < 0.25)
    arrows = [Arrow(a, b, random.choice(["", "label"])) for a, b in pairs]
    svg = ElementTree.fromstring(finished(graph(shown, arrows), "").svg)
    places = [
        [float(part.get(key)) for key in ("x", "y", "width", "height")]
        for part in svg.findall("{*}rect")
    ]
    assert len(places) == count
    for x, y, w, h in places:
        assert -1 < x < x + w < float(svg.get("width")) and -1 < y < y + h < float(
            svg.get("height")
        )
    for (x, y, w, h), (x2, y2, w2, h2) in combinations(places, 2):
        assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y


def test_the_page_is_whole_keeps_text_as_text_and_replaces_only_its_like(tmp_path):
    file, page = tmp_path / "a.rps", tmp_path / "a.rps.html"
    name = "`<script>&`"
    file.write_text(FAC.replace("fac", name) + f'example {name}(2) = "<b>"')
    for _ in range(2):
        assert CliRunner().invoke(explain, [str(file)]).stdout == f"{page}\n"
    html = page.read_text(encoding="utf-8")
    assert "<svg" in html and "`&lt;script&gt;&amp;`(1) = 1</text>" in html
    assert not any(markup in html for markup in ("<script", "<b>", "src=", "href="))
    page.write_text("mine")
    for arguments in [str(file)], [str(file), "-o", str(file)]:
        assert CliRunner().invoke(explain, arguments).exit_code == 2
    assert page.read_text() == "mine"
