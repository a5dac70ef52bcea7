"""`refold explain`: all that the editor would show for a file, pictures included, as one page."""

from dataclasses import replace
from pathlib import Path

import click

from refold.analysis.analyse import analyse
from refold.budget import Budget
from refold_server.cli.inputs import (
    FileProblem,
    file_argument,
    memory_options,
    opened,
    project_settings,
    setting_for,
    timeout_option,
)
from refold_server.cli.reporting import printable
from refold_server.files import Snapshot
from refold_server.page import OPENING, page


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
    try:
        old = output.read_bytes() if output.is_file() and not is_printed else b""
        if old and not old.startswith(OPENING.encode()):
            raise OSError(0, "it is there already, and is not a page of Refold's")
        setting = setting_for(file.parent, memory, no_memory, snapshot)
        setting = replace(setting, hints=True, muted=project_settings(file).muted)
        report = analyse(snapshot, path, lambda job: job.run(Budget(timeout)), setting)
        html = page(path, report.text, report.findings)
        if not is_printed:
            output.write_bytes(html.encode(errors="replace"))
    except OSError as error:
        raise FileProblem(f"cannot write {output}: {error.strerror}") from None
    click.echo(html if is_printed else printable(str(output)))
