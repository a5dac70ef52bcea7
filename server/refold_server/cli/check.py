"""`refold check`: errors and warnings, with examples and traces as tests."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity
from refold.analysis.registry import SUFFIXES
from refold.analysis.setting import Setting
from refold.languages.source import counted
from refold_server.cli.inputs import opened, own_files, path_of, setting_for
from refold_server.cli.options import json_option, memory_options, paths_argument, timeout_option
from refold_server.cli.output import FileProblem
from refold_server.cli.reporting import Reporter
from refold_server.files import Snapshot
from refold_server.folders import is_folder, leads_out

if TYPE_CHECKING:
    from refold.refactoring.workspace.catalogue import Catalogue


def _is_link_out(path: Path) -> bool:
    return not is_folder(path) and leads_out(path, path.parent)


@click.command()
@paths_argument
@json_option
@click.option("--hints", is_flag=True, help="Also report Python functions that share a scheme.")
@memory_options
@timeout_option
def check(
    paths: tuple[Path, ...],
    as_json: bool,
    hints: bool,
    memory: tuple[Path, ...],
    no_memory: bool,
    timeout: float,
) -> None:
    """Report the errors and warnings in files and folders."""
    snapshot = Snapshot()
    files = own_files(paths, SUFFIXES, snapshot)
    named_links = [path_of(path) for path in paths if _is_link_out(path)]

    @cache
    def functions() -> "Catalogue":
        from refold_server.cli.compare_python import catalogued  # slow to import

        return catalogued(map(path_of, files), snapshot)

    @cache
    def setting(folder: Path) -> Setting:
        own = setting_for(folder, memory, no_memory, snapshot)

        def workspace() -> list[str]:
            """The files around, and the named links, which a search would not follow out."""
            around = own.paths() if own.paths else []
            return list(dict.fromkeys([*around, *named_links]))

        return replace(own, hints=hints, functions=functions, paths=cache(workspace))

    severities = []
    unreadable = 0
    for file in files:
        try:
            report = analyse(
                snapshot,
                opened(file, snapshot),
                lambda job: job.check(timeout),
                setting(file.parent),
            )
        except FileProblem as problem:
            problem.show()
            unreadable += 1
            continue
        reporter = Reporter(str(file), report.text)
        for finding in report.findings:
            if finding.severity <= Severity.WARNING or (
                hints and finding.severity is Severity.HINT
            ):
                severities.append(finding.severity)
                click.echo(reporter.as_json(finding) if as_json else reporter.as_text(finding))
    errors = severities.count(Severity.ERROR)
    if not as_json:
        counts = counted(errors, "error"), counted(severities.count(Severity.WARNING), "warning")
        click.echo(
            f"{' and '.join(counts)} in {counted(len(files) - unreadable, 'file')}", err=True
        )
    if unreadable:
        raise SystemExit(2)
    raise SystemExit(1 if errors else 0)
