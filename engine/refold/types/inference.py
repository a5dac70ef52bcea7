"""Infers the signature that a definition is meant to have.

    def f(g, [x, *xs]) = [g(x), *f(g, xs)]      ((a) -> b, List[a]) -> List[b]

This is Hindley-Milner inference that never fails. Where two types do not unify they form a union,
and what cannot be known is `Any`. Signatures inform; only `failures` reports errors.
"""

from functools import reduce
from itertools import count

from refold.budget import Budget
from refold.primitives.primitive import Primitive
from refold.primitives.registry import builtin
from refold.terms.generalisation import generalise
from refold.terms.loops import LOOPS
from refold.terms.matching import substitute
from refold.terms.program import Program
from refold.terms.spelling import integer
from refold.terms.term import (
    COMPARISONS,
    NIL,
    OMEGA,
    App,
    Lit,
    Op,
    Sym,
    Term,
    Var,
    app,
    same_symbol,
)
from refold.terms.types import ANY, BOOL, FLOAT, INT, STR
from refold.terms.values import class_of
from refold.terms.walk import Recursion, each, name_of, run, variables

_MAX_NESTING = 6
_MAX_UNION = 3


def signature(name: str, program: Program) -> Term:
    """`Callable` of the parameters' types and then the result's, with variables a, b, c."""
    function = run(_Inference(program).function(name))
    letters = (Var(chr(ord("a") + i % 26) * (1 + i // 26)) for i in count())
    return substitute(function, dict(zip(variables(function), letters, strict=False)))


class _Inference:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.bound: dict[Term, Term] = {}
        self.finished: dict[str, Term] = {}
        self.assumed: dict[str, Term] = {}
        self.numbers = count()

    def fresh(self) -> Term:
        return Var(f"t{next(self.numbers)}")

    def function(self, name: str) -> Recursion[Term]:
        """The type of a function or a constructor, with new variables for this use of it."""
        if name in self.assumed:
            return self.assumed[name]
        if name in self.program.data:
            constructor = self.program.data[name]
            self.finished[name] = app("Callable", *constructor.fields, constructor.type)
        elif name not in self.program.functions:
            return ANY
        elif name not in self.finished:
            definition = self.program.functions[name]
            types = [self.fresh() for _ in range(definition.arity + 1)]
            self.assumed[name] = app("Callable", *types)
            for equation in definition.equations:
                scope: dict[Term, Term] = {v: self.fresh() for v in variables(*equation.patterns)}
                for i, term in enumerate([*equation.patterns, equation.body]):
                    types[i] = self.join(types[i], (yield self.infer(term, scope)))
            del self.assumed[name]
            self.finished[name] = app("Callable", *map(self.resolve, types))
        return self.renamed(self.finished[name])

    def infer(self, term: Term, scope: dict[Term, Term]) -> Recursion[Term]:
        if isinstance(term, Var):
            return scope.get(term, ANY)
        if isinstance(term, Lit):
            return App(str(class_of(term)))
        if term.head in LOOPS:
            result: Term = yield self.loop(term, scope)
            return result
        args: list[Term] = yield each(self.infer(arg, scope) for arg in term.args)
        name = name_of(term)
        if name is None:
            return self.operator(term, args)
        primitive = None if name in self.program.functions else builtin(name)
        if primitive and term.args:
            return self.builtin(primitive, args)
        function: Term = yield self.function(name)
        if isinstance(term, Sym) and len(function.args) != 1:
            return function
        return self.call(function, args)

    def loop(self, loop: Term, scope: dict[Term, Term]) -> Recursion[Term]:
        pattern, body = loop.args[0].args
        *start, items = yield each(self.infer(arg, scope) for arg in loop.args[1:])
        inside = scope | {variable: self.fresh() for variable in variables(pattern)}
        taken, given = yield each([self.infer(pattern, inside), self.infer(body, inside)])
        item = self.item(items)
        self.unify(taken, app("Tuple", *start, item) if start else item)
        if loop.head is Op.FOLD:
            return self.join(start[0], given)
        return app("List", given if loop.head is Op.MAP else item)

    def call(self, function: Term, args: list[Term]) -> Term:
        function = self.root(function)
        if isinstance(function, Var):
            result = self.fresh()
            return result if self.unify(function, app("Callable", *args, result)) else ANY
        if function.head != "Callable" or len(function.args) != len(args) + 1:
            return ANY
        for parameter, arg in zip(function.args, args, strict=False):
            self.unify(parameter, arg)
        return function.args[-1]

    def builtin(self, primitive: Primitive, args: list[Term]) -> Term:
        """The result of a primitive, by what the typings that may fit have in common."""
        typings = [self.renamed(app("Callable", *own)) for own in primitive.typings(len(args))]
        if not typings:
            return ANY
        fitting = [own for own in typings if self.may_unify(own, app("Callable", *args, ANY))]
        function = generalise(tuple(fitting or typings), lambda _: self.fresh(), Budget())
        *parameters, result = (fitting[0] if len(fitting) == 1 else function).args
        is_determined = set(variables(result)) <= set(variables(*parameters))
        is_known = self.unify(app("Tuple", *parameters), app("Tuple", *args))
        return result if result.ground or (is_known and is_determined) else ANY

    def renamed(self, general: Term) -> Term:
        return substitute(general, {variable: self.fresh() for variable in variables(general)})

    def may_unify(self, a: Term, b: Term) -> bool:
        before = len(self.bound)
        is_unified = self.unify(a, b)
        self.undo(before)
        return is_unified

    def undo(self, count: int) -> None:
        """Keep only the first so many bindings."""
        while len(self.bound) > count:
            self.bound.popitem()

    def operator(self, term: Term, args: list[Term]) -> Term:
        match term.head:
            case Op.IF:
                self.unify(args[0], BOOL)
                return self.join(args[1], args[2])
            case Op.CALL:
                return self.call(args[0], args[1:])
            case Op.CONS:
                return app("List", self.join(args[0], self.item(args[1])))
            case Op.SPLICE:
                return app("List", self.join(*map(self.item, args)))
            case Op.NUMBERED:
                return app("List", app("Tuple", INT, self.item(args[0])))
            case Op.TUPLE:
                return app("Tuple", *args)
            case Op.SET:
                return app("Set", reduce(self.join, args))
            case Op.DICT:
                return app("Dict", *(reduce(self.join, args[i::2], self.fresh()) for i in (0, 1)))
            case Op.INDEX:
                return self.index(self.root(args[0]), term.args[1], args[1])
            case Op.SLICE:
                self.item(args[0])
                return args[0]
            case Op.IN | Op.NOT_IN:
                self.unify(args[0], self.item(args[1]))
                return BOOL
            case Op.NOT:
                return BOOL
            case Op.DIV:
                return FLOAT
            case Op.MUL if sequences := [a for a in args if self.root(a).head in ("List", "Str")]:
                return sequences[0]
        if term is OMEGA:
            return self.fresh()
        if term is NIL:
            return app("List", self.fresh())
        joined = reduce(self.join, args)
        return BOOL if term.head in COMPARISONS else joined

    def index(self, whole: Term, key: Term, key_type: Term) -> Term:
        if whole.head == "Dict" and len(whole.args) == 2:
            self.unify(whole.args[0], key_type)
            return whole.args[1]
        if whole.head == "Tuple" and (position := integer(key)) is not None:
            return whole.args[position] if 0 <= position < len(whole.args) else ANY
        return self.item(whole) if self.unify(key_type, INT) else ANY

    def item(self, container: Term) -> Term:
        """The type of a container's items. A container that is still unknown becomes a list."""
        container = self.root(container)
        if isinstance(container, Var):
            self.bound[container] = container = app("List", self.fresh())
        if container.head in ("List", "Set", "Dict") and container.args:
            return container.args[0]
        return STR if container is STR else ANY

    def root(self, type_: Term) -> Term:
        """The type with its outermost variable replaced by what that is bound to."""
        while type_ in self.bound:
            type_ = self.bound[type_]
        return type_

    def resolve(self, type_: Term, depth: int = _MAX_NESTING) -> Term:
        """The type with all its bound variables replaced, and `Any` for what is too deep."""
        type_ = self.root(type_)
        if type_.args and not depth:
            return ANY
        return type_.with_args(self.resolve(arg, depth - 1) for arg in type_.args)

    def unify(self, a: Term, b: Term) -> bool:
        """Make two types the same if that can be done, and otherwise change nothing."""
        before = len(self.bound)
        pairs = [(self.resolve(a), self.resolve(b))]
        while pairs:
            a, b = map(self.root, pairs.pop())
            if isinstance(b, Var):
                a, b = b, a
            if a is b:
                continue
            if isinstance(a, Var) and a not in variables(self.resolve(b)):
                self.bound[a] = b
            elif same_symbol(a, b):
                pairs += zip(a.args, b.args, strict=True)
            elif ANY not in (a, b):
                self.undo(before)
                return False
        return True

    def join(self, a: Term, b: Term) -> Term:
        """A type for values of either: their unifier, or else a small union, or else `Any`."""
        if self.unify(a, b):
            return ANY if self.root(b) is ANY else a
        a, b = self.resolve(a), self.resolve(b)
        if {a, b} == {INT, FLOAT}:
            return FLOAT
        if a.head == b.head == "List" and a.args and b.args:
            return app("List", self.join(a.args[0], b.args[0]))
        options = _options(a)
        options += [new for new in _options(b) if not any(self.unify(new, o) for o in options)]
        if len(options) > _MAX_UNION or any(isinstance(option, Var) for option in options):
            return ANY
        options.sort(key=lambda option: option.head == "None")
        return reduce(lambda left, right: app(Op.UNION, left, right), options)


def _options(type_: Term) -> list[Term]:
    if type_.head is not Op.UNION:
        return [type_]
    return [option for side in type_.args for option in _options(side)]
