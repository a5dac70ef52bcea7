"""`refold format`: lay out `.rps`, `.rules` and PDDL files."""

from pathlib import Path

import click

from refold.analysis.finding import as_finding
from refold.analysis.registry import LANGUAGES, language_of
from refold.ide.formatting import formatting
from refold.languages.source import Fault, counted
from refold_server.cli.inputs import opened, own_files
from refold_server.cli.options import paths_argument
from refold_server.cli.output import FileProblem, report, write_back
from refold_server.files import Snapshot
from refold_server.plain import printable

_SUFFIXES = [language.suffix for language in LANGUAGES if language.editing]


@click.command()
@paths_argument
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def format(paths: tuple[Path, ...], check: bool) -> None:
    """Format files and folders in place, and list the files that change."""
    files = own_files(paths, _SUFFIXES, Snapshot())
    status = changed = 0
    for file in files:
        try:
            snapshot = Snapshot()
            text = snapshot[opened(file, snapshot, *_SUFFIXES)]
            language = language_of(file.name)
            assert language is not None
            if language.may_be_foreign and language.may_be_foreign(text):
                continue
            edits = formatting(text, language)
            if isinstance(edits, Fault):
                report([as_finding(edits)], file, text)
                status = max(status, 1)
            elif edits:
                if not check:
                    write_back(file, text, edits)
                click.echo(printable(str(file)))
                changed += 1
        except FileProblem as problem:
            problem.show()
            status = 2
    outcome = "would change" if check else "changed"
    click.echo(f"{changed:,} of {counted(len(files), 'file')} {outcome}", err=True)
    if check and changed:
        status = max(status, 1)
    raise SystemExit(status)
