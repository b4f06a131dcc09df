"""From a game's name or path to one list of declarations, with everything that it brings in."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath

from attrs import evolve, field, frozen

from ..base.diagnostics import Diagnostic, UsageError, mistake
from ..base.source import Source, Span, written
from ..syntax import nodes as s
from ..tables.mentions import Mentions
from ..tables.sheets import has_sheet, shaped, with_values
from ..variants.patcher import Change, Layer, Patcher
from .files import Bundle, Disk, Files, Packed, bundled_games
from .reader import Reader

__all__ = ["Bundle", "Change", "Rulebook", "bundled_games", "load_bundle", "load_rulebook"]


@frozen
class Rulebook:
    """A game with its variants applied. `source` is the base game's file.

    `inherited` has the examples that were written for the rules as they were before some variant.
    They are not among `declarations`, as they may name what is gone or show what no longer holds.
    """

    title: str
    source: Source
    declarations: tuple[s.Declaration, ...] = field(repr=False)
    changes: tuple[Change, ...] = field(repr=False)
    bundle: Bundle = field(repr=False)
    variants: tuple[str, ...] = ()  # titles, in the order applied
    inherited: tuple[s.Example, ...] = field(default=(), repr=False)
    removed: Mapping[str, Span] = field(factory=dict, repr=False, eq=False)
    paths: Mapping[Source, Path] = field(factory=dict, repr=False, eq=False)  # none for a bundle
    base: Rulebook | None = field(default=None, repr=False, eq=False)  # before any variant

    def is_inherited(self, node: s.Node) -> bool:
        """Whether it was written for the rules as they were before the last variant."""
        return bool(self.changes) and node.span.source is not self.changes[-1].span.source

    def with_example(self, example: s.Example) -> Rulebook:
        """The same rules, with one inherited example, those that it comes after, and no others."""
        examples = [d for d in (*self.inherited, *self.declarations) if isinstance(d, s.Example)]
        rules = [d for d in self.declarations if not isinstance(d, s.Example)]
        return evolve(self, declarations=(*rules, *_with_forerunners([example], examples)))

    def explained(self, diagnostic: Diagnostic) -> Diagnostic:
        """A mistake about a name that a variant removed or set also shows where it did so."""
        if diagnostic.span is None:
            return diagnostic
        name = written(diagnostic.span).strip('"')
        gone = self.removed.get(name)
        set_at = {c.setting.name.text: c.setting.value.span for c in self.changes if c.setting}
        if gone is None and name in set_at:
            also = *diagnostic.also, (set_at[name], "A variant set it here:")
            return evolve(diagnostic, also=also)
        if gone is None:
            return diagnostic
        hint = "Replace what still uses it too, or keep it."
        if gone.source.line(gone.line).lstrip().lower().startswith("overrule"):
            hint = "`overrule` takes away all that the ruling labels. Write below it what you keep."
        return evolve(diagnostic, hint=hint, also=((gone, "A variant removed it here:"),))


def load_rulebook(
    game: str | os.PathLike[str],
    variants: Sequence[str | os.PathLike[str]] = (),
    *,
    unsaved: Mapping[Path, str] | None = None,
) -> Rulebook:
    """`game` and each variant is a path or a bundled name. `unsaved` is an editor's text."""
    if isinstance(variants, str | os.PathLike):
        raise UsageError(f"`variants` is a list, as in `variants=[{os.fspath(variants)!r}]`.")
    disk = Disk(unsaved or {})
    sources, names = zip(*(disk.open(each) for each in (game, *variants)), strict=True)
    rulebook = _load(disk, sources)
    bundle = Bundle(tuple(disk.texts.items()), names[0], names[1:])
    return evolve(rulebook, bundle=bundle, paths=disk.paths)


def load_bundle(bundle: Bundle, variants: Sequence[str | os.PathLike[str]] = ()) -> Rulebook:
    """The disk is touched only for further `variants`."""
    packed = Packed(bundle)
    sources = [packed.open(name) for name in (bundle.main, *bundle.variants)]
    disk = Disk({}, packed)
    more = [disk.open(variant) for variant in variants]
    rulebook = _load(disk, [*sources, *(source for source, _ in more)])
    names = (*bundle.variants, *(name for _, name in more))
    return evolve(rulebook, bundle=Bundle(tuple(disk.texts.items()), bundle.main, names))


def _load(files: Files, sources: Sequence[Source]) -> Rulebook:
    reader = Reader(files)
    base, layers = reader.lineage(sources[0])
    title = _title(reader, base)
    for source in sources[1:]:
        other, more = reader.lineage(source)
        if not more:
            raise UsageError(
                f"`{source.name}` is a whole game, and not a variant. "
                'A variant starts with `variant "Title" of "GAME"`.'
            )
        # By title, so that a variant also fits a copy of its game.
        if other is not base and _title(reader, other).text != title.text:
            message = f"This is a variant of {_title(reader, other).text}, not of {title.text}."
            also = title.span, "The game is:"
            raise mistake("wrong-base", more[0].heading.base.span, message, "", also)
        applied = {layer.source for layer in layers}
        layers += [layer for layer in more if layer.source not in applied]

    declarations = [*reader.new_libraries(base), *reader.declarations(base)]
    libraries = [reader.new_libraries(layer.source) for layer in layers]
    items = list(chain(declarations, *libraries, *(layer.items for layer in layers)))
    if any(map(has_sheet, items)):
        shape = partial(shaped, mentions=Mentions(items))
        declarations = list(map(shape, declarations))
        libraries = [list(map(shape, library)) for library in libraries]
        layers = [evolve(layer, items=tuple(map(shape, layer.items))) for layer in layers]
    rulebook = Rulebook(title.text, base, with_values(declarations), (), Bundle((), ""))
    if not layers:
        return rulebook
    patcher = Patcher(declarations, title.span)
    for layer, library in zip(layers, libraries, strict=True):
        for declaration in library:
            patcher.draft.add(declaration)
        patcher.apply(layer)
    kept, inherited = _sort_examples(patcher.draft.declarations(), layers)
    built_on = {source for layer in layers for source in layer.built_on}
    named = " + ".join(layer.heading.title for layer in layers if layer.source not in built_on)
    return evolve(
        rulebook,
        title=f"{title.text} ({named})",
        declarations=with_values(kept),
        changes=tuple(patcher.changes),
        variants=tuple(layer.heading.title for layer in layers),
        inherited=inherited,
        base=rulebook,
        removed={key[1]: at for key, at in patcher.removed.items()},
    )


def _title(reader: Reader, source: Source) -> s.Title:
    titles = (item for item in reader.items(source) if isinstance(item, s.Title))
    return next(titles, s.Title(PurePosixPath(source.name).stem, span=source.start))


def _sort_examples(
    declarations: Sequence[s.Declaration], layers: Sequence[Layer]
) -> tuple[tuple[s.Declaration, ...], tuple[s.Example, ...]]:
    """Only an example whose author knew of every variant in use is expected to pass."""
    last = layers[-1]
    knows_all = len(last.built_on) == len(layers) - 1
    examples = [d for d in declarations if isinstance(d, s.Example)]
    own = [e for e in examples if knows_all and e.span.source is last.source]
    needed = {id(example) for example in _with_forerunners(own, examples)}
    kept = tuple(d for d in declarations if not isinstance(d, s.Example) or id(d) in needed)
    return kept, tuple(example for example in examples if id(example) not in needed)


def _with_forerunners(
    wanted: Iterable[s.Example], examples: Sequence[s.Example]
) -> Iterator[s.Example]:
    """The wanted examples and those that they come `after`, each after its forerunner."""
    by_name = {example.name.text: example for example in examples}
    seen: set[int] = set()
    for last in wanted:
        chain = []
        example: s.Example | None = last
        while example is not None and id(example) not in seen:
            seen.add(id(example))
            chain.append(example)
            example = by_name.get(example.after.text) if example.after else None
        yield from reversed(chain)
