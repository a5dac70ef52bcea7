"""`refold repair`: print or make the edits with which failing functions pass their examples."""

import re
import sys
from collections.abc import Iterator
from difflib import diff_bytes, unified_diff
from pathlib import Path

import click

from refold.analysis.finding import Finding, Text, apply_edits
from refold.analysis.no_answer import NoAnswer
from refold.analysis.registry import LANGUAGES, language_of
from refold.analysis.repair.command import Attempt
from refold.budget import Budget
from refold.jobs import AnyJob, Result
from refold.languages.python.reading.importers import is_test_file
from refold.languages.source import counted
from refold_server.cli.inputs import opened, setting_for
from refold_server.cli.options import paths_argument, timeout_option
from refold_server.cli.output import FileProblem, NoResult, explained, report, tell, write_files
from refold_server.files import Snapshot, encoded
from refold_server.folders import files_in
from refold_server.plain import plain, printable
from refold_server.saving import NewText

_SUFFIXES = [language.suffix for language in LANGUAGES if language.repair_command]
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


@click.command()
@paths_argument
@click.option("--write", is_flag=True, help="Make the edits in the files.")
@click.option("--tentative", is_flag=True, help="Also take repairs that are tentative.")
@click.option("--explain", is_flag=True, help="Show each repair's anti-instance and its rivals.")
@timeout_option
def repair(
    paths: tuple[Path, ...], write: bool, tentative: bool, explain: bool, timeout: float
) -> None:
    """Repair the functions that fail their examples, in files and folders.

    It prints a diff. The status is 1 if a failing function stays unrepaired.
    """
    files = list(dict.fromkeys(file for path in paths for file in files_in(path, _SUFFIXES)))
    statuses = []
    for file in files:
        try:
            statuses.append(_File(file, timeout, tentative, explain).repaired(write))
        except NoResult as problem:
            problem.show()
            statuses.append(problem.exit_code)
    if all(status is None for status in statuses):
        message = f"no example fails in {counted(len(files), 'file')}"
        if files and all(file.suffix == ".py" and is_test_file(file.name) for file in files):
            message += "; for the functions that tests import, name their files"
        click.echo(message, err=True)
    raise SystemExit(max((status or 0 for status in statuses), default=0))


class _File:
    """Its functions are repaired one after another, since one may fail only because of another."""

    def __init__(self, file: Path, seconds: float, tentative: bool, explain: bool) -> None:
        self._file, self._seconds, self._tentative, self._explain = (
            file,
            seconds,
            tentative,
            explain,
        )
        self._snapshot = Snapshot()
        self._path = opened(file, self._snapshot, *_SUFFIXES)
        self._old = self._text = self._snapshot[self._path]
        self._results: dict[AnyJob, Result] = {}

    def repaired(self, write: bool) -> int | None:
        """Prints or writes the repairs, and returns the exit status. None if no example fails."""
        outcomes = [self._is_taken(attempt) for attempt in self._attempts()]
        if self._text != self._old and write:
            write_files(NewText(self._file, self._old, self._text))
        elif self._text != self._old:
            self._print()
        return int(not all(outcomes)) if outcomes else None

    def _print(self) -> None:
        """A pipe gets the file's own bytes, and a terminal no character that it would obey."""
        try:
            old = self._file.read_bytes()
            new = encoded(self._text, self._file.name, like=old)
        except ValueError as reason:
            raise FileProblem(f"cannot repair {self._file}: {reason}") from None
        diff = b"".join(_diff(printable(self._file.as_posix()).encode(), old, new))
        if sys.stdout.isatty():
            click.echo(plain([Text(diff.decode(errors="replace").replace("\r\n", "\n"))]), nl=False)
        else:
            click.echo(diff, nl=False)

    def _attempts(self) -> Iterator[Attempt]:
        language = language_of(self._path)
        assert language and language.repair_command
        setting = setting_for(self._file.parent, (), True, self._snapshot)
        done: set[str] = set()
        while True:
            sources = Snapshot({self._path: self._text})
            try:
                attempt = language.repair_command()(sources, self._path, self._run, setting, done)
            except NoAnswer as reason:
                tell(self._file, str(reason))
                yield Attempt("", [], (), confident=False)
                return
            if attempt is None:
                return
            done.add(attempt.name)
            yield attempt

    def _run(self, job: AnyJob) -> Result:
        if job not in self._results:
            self._results[job] = job.run(Budget(self._seconds))
        return self._results[job]

    def _is_taken(self, attempt: Attempt) -> bool:
        for finding in attempt.findings:
            self._show(finding)
        if not attempt.edits:
            return False
        if not (attempt.confident or self._tentative):
            tell(self._file, "a tentative repair is taken only with --tentative")
            return False
        self._text = apply_edits(self._text, attempt.edits)
        return True

    def _show(self, finding: Finding) -> None:
        if finding.code != "repair-found":
            report([finding], self._file, self._text)
            return
        tell(self._file, finding.message)
        if self._explain:
            explained(finding.explain())
        elif not (finding.fixes[0].preferred or self._tentative):
            explained(finding.explain()[:1])


def _diff(name: bytes, old: bytes, new: bytes) -> Iterator[bytes]:
    """As `diff -u` writes it, so that `patch -p0` applies it."""
    for line in diff_bytes(unified_diff, _LINE.findall(old), _LINE.findall(new), name, name):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
