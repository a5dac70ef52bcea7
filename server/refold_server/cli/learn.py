"""`refold learn`: print or write what a file's language learns from it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import assert_never

import click

from refold.analysis.finding import Fix, apply_edits
from refold.analysis.learn_command import (
    Change,
    Diagnostics,
    Explanation,
    Failure,
    Found,
    NamedFile,
    NewCode,
    Output,
    Remark,
    Request,
    UnusableFile,
    WrongFiles,
)
from refold.analysis.registry import RPS, SUFFIXES, language_of
from refold.analysis.setting import METHODS
from refold_server.cli.inputs import opened, setting_for
from refold_server.cli.options import PATH, memory_options, timeout_option
from refold_server.cli.output import (
    FileProblem,
    answering,
    explained,
    report,
    tell,
    write_back,
    write_files,
)
from refold_server.files import Snapshot
from refold_server.plain import printable
from refold_server.saving import NewText


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE…")
@click.option("--write", is_flag=True, help="Insert the definitions into the file.")
@click.option("--explain", is_flag=True, help="Show how each scheme was found.")
@click.option("--method", type=click.Choice(METHODS), help="Use this way of learning alone.")
@click.option("--tentative", is_flag=True, help="In Python, also write bodies that are tentative.")
@click.option("--recursive", is_flag=True, help="In Python, write the recursive scheme as it is.")
@memory_options
@timeout_option
def learn(
    files: tuple[Path, ...],
    write: bool,
    explain: bool,
    method: str | None,
    tentative: bool,
    recursive: bool,
    memory: tuple[Path, ...],
    no_memory: bool,
    timeout: float,
) -> None:
    """Learn the functions that have examples or traces, and no definition.

    From a PDDL domain and its problems, learn a strategy. From a .rules file, learn chunks.
    """
    first, *others = files
    language = language_of(first.name) or RPS  # opening a file of no language says what is wrong
    if others and not language.learns_from_several_files:
        raise click.UsageError("name one file, or a PDDL domain and its problems")

    snapshot = Snapshot()
    setting = setting_for(first.parent, memory, no_memory, snapshot)
    setting = replace(
        setting,
        methods=frozenset([method] if method else METHODS),
        recursive_form=recursive or setting.recursive_form,
    )
    named = [_named(first, snapshot, SUFFIXES)]
    named += [_named(file, snapshot, [file.suffix.lower()]) for file in others]
    request = Request(snapshot, named, setting, timeout, write, tentative)
    try:
        with answering():
            status = _render(language.learn_command()(request), snapshot, explain)
    except WrongFiles as reason:
        raise click.UsageError(printable(str(reason))) from None
    except UnusableFile as reason:
        raise FileProblem(str(reason)) from None
    raise SystemExit(status)


def _named(file: Path, snapshot: Snapshot, suffixes: Iterable[str]) -> NamedFile:
    path = opened(file, snapshot, *suffixes)
    status = Path(path).stat()
    return NamedFile(file.as_posix(), path, (status.st_dev, status.st_ino))


def _render(outputs: Iterable[Output], snapshot: Snapshot, explain: bool) -> int:
    """Prints or writes each output as it comes, and returns the exit status."""
    status = 0
    for output in outputs:
        match output:
            case Found(file, finding):
                tell(Path(file.name), finding.message)
                if explain:
                    explained(finding.explain())
            case Diagnostics(file, findings):
                report(findings, Path(file.name), snapshot[file.path])
            case Remark(file, text):
                tell(Path(file.name), text)
            case Explanation():
                if explain:
                    explained(output.explain())
            case NewCode(text):
                click.echo(text)
            case Change(file, fix):
                _apply(fix, file, snapshot)
            case Failure():
                status = 1
            case _:
                assert_never(output)
    return status


def _apply(fix: Fix, file: NamedFile, snapshot: Snapshot) -> None:
    if fix.creates and fix.path:
        write_files(NewText(Path(fix.path), None, apply_edits("", fix.edits)))
    else:
        write_back(Path(file.name), snapshot[file.path], fix.edits)
