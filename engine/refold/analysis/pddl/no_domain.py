"""A problem's domain cannot be found, or two are equally near.

(:domain blocks)
         ^^^^^^ there is no domain `blocks` in the workspace
"""

import posixpath
from collections.abc import Iterator

from refold.analysis.finding import Finding, Link, Severity
from refold.analysis.pddl.context import Context
from refold.languages.pddl.reader import domain_file


def find(context: Context) -> Iterator[Finding]:
    name, paths = context.file.domain, context.domain_paths
    if name and not paths and (broken := context.broken_domain):
        message = f"{posixpath.basename(broken)} cannot be read as a domain, so names go unchecked"
        yield Finding(name.span, "no-domain", Severity.WARNING, message)
    elif name and not paths:
        message = f"there is no domain `{name.text}` in the workspace"
        yield Finding(name.span, "no-domain", Severity.ERROR, message)
    elif name and len(paths) > 1:
        folder = posixpath.dirname(context.path)
        shown = (path.removeprefix(f"{folder}/") for path in paths)
        message = (
            f"the domain `{name.text}` is ambiguous, so names go unchecked: {', '.join(shown)}"
        )
        links = (Link(name.text, path, domain_file(context.sources[path]).title) for path in paths)
        yield Finding(name.span, "ambiguous-domain", Severity.WARNING, message, related=(*links,))
