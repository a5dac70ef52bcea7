"""`refold explain`: all that the editor would show for a file, pictures included, as one page."""

import os
from dataclasses import replace
from pathlib import Path

import click

from refold.analysis.analyse import analyse
from refold.budget import Budget
from refold_server.cli.inputs import opened, project_settings, setting_for
from refold_server.cli.options import file_argument, memory_options, timeout_option
from refold_server.cli.output import FileProblem, write_files
from refold_server.files import Snapshot, source_path
from refold_server.folders import leads_out, real
from refold_server.page import OPENING, page
from refold_server.plain import printable
from refold_server.saving import NewText


@click.command()
@file_argument
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    show_default="FILE.html",
    help="Where to save the page, or - to print it.",
)
@memory_options
@timeout_option
def explain(
    file: Path, output: Path | None, memory: tuple[Path, ...], no_memory: bool, timeout: float
) -> None:
    """Save the explanations and pictures for a file as one HTML page."""
    snapshot = Snapshot()
    path = opened(file, snapshot)
    if output is None:
        output = file.with_name(f"{file.name}.html")
        if leads_out(output, file.parent):
            raise FileProblem(f"cannot write {output}: it is a link that leads out of its folder")
    is_printed = output == Path("-")
    setting = setting_for(file.parent, memory, no_memory, snapshot)
    setting = replace(setting, hints=True, muted=project_settings(file).muted)
    report = analyse(snapshot, path, lambda job: job.run(Budget(timeout)), setting)
    html = page(path, report.text, report.findings)
    if not is_printed:
        _save(html, output)
    click.echo(html if is_printed else printable(str(output)))


def _save(html: str, output: Path) -> None:
    if not os.access(output, os.F_OK):
        write_files(NewText(real(output) if output.is_symlink() else output, None, html))
    elif not output.is_file():  # a pipe or a device
        output.write_bytes(html.encode())
    else:
        old = Snapshot().get(source_path(real(output)))
        if old is None or (old and not old.startswith(OPENING)):
            reason = "it is there already, and is not a page of Refold's"
            raise FileProblem(f"cannot write {output}: {reason}")
        write_files(NewText(output, old, html))
