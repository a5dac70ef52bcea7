"""A construct is used without its requirement, and the fix declares that.

    (:requirements :strips) … :precondition (not (locked ?d))
->
    (:requirements :strips :negative-preconditions)
"""

from collections.abc import Iterator

from refold.analysis.finding import Edit, Finding, Fix, Severity
from refold.analysis.pddl.context import Context
from refold.languages.source import Span


def find(context: Context) -> Iterator[Finding]:
    file = context.file
    if missing := file.scope.missing:
        names, end = " ".join(missing), file.requirements_end
        text = f" {names}" if file.has_requirements else f" (:requirements {names})"
        fix = Fix(f"Declare {names}", (Edit(Span(end, end), text),), preferred=True)
        for name, span in missing.items():
            message = f"this needs the requirement `{name}`"
            yield Finding(span, "missing-requirement", Severity.WARNING, message, fixes=(fix,))
