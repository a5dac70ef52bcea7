"""A `.rules` file with its theory, and the jobs that its findings share."""

from dataclasses import dataclass
from functools import cached_property

from refold.analysis.inquiry import Inquiry
from refold.languages.rules.module import Module, load


@dataclass
class Context(Inquiry):
    @cached_property
    def module(self) -> Module:
        module = load(self.sources, self.path)
        self.consulted |= module.sources
        return module
