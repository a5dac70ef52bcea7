"""How the file of a strategy shows its domain: by its first comment, and by its name."""

import posixpath
import re

from refold.languages.rps.module import Module
from refold.planning.strips import MAIN

_OPENING = "# A strategy for the domain"
_HEADING = re.compile(rf"(?:\A\ufeff?|[\r\n]){_OPENING} (\S+?)\.?[ \t]*(?![^\r\n])", re.I)


def heading(domain: str) -> str:
    """The comment that a learned strategy opens with."""
    return f"{_OPENING} {domain}."


def find_heading(text: str) -> re.Match[str] | None:
    """The comment that names a strategy's domain, if there is one. Its group is that name."""
    return _HEADING.search(text)


def stem_for(domain_path: str) -> str:
    """The path of a domain's strategy, without `.rps` and without the number of a further one."""
    folder, name = posixpath.split(posixpath.splitext(domain_path)[0])
    return posixpath.join(folder, "strategy" if name.lower() == "domain" else f"{name}-strategy")


def is_named_after(path: str, domain_path: str) -> bool:
    """Whether a file has the name that a strategy for this domain would be given."""
    return posixpath.splitext(path)[0].rstrip("0123456789") == stem_for(domain_path)


def may_be_strategy(module: Module) -> bool:
    """Whether a `.rps` file defines `solve(s)`, or opens with a strategy's heading."""
    main = module.program.functions.get(MAIN)
    if MAIN in module.broken or (main and main.arity == 1):
        return True
    return module.file.text.startswith(_OPENING)
