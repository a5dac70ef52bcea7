"""What the server does over time: edits, cancellation and imports."""

import pytest
from lsprotocol import types

from support import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")

URI = "untitled:Untitled-1"
WORKED = "example nsum(3) = ((0 - 1) - 2) - 3\n"
ENDLESS = "def spin(n) = spin(n + 1)\nexample spin(0) = 0\n"
FIRST_LINE = types.Range(types.Position(0, 0), types.Position(0, 0))


async def start_endless_job(editor):
    """Returns its progress token, and its reports."""
    reports = editor.client.progress_reports
    reports.clear()
    editor.type(URI, ENDLESS)
    await editor.until(lambda: any(reports.values()))
    return next(iter(reports.items()))


async def test_only_the_latest_text_is_answered(editor):
    for number in range(30):
        editor.type(URI, WORKED.replace("nsum", f"f{number}"))
    await editor.diagnostics(URI, ["scheme-found"])
    assert [a.title for a in await editor.actions(URI, FIRST_LINE)] == [
        "Insert the definition of f29"
    ]
    editor.type(URI, "\n" + WORKED)
    assert await editor.actions(URI, FIRST_LINE) == []


async def test_the_hints_of_a_large_file_return_after_an_edit(editor):
    uri = "untitled:Large"
    text = (ROOT / "samples/python/alike.py").read_text() + "# a long comment\n" * 3_000
    text += "def one():\n    return 1\n"
    hints = ["common-scheme"] * 2
    editor.type(uri, text, "python")
    assert await editor.diagnostics(uri, hints)
    editor.type(uri, f"{text}assert one() == 2\n", "python")
    await editor.diagnostics(uri, ["failing-example", "repair-found", *hints])
    editor.close(uri)


async def test_new_lenses_are_announced_even_if_none_were_asked_for(editor):
    lenses = editor.client.capabilities.workspace.code_lens
    if not (lenses and lenses.refresh_support):
        pytest.skip("this client cannot be told")
    editor.client.lens_refreshes.clear()
    editor.type(URI, WORKED)
    await editor.until(lambda: editor.client.lens_refreshes)


async def test_a_long_job_shows_progress_blocks_nothing_and_ends_with_its_text(editor):
    _, reports = await start_endless_job(editor)
    assert reports[0].title == "Testing spin"
    editor.type(URI, WORKED + ENDLESS)
    await editor.diagnostics(URI, ["scheme-found"])
    assert "Kleene" in await editor.hover(URI, 9)
    assert len(reports) == 1, "an edit elsewhere leaves the job running"
    editor.type(URI, WORKED)
    await editor.until(lambda: len(reports) == 2)
    await editor.diagnostics(URI, ["scheme-found"])


async def test_the_user_can_cancel(editor):
    token, _ = await start_endless_job(editor)
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    (diagnostic,) = await editor.diagnostics(URI, ["example-failed"])
    assert "cancel" in diagnostic.message
    assert diagnostic.severity == types.DiagnosticSeverity.Information


async def test_closing_clears_the_diagnostics(editor):
    editor.type(URI, "def f(")
    await editor.diagnostics(URI, ["syntax"])
    editor.close(URI)
    await editor.diagnostics(URI, [])


async def test_imports_follow_buffers_and_the_disk(editor, tmp_path):
    library, main = tmp_path / "é lib.rps", (tmp_path / "main.rps").as_uri()
    editor.type(main, "import 'é lib.rps'\nexample f(1) = 2\n")
    await editor.diagnostics(main, ["bad-import"])
    library.write_text("def f(n) = n")
    created = types.FileEvent(library.as_uri(), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([created]))
    await editor.diagnostics(main, ["example-failed"])
    editor.type(library.as_uri(), "def f(n) = n + 1")
    await editor.diagnostics(main, [])
    editor.close(library.as_uri())
    await editor.diagnostics(main, ["example-failed"])


async def test_requests_outside_any_finding(editor):
    editor.type(URI, WORKED + "\n")
    assert await editor.hover(URI, len(WORKED) + 1) is None
    beyond = types.Range(types.Position(99, 99), types.Position(99, 99))
    assert await editor.actions(URI, beyond) == []
