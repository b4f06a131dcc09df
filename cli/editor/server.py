"""The server: which files are open, when they are checked, and the answer to each request."""

from __future__ import annotations

import asyncio
import os
import re
import zlib
from importlib.metadata import version
from pathlib import Path

from attrs import evolve
from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ...grammar.base.diagnostics import Diagnostic, Error
from ...grammar.loading.files import TABLE_SUFFIXES, make_source
from ...grammar.syntax.formatter import format_source
from . import navigation
from .completion import suggestions
from .cursor import Cursor
from .document import Document, path_of
from .messages import tolerant_converter
from .positions import editor_lines
from .protocol import Translator, declared, flattened

_PAUSE_SECONDS = 0.15  # of typing, before checking starts
_BREATH_SECONDS = 0.002  # between pieces of a check, in which requests are answered


class Server(LanguageServer):
    """All work is done on the event loop, so nothing is shared between threads."""

    def __init__(self) -> None:
        # Whole texts, since pygls applies a partial change by Python's wider idea of a line end.
        kind = lsp.TextDocumentSyncKind.Full
        super().__init__(
            "nightdsl",
            version("nightdsl"),
            text_document_sync_kind=kind,
            converter_factory=tolerant_converter,
        )
        self.was_shut_down = False
        self.documents: dict[str, Document] = {}
        self.translator = Translator({}, {}, "utf-16", lsp.ClientCapabilities())
        self._checks: dict[str, asyncio.Task[None]] = {}
        # The text that each file's published diagnostics are about, and those diagnostics.
        self._published: dict[str, tuple[str, list[lsp.Diagnostic]]] = {}
        self._needs: dict[str, set[str]] = {}  # the files that each one's last check read

    def refresh(self, changed: str | None = None) -> None:
        """Check again whatever may depend on a file. With none, everything."""
        files = self.workspace.text_documents.values()
        uris = {_path(file.uri): file.uri for file in files}
        texts = {_path(file.uri): "\n".join(editor_lines(file.source)) for file in files}
        encoding = self.workspace.position_encoding or lsp.PositionEncodingKind.Utf16
        units = lsp.PositionEncodingKind(encoding).value
        self.translator = Translator(uris, texts, units, self.client_capabilities)
        self.documents = {uri: Document(path, texts) for path, uri in uris.items()}
        real = changed and os.path.realpath(_path(changed))
        for uri in {*self._checks, *self.documents}:
            is_checked = uri in self._needs and self._checks[uri].done()
            if is_checked and changed not in (None, uri) and real not in self._needs[uri]:
                continue
            if uri in self._checks:
                self._checks.pop(uri).cancel()
                self._needs.pop(uri, None)
            if uri in self.documents:
                self._checks[uri] = asyncio.create_task(self._check(uri))
            else:
                self._published.pop(uri, None)
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))

    async def _check(self, uri: str) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        document, found = self.documents[uri], list[Diagnostic]()
        try:
            for more in document.findings():
                found += more
                await asyncio.sleep(_BREATH_SECONDS)
            sources = [document.source, *document.index.links.values()]
            self._needs[uri] = {os.path.realpath(path_of(source)) for source in sources}
            diagnostics = [self.translator.diagnostic(each) for each in found]
        except Exception as error:  # Nobody awaits this task, and old marks must not linger.
            start = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))
            message = f"nightdsl has failed to check this file: {error!r}"
            diagnostics = [lsp.Diagnostic(start, message, source="nightdsl")]
        self._published[uri] = document.text, diagnostics
        number = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics, version=number)
        )

    def diagnostics_at(self, uri: str, at: lsp.Range) -> list[lsp.Diagnostic]:
        """Empty if the file has changed since they were found, for their places may have moved."""
        text, found = self._published.get(uri, ("", []))
        if not found or text != self.documents[uri].text:
            return []
        return [each for each in found if each.range.start <= at.end and at.start <= each.range.end]

    def cursor(self, uri: str, position: lsp.Position) -> tuple[Document, Cursor] | None:
        if (document := self.documents.get(uri)) is None:
            return None
        positions = self.translator.positions(document.source)
        place = positions.in_source(position.line, position.character)
        return document, Cursor(document.source, *place)


def _path(uri: str) -> Path:
    """A file that was never saved is given a folder that does not exist."""
    local = re.sub(r"(?i)^file://localhost/", "file:///", uri)  # pygls takes it for a shared drive.
    if uri.lower().startswith("file:") and (path := to_fs_path(local)):
        return Path(path).absolute()
    return Path(Path.cwd().anchor, f"unsaved-{zlib.crc32(uri.encode()):08x}", "untitled.ngl")


def initialized(ls: Server, params: lsp.InitializedParams) -> None:
    """An editor reports changes on the disk only to a server that asks for them."""
    feature = "workspace.did_change_watched_files.dynamic_registration"
    if declared(ls.client_capabilities, feature):
        endings = ",".join(suffix.removeprefix(".") for suffix in (".ngl", *TABLE_SUFFIXES))
        watchers = [lsp.FileSystemWatcher(f"**/*.{{{endings}}}")]
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        watch = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([watch]))


def opened(ls: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.refresh(params.text_document.uri)


def changed(ls: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    ls.refresh(params.text_document.uri)


def closed(ls: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.refresh(params.text_document.uri)


def saved(ls: Server, params: lsp.DidSaveTextDocumentParams) -> None:
    ls.refresh()


def changed_on_disk(ls: Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    ls.refresh()


def shut_down(ls: Server, params: None) -> None:
    ls.was_shut_down = True


def hover(ls: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    place = ls.cursor(params.text_document.uri, params.position)
    if place is None or (text := navigation.hover(*place)) is None:
        return None
    return lsp.Hover(ls.translator.hover(text), ls.translator.range(place[1].word))


def definition(ls: Server, params: lsp.DefinitionParams) -> list[lsp.Location]:
    place = ls.cursor(params.text_document.uri, params.position)
    return [ls.translator.location(at) for at in navigation.definitions(*place)] if place else []


def completion(ls: Server, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    if (place := ls.cursor(params.text_document.uri, params.position)) is None:
        return []
    document, cursor = place
    start = cursor.quoted.column + 1 if cursor.quoted else cursor.word.column
    typed = evolve(cursor.word, column=start, end_column=cursor.column)
    found = suggestions(document, cursor)
    return [ls.translator.completion(each, order, typed) for order, each in enumerate(found)]


def outline(
    ls: Server, params: lsp.DocumentSymbolParams
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    document = ls.documents.get(params.text_document.uri)
    symbols = document.index.files[0].outline if document else ()
    tree = [ls.translator.symbol(symbol) for symbol in symbols]
    if ls.translator.understands("document_symbol.hierarchical_document_symbol_support"):
        return tree
    return list(flattened(tree, params.text_document.uri))


def formatting(ls: Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    """A file that does not parse is left as it is. Its diagnostics already say why."""
    uri = params.text_document.uri
    if (document := ls.documents.get(uri)) is None:
        return None
    try:
        text = format_source(make_source(document.source.name, document.text))
    except Error:
        return None
    if text == document.text:
        return []
    if "\r\n" in ls.workspace.get_text_document(uri).source:
        text = text.replace("\n", "\r\n")
    end = lsp.Position(*ls.translator.positions(document.source).end)
    return [lsp.TextEdit(lsp.Range(lsp.Position(0, 0), end), text)]


def fixes(ls: Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    if not ls.translator.understands("code_action.code_action_literal_support"):
        return []
    return [
        lsp.CodeAction(
            f"Change to {found.data['meant']}",
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[found],
            is_preferred=True,
            edit=lsp.WorkspaceEdit(
                {params.text_document.uri: [lsp.TextEdit(found.range, found.data["meant"])]}
            ),
        )
        for found in ls.diagnostics_at(params.text_document.uri, params.range)
        if found.data
    ]


def make_server() -> Server:
    server = Server()
    server.feature(lsp.INITIALIZED)(initialized)
    server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)(opened)
    server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(changed)
    server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(closed)
    server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(saved)
    server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(changed_on_disk)
    server.feature(lsp.SHUTDOWN)(shut_down)
    server.feature(lsp.TEXT_DOCUMENT_HOVER)(hover)
    server.feature(lsp.TEXT_DOCUMENT_DEFINITION)(definition)
    server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(outline)
    server.feature(lsp.TEXT_DOCUMENT_FORMATTING)(formatting)
    triggers = lsp.CompletionOptions(trigger_characters=['"', "{"])
    server.feature(lsp.TEXT_DOCUMENT_COMPLETION, triggers)(completion)
    quick_fixes = lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix])
    server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(fixes)
    return server
