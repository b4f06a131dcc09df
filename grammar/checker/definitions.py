"""A `let` at the top level. It states no types, so it is typed for each way that it is used."""

from __future__ import annotations

from collections.abc import Hashable

from attrs import define, evolve, field

from ..base.diagnostics import FileError, mistake
from ..model import expressions as e
from ..model import types as t
from ..model.simplifying import local, size, values_in
from ..syntax import nodes as s
from . import coercion, expressions
from .context import Context, Entry, Scope, Use

WRITTEN_OUT_LIMIT = 1_000_000  # parts, over every use of a `let` in one game


def declare_definition(c: Context, node: s.Definition) -> None:
    resolve = _Instances(c, node).use
    c.declare(Entry("let", node.name, node, resolve, takes_owner=True, params=len(node.params)))


@define
class _Instances:
    c: Context
    node: s.Definition
    typed: dict[Hashable, e.Definition] = field(factory=dict)
    is_hopeless: bool = False

    def use(self, use: Use) -> e.Expr:
        c = self.c
        if self.is_hopeless:
            raise FileError([])
        owner = use.scope.player if use.owner is None else coercion.one(c, use.owner, t.PLAYER)
        given = list(zip(self.node.params, use.args, strict=True))
        if owner is not None:
            given.insert(0, (s.Name("player", span=use.span), owner))
        key = tuple(self._shape(arg) for _, arg in given)
        try:
            if key not in self.typed:
                with c.working_on(self.node.name):
                    self.typed[key] = self._check(given)
            args = tuple(arg for _, arg in given if not coercion.is_constant(c, arg))
            found = e.Use(self.typed[key], args, type=self.typed[key].value.type, span=use.span)
            self._spend(size(c.simple(found)))
        except FileError as error:
            names = {diagnostic.name for diagnostic in error.diagnostics}
            self.is_hopeless = not names.isdisjoint({"circular", "too-large", "too-deep"})
            raise
        return found

    def _shape(self, arg: e.Expr) -> Hashable:
        """All that can make a difference to how a definition is typed."""
        if coercion.is_constant(self.c, arg):
            return arg.type, values_in(self.c.simple(arg))
        origin = self.c.origin(arg)
        kinds = origin.kinds if isinstance(origin, e.CellsHolding) else None
        return arg.type, isinstance(origin, e.Among), kinds

    def _check(self, given: list[tuple[s.Name, e.Expr]]) -> e.Definition:
        """A constant is not a parameter. It may be needed before play, as a line's length is."""
        c, scope, params = self.c, Scope(), []
        for name, arg in given:
            if coercion.is_constant(c, arg):
                scope = scope.bind(name, evolve(coercion.known(c, arg), type=arg.type))
                continue
            params.append(e.Var(name.text, arg.type))
            if isinstance(c.origin(arg), e.Among | e.CellsHolding):
                c.origins[params[-1]] = arg
            scope = scope.bind(name, local(params[-1], name.span))
        value = expressions.check(c, self.node.value, scope)
        return e.Definition(self.node.name.text, tuple(params), value)

    def _spend(self, parts: int) -> None:
        self.c.spent["written out"] += parts
        if self.c.spent["written out"] > WRITTEN_OUT_LIMIT:
            message = "This game is too large once every `let` is written out."
            raise mistake("too-large", self.node.name.span, message)
