"""The claims in a docstring."""

import ast
import doctest
import re
from dataclasses import dataclass
from itertools import islice

from refold.languages.python.examples.claims import Bearing, Claim, Form, Place, Unusable
from refold.languages.python.examples.helpers import Helpers
from refold.languages.python.examples.outputs import Misprint, Outputs
from refold.languages.python.examples.script import Output, Script, Skipped
from refold.languages.python.examples.subject import Subject
from refold.languages.python.nodes import Import
from refold.languages.python.reading.modules import Module
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.scopes import Unreadable
from refold.languages.python.source import tree_of
from refold.languages.source import LINE_BREAK, Change, Span, line_ending

_PROMPT = re.compile(r"""(?<![^\r\n"'])[^\S\r\n]*(>>>[^\r\n]*)""")
_DOTTED = re.compile(r"\w+(?:\.\w+)*")
_PART = re.compile(r"\.?\w+")


@dataclass(frozen=True)
class Docstring:
    """A docstring with doctests, or a whole file of text."""

    module: Module
    text: str
    span: Span
    flags: int
    """Those that the project runs its doctests with."""

    @property
    def words(self) -> set[str]:
        """What it may mention, whether or not it is Python."""
        return {*_DOTTED.findall(self.text), *_PART.findall(self.text)}

    @property
    def names(self) -> Namespace:
        """The file's names, with the docstring's own imports."""
        names = self.module.names
        for line in re.findall(r">>> ((?:from|import) .*)", self.text):
            try:
                statements = tree_of(line).body
            except SyntaxError:
                continue
            for statement in statements:
                if isinstance(statement, Import):
                    names = names.with_imports(statement)
        return names

    def claims(self, subject: Subject, bearing: Bearing) -> list[Claim | Unusable]:
        source, path, whole = self.module.source, self.module.path, self.span
        try:
            examples = doctest.DocTestParser().get_examples(self.text, "")
        except ValueError as error:
            reason = str(error).replace("docstring for  ", "docstring ")
            return [Unusable(Place(path, whole, is_doctest=True), reason, bearing)]
        script = Script(subject, self.module, Helpers(subject.modules))
        spans = example_spans(examples, whole, source.text)
        for example, span in zip(examples, spans, strict=True):
            try:
                self._follow(example, Place(path, span, is_doctest=True), script, subject)
            except Skipped:
                break
        return script.recorder.found

    def _follow(
        self, example: doctest.Example, place: Place, script: Script, subject: Subject
    ) -> None:
        recorder, flags = script.recorder, flags_of(example, self.flags)
        try:
            code = tree_of(example.source)
        except SyntaxError as error:
            words = [ast.Name(word) for word in re.findall(r"\w+", example.source)]
            if not flags & doctest.SKIP:
                reason = Unreadable(f"it is not Python: {error.msg}")
                recorder.report(ast.Tuple(list(words)), place, reason, asserts=False)
            return
        if flags & doctest.SKIP:
            if recorder.bearing(code):
                recorder.found.append(Unusable(place, "it is skipped", Bearing.NONE))
            return
        reader, shown = Outputs(subject, script, example, flags), []
        try:
            if example.exc_msg is not None:
                if (term := script.attempted_by(code.body, place)).args:
                    recorder.claim(reader.raises(term), place)
            elif (outputs := script.shown_by(code.body, place, example.want)) is not None:
                shown = outputs
                if shown or (example.want and recorder.bearing(code)):
                    recorder.claim(reader.prints(shown), place)
        except Misprint as misprint:
            if bearing := recorder.bearing(code):
                correction = self._correction(misprint, example, shown, place.span)
                recorder.found.append(Unusable(place, str(misprint), bearing, correction))
        except Unreadable as reason:
            recorder.report(code, place, reason, asserts=False)

    def _correction(
        self, misprint: Misprint, example: doctest.Example, shown: list[Output], span: Span
    ) -> Change | None:
        """The whole example anew. There is none if escapes stand between the file and the text."""
        source = self.module.source
        written = LINE_BREAK.split(source.text[span.start : span.end])
        count = example.source.count("\n")
        prompts, wanted = written[:count], [line.strip() for line in written[count:]]
        if wanted != [line.strip() for line in example.want.splitlines()] or not wanted:
            return None
        if misprint.compared:
            is_one_call = [output.form for output in shown] == [Form.ECHOED] and count == 1
            if not is_one_call or not isinstance(_expression(example.source), ast.Call):
                return None
        prompts[-1] = prompts[-1].rstrip() + misprint.after_source
        new = misprint.want.splitlines()
        added = misprint.after_source + misprint.want
        literal = source.text[self.span.start : self.span.end]
        opening, quotes = literal[:4].lower(), literal[-3:]
        if ("\\" in added and not opening.startswith("r")) or quotes in added:
            return None
        indent = written[count][: len(written[count]) - len(written[count].lstrip())]
        lines = [*prompts, *(indent + line for line in new)]
        if source.text[span.end : span.end + 3] == quotes and lines[-1].endswith(quotes[0]):
            lines.append(indent)  # or its last character would join the closing quotes
        return span, line_ending(source.text, span.start).join(lines)


def example_spans(examples: list[doctest.Example], docstring: Span, text: str) -> list[Span]:
    """The place of each example of a docstring."""
    prompts = _PROMPT.finditer(text, docstring.start, docstring.end)
    starts = (prompt.start(1) for prompt in prompts if prompt[1][3:].strip()[:1] not in "#")
    return [_extent(example, next(starts, None), docstring, text) for example in examples]


def flags_of(example: doctest.Example, flags: int) -> int:
    """The project's flags, with the example's own."""
    for flag, is_set in example.options.items():
        flags = flags | flag if is_set else flags & ~flag
    return flags


def _expression(code: str) -> ast.expr | None:
    """The expression, if that is all of the line, with no comment after it."""
    match tree_of(code).body:
        case [ast.Expr(value)] if value.end_col_offset == len(code.rstrip().encode()):
            return value
    return None


def _extent(example: doctest.Example, start: int | None, docstring: Span, text: str) -> Span:
    """The span of an example, from its prompt to the end of its output."""
    if start is None:
        return docstring
    lines = (example.source + example.want).count("\n")
    breaks = list(islice(LINE_BREAK.finditer(text, start, docstring.end), lines))
    closing = len(text[: docstring.end].removesuffix(text[docstring.end - 1] * 3))
    return Span(start, breaks[lines - 1].start() if lines <= len(breaks) else closing)
