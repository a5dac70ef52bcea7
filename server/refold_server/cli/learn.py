"""`refold learn`: print or write what each file's language learns from it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import assert_never

import click

from refold.analysis.finding import Fix, apply_edits
from refold.analysis.language import Language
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
from refold.analysis.registry import LANGUAGES, RPS, SUFFIXES, language_of
from refold.analysis.setting import METHODS
from refold.languages.source import Sources, counted
from refold_server.cli.inputs import opened, setting_for
from refold_server.cli.options import PATH, memory_options, timeout_option
from refold_server.cli.output import (
    FileProblem,
    NoResult,
    answering,
    explained,
    report,
    tell,
    write_back,
    write_files,
)
from refold_server.files import Snapshot
from refold_server.folders import files_in, is_folder
from refold_server.plain import printable
from refold_server.saving import NewText


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH…")
@click.option("--write", is_flag=True, help="Insert the definitions into the files.")
@click.option("--explain", is_flag=True, help="Show how each scheme was found.")
@click.option("--method", type=click.Choice(METHODS), help="Use this way of learning alone.")
@click.option("--tentative", is_flag=True, help="In Python, also write bodies that are tentative.")
@click.option("--recursive", is_flag=True, help="In Python, write the recursive scheme as it is.")
@memory_options
@timeout_option
def learn(
    paths: tuple[Path, ...],
    write: bool,
    explain: bool,
    method: str | None,
    tentative: bool,
    recursive: bool,
    memory: tuple[Path, ...],
    no_memory: bool,
    timeout: float,
) -> None:
    """Learn the functions that have examples or traces, and no definition, in files and folders.

    From a PDDL domain and its problems, learn a strategy. From a .rules file, learn chunks.
    """

    def request_for(files: Sequence[Path]) -> Request:
        """With a snapshot of its own, since an earlier file may have been written."""
        first, *others = files
        snapshot = Snapshot()
        setting = setting_for(first.parent, memory, no_memory, snapshot)
        setting = replace(
            setting,
            methods=frozenset([method] if method else METHODS),
            recursive_form=recursive or setting.recursive_form,
        )
        named = [_named(first, snapshot, SUFFIXES)]
        named += [_named(file, snapshot, [file.suffix.lower()]) for file in others]
        return Request(snapshot, named, setting, timeout, write, tentative, first not in paths)

    groups = _groups(paths)
    has_headings = len(groups) > 1 or any(map(is_folder, paths))
    statuses = []
    for files in groups:
        try:
            request = request_for(files)
            statuses.append(_learned(request, explain, has_headings))
        except NoResult as problem:
            problem.show()
            statuses.append(problem.exit_code)
    if all(status is None for status in statuses):
        click.echo(f"nothing to learn in {counted(len(groups), 'file')}", err=True)
    raise SystemExit(max((status or 0 for status in statuses), default=0))


def _groups(paths: Sequence[Path]) -> list[Sequence[Path]]:
    """The files that are learned from together: a domain and its problems, or else each alone."""
    named = [path for path in paths if not is_folder(path)]
    together = [file for file in named if _language(file.name).learns_from_several_files]
    if len(together) == len(paths):
        return [together]
    if together:
        raise click.UsageError("name a PDDL domain and its problems, and nothing else")
    suffixes = [language.suffix for language in LANGUAGES if language.learns_in_folders]
    return [[file] for file in dict.fromkeys(f for path in paths for f in files_in(path, suffixes))]


def _language(name: str) -> Language:
    return language_of(name) or RPS  # opening a file of no language says what is wrong


def _named(file: Path, snapshot: Snapshot, suffixes: Iterable[str]) -> NamedFile:
    path = opened(file, snapshot, *suffixes)
    status = Path(path).stat()
    return NamedFile(file.as_posix(), path, (status.st_dev, status.st_ino))


def _learned(request: Request, explain: bool, has_heading: bool) -> int | None:
    """Prints or writes each output as it comes, and returns the exit status. None without any."""
    first, status = request.files[0], None
    try:
        with answering():
            for output in _language(first.name).learn_command()(request):
                if has_heading and isinstance(output, NewCode):
                    output = NewCode(f"# {printable(first.name)}\n{output.text}\n")
                _render(output, request.sources, explain)
                status = 1 if isinstance(output, Failure) else status or 0
    except WrongFiles as reason:
        raise click.UsageError(printable(str(reason))) from None
    except UnusableFile as reason:
        raise FileProblem(str(reason)) from None
    return status


def _render(output: Output, sources: Sources, explain: bool) -> None:
    match output:
        case Found(file, finding):
            tell(Path(file.name), finding.message)
            if explain:
                explained(finding.explain())
        case Diagnostics(file, findings):
            report(findings, Path(file.name), sources[file.path])
        case Remark(file, text):
            tell(Path(file.name), text)
        case Explanation():
            if explain:
                explained(output.explain())
        case NewCode(text):
            click.echo(text)
        case Change(file, fix):
            _apply(fix, file, sources)
        case Failure():
            pass
        case _:
            assert_never(output)


def _apply(fix: Fix, file: NamedFile, sources: Sources) -> None:
    if fix.creates and fix.path:
        write_files(NewText(Path(fix.path), None, apply_edits("", fix.edits)))
    else:
        write_back(Path(file.name), sources[file.path], fix.edits)
