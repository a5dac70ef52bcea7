"""Guards for the functions on texts whose time is not that of reading their arguments."""

import re
import warnings
from typing import Any

from refold.primitives.backtracking import steps_to_match
from refold.sandbox.formatting import Templates, formatted
from refold.sandbox.library.guards import Function, counts, prints, reads
from refold.sandbox.meter import CHARACTERS_FOR_A_STEP, Meter
from refold.sandbox.values import consumed, counted
from refold.terms.values import Refused

_BUILT_IN_CODINGS = {"utf-8", "utf8", "ascii", "latin-1", "latin1"}
"""For any other, Python imports a module."""
_HANDLERS = "strict", "ignore", "replace"

_FLAGS = {re.ASCII: "a", re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}
_LONGEST_PATTERN = 2_000
_STEPS_FOR_A_MATCHING_STEP = 6

_WIDE_RANGE = re.compile(r"-(?:[^\0-\xff]|\\[uUN])")
_STEPS_FOR_A_WIDE_RANGE = 20_000
"""Python compiles a range of characters by running through them."""


def join(meter: Meter, function: Function, separator: Any, items: Any, /) -> Any:
    listed = meter.weigh(list(consumed(items, meter)))
    meter.spend(len(separator) * len(listed) // CHARACTERS_FOR_A_STEP)
    return function(separator, listed)


def replace(
    meter: Meter, function: Function, text: Any, old: Any, new: Any, /, *args: Any, **keywords: Any
) -> Any:
    meter.spend(text.count(old) * len(new) // CHARACTERS_FOR_A_STEP)
    return reads(meter, function, text, old, new, *args, **keywords)


def searches_slowly(
    meter: Meter, function: Function, text: Any, /, *args: Any, **keywords: Any
) -> Any:
    """For `strip` and `rfind`, which may read their argument at each place of the text."""
    sought = args[0] if args else keywords.get("sep")
    if isinstance(sought, str | bytes):
        meter.spend(len(text) * len(sought) // CHARACTERS_FOR_A_STEP**2)
    return reads(meter, function, text, *args, **keywords)


def translate(meter: Meter, function: Function, text: Any, table: Any, /) -> Any:
    if not isinstance(table, dict):
        meter.refuse("it translates by something other than a dictionary")
    longest = max((len(new) for new in meter.weigh(table).values() if type(new) is str), default=1)
    meter.spend(len(text) * longest // CHARACTERS_FOR_A_STEP)
    return reads(meter, function, text, table)


def fill_in(meter: Meter, function: Function, template: str, /, *args: Any, **keywords: Any) -> str:
    return meter.charge(Templates(meter).vformat(meter.charge(template), args, keywords))


def format_value(meter: Meter, function: Function, value: Any, specification: Any = "", /) -> str:
    return formatted(meter, value, -1, specification)


def recode(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """`str`, `bytes`, `encode` and `decode`."""
    given = dict(zip(("encoding", "errors"), args[1:], strict=False)) | keywords
    coding = given.get("encoding", "utf-8")
    if not isinstance(coding, str) or coding.lower() not in _BUILT_IN_CODINGS:
        meter.refuse("it uses a coding other than UTF-8, ASCII and Latin-1")
    if given.get("errors", "strict") not in _HANDLERS:
        meter.refuse("it uses a handler of errors that is not known")
    if function is bytes and args and not isinstance(args[0], str | int):
        args = consumed(args[0], meter), *args[1:]
    return (prints if function is str else counts)(meter, function, *args, **keywords)


def compile_pattern(meter: Meter, function: Function, /, pattern: Any, flags: Any = 0) -> Any:
    if isinstance(pattern, re.Pattern) and not flags:
        return pattern
    if not isinstance(pattern, str) or not isinstance(flags, int) or flags & ~sum(_FLAGS, re.U):
        meter.refuse("it has a kind of pattern that is not known")
    if len(pattern) > _LONGEST_PATTERN:
        meter.exhaust()
    meter.spend(len(pattern) + _STEPS_FOR_A_WIDE_RANGE * len(_WIDE_RANGE.findall(pattern)))
    with warnings.catch_warnings(action="ignore"):
        return re.compile(pattern, flags)


def match(meter: Meter, function: Function, pattern: Any, /, *args: Any, **keywords: Any) -> Any:
    """A method of a compiled pattern. It pays for all the backtracking that it may do."""
    name = function.__name__
    replaces = name in ("sub", "subn")
    given = (
        dict(zip(("repl", "string") if replaces else ("string",), args, strict=False)) | keywords
    )
    text, new = given.get("string"), given.get("repl")
    if (
        "pos" in keywords
        or "endpos" in keywords
        or (len(args) > 1 and not replaces and name != "split")
    ):
        meter.refuse("it matches a pattern in a part of a text")
    if isinstance(text, str):
        meter.spend(len(text))
        flags = "".join(letter for flag, letter in _FLAGS.items() if pattern.flags & flag)
        whole = f"(?{flags}){pattern.pattern}" if flags else pattern.pattern
        try:
            steps = steps_to_match(whole, text, name in ("match", "fullmatch"))
        except Refused:
            meter.exhaust()
        meter.spend(steps * _STEPS_FOR_A_MATCHING_STEP)
        copies = pattern.groups + (len(new) if isinstance(new, str) else 0)
        meter.spend(max(len(text), steps) * copies // CHARACTERS_FOR_A_STEP)
    if callable(new):
        rest = {key: value for key, value in keywords.items() if key != "repl"}
        return function(pattern, lambda found: meter.charge(new(found)), *args[1:], **rest)
    result = function(pattern, *args, **keywords)
    return counted(result, meter) if name == "finditer" else meter.weigh(result)


def groups(meter: Meter, function: Function, found: Any, /, *args: Any, **keywords: Any) -> Any:
    """The methods of a match that copy parts of its text."""
    characters = sum(end - start for start, end in found.regs)
    meter.spend(characters * (1 + len(args)) // CHARACTERS_FOR_A_STEP)
    return reads(meter, function, found, *args, **keywords)


def match_once(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """A function of `re`, as the method of its compiled pattern."""
    name = function.__name__
    place_of_flags = {"sub": 4, "subn": 4, "split": 3}.get(name, 2)
    flags = args[place_of_flags] if len(args) > place_of_flags else keywords.pop("flags", 0)
    written = args[0] if args else keywords.pop("pattern", None)
    pattern = compile_pattern(meter, re.compile, written, flags)
    return match(meter, getattr(re.Pattern, name), pattern, *args[1:place_of_flags], **keywords)
