"""The `refold` command. Each subcommand has its own module."""

import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from refold import __version__

_MODULES = {
    "check": "check",
    "compare": "compare",
    "explain": "explain",
    "format": "format",
    "learn": "learn",
    "memory": "compare",
    "prove": "prove",
    "repair": "repair",
    "run": "run",
    "solve": "solve",
    "tables": "prove",
    "unfold": "run",
    "validate": "solve",
}


class _Commands(click.Group):
    """The subcommands. Only the one that is called is imported, which is most of a short run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*_MODULES, *self.commands})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if module := _MODULES.get(cmd_name):
            self.add_command(getattr(import_module(f"refold_server.cli.{module}"), cmd_name))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        with suppress(MemoryError):  # which frees what the command held
            return super().invoke(ctx)
        raise click.ClickException("there is not enough memory for this")

    def main(self, *args: Any, **options: Any) -> Any:
        """Runs a command. What the system refuses is an error like any other."""
        if sys.argv[1:2] != ["serve"]:  # the first collection would go through all that is imported
            gc.set_threshold(500_000)
        try:
            return super().main(*args, **options)
        except OSError as error:
            with suppress(OSError):
                click.echo(f"Error: {_explained(error)}", err=True)
            sys.stdout = sys.stderr = None  # or Python would try again to write what they hold
            raise SystemExit(2) from None
        finally:
            gc.freeze()  # or the collection at exit would go through every module and tree


def _explained(error: OSError) -> str:
    if error.filename is not None:
        return f"cannot use {os.fsdecode(error.filename)!r}: {error.strerror}"
    if isinstance(error, FileNotFoundError):  # which only asking for that folder gives
        return "the working folder no longer exists"
    return f"cannot write the output: {error.strerror or error}"


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="refold", message="%(prog)s %(version)s")
def main() -> None:
    """Learn programs from examples and traces, strategies from problems, and chunks from proofs.

    The exit status is 0 for success, 1 for errors or no result, and 2 for a wrong call or an
    unreadable file.
    """
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # what is printed is source, and that is UTF-8
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@main.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted, and the default.")
def serve() -> None:
    """Run the language server on standard input and output."""
    from refold_server.lsp.output import Output
    from refold_server.lsp.server import create_server  # slow to import, so only here

    if sys.stdin is None or sys.stdout is None:
        raise click.UsageError("standard input and output must be open")
    create_server().start_io(stdout=Output(io.FileIO(sys.stdout.fileno(), "w")))
