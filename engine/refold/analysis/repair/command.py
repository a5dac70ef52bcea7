"""What `refold repair` asks of a language: the next change to a file, or why there is none."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from refold.analysis.finding import Edit, Finding
from refold.analysis.setting import Setting
from refold.jobs import Runner
from refold.languages.source import Sources

if TYPE_CHECKING:
    from refold.analysis.repair.offers import Failing


@dataclass(frozen=True)
class Attempt:
    """What came of one function that fails an example."""

    name: str
    findings: list[Finding]
    edits: tuple[Edit, ...]
    """Those of the best repair, if there is one."""
    confident: bool

    @staticmethod
    def of(failing: Failing, findings: Iterable[Finding]) -> Attempt:
        best = failing.offers[0] if failing.offers else None
        edits, confident = (best.edits, best.confident) if best else ((), False)
        return Attempt(failing.name, list(findings), edits, confident)


RepairCommand = Callable[[Sources, str, Runner, Setting, Collection[str]], Attempt | None]
"""Attempts the first failing function of a file that is not among some names, helpers first.

It gives None if there is no such function, and may raise `NoAnswer`.
"""
