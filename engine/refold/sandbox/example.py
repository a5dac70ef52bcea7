"""A doctest or an assert, as text without positions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    code: str
    """An assert statement, or the source of a doctest."""
    before: tuple[str, ...] = ()
    """The earlier statements that it depends on."""
    want: str | None = None
    """The output that a doctest expects. An assert has None."""
    raises: str | None = None
    """The last line of the traceback that a doctest expects, or the name of a test's exception.

    In a test, what follows a colon is a part of the message."""
    flags: int = 0
    """The options of `doctest`."""
    call: str | None = None
    """Its call of the function, if it has just one."""
    expected: str | None = None
    """An expression for the value of that call, if the example says no more than that."""
