"""Random edits in all four languages, with requests in between. The full run is `--edits 10000`.

No request fails, no finding outlives its text, no fix is for another text, and memory levels off.
"""

import asyncio
import re
from contextlib import suppress
from random import Random
from statistics import median

import psutil
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from mutations import TEXTS, mutated, unreadable_parts
from refold.analysis.analyse import analyse
from refold.analysis.finding import Edit, Severity, apply_edits
from refold.analysis.rules.jobs import Verifying
from refold.budget import QUICK_STEPS, Budget
from refold.languages.source import Span
from refold.synthesis.jobs import Testing as Evaluating
from sessions import session

EVERYTHING = types.Range(types.Position(0, 0), types.Position(10_000, 0))
AT_A_PLACE = {
    "hover": {},
    "completion": {},
    "signatureHelp": {},
    "definition": {},
    "documentHighlight": {},
    "references": {"context": types.ReferenceContext(True)},
    "prepareRename": {},
    "rename": {"new_name": "other"},
}
FOR_THE_WHOLE = {
    "documentSymbol": {},
    "foldingRange": {},
    "semanticTokens/full": {},
    "inlayHint": {"range": EVERYTHING},
    "formatting": {"options": types.FormattingOptions(2, True)},
    "codeLens": {},
}
FOUND = re.compile(r"found a .*? for (\w+)[,;]")
UNFINISHED = re.compile("did not finish")


class Typist:
    def __init__(self, editor, root):
        self.editor, self.root, self.random = editor, root, Random(9)
        self.uris = {name: (root / name).as_uri() for name in TEXTS}
        self.history, self.latest, self.published = {}, {}, {}
        self.fixes_applied = 0
        self.faults = []
        features = editor.client.protocol.fm.features
        features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self.hear
        features[types.WORKSPACE_APPLY_EDIT] = self.refuse_edit

    def type(self, name, text):
        uri = self.uris[name]
        self.latest[uri] = self.editor.type(uri, text)
        self.history[self.latest[uri]] = text

    def hear(self, params):
        """Versions only go forward, and a suggestion stands at its function's name."""
        if params.version is None:
            return
        if params.version < self.published.get(params.uri, (0,))[0]:
            self.faults.append(params)
        self.published[params.uri] = params.version, params.diagnostics
        lines = re.split(r"\r\n|\r|\n", self.history[params.version])
        for diagnostic in params.diagnostics:
            named = FOUND.match(diagnostic.message)
            if named and named[1] not in lines[diagnostic.range.start.line]:
                self.faults.append(params)

    def refuse_edit(self, params):
        self.faults.append(params)
        return types.ApplyWorkspaceEditResult(False)

    def edit(self, name):
        text = self.editor.texts.get(self.uris[name])
        starts_anew = text is None or self.random.random() < 0.15
        self.type(name, mutated(name, TEXTS[name] if starts_anew else text, self.random))

    async def ask(self, name):
        uri = self.uris[name]
        request = self.random.choice([*AT_A_PLACE, "hover", *FOR_THE_WHOLE])
        offset = self.random.randint(0, len(self.editor.texts[uri]))
        more = (AT_A_PLACE | FOR_THE_WHOLE)[request]
        try:
            await self.editor.ask(request, uri, offset if request in AT_A_PLACE else None, **more)
        except JsonRpcException as error:
            assert "ename" in request and error.code == types.LSPErrorCodes.RequestFailed

    async def fix(self, name, is_overtaken):
        """Whatever is typed while it waits, the answer is for the text that it was asked about."""
        uri = self.uris[name]
        version, text = self.latest[uri], self.editor.texts[uri]
        asked = asyncio.create_task(self.editor.actions(uri, EVERYTHING))
        await asyncio.sleep(0)
        if is_overtaken:
            self.edit(name)
        changes = [
            change
            for action in await asked
            for change in action.edit.document_changes
            if isinstance(change, types.TextDocumentEdit) and change.text_document.uri == uri
        ]
        assert all(change.text_document.version == version for change in changes)
        if changes and not is_overtaken:
            edits = self.random.choice(changes).edits
            spans = [Span(*self.editor.offsets(uri, edit.range)) for edit in edits]
            fixed = apply_edits(text, map(Edit, spans, (edit.new_text for edit in edits)))
            assert unreadable_parts(name, fixed) <= unreadable_parts(name, text)
            self.type(name, fixed)
            self.fixes_applied += 1

    async def click_an_old_lens(self, name):
        lenses = await self.editor.ask("codeLens", self.uris[name])
        self.edit(name)
        for lens in lenses:
            if lens.command.command == "refold.applyFix":
                await self.editor.run(lens.command)

    async def compare_with_a_fresh_analysis(self):
        """Of each open document, since an edit to one changes those that depend on it."""

        def tests_only(job):
            can_give_errors = isinstance(job, Evaluating | Verifying)
            return job.run(Budget(steps=QUICK_STEPS)) if can_give_errors else None

        def errors(found):
            return sorted(
                f.message
                for f in found
                if f.severity == Severity.ERROR and not UNFINISHED.search(f.message)
            )

        texts = self.editor.texts
        sources = {str(self.root / n): texts.get(uri, TEXTS[n]) for n, uri in self.uris.items()}
        for name, uri in self.uris.items():
            if uri in texts:
                report = analyse(sources, str(self.root / name), tests_only)
                due = self.latest[uri], errors(report.findings)

                def shown(uri=uri):
                    version, diagnostics = self.published.get(uri, (0, []))
                    return version, errors(diagnostics)

                if not any(result and result.stop for result in report.jobs.values()):
                    with suppress(TimeoutError):
                        await self.editor.until(lambda due=due, shown=shown: shown() == due)
                    assert shown() == due, texts[uri]

    async def work_on(self, name):
        """Ten edits."""
        for _ in range(10):
            self.edit(name)
            match self.random.randrange(20):
                case 0:
                    await self.click_an_old_lens(name)
                case 1 | 2 as kind:
                    await self.fix(name, is_overtaken=kind == 1)
                case kind if kind < 14:
                    await self.ask(name)
        await self.compare_with_a_fresh_analysis()
        if len(self.editor.texts) > 3:
            self.editor.close(self.random.choice(list(self.editor.texts)))


def megabytes(processes):
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total // 10**6


def tenths(sizes):
    length = max(1, len(sizes) // 10)
    return [int(median(sizes[n : n + length])) for n in range(0, len(sizes), length)]


async def test_random_edits(tmp_path, pytestconfig):
    for name, text in TEXTS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    rounds, memory = pytestconfig.getoption("edits") // 10, []
    async with session(tmp_path, initialization_options={"timeout": 5}) as editor:
        typist = Typist(editor, tmp_path)
        for number in range(rounds):
            suffix = (".rps", ".py", ".rules", ".pddl")[number % 4]
            await typist.work_on(typist.random.choice([n for n in TEXTS if n.endswith(suffix)]))
            memory.append((megabytes([editor.server]), megabytes(editor.server.children())))
            assert not typist.faults and not editor.client.messages
        server, workers = map(tenths, zip(*memory, strict=True))
        print(f"{len(typist.history):,} versions, {typist.fixes_applied} fixes applied")
        print(f"MB in each tenth of the run: the server {server}, its workers {workers}")
    if rounds >= 1000:  # a shorter run does not fill the caches
        assert all(max(levels[7:]) <= 1.1 * max(levels[:7]) for levels in (server, workers))
