"""Single slips of the kinds that people make in PDDL."""

import re
from typing import NamedTuple

TOKEN = re.compile(r";[^\r\n]*|[()]|\??[^\s();?]+")
KEYWORDS = {"define", "domain", "problem", "and", "or", "not", "forall", "exists", "when", "imply"}
KEYWORDS |= {"either", "increase", "minimize"}
DECLARING = ":types", ":constants", ":predicates", ":functions", ":objects", ":parameters"


class Slip(NamedTuple):
    text: str
    offset: int


def tokens(text):
    """Each with the keyword of the section, or of the action's part, that it is in."""
    section = ""
    for token in TOKEN.finditer(text):
        if token[0][0] == ":" and (section != ":requirements" or text[token.start() - 1] == "("):
            section = token[0].lower()
        if token[0][0] != ";":
            yield token, section


def is_word(word, section):
    return word not in "()"


def is_keyword(word, section):
    return word in KEYWORDS or word == section


def is_declared(word, section):
    return section in DECLARING and word.lstrip("?")[0].isalpha() and word not in KEYWORDS


def is_used(word, section):
    is_formula = section in (":precondition", ":effect", ":init", ":goal")
    return is_formula and word.lstrip("?")[0].isalpha() and word not in KEYWORDS


def is_dash(word, section):
    return word == "-" and section in DECLARING


def misspelt(word, random):
    at = random.randrange(1, len(word)) if word[1:] else 0
    doubled, changed = word[:at] + word[at] + word[at:], word[:at] + "q" + word[at + 1 :]
    dropped = word[:at] + word[at + 1 :] if word[3:] else doubled
    return random.choice([doubled, changed, dropped])


# For each kind: the tokens that it can happen to, and what they become.
KINDS = {
    "missing )": (lambda word, _: word == ")", lambda word, _: " "),
    "extra )": (lambda word, _: True, lambda word, _: f"{word})"),
    "missing (": (lambda word, _: word == "(", lambda word, _: " "),
    "extra (": (lambda word, _: True, lambda word, _: f"({word}"),
    "comma": (is_word, lambda word, _: f"{word},"),
    "glued dash": (is_dash, lambda word, _: "\b-"),
    "missing dash": (is_dash, lambda word, _: ""),
    "missing ?": (lambda word, _: word[0] == "?", lambda word, _: f" {word[1:]}"),
    "missing :": (lambda word, section: word == section, lambda word, _: word[1:]),
    "misspelt keyword": (is_keyword, misspelt),
    "misspelt declaration": (is_declared, misspelt),
    "misspelt use": (is_used, misspelt),
    "missing word": (is_word, lambda word, _: ""),
}


def slip(text, kind, random):
    """None if the text has no place for one of this kind."""
    fits, changed = KINDS[kind]
    places = [token for token, section in tokens(text) if fits(token[0].lower(), section)]
    if not places:
        return None
    token = random.choice(places)
    before, new = text[: token.start()], changed(token[0], random)
    if new.startswith("\b"):
        before, new = before.rstrip(" \t"), new[1:]
    return Slip(before + new + text[token.end() :], len(before))


def is_at(made, span):
    """Whether a mark is on the slip's line, or only brackets lie between the two."""
    start, end = sorted([made.offset, span.start])
    between = re.sub(r";[^\r\n]*", "", made.text[start:end])
    return "\n" not in between or not between.strip("() \t\r\n")
