"""`nightdsl lsp` in a process of its own, spoken to over its standard streams by pygls's client."""

import asyncio
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from support import NIGHTDSL, ROOT, run_process

pytest.importorskip("pygls")
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter
from pygls.uris import to_fs_path

GAME = """\
game "High card"
players 2 to 3
option goal = 2 "Tricks to win."

cards animal, 4 copies:
    | name | power |
    | Ant  | 1     |
    | Bear | 2     |

# Shuffled once.
pile deck, face down
zone hand per player, seen by owner
counter wins_so_far per player

action show(card in hand) "{player} shows {card}.":
    rule strong "Too weak.": power of card > 0
    move card to deck
    wins_so_far += 1

play:
    move animal to deck
    shuffle deck
    deal 2 from deck to each hand
    take turns: choose show

ending deck: player wins when wins_so_far is goal

example "A bear may be shown":
    given hand holds Bear
    allow "show Bear"
"""
VARIANT = """\
variant "Longer" of "high.ngl"
set goal = 1
replace rule strong "Only bears.": power of card > 1 and count(hand) >= goal
"""
ABLE = {
    "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItemKind": {"valueSet": [*range(1, 26)]}},
        "documentSymbol": {
            "hierarchicalDocumentSymbolSupport": True,
            "symbolKind": {"valueSet": [*range(1, 27)]},
        },
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "publishDiagnostics": {"relatedInformation": True, "tagSupport": {"valueSet": [1]}},
    },
}


class Editor:
    """A small editor. A place in a file is named by the text that starts there."""

    def __init__(self, folder, capabilities=ABLE):
        self.capabilities = default_converter().structure(capabilities, lsp.ClientCapabilities)
        self.folder, self.texts, self.versions = folder, {}, defaultdict(int)
        self.published = defaultdict(asyncio.Queue)
        self.registered = []
        self.runner = asyncio.Runner()
        self.run(self._start())

    async def _start(self):
        self.client = LanguageClient("tests", "1")

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def keep(params):
            self.published[params.uri].put_nowait(params)

        @self.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def register(params):
            self.registered += params.registrations

        await self.client.start_io(*NIGHTDSL, "lsp", "--stdio")
        await self.client.initialize_async(lsp.InitializeParams(self.capabilities))
        self.client.initialized(lsp.InitializedParams())

    async def stop(self):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()
        return self.client._server.returncode, await self.client._server.stderr.read()

    def run(self, work):
        return self.runner.run(asyncio.wait_for(work, 60))

    def call(self, method, params):
        async def send():
            result = getattr(self.client, method)(params)
            return await result if method.endswith("_async") else None

        return self.run(send())

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def write(self, text, name="high.ngl"):
        uri = self.uri(name)
        self.versions[uri] += 1
        if uri in self.texts:
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            which = lsp.VersionedTextDocumentIdentifier(self.versions[uri], uri)
            self.call("text_document_did_change", lsp.DidChangeTextDocumentParams(which, [change]))
        else:
            item = lsp.TextDocumentItem(uri, "ngl", self.versions[uri], text)
            self.call("text_document_did_open", lsp.DidOpenTextDocumentParams(item))
        self.texts[uri] = text

    def close(self, uri):
        del self.texts[uri]
        which = lsp.TextDocumentIdentifier(uri)
        self.call("text_document_did_close", lsp.DidCloseTextDocumentParams(which))

    def diagnostics(self, name="high.ngl"):
        uri = self.uri(name)
        while (params := self.run(self.published[uri].get())).version != self.versions[uri]:
            pass
        return list(params.diagnostics)

    def ask(self, method, kind, text, name="high.ngl", after=False):
        whole = self.texts[self.uri(name)]
        above = whole[: whole.index(text) + len(text) * after].split("\n")
        position = lsp.Position(len(above) - 1, len(above[-1].encode("utf-16-le")) // 2)
        which = lsp.TextDocumentIdentifier(self.uri(name))
        return self.call(f"text_document_{method}_async", kind(which, position))

    def hover(self, text, name="high.ngl"):
        found = self.ask("hover", lsp.HoverParams, text, name)
        return found and found.contents.value

    def definition(self, text, name="high.ngl"):
        """The file's name, and the line from the declared name on."""
        [found] = self.ask("definition", lsp.DefinitionParams, text, name)
        path = Path(to_fs_path(found.uri))
        lines = (self.texts.get(found.uri) or path.read_text(encoding="utf-8")).split("\n")
        return path.name, lines[found.range.start.line][found.range.start.character :]

    def completions(self, text, name="high.ngl"):
        return [
            item.label for item in self.ask("completion", lsp.CompletionParams, text, name, True)
        ]

    def outline(self, name="high.ngl"):
        params = lsp.DocumentSymbolParams(lsp.TextDocumentIdentifier(self.uri(name)))
        return self.call("text_document_document_symbol_async", params)

    def format(self, name="high.ngl"):
        which, options = lsp.TextDocumentIdentifier(self.uri(name)), lsp.FormattingOptions(4, True)
        return self.call(
            "text_document_formatting_async", lsp.DocumentFormattingParams(which, options)
        )

    def fixes(self, at, diagnostics=(), name="high.ngl"):
        which = lsp.TextDocumentIdentifier(self.uri(name))
        params = lsp.CodeActionParams(which, at, lsp.CodeActionContext(diagnostics))
        return self.call("text_document_code_action_async", params)

    def marked(self, diagnostic, name="high.ngl"):
        start, end = diagnostic.range.start, diagnostic.range.end
        line = self.texts[self.uri(name)].split("\n")[start.line].encode("utf-16-le")
        return line[2 * start.character : 2 * end.character].decode("utf-16-le")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("editor"))
    yield editor
    assert editor.run(editor.stop()) == (0, b"")
    editor.runner.close()


@pytest.fixture
def editor(running, tmp_path):
    running.folder = tmp_path / "my gämes"
    running.folder.mkdir()
    yield running
    for uri in list(running.texts):
        running.close(uri)


def test_mistakes_come_and_go_as_the_file_is_typed(editor):
    editor.write(GAME)
    assert editor.diagnostics() == []
    editor.write(GAME.replace("shuffle deck", "shuffle dekc"))
    [found] = editor.diagnostics()
    assert (found.code, editor.marked(found)) == ("unknown-name", "dekc")
    assert "Did you mean `deck`?" in found.message

    which = lsp.TextDocumentIdentifier(editor.uri("high.ngl"))
    [fix] = editor.fixes(found.range, [found])
    assert [*fix.edit.changes[which.uri]] == [lsp.TextEdit(found.range, "deck")]

    editor.write(GAME.replace("face down", "face").replace("choose show", "choose show or"))
    assert [each.range.start.line for each in editor.diagnostics()] == [10, 23]
    editor.write(GAME + "counter spare\n")
    [found] = editor.diagnostics()
    assert (found.severity, editor.marked(found)) == (lsp.DiagnosticSeverity.Warning, "spare")
    editor.close(which.uri)
    assert not editor.run(editor.published[which.uri].get()).diagnostics


def test_a_quick_fix_does_not_rest_on_the_editors_copy_of_a_diagnostic(editor):
    text = GAME.replace("shuffle deck", "shuffle dekc")
    editor.write(text)
    [found] = editor.diagnostics()
    assert [fix.title for fix in editor.fixes(found.range)] == ["Change to deck"]
    editor.write("\n" + text)
    assert not editor.fixes(found.range, [found])


def test_other_player_counts_are_checked_and_examples_are_run(editor):
    editor.write(GAME.replace("wins_so_far += 1", "wins_so_far of opponent += 1"))
    [found] = editor.diagnostics()
    assert "3 players" in found.message and editor.marked(found) == "opponent"
    editor.write(GAME.replace("power of card > 0", "power of card > 1") + '    allow "show Ant"\n')
    [found] = editor.diagnostics()
    assert found.code == "example-failed" and "show Ant" in editor.marked(found)


@pytest.mark.parametrize("odd", ["🂡🂡", "e\u0301e\u0301", "\u200b\xad", "\x0c"])
def test_places_are_counted_as_the_editor_counts_them(editor, odd):
    text = GAME.replace('"Too weak.": power', f'"{odd}": powr').replace("once.", "once.\u2028# a")
    editor.write("\ufeff" + text.replace("\n", "\r\n"))
    [found] = editor.diagnostics()
    assert editor.marked(found) == "powr"
    assert "card in hand" in editor.hover("card > 0")


def test_a_variant_follows_its_base_as_that_is_typed(editor):
    editor.write(GAME)
    editor.write(VARIANT, "longer.ngl")
    assert editor.diagnostics("longer.ngl") == []
    editor.write(GAME.replace("pile deck, face down", "pile deck"))
    [found] = editor.diagnostics("longer.ngl")
    assert editor.marked(found, "longer.ngl") == '"high.ngl"'
    assert found.message.startswith("In high.ngl, line 11:")
    assert found.related_information[0].location.uri == editor.uri("high.ngl")


@pytest.mark.parametrize("mistake", ["", "zone broken,\n", "let wrong = nothing_at_all\n"])
def test_names_lead_to_their_declarations_even_among_mistakes(editor, mistake):
    editor.write(GAME + mistake)
    editor.write(VARIANT + mistake, "longer.ngl")
    for name, use, declared in [
        ("high.ngl", "deck to each", "deck, face down"),
        ("high.ngl", "show\n", "show(card in hand)"),
        ("high.ngl", "card}.", "card in hand)"),
        ("high.ngl", "card to deck", "card in hand)"),
        ("high.ngl", "Bear\n", "Bear | 2"),
        ("high.ngl", "power of", "power |"),
        ("high.ngl", 'how Bear"', "show(card"),
        ("longer.ngl", "igh.ngl", 'game "High card"'),
        ("longer.ngl", "goal = 1", "goal = 2"),
        ("longer.ngl", "strong", 'strong "Too weak."'),
        ("longer.ngl", "hand)", "hand per player"),
    ]:
        file, line = editor.definition(use, name)
        assert file == "high.ngl" and line.startswith(declared), use


def test_names_lead_into_bundled_games_libraries_and_spreadsheets(editor):
    (editor.folder / "more.csv").write_text("name,number,penalty\nMoth,1,1\n")
    text = 'variant "V" of "midsummer"\nuse "pack"\nadd rows to character from "more.csv"\n'
    editor.write(text + "let odd = Moth in hand or suits\n", "v.ngl")
    assert editor.definition("character", "v.ngl")[0] == "midsummer.ngl"
    assert editor.definition("suits", "v.ngl")[0] == "pack.ngl"
    assert editor.definition("Moth", "v.ngl") == ("more.csv", "Moth,1,1")


def test_the_server_asks_to_hear_of_changes_on_the_disk(editor):
    editor.write(VARIANT, "longer.ngl")
    assert editor.diagnostics("longer.ngl")
    [watch] = editor.registered
    assert watch.method == lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES
    pattern = "**/*.{ngl,csv,tsv,xlsx,xlsm,ods}"
    assert watch.register_options == {"watchers": [{"globPattern": pattern}]}
    (editor.folder / "high.ngl").write_text(GAME)
    event = lsp.FileEvent(editor.uri("high.ngl"), lsp.FileChangeType.Created)
    editor.call("workspace_did_change_watched_files", lsp.DidChangeWatchedFilesParams([event]))
    assert editor.diagnostics("longer.ngl") == []


def test_a_file_on_localhost_is_on_this_machine(editor):
    (editor.folder / "high.ngl").write_text(GAME)
    uri = editor.uri("longer.ngl").replace("file://", "file://localhost")
    editor.write(VARIANT, uri)
    assert editor.diagnostics(uri) == []


def test_hover(editor):
    editor.write(GAME.replace("once.", "once. ``` [a](b)"))
    editor.write(VARIANT, "longer.ngl")
    fenced = "````ngl\n# Shuffled once. ``` [a](b)\npile deck, face down\n````"
    assert editor.hover("deck to each") == fenced
    assert editor.hover("Bear\n") == "```ngl\n| name | power |\n| Bear | 2     |\n```"
    assert "random order" in editor.hover("shuffle deck")
    assert "changed" in editor.hover("option")
    assert editor.hover("weak") is editor.hover("Shuffled") is None
    assert "counting copies" in editor.hover("count(", "longer.ngl")
    about = editor.hover("goal\n", "longer.ngl")
    assert "Tricks to win." in about and "it is 1." in about and "high.ngl, line 3" in about


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("effect e:\n    choose ", ["show"], "deck"),
        ("effect e:\n    shuffle de", ["deck"], "hand"),
        ("effect e(who):\n    let n = 1\n    move ", ["who", "n", "Ant", "hand", "count"], "show"),
        ("effect e:\n    ", ["deal", "reverse_order", "wins_so_far"], "given"),
        ('example "x":\n    refuse "show Ant" by ', ["strong"], "show"),
        ('example "x" after "', ["A bear may be shown"], "deck"),
        ('effect e: say "Well, {', ["player", "goal"], "show"),
        ("zone z, seen by ", ["owner"], "deck"),
        ("\n\nzo", ["zone", "action"], "deal"),
        ('use "', ["pack"], "midsummer"),
        ("# the de", [], "deck"),
    ],
)
def test_completion_of_a_half_typed_line(editor, typed, offered, not_offered):
    editor.write(GAME + typed)
    found = editor.completions(GAME[-20:] + typed)
    assert set(offered) <= set(found) and not_offered not in found


def test_completion_offers_every_kind_of_spreadsheet(editor):
    for name in ("a.csv", "b.xlsx", "c.ods", "d.txt"):
        (editor.folder / name).touch()
    editor.write(GAME + 'cards more from "')
    assert editor.completions('more from "') == ["a.csv", "b.xlsx", "c.ods"]


def test_completion_in_a_variant_knows_the_base(editor):
    editor.write('variant "V" of "midsummer"\nreplace rule \nset \n', "untitled:Untitled-1")
    assert "one_love" in editor.completions("rule ", "untitled:Untitled-1")
    assert "starting_points" in editor.completions("set ", "untitled:Untitled-1")


def test_the_outline_keeps_a_declaration_that_is_broken(editor):
    editor.write(GAME.replace("face down", "face"))
    found = [(each.name, each.detail, [c.name for c in each.children]) for each in editor.outline()]
    assert found[:6] == [
        ("players", None, []),
        ("goal", "option", []),
        ("animal", "cards", ["Ant", "Bear"]),
        ("deck", "pile", []),
        ("hand", "zone", []),
        ("wins_so_far", "counter", []),
    ]
    assert ("show", "action", ["strong"]) in found


def test_every_bundled_file_has_an_outline_that_editors_accept(editor):
    def check(symbol, within):
        for inner, outer in [(symbol.selection_range, symbol.range), (symbol.range, within)]:
            assert outer.start <= inner.start <= inner.end <= outer.end, symbol.name
        for child in symbol.children:
            check(child, symbol.range)

    for path in sorted((ROOT / "games").rglob("*.ngl")):
        editor.write(path.read_text(encoding="utf-8"))
        symbols = editor.outline()
        assert symbols, path.name
        for symbol in symbols:
            check(symbol, symbol.range)


def test_a_library_is_not_told_that_it_is_no_game(editor):
    editor.write("effect draw: deal 1 from deck to hand\n", "library.ngl")
    assert editor.diagnostics("library.ngl") == []
    editor.write("effect draw: deal 1 from\n", "library.ngl")
    assert [found.code for found in editor.diagnostics("library.ngl")] == ["syntax"]


def test_formatting(editor):
    editor.write(GAME.replace("goal = 2", "goal=2").replace("\n", "\r\n"))
    [edit] = editor.format()
    assert edit.new_text == GAME.replace("\n", "\r\n")
    assert edit.range == lsp.Range(lsp.Position(0, 0), lsp.Position(GAME.count("\n"), 0))
    editor.write(GAME)
    assert not editor.format()
    editor.write(GAME + "zone  broken,")
    assert editor.format() is None


@pytest.mark.parametrize("text", [" ", "\x07game", '"', "| a |\n  (", 'variant "V" of "high.ngl"'])
def test_nonsense_gets_answers_and_no_failure(editor, text):
    editor.write(text)
    assert all(found.code for found in editor.diagnostics())
    assert not editor.outline()
    editor.hover(text)
    editor.completions(text)


def test_an_editor_is_sent_only_what_it_says_it_understands(tmp_path):
    editor = Editor(tmp_path, capabilities={})
    try:
        editor.write(GAME + "counter spare\n")
        assert [found.tags for found in editor.diagnostics()] == [None]
        assert editor.hover("deck to each") == "# Shuffled once.\npile deck, face down"
        symbols = editor.outline()
        assert ("strong", "show") in [(each.name, each.container_name) for each in symbols]
        assert max(each.kind for each in symbols) <= lsp.SymbolKind.Array
        items = editor.ask("completion", lsp.CompletionParams, "card to deck")
        assert max(each.kind for each in items) <= lsp.CompletionItemKind.Reference

        editor.write(GAME.replace("shuffle deck", "shuffle dekc"))
        [found] = editor.diagnostics()
        assert not editor.fixes(found.range, [found])
        editor.write(VARIANT, "longer.ngl")
        assert [found.related_information for found in editor.diagnostics("longer.ngl")] == [None]
    finally:
        editor.run(editor.stop())
        editor.runner.close()


def exchange(*messages):
    """Each message is an id or None, a method and its parameters. Gives all that comes back."""
    sent = ""
    for number, method, params in messages:
        named = {"id": number} if number else {}
        body = json.dumps({"jsonrpc": "2.0", **named, "method": method, "params": params})
        sent += f"Content-Length: {len(body)}\r\n\r\n{body}"
    done = subprocess.run([*NIGHTDSL, "lsp"], input=sent.encode(), capture_output=True, timeout=120)
    return [json.loads(body) for body in re.split(rb"Content-Length.*\n.*\n\r\n", done.stdout)[1:]]


def test_kinds_from_a_later_protocol_are_passed_over():
    later = {"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [1, 99]}}}}
    [reply] = exchange((1, "initialize", {"capabilities": later, "trace": "compact"}))
    assert reply["result"]["serverInfo"]["name"] == "nightdsl"


def test_an_editor_that_goes_away_ends_the_server():
    assert run_process("lsp") == (1, "", "")


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "nightdsl.cli.editor.server", raising=False)
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    result = cli("lsp")
    assert result.code == 2 and 'pip install ".[editor]"' in result.err
