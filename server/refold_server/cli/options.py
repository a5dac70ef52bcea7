"""The arguments and options that several commands have."""

from collections.abc import Callable
from pathlib import Path

import click

from refold.budget import DEFAULT_SECONDS
from refold_server.cli.inputs import project_settings
from refold_server.settings import MAX_SECONDS


def _seconds(context: click.Context, _option: click.Parameter, seconds: float | None) -> float:
    """The value of `--timeout`, or else the setting of the project that the command is about."""
    if seconds is None:
        return project_settings(_first_path(context)).timeout
    if not 0 < seconds <= MAX_SECONDS:
        raise click.BadParameter("it must be more than 0, and at most a day")
    return seconds


def _first_path(context: click.Context) -> Path:
    """The first path among a command's arguments, or else the working folder.

    click deals last with an option that is left out, so the arguments are known by then.
    """
    for parameter in context.command.params:
        if not isinstance(parameter, click.Argument):
            continue
        given = context.params.get(parameter.name or "")
        values = given if isinstance(given, tuple) else (given,)
        for value in values:
            if isinstance(value, Path):
                return value
    return Path()


PATH = click.Path(path_type=Path)
file_argument = click.argument("file", type=PATH)
paths_argument = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH…")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
timeout_option = click.option(
    "--timeout",
    type=float,
    callback=_seconds,
    show_default=f"the project's setting, or {DEFAULT_SECONDS:g}",
    metavar="SECONDS",
    help="The limit for one job, such as a search, a plan or a proof.",
)


def memory_options(command: Callable[..., None]) -> Callable[..., None]:
    extra = click.option(
        "--memory",
        multiple=True,
        type=click.Path(exists=True, path_type=Path),
        metavar="PATH",
        help="Also draw analogies from this file or folder. May be repeated.",
    )
    none = click.option("--no-memory", is_flag=True, help="Draw no analogies.")
    return extra(none(command))
