"""A `.rules` file with its theory, and the chunks that its proofs may use."""

from dataclasses import dataclass
from functools import cached_property

from refold.analysis.inquiry import Inquiry
from refold.languages.rules.module import Module, load
from refold.proving.theory import Rule


@dataclass
class Context(Inquiry):
    """A `.rules` file with its imports, and the saved chunks."""

    @cached_property
    def module(self) -> Module:
        return self.load(self.path)

    @cached_property
    def store(self) -> tuple[str, Module | None]:
        """The file that chunks are saved in, and what it holds, if it exists.

        That is the one in the settings, unless it is about another theory.
        """
        path = self.setting.chunks_in
        if path and path != self.path:
            if not (self.read(path) or "").strip():
                return path, None
            kept = self.load(path)
            if kept.is_whole and kept.theory == self.module.theory:
                return path, kept
        return self.path, self.module

    @cached_property
    def chunks(self) -> tuple[Rule, ...]:
        """The rules of the file's own chunks, and of those in the file for chunks."""
        _, kept = self.store
        found = list(self.module.chunks)
        if kept:
            found += kept.chunks
        return tuple(dict.fromkeys(chunk.rule for chunk, _ in found))

    def load(self, path: str) -> Module:
        module = load(self.sources, path)
        self.consulted |= module.sources
        return module
