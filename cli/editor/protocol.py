"""Our spans, diagnostics and symbols, as the Language Server Protocol has them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp

from ...grammar.base.diagnostics import Diagnostic, Error
from ...grammar.base.source import Source, Span
from ...grammar.loading.files import read_text
from .completion import Suggestion
from .document import path_of
from .positions import Positions
from .symbols import Symbol

# For each of our kinds, the nearest of the protocol's. They only choose an icon.
_ICONS = {
    **dict.fromkeys(("action", "effect", "card text", "play", "built-in"), "Function"),
    **dict.fromkeys(("option", "ruling"), "Constant"),
    **dict.fromkeys(("card", "value", "player", "rank"), "EnumMember"),
    **dict.fromkeys(("cards", "map", "tiles", "values", "combination", "table", "players"), "Enum"),
    **dict.fromkeys(("zone", "pile", "board", "pieces"), "Struct"),
    **dict.fromkeys(("rule", "change"), "Property"),
    **dict.fromkeys(("ending", "example", "strategy", "measure"), "Event"),
    **dict.fromkeys(("about", "layout"), "String"),
    **{"column": "Field", "file": "File", "keyword": "Keyword"},
}
# For an editor that knows only the kinds of the protocol's first version.
_FIRST_ICONS = {"Constant": "Variable", "EnumMember": "Field", "Struct": "Class", "Event": "Method"}


def declared(editor: lsp.ClientCapabilities, feature: str) -> Any:
    """The capability at a dotted path. None if it is left out, which means that it is absent."""
    found: Any = editor
    for name in feature.split("."):
        found = found and getattr(found, name)
    return found


class Translator:
    """`uris` and `texts` are those of the open files. Others are read from the disk."""

    def __init__(
        self,
        uris: Mapping[Path, str],
        texts: Mapping[Path, str],
        encoding: str,
        editor: lsp.ClientCapabilities,
    ) -> None:
        self._editor = editor
        self._open = {os.path.realpath(path): path for path in uris}
        self._uris, self._texts, self._encoding = uris, texts, encoding
        self._positions: dict[str, Positions] = {}

    def understands(self, feature: str) -> bool:
        return bool(declared(self._editor, f"text_document.{feature}"))

    def positions(self, source: Source) -> Positions:
        if source.name not in self._positions:
            path = self._path(source)
            try:
                text = self._texts[path] if path in self._texts else read_text(path, source.name)
            except Error:
                text = source.text
            self._positions[source.name] = Positions(text, self._encoding)
        return self._positions[source.name]

    def range(self, span: Span) -> lsp.Range:
        place = self.positions(span.source).in_editor
        start, end = place(span.line, span.column), place(span.end_line, span.end_column)
        return lsp.Range(lsp.Position(*start), lsp.Position(*end))

    def location(self, span: Span) -> lsp.Location:
        path = self._path(span.source)
        return lsp.Location(self._uris.get(path) or path.resolve().as_uri(), self.range(span))

    def diagnostic(self, found: Diagnostic) -> lsp.Diagnostic:
        assert found.span is not None
        near = re.fullmatch(r"Did you mean `(\w+)`\?", found.hint)
        is_misspelt = near and found.name in ("unknown-name", "syntax")
        is_here = not any(words == "The mistake is here:" for _, words in found.also)
        is_faded = found.name == "unused" and self.understands("publish_diagnostics.tag_support")
        also = found.also if self.understands("publish_diagnostics.related_information") else ()
        related = [
            lsp.DiagnosticRelatedInformation(self.location(span), words.rstrip(":"))
            for span, words in also
        ]
        return lsp.Diagnostic(
            self.range(found.span),
            f"{found.message}\n{found.hint}".strip(),
            severity=lsp.DiagnosticSeverity[found.severity.title()],
            code=found.name or None,
            source="nightdsl",
            tags=[lsp.DiagnosticTag.Unnecessary] if is_faded else None,
            related_information=related or None,
            data={"meant": near[1]} if near and is_misspelt and is_here else None,
        )

    def symbol(self, symbol: Symbol) -> lsp.DocumentSymbol:
        whole = self.range(symbol.whole)
        children = [
            self.symbol(child)
            for child in symbol.children
            if child.span.source is symbol.span.source and child.kind != "column"
        ]
        return lsp.DocumentSymbol(
            name=symbol.name.strip() or '""',  # Editors refuse an empty name.
            kind=lsp.SymbolKind[self._icon(symbol.kind, "document_symbol.symbol_kind")],
            range=whole,
            selection_range=self.range(symbol.span),
            detail=None if symbol.kind in ("change", symbol.name) else symbol.kind,
            children=children,
        )

    def completion(self, each: Suggestion, order: int, replacing: Span) -> lsp.CompletionItem:
        return lsp.CompletionItem(
            each.text,
            kind=lsp.CompletionItemKind[self._icon(each.kind, "completion.completion_item_kind")],
            detail=each.detail or None,
            documentation=each.about or None,
            sort_text=f"{order:05}",
            filter_text=each.text.strip('"'),
            text_edit=lsp.TextEdit(self.range(replacing), each.text),
        )

    def hover(self, markdown: str) -> lsp.MarkupContent:
        formats = declared(self._editor, "text_document.hover.content_format") or ()
        if lsp.MarkupKind.Markdown in formats:
            return lsp.MarkupContent(lsp.MarkupKind.Markdown, markdown)
        unfenced = re.sub(r"\A(`+)ngl\n(.*?)\n\1", r"\2", markdown, flags=re.DOTALL)
        return lsp.MarkupContent(lsp.MarkupKind.PlainText, unfenced)

    def _icon(self, kind: str, feature: str) -> str:
        icon = _ICONS.get(kind, "Variable")
        return icon if self.understands(f"{feature}.value_set") else _FIRST_ICONS.get(icon, icon)

    def _path(self, source: Source) -> Path:
        path = path_of(source)
        return path if path in self._uris else self._open.get(os.path.realpath(path), path)


def flattened(
    symbols: Sequence[lsp.DocumentSymbol], uri: str, within: str | None = None
) -> Iterator[lsp.SymbolInformation]:
    for each in symbols:
        location = lsp.Location(uri, each.range)
        yield lsp.SymbolInformation(location, each.name, each.kind, container_name=within)
        yield from flattened(each.children or (), uri, each.name)
