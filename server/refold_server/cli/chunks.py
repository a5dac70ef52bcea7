"""`refold learn FILE.rules`: print or save the chunks that are worth keeping."""

import posixpath
from pathlib import Path

import click

from refold.analysis.rules.saving import append, imports_for, source_of
from refold.budget import Budget, Exhausted
from refold.chunking.learners import pclearn
from refold.chunking.training import train
from refold.chunking.utility import selected
from refold.languages.source import counted
from refold_server.cli.inputs import write_back
from refold_server.cli.prove import open_module
from refold_server.cli.reporting import printable
from refold_server.files import Snapshot, source_path


def learn_chunks(file: Path, write: bool, explain: bool, timeout: float) -> None:
    snapshot, path, budget = Snapshot(), source_path(file), Budget(timeout)
    module = open_module(file, snapshot)
    problems = [problem for problem, _ in module.problems]
    try:
        sources = train(module.theory, problems, pclearn, budget)
        chunks = selected(module.theory, sources, problems, budget)
    except Exhausted as stop:
        raise click.ClickException(f"learning ended at {stop}; try a longer --timeout") from None
    pieces = source_of(chunks, module)
    if write and pieces:
        write_back(file, snapshot[path], [append(pieces, snapshot[path])])
    elif not write:
        click.echo("\n\n".join([imports_for(module, path, posixpath.dirname(path)), *pieces]))
    summary = f"{counted(len(sources), 'chunk')} learned, and {len(chunks)} worth keeping"
    click.echo(printable(f"{file}: {summary}"), err=True)
    raise SystemExit(1 if module.faults else 0)
