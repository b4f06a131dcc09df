"""What the checker knows so far: the names in force, the components, and the mistakes found."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from string import digits
from typing import Generic, Protocol, TypeVar

from attrs import define, evolve, field, frozen

from ..base.diagnostics import Diagnostic, FileError, mistake
from ..base.source import Source, Span
from ..base.words import a, did_you_mean
from ..model import expressions as e
from ..model import types as t
from ..model.rules import Components
from ..model.simplifying import simplified
from ..model.statements import Action, Ask, Block, Routine
from ..syntax import nodes as syntax

T = TypeVar("T")
N = TypeVar("N", bound=syntax.Node)

# How many declarations may be waiting on one another. Python's stack is the real limit.
CHAIN_LIMIT = 30
# Where the box and the directions are declared. As a library's names, they give way to a game's.
BUILT_IN = Source("", "", is_library=True).start


@frozen
class Scope:
    """The local names at one place in the file, and who `player` is there."""

    player: e.Expr | None = None
    # A name whose own line was wrong stands for None, so that its uses are not reported too.
    locals: Mapping[str, tuple[e.Expr | None, Span]] = field(factory=dict)

    @property
    def current(self) -> e.Expr:
        """`player`, in a statement, where there always is one."""
        assert self.player is not None
        if self.player.type == t.PLAYER:
            return self.player
        complaint = "This is nobody just now, but a player is needed."
        return e.Required(self.player, complaint, type=t.PLAYER, span=self.player.span)

    def bind(self, name: syntax.Name, value: e.Expr | None) -> Scope:
        is_player = value and value.type in (t.PLAYER, t.Optional(t.PLAYER))
        if is_player and syntax.is_word(name, "player"):
            return evolve(self, player=value)
        return evolve(self, locals={**self.locals, name.text: (value, name.span)})


@frozen
class Use:
    """A name as it is being used: alone, with `of`, or with arguments."""

    name: syntax.Name
    scope: Scope
    owner: e.Expr | None = None
    args: tuple[e.Expr, ...] = ()
    second_owner: e.Expr | None = None  # `opponent`, in `gems of red of opponent`
    is_shared: bool = False  # Something else has the same name.

    @property
    def span(self) -> Span:
        return self.name.span

    @property
    def player(self) -> e.Expr:
        if self.scope.player is None:
            raise mistake(
                "not-constant",
                self.span,
                f"`{self.name.text}` depends on who is playing, but this is fixed before play.",
                "Use numbers, options and rulings here.",
            )
        return self.scope.current


@define(eq=False)
class Entry:
    """Something that a name can mean."""

    kind: str
    name: syntax.Name
    node: object
    resolve: Callable[[Use], e.Expr] | None = None
    takes_owner: int = 0  # how many owners can follow it, each after an `of`
    params: int = 0
    used: bool = False

    @property
    def label(self) -> str:
        return self.name.text

    @property
    def is_built_in(self) -> bool:
        return self.name.span.source is BUILT_IN.source


def has_value(entry: Entry) -> bool:
    return entry.resolve is not None


@define
class Lazy(Generic[T]):
    """A declaration that is worked out when first needed, so that their order does not matter."""

    context: Context
    name: syntax.Name
    work: Callable[[], T]
    result: list[T] = field(factory=list)
    failed: bool = False

    def __call__(self) -> T:
        if self.failed:
            raise FileError([])
        if not self.result:
            try:
                with self.context.working_on(self.name):
                    self.result.append(self.work())
            except FileError:
                self.failed = True
                raise
        return self.result[0]


class Callees(Protocol):
    """What a rule can name and set off. Each is checked when it is first asked for."""

    def legality(self, action: Entry) -> e.Legality: ...
    def actions(self, name: syntax.Name) -> list[Action]: ...
    def ask(self, node: syntax.Ask, scope: Scope, otherwise: Block) -> Ask: ...
    def effect(self, entry: Entry, types: Sequence[t.Type]) -> Routine: ...
    def moment(self, name: str) -> None: ...
    def texts(self) -> None: ...


@define
class Context:
    declarations: Sequence[syntax.Declaration]
    source: Source
    parts: Components = field(factory=Components)
    callees: Callees = field(init=False)

    entries: dict[str, list[Entry]] = field(factory=lambda: defaultdict(list))
    # What a name was set from, where that says more than its type: see `origin`.
    origins: dict[e.Var, e.Expr] = field(factory=dict)
    references: dict[Span, Span] = field(factory=dict)
    diagnostics: list[Diagnostic] = field(factory=list)
    spent: Counter[str] = field(factory=Counter)  # towards each limit on the whole game
    _chain: list[syntax.Name] = field(factory=list)

    def simple(self, value: e.Expr) -> e.Expr:
        """For asking what a value comes to. The rules keep it as it was written."""
        return simplified(self.parts, value)

    def origin(self, value: e.Expr) -> e.Expr:
        """The value behind any names that it is given."""
        while True:
            if isinstance(value, e.Use):
                value = value.definition.value
            elif isinstance(value, e.Local) and value.var in self.origins:
                value = self.origins[value.var]
            else:
                return value

    def all(self, kind: type[T]) -> list[T]:
        return [node for node in self.declarations if isinstance(node, kind)]

    def only(self, nodes: Sequence[N], what: str) -> N | None:
        """The one declaration of a kind. The game's own takes the place of a library's."""
        own = [node for node in nodes if not node.span.source.is_library]
        if len(own) > 1:
            self.twice(own[1].span, own[0].span, f"A game has only one `{what}`.")
        return own[0] if own else nodes[0] if nodes else None

    def twice(self, span: Span, first: Span, message: str) -> None:
        hint = "Rename or remove one. To change it in a variant, write `replace` before it."
        also = ((first, "The first is here:"),)
        self.report(Diagnostic("declared-twice", span, message, hint, also=also))

    def report(self, diagnostic: Diagnostic) -> None:
        """Each mistake is noted once for its place. A sheet's whole column counts as one place."""
        if _kind_and_place(diagnostic) not in map(_kind_and_place, self.diagnostics):
            self.diagnostics.append(diagnostic)

    def warn(self, name: str, span: Span, message: str, hint: str = "") -> None:
        self.report(Diagnostic(name, span, message, hint, "warning"))

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        """Note a mistake, and go on to look for the next."""
        try:
            yield
        except FileError as error:
            for diagnostic in error.diagnostics:
                self.report(diagnostic)

    @contextmanager
    def forgiving(self, is_inherited: bool) -> Iterator[None]:
        """As `carrying_on`, but a mistake in what a variant inherits is not reported."""
        with suppress(FileError) if is_inherited else self.carrying_on():
            yield

    @contextmanager
    def holding_back(self) -> Iterator[list[Diagnostic]]:
        """What is reported meanwhile goes into a list of its own, for the caller to deal with."""
        earlier, self.diagnostics = self.diagnostics, []
        try:
            yield self.diagnostics
        finally:
            self.diagnostics = earlier

    def stop_if_wrong(self) -> None:
        errors = [d for d in self.diagnostics if d.severity == "error"]
        if errors:
            raise FileError(in_file_order(errors))

    @contextmanager
    def working_on(self, name: syntax.Name) -> Iterator[None]:
        if any(name is waiting for waiting in self._chain):
            raise mistake(
                "circular",
                name.span,
                f"`{name.text}` is defined in terms of itself.",
                "It goes round like this: " + " → ".join(n.text for n in [*self._chain, name]),
            )
        if len(self._chain) >= CHAIN_LIMIT:
            message = f"More than {CHAIN_LIMIT} definitions are built one on another here."
            raise mistake("too-deep", name.span, message)
        self._chain.append(name)
        try:
            yield
        finally:
            self._chain.pop()

    def declare(self, entry: Entry) -> Entry:
        place = _library(entry.name.span)
        for other in self.entries[entry.label]:
            if other.kind == entry.kind and _library(other.name.span) is place:
                message = f"There is already {a(entry.kind)} called `{entry.label}`."
                self.twice(entry.name.span, other.name.span, message)
                return entry
        self.entries[entry.label].append(entry)
        return entry

    def candidates(self, name: syntax.Name, wanted: Callable[[Entry], bool]) -> list[Entry]:
        """What a name may mean where it is used: its own file's first, then the game's."""
        found = [entry for entry in self.entries.get(name.text, ()) if wanted(entry)]
        if not found:  # `Box` and `North` are the language's own words, and so need no exact match.
            word = self.as_built_in(name, wanted)
            found = [entry for entry in self.entries.get(word, ()) if wanted(entry)]
        for place in (_library(name.span), None):
            if near := [entry for entry in found if _library(entry.name.span) is place]:
                return near
        return found

    def as_built_in(self, name: syntax.Name, wanted: Callable[[Entry], bool]) -> str:
        """The name in lower case, as built-ins are spelt, unless the game has taken that name."""
        word = name.text.lower()
        is_taken = any(wanted(x) and not x.is_built_in for x in self.entries.get(word, ()))
        return name.text if is_taken else word

    def note_use(self, name: syntax.Name, entry: Entry) -> None:
        entry.used = True
        if not entry.is_built_in:
            self.references[name.span] = entry.name.span

    def find(self, name: syntax.Name, kind: str, extra: Sequence[str] = ()) -> Entry:
        found = self.candidates(name, lambda entry: entry.kind == kind)
        if not found:
            raise self.unknown(name, kind, [*self.labels(lambda entry: entry.kind == kind), *extra])
        self.note_use(name, found[0])
        return found[0]

    def labels(self, wanted: Callable[[Entry], bool]) -> list[str]:
        return [label for label, entries in self.entries.items() if any(map(wanted, entries))]

    def unknown(self, name: syntax.Name, what: str, known: Sequence[str]) -> FileError:
        hint = did_you_mean(name.text, known)
        if others := [x for x in self.entries.get(name.text, ()) if x.kind != what]:
            hint = f"`{name.text}` is {a(others[0].kind)}. {hint}".strip()
            if what == "effect" and others[0].kind == "action":
                hint += f" To offer it to the player, write `choose {name.text}`."
        if not hint and what != "name" and 0 < len(known) <= 12:
            hint = f"There {'are' if len(known) > 1 else 'is'}: {', '.join(sorted(known))}."
        message = f"There is no {what} called `{name.text}`."
        if what == "name":
            message = f"Nothing is called `{name.text}` here."
        return mistake(
            "unknown-name", name.span, message, hint or "Declare it, or check its spelling."
        )


def _kind_and_place(diagnostic: Diagnostic) -> object:
    span = diagnostic.span
    if span and span.cell:
        return diagnostic.name, span.source, span.cell.rstrip(digits)
    return diagnostic.name, span


def _library(span: Span) -> Source | None:
    return span.source if span.source.is_library else None


def in_file_order(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    return sorted(
        diagnostics,
        key=lambda d: (d.span.source.name, d.span.line, d.span.column) if d.span else ("", 0, 0),
    )
