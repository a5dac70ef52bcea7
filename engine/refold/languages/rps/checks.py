"""The faults that reading can find without running anything: names, arities and types."""

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from refold.languages.rps.module import Module
from refold.languages.rps.printer import brief, show_type
from refold.languages.rps.syntax import Data, Declaration, Located
from refold.languages.source import Fault, counted
from refold.languages.written import Written
from refold.primitives.registry import builtin
from refold.terms.program import Constructor, Definition, Equation, Example, Trace
from refold.terms.term import App, Op, Sym, Term, is_constructor, subterms
from refold.terms.walk import name_of, names, path_to
from refold.types.failures import BUILTIN_TYPES, Clash, PossibleClasses, clashes

Meaning = Definition | Constructor | int | None
"""What a name stands for. An int is the arity of a function that is yet to be learned."""

_UNKNOWN = -1
"""The arity of a function whose definition could not be read."""
_CHECKED: WeakKeyDictionary[Declaration, tuple[dict[str, Meaning], tuple[Fault, ...]]]
_CHECKED = WeakKeyDictionary()


def faults(module: Module) -> list[Fault]:
    """All the faults of a module's own file, in the order of the text."""
    file, program = module.file, module.program
    types = _known_types(module)
    meanings: dict[str, Meaning] = {
        **{f.name: len(f.evidence[0][0].call.args) for f in file.functions.values() if f.evidence},
        **{name: _meaning(constructor, types) for name, constructor in program.data.items()},
        **program.functions,
        **dict.fromkeys(module.broken, _UNKNOWN),
    }
    found = [*module.faults, *_data_faults(module, types), *_undefined(module, meanings)]
    for located in file.declarations:
        declaration = located.declaration
        own = declaration.faults
        if isinstance(content := declaration.content, Equation | Example | Trace):
            used = [declaration.name, *content.mentions]
            own = _remembered(declaration, {name: meanings.get(name) for name in used})
        found += [fault.shifted(located.start) for fault in own]
    return sorted(found, key=lambda fault: fault.span)


def _remembered(declaration: Declaration, meanings: dict[str, Meaning]) -> tuple[Fault, ...]:
    """A declaration's faults, cached for as long as its names mean the same."""
    if declaration not in _CHECKED or _CHECKED[declaration][0] != meanings:
        _CHECKED[declaration] = meanings, _uses(declaration, meanings)
    return _CHECKED[declaration][1]


def _uses(declaration: Declaration, meanings: dict[str, Meaning]) -> tuple[Fault, ...]:
    """The errors of arity and type in an equation, an example or a trace."""
    assert declaration.right is not None
    found = []
    if problem := _arity(declaration.name, len(declaration.left), meanings[declaration.name]):
        found.append(Fault(declaration.head, "arity", problem))
    for side in declaration.written:
        for term in subterms(side.term):
            if isinstance(name := term.head, str):
                is_function_value = is_constructor(name) and not term.args and term is not side.term
                problem = _arity(name, len(term.args), meanings[name])
                if problem and not (is_function_value and _is_passed(term, side.term)):
                    found.append(Fault(_first(side, term).root, "arity", problem))

    def lookup(name: str) -> Definition | Constructor | None:
        meaning = meanings.get(name)
        return None if isinstance(meaning, int) else meaning

    left = tuple(side.term for side in declaration.left)
    for clash in clashes(Equation(left, declaration.right.term), lookup):
        side = next(s for s in declaration.written if clash.term in subterms(s.term))
        message = _describe(clash, lookup(str(clash.term.head)))
        found.append(Fault(_first(side, clash.term).place.span, "type", message))
    return tuple(found)


def _first(side: Written, term: Term) -> Written:
    """The first place where a subterm is written."""
    return side.at(path_to(side.term, term))


def _is_passed(function: Term, within: Term) -> bool:
    """Whether a bare constructor is only an argument to functions, which can then call it."""
    callers = (node for node in subterms(within) if function in node.args)
    return not any(is_constructor(caller.head) for caller in callers)


def _arity(name: str, given: int, meaning: Meaning) -> str | None:
    """The message for a call with this many arguments, if that is the wrong number."""
    match meaning:
        case Definition():
            wanted = meaning.arity
        case Constructor():
            wanted = len(meaning.fields)
        case int() if meaning != _UNKNOWN:
            wanted = meaning
        case None:
            function = builtin(name)
            if function is None or given in function.arity:
                return None
            wanted = min(function.arity, key=lambda arity: abs(arity - given))
        case _:
            return None
    return None if given == wanted else f"`{name}` takes {counted(wanted, 'argument')}, not {given}"


def _describe(clash: Clash, callee: Definition | Constructor | None) -> str:
    given = ", ".join(map(_show_classes, clash.arguments))
    match clash.term, callee:
        case _, Constructor(name, fields):
            return f"`{name}` takes ({', '.join(map(show_type, fields))}), not ({given})"
        case _, Definition(name):
            return f"`{name}` cannot work on ({given})"
        case App(Op.CONS | Op.SPLICE), _:
            return "what follows `*` is not a list"
        case App(Op.INDEX | Op.SLICE | Op.CALL as op), _:
            verb = "called" if op is Op.CALL else "indexed"
            return f"{_show_classes(clash.arguments[0])} cannot be {verb}"
    operands = " and ".join(map(_show_classes, clash.arguments))
    return f"`{brief(clash.term, 40)}` cannot work on {operands}"


def _show_classes(classes: PossibleClasses) -> str:
    return " | ".join(sorted(classes)) if classes and len(classes) < 4 else "Any"


def _known_types(module: Module) -> set[str]:
    declarations = (located.declaration for located in module.file.declarations)
    own = (declaration.name for declaration in declarations if declaration.keyword == "data")
    imported = (str(constructor.type.head) for constructor in module.program.constructors)
    return {*BUILTIN_TYPES, *own, *imported}


def _meaning(constructor: Constructor, types: set[str]) -> Meaning:
    """The constructor, or only its arity if one of its fields has an unknown type."""
    if all(name in types for name in names(*constructor.fields)):
        return constructor
    return len(constructor.fields)


def _data_faults(module: Module, types: set[str]) -> Iterator[Fault]:
    """The duplicate constructors and unknown types in `data` declarations.

    An unknown type is reported once, and only if no import that failed might have it.
    """
    declared = [d for d in module.file.declarations if isinstance(d.declaration.content, Data)]
    lacks_an_import = module.faults or module.file.broken("import")
    excused = set(types)
    seen = set()
    for located in declared:
        for alternative in located.declaration.left:
            name, span = str(alternative.term.head), alternative.root.shifted(located.start)
            if name in seen or module.file.functions.get(name):
                yield Fault(span, "duplicate", f"`{name}` is declared twice")
            seen.add(name)
            for part in (part for field in alternative.parts for part in field.walk()):
                if lacks_an_import or part.term.head in excused:
                    continue
                if is_constructor(part.term.head):
                    excused.add(str(part.term.head))
                    message = f"there is no type `{part.term.head}`"
                    yield Fault(part.place.span.shifted(located.start), "unknown-type", message)


def _undefined(module: Module, meanings: dict[str, Meaning]) -> Iterator[Fault]:
    """Warnings for names in definitions that nothing declares or shows.

    Uninterpreted functions are welcome. But a stray bare name, or a constructor in a pattern that
    no `data` has, is probably a slip.
    """
    if module.faults or module.file.broken("import", "data", "example", "trace"):
        return
    functions = module.file.functions.values()
    shown = {name for f in functions for evidence, _ in f.evidence for name in evidence.mentions}
    for equation, located in (pair for f in functions for pair in f.equations):
        unknown = [n for n in equation.mentions if n not in meanings and n not in shown]
        if unknown:
            yield from _stray(located, [name for name in unknown if not builtin(name)])


def _stray(located: Located, unknown: Iterable[str]) -> Iterator[Fault]:
    """A warning at the first place where each unknown name stands bare, or is a pattern's."""
    declaration = located.declaration
    in_patterns = names(*(pattern.term for pattern in declaration.left))
    waiting = set(unknown)
    for part in (part for side in declaration.written for part in side.walk()):
        name = name_of(part.term)
        if name in waiting and (isinstance(part.term, Sym) or name in in_patterns):
            waiting.remove(name)
            what = "declared by any `data`" if name in in_patterns else "a parameter or a function"
            span = part.root.shifted(located.start)
            yield Fault(span, "unknown-name", f"`{name}` is not {what}", is_error=False)
