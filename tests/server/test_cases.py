"""Each file in tests/cases is a test, run through the server. Comments say what to expect:

    #@ error syntax «text»: fragment     a diagnostic on that text, whose message has the fragment
    #@ hover «text»: fragment            the hover on that text has the fragment

In PDDL they start with `;@`. The text is looked for backwards from the comment. Any other
diagnostic fails the test. The file after all preferred fixes must equal NAME.fixed, which
`pytest --update` rewrites.
"""

import asyncio
import re

import pytest
from lsprotocol.types import DiagnosticSeverity

from refold.analysis.registry import language_of
from support import ROOT, SAMPLES

pytestmark = pytest.mark.asyncio(loop_scope="module")
CASES = sorted(path for path in ROOT.glob("tests/cases/**/*") if language_of(path.name))
MARKER = re.compile(r"[#;]@ (hover|(\w+) ([\w-]+)) «(.*?)»: ([^\r\n]*)")


async def with_fixes(editor, uri, diagnostics):
    edits = set()
    for diagnostic in diagnostics:
        for action in await editor.actions(uri, diagnostic.range):
            edits.update(editor.edits(uri, action) if action.is_preferred else ())
    text = editor.texts[uri]
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
async def test_case(editor, case, ending, request):
    uri, text = case.as_uri(), case.read_text(encoding="utf-8").replace("\n", ending)
    code_only = MARKER.sub(lambda marker: " " * len(marker[0]), text)
    markers = [(m, code_only.rindex(m[4], 0, m.start())) for m in MARKER.finditer(text)]
    expected = [marker for marker, _ in markers if marker[3]]
    for other in case.parent.glob("*.pddl") if case.suffix == ".pddl" else ():
        editor.type(other.as_uri(), other.read_text(encoding="utf-8"))
    editor.type(uri, text)
    diagnostics = await editor.diagnostics(uri, [m[3] for m in expected], [m[5] for m in expected])
    fixed = await with_fixes(editor, uri, diagnostics)
    found = {(d.code, *editor.offsets(uri, d.range)): d for d in diagnostics}
    for marker, start in markers:
        _, severity, code, marked, fragment = marker.groups()
        if code:
            diagnostic = found[code, start, start + len(marked)]
            assert DiagnosticSeverity(diagnostic.severity).name.lower() == severity
            assert fragment in diagnostic.message
        else:
            assert fragment in await editor.hover(uri, start)
    editor.close(uri)
    golden = case.with_suffix(".fixed")
    if request.config.getoption("update") and fixed != text:
        golden.write_text(MARKER.sub("#", fixed.replace(ending, "\n")), encoding="utf-8")
    wanted = golden.read_text(encoding="utf-8") if golden.exists() else text.replace(ending, "\n")
    assert MARKER.sub("#", fixed) == MARKER.sub("#", wanted).replace("\n", ending)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
async def test_every_sample_is_learned_and_then_holds(editor, sample):
    uri, text = sample.as_uri(), sample.read_text(encoding="utf-8")
    shown = set(re.findall(r"^(?:example|trace) (\w+)", text, re.MULTILINE))
    missing = shown - set(re.findall(r"^def (\w+)", text, re.MULTILINE))
    editor.type(uri, text)
    diagnostics = await editor.diagnostics(uri, ["scheme-found"] * len(missing), hints=False)
    editor.type(uri, await with_fixes(editor, uri, diagnostics))
    for name in missing:
        definition = editor.texts[uri].index(f"def {name}(") + len("def ")
        async with asyncio.timeout(20):
            while "Holds for" not in await editor.hover(uri, definition):
                await asyncio.sleep(0.005)
    await editor.diagnostics(uri, [], hints=False)
