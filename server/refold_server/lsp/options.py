"""What a client can set, in its `initializationOptions`."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Options:
    pictures: bool = False
    """Whether the client draws SVG in hovers."""
    recursive_form: bool = False
    """Whether a Python stub gets the recursive scheme itself as its body."""


def read_options(given: object) -> tuple[Options, list[str]]:
    """A bad option gives a complaint and its default."""
    known = {field.name for field in fields(Options)}
    pairs = given.items() if isinstance(given, dict) else ()
    good = {name: value for name, value in pairs if name in known and isinstance(value, bool)}
    return Options(**good), [
        f"Refold's option {name} must be true or false"
        if name in known
        else f"Refold has no option {name}"
        for name, _ in pairs
        if name not in good
    ]
