"""The names that programs may rely on. Everything else in the package may change."""

from refold.analysis.analyse import analyse
from refold.analysis.finding import Edit, Finding, Fix, Severity, apply_edits
from refold.budget import Budget
from refold.languages.source import Span

__all__ = ["Budget", "Edit", "Finding", "Fix", "Severity", "Span", "analyse", "apply_edits"]
