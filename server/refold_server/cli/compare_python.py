"""`refold compare` for Python: two functions of a file, or all those of a folder."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import click

from refold.analysis.finding import Severity, apply_edits
from refold.analysis.python import alike
from refold.analysis.python.context import Context
from refold.analysis.registry import PYTHON
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.languages.python.source import parse
from refold.languages.source import counted
from refold.refactoring.workspace.catalogue import Catalogue
from refold_server.cli.inputs import opened, setting_for
from refold_server.cli.output import FileProblem, NoResult, answering, tell, write_files
from refold_server.cli.reporting import Reporter
from refold_server.files import Snapshot
from refold_server.folders import files_in
from refold_server.formatter import RUFF
from refold_server.plain import plain
from refold_server.saving import NewText
from refold_server.settings import MAX_SECONDS


def compare_functions(file: Path, names: tuple[str, str], write: bool, timeout: float) -> None:
    """Shows the anti-instance of two functions. The second may be `other.py:name`."""
    elsewhere, _, second = names[1].rpartition(":")
    snapshot, files = Snapshot(), {}
    for one in file, Path(elsewhere or file):
        opened(one, snapshot, PYTHON.suffix)
        path = opened(one.resolve(), snapshot)
        files[path] = one
        if error := parse(snapshot[path]).error:
            raise NoResult(f"{one}:{error.lineno or 1}: {error.msg}")
    setting = setting_for(file.resolve().parent, (), False, snapshot)
    context = Context(snapshot, next(iter(files)), lambda _: None, setting)
    with answering():
        finding, obstacle = alike.comparison(context, (names[0], second), Budget(timeout), path)
    click.echo(plain(finding.explain()))
    if write and obstacle:
        raise NoResult(f"nothing is written, because {obstacle}")
    if not write:
        return
    # The common function is written first, so that no file is left with an import that fails.
    changes = []
    for fix in finding.fixes[0], *finding.fixes[0].beside:
        path = fix.path or context.path
        changes.append(NewText(files[path], snapshot[path], apply_edits(snapshot[path], fix.edits)))
    write_files(*changes)


def list_analogies(folder: Path, weak: bool, explain: bool, as_json: bool) -> None:
    """Prints each pair of analogous functions in a file or a folder once."""
    snapshot, files = Snapshot(), {}
    for file in files_in(folder, [PYTHON.suffix]):
        try:
            files[opened(file, snapshot, PYTHON.suffix)] = file
        except FileProblem as problem:
            if file == folder:
                raise
            click.echo(problem.message, err=True)
    catalogue = catalogued(files, snapshot)
    setting, listed = Setting(functions=lambda: catalogue, formatter=RUFF), set()
    for path, file in files.items():
        # Each pair has a step limit of its own, so a scan needs none.
        context = Context(snapshot, path, lambda job: job.run(Budget(MAX_SECONDS)), setting)
        reporter = Reporter(str(file), context.text)
        if error := alike.syntax_error(context):
            tell(file, f"line {error.lineno or 1} is not understood: {error.msg}")
        for finding in alike.findings(context, weak):
            (link,) = finding.related
            if (pair := frozenset([(path, finding.span), (link.path, link.span)])) in listed:
                continue
            listed.add(pair)
            shown = replace(finding, severity=Severity.HINT)
            click.echo(reporter.as_json(shown) if as_json else reporter.as_text(shown))
            if explain and not as_json:
                click.echo(f"\n{plain(finding.explain())}\n")
    if not as_json:
        click.echo(f"{counted(len(listed), 'pair')} in {counted(len(files), 'file')}", err=True)


def catalogued(paths: Iterable[str], snapshot: Snapshot) -> Catalogue:
    """The catalogue of the Python functions in these files."""
    own = filter(PYTHON.matches, paths)
    return alike.catalogue_of((path, snapshot.get(path, "")) for path in own)
