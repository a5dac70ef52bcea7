"""A Python file under analysis."""

from dataclasses import dataclass
from functools import cached_property

from refold.analysis.inquiry import Inquiry
from refold.languages.python.formatting import style_of
from refold.languages.python.source import Source, parse
from refold.languages.python.style import Style
from refold.languages.python.top_level import TopLevel, top_level


@dataclass
class Document(Inquiry):
    """The parsed file, and the style in which code is written into it."""

    @cached_property
    def source(self) -> Source:
        return parse(self.text)

    @cached_property
    def statements(self) -> list[TopLevel]:
        return top_level(self.source, self.path)

    @cached_property
    def style(self) -> Style:
        return style_of(self.source, self.path, self.read, self.setting.formatter)
