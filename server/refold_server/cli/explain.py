"""`refold explain`: all that the editor would show for a file, pictures included, as one page."""

from dataclasses import replace
from pathlib import Path

import click

from refold.analysis.analyse import analyse
from refold.budget import Budget
from refold_server.cli.inputs import (
    file_argument,
    memory_options,
    opened,
    project_settings,
    setting_for,
    timeout_option,
    writing,
)
from refold_server.files import Snapshot, replace_text
from refold_server.page import OPENING, page
from refold_server.plain import printable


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
    output = output or file.with_name(f"{file.name}.html")
    is_printed = output == Path("-")
    setting = setting_for(file.parent, memory, no_memory, snapshot)
    setting = replace(setting, hints=True, muted=project_settings(file).muted)
    report = analyse(snapshot, path, lambda job: job.run(Budget(timeout)), setting)
    html = page(path, report.text, report.findings).encode(errors="replace").decode()
    if not is_printed:
        with writing(output):
            _save(html, output)
    click.echo(html if is_printed else printable(str(output)))


def _save(html: str, output: Path) -> None:
    if not output.is_file():
        output.write_bytes(html.encode())
        return
    old = output.read_bytes().decode(errors="replace")
    if old and not old.startswith(OPENING):
        raise OSError(0, "it is there already, and is not a page of Refold's")
    replace_text(output, old, html)
