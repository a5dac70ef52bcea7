"""What a learner is given, and what it gives back."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

from refold.budget import Budget, StopReason
from refold.evaluation.verification import Failure, failure
from refold.synthesis.analogy.comparison import Comparison
from refold.synthesis.analogy.memory import Entry
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.words.description import Description
from refold.terms.program import Evidence, Example, Program, Trace
from refold.terms.term import Term

if TYPE_CHECKING:
    from refold.synthesis.folding.diagnosis import Diagnosis

_STEPS_TO_TEST = 2_000
_STEPS_FOR_A_NODE = 200
_STEPS_IF_PROMISING = 1_000_000


@dataclass(frozen=True)
class Task:
    name: str
    evidence: tuple[Evidence, ...]
    background: Program = field(default_factory=Program)
    reserved: frozenset[str] = frozenset()
    """Names that a helper must not take, besides those of the evidence and the background."""
    description: Description = field(default_factory=Description)
    is_fallback: bool = False
    """Whether another form of it has been searched in vain. It then gets fewer steps."""

    @property
    def examples(self) -> list[Example]:
        return [item for item in self.evidence if isinstance(item, Example)]

    @property
    def traces(self) -> list[Trace]:
        return [item for item in self.evidence if isinstance(item, Trace)]

    @property
    def taken(self) -> set[str]:
        mentioned = (name for item in self.evidence for name in item.mentions)
        return {*self.reserved, *self.background.functions, *mentioned}

    def first_failure(self, scheme: Definitions, budget: Budget) -> tuple[int, Failure] | None:
        program = self.background.extended(scheme)
        for position, item in enumerate(self.evidence):
            if found := failure(item, program, budget):
                return position, found
        return None

    def holds(self, scheme: Definitions, budget: Budget) -> bool:
        """Whether a scheme reproduces all the evidence. One that runs on and on does not."""
        program = self.background.extended(scheme)
        for passed, item in enumerate(sorted(self.evidence, key=_extent)):
            steps = _STEPS_FOR_A_NODE * _extent(item) + (_STEPS_IF_PROMISING if passed > 1 else 0)
            holds = False
            with budget.at_most(_STEPS_TO_TEST + steps):
                holds = failure(item, program, budget) is None
            if not holds:
                return False
        return True


def _extent(item: Evidence) -> int:
    return item.call.size + (item.body if isinstance(item, Trace) else item.output).size


class Method(Enum):
    TRACE = "folded from the trace"
    ROWS = "folded by aligning the rows"
    EXAMPLES = "folded from the examples"
    WORKED = "folded from the computations"
    TRANSFER = "transferred"
    SEARCH = "searched"


class Objection(Enum):
    """Why a program that fits its examples is hardly what was meant."""

    CHANCE = auto()
    UNUSED_PARAMETER = auto()
    UNEXPLAINED_WORDS = auto()


@dataclass(frozen=True)
class Analogy:
    source: Entry
    comparison: Comparison


@dataclass(frozen=True)
class Scheme:
    definitions: Definitions
    method: Method
    initial_program: Trace | None = None
    """What was folded, if that is not what the user wrote."""
    folded: Definitions = ()
    """The scheme in the terms of the initial program, if it has been restated since."""
    analogies: tuple[Analogy, ...] = ()
    """The most specific first."""
    source: str | None = None
    """The abstract scheme that the search instantiated."""
    confident: bool = True
    objection: Objection | None = None
    ignored: tuple[int, ...] = ()
    """The positions of the parameters that make no difference to it, where that was tested."""
    equivalents: tuple[Definitions, ...] = ()
    """Other forms that were found, and that behave alike."""


class Unvaried(Enum):
    """What a program leans on, though its examples never vary it."""

    KEY_ORDER = "the order of keys"
    WIDTH = "the width of a word"
    WORDS = "the number of words in a part"
    LENGTH = "the length of a list"
    THRESHOLD = "a value around its threshold"
    EMPTINESS = "which value is empty"
    FIELD = "a value that they all have"


@dataclass(frozen=True)
class Question:
    """An input whose result would help to settle a choice, and what that result may be."""

    inputs: tuple[Term, ...]
    answers: tuple[Term, ...]
    unvaried: Unvaried | None = None


@dataclass(frozen=True)
class Choice:
    schemes: tuple[Scheme, ...]
    """They behave differently, and the best is first."""
    question: Question | None = None


@dataclass(frozen=True)
class Unfoldable:
    position: int
    """Of the trace, in the evidence."""
    diagnosis: "Diagnosis"


@dataclass(frozen=True)
class Contradicted:
    """A trace folds, but other evidence disagrees with its scheme."""

    position: int
    failure: Failure
    definitions: Definitions


@dataclass(frozen=True)
class Inconsistent:
    """Two examples give different outputs for the same input."""

    position: int
    other: int


@dataclass(frozen=True)
class NoPattern:
    """Nothing was found that fits the examples, or nothing that is worth offering."""

    searched: bool = False
    rejected: Scheme | None = None


@dataclass(frozen=True)
class Outlier:
    """One example stands in the way of a simple scheme for all the others."""

    position: int
    failure: Failure
    definitions: Definitions


Obstacle = Unfoldable | Contradicted | Inconsistent | NoPattern | Outlier
Outcome = Scheme | Obstacle
Learned = Choice | Obstacle | StopReason | None
"""None, while there is no answer yet."""
