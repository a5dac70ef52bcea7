"""A line for each section and each part of an action, two spaces in from the bracket's line."""

from collections.abc import Iterator

from refold.languages.pddl.sections import outline
from refold.languages.pddl.symbols import tokens
from refold.languages.source import Fault
from refold.languages.symbols.formatter import Gap, Placed
from refold.languages.symbols.tokens import Mark

COMMENT_GAP = " "

_ACTIONS = ":action", ":durative-action"


def faults(text: str) -> list[Fault]:
    return [fault for fault in outline(text).faults if fault.code != "duplicate"]


def place(text: str) -> Iterator[Placed]:
    everything = list(tokens(text))
    code = [token.text.lower() for token in everything if token.mark is not Mark.COMMENT]
    around = zip(["", "", *code], ["", *code], [*code[1:], ""], strict=False)
    section = ""
    for token in everything:
        if token.mark is Mark.COMMENT:
            yield Placed(token)
            continue
        earlier, before, after = next(around)
        is_section = token.text == "(" and after.startswith(":")
        section = after if is_section else section
        if before == "(" or token.text == ")":
            yield Placed(token, Gap.NONE)
        elif is_section or not token.depth or (token.text[0] == ":" and section in _ACTIONS):
            yield Placed(token, Gap.LINE)
        else:
            is_tied = earlier == "(" or "-" in (before, token.text) or before.startswith(":")
            yield Placed(token, Gap.SPACE if is_tied else Gap.SOFT)
