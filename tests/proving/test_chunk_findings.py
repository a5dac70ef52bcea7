"""Previewing a chunk, saving it, and finding it again."""

from xml.etree import ElementTree

import pytest

from refold.analysis.finding import Link, Picture, Severity, Text, apply_edits
from refold.analysis.setting import Setting, Suggestion


def hints(findings):
    return [f for f in findings if f.code == "chunk-found" and f.severity is Severity.HINT]


def paper_hint(findings):
    return next(f for f in hints(findings) if "side_angle_side" in f.message)


def test_the_preview_has_counts_and_both_pictures(rules):
    text = rules.sample("bow_tie")
    hint = paper_hint(rules.findings(text))
    assert text[hint.span.start : hint.span.end] == "eqs(a, c, c, f)"
    picture, counts, code = hint.explain()
    assert counts.text.startswith("size 4, frequency 2, utility +")
    assert code.text.split()[0] == "if"
    svg = ElementTree.fromstring(picture.svg)
    assert [label.text for label in svg.iterfind("{*}text")] == list("abcdf")
    assert float(svg.get("height")) <= 196
    assert "# if: ac = fc, cb = cd" in picture.text


def test_a_name_stays_text_in_the_picture(rules):
    text = rules.sample("bow_tie").replace("b(", "`<b>&`(").replace(" b,", " `<b>&`,")
    text = text.replace("(b,", "(`<b>&`,").replace(" b)", " `<b>&`)")
    picture = paper_hint(rules.findings(text)).explain()[0]
    assert "`<b>&`" in [e.text for e in ElementTree.fromstring(picture.svg).iterfind("{*}text")]


def test_every_kind_of_mark_is_drawn(rules):
    text = """import olympiad problem p
        given perp(a, d, b, c), perp(b, e, a, c), coll(d, b, c), coll(e, a, c), midp(m, a, b)
        prove eqangle(d, m, d, e, e, d, e, m)
        problem q given cyclic(a, b, c, d), para(a, b, c, d) prove cong(a, d, b, c)"""
    pictures = [b for f in hints(rules.findings(text)) for b in f.explain() if type(b) is Picture]
    assert all(len(ElementTree.fromstring(picture.svg)) > 5 for picture in pictures)
    assert all(any(s in p.text for p in pictures) for s in ("90°", "circle", "∥", " = "))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_saved_chunk_is_used_and_says_where_it_applies(rules, ending):
    text = rules.sample("bow_tie").replace("\n", ending)
    saved = apply_edits(text, paper_hint(rules.findings(text)).fixes[0].edits)
    assert saved.startswith(text)
    assert saved.count("\n") == saved.count(ending)
    after = rules.findings(saved)
    assert all(finding.severity >= Severity.HINT for finding in after)
    assert not any("side_angle_side" in hint.message for hint in hints(after))
    (chunk,) = (finding for finding in after if finding.code == "chunk")
    assert Text("It applies in 2 of 2 problems.") in chunk.explain()
    table = [finding for finding in after if finding.code == "proved"][-1].explain()[0]
    assert table.rows[-1][-1].endswith("(chunk side_angle_side_1)")


def test_chunks_can_be_kept_in_a_file_of_their_own(rules):
    text, setting = rules.sample("bow_tie"), Setting(chunks_in="kept.rules")
    (fix,) = paper_hint(rules.findings(text, setting)).fixes
    assert (fix.path, fix.creates) == ("kept.rules", True)
    kept = apply_edits("", fix.edits)
    assert not any(
        "side_angle" in h.message for h in hints(rules.findings(text, setting, kept=kept))
    )
    (chunk,) = rules.findings(kept, problems=text)
    assert {block.path for block in chunk.explain() if type(block) is Link} == {"problems.rules"}


def test_a_file_for_another_theory_is_left_alone(rules):
    found = rules.findings(
        rules.sample("bow_tie"), Setting(chunks_in="k.rules"), k="import olympiad"
    )
    assert paper_hint(found).fixes[0].path is None


def test_both_suggestions_can_be_switched_off(rules):
    muted = Setting(muted=frozenset({Suggestion.PROOFS, Suggestion.CHUNKS}))
    assert rules.findings(rules.sample("bow_tie"), muted) == []
