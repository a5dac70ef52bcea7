"""A line for each section and each part of an action, and arguments below each other."""

from collections.abc import Iterator

from refold.languages.pddl.scope import Scope
from refold.languages.pddl.sections import ACTIONS, outline
from refold.languages.pddl.slips import one_for_each_slip
from refold.languages.pddl.symbols import tokens
from refold.languages.source import Fault
from refold.languages.symbols.formatter import INDENT, FormattingRules, Gap, Placed
from refold.languages.symbols.tokens import Mark


def faults(text: str) -> list[Fault]:
    found = outline(text)
    found.faults = [fault for fault in found.faults if fault.code != "duplicate"]
    return one_for_each_slip(found, Scope())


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
        elif is_section or not token.depth or (token.text[0] == ":" and section in ACTIONS):
            yield Placed(token, Gap.LINE)
        elif earlier == "(" and before != ")":
            has_arguments = not before.startswith("?") and before not in ("define", *ACTIONS)
            yield Placed(token, leads=has_arguments)
        elif before.startswith(":") and section in ACTIONS:
            yield Placed(token, indent=3 * INDENT)
        else:
            yield Placed(token, Gap.SPACE if "-" in (before, token.text) else Gap.SOFT)


FORMATTING = FormattingRules(faults, place, comment_gap=" ")
