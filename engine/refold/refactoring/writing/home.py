"""What the file that gets the common function allows: its names, its style and its form."""

from dataclasses import dataclass, field

from refold.languages.python.style import Style
from refold.refactoring.annotation.scopes import Scope, Vocabulary


@dataclass(frozen=True)
class Home:
    """It holds no place in the file, so it stays equal while the rest of the file is edited."""

    name: str = "_common"
    operator: str = "operator"
    """The name that the module `operator` has in the file, or can be given."""
    style: Style = field(default_factory=Style)
    method: str | None = None
    """Its name as a method of their class or of their base, if it may be one."""
    prefers_method: bool = False
    """Whether it is to be one even if a function would do."""
    base: str | None = None
    """The class that gets the method, if the two are in different classes."""
    top_level: Scope = field(default_factory=Scope)
    in_class: Scope = field(default_factory=Scope)
    vocabularies: tuple[Vocabulary, Vocabulary] = (Vocabulary(), Vocabulary())
    """Those of the two functions' files."""
    callees: tuple[int, ...] = ()
    """The sides that the other may call, if it turns out that they are the scheme already."""
    is_closed: bool = False
    """Whether no global name may be added."""
    is_apart: bool = False
    """Whether the right function is in another file."""
