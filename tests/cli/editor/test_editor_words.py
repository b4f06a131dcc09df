"""The editor's words are the grammar's and the checker's, and the extension's parts fit."""

import json
import re

import pytest
from nightdsl.cli.editor import glossary
from nightdsl.grammar.checker import builtins
from nightdsl.grammar.syntax.parser import build_lark, terminals
from support import ROOT

EXTENSION = ROOT / "cli/editor/vscode"
KEYWORDS = {word for word in terminals() if word.isalpha()}


def read(name):
    return json.loads((EXTENSION / name).read_text(encoding="utf-8"))


def coloured(scope=""):
    """The words that the extension's patterns spell out."""
    words = set()
    for rule in read("ngl.tmLanguage.json")["patterns"]:
        if f"keyword.{scope}" in json.dumps(rule):
            words |= set(
                re.findall("[a-z]+", re.sub(r"\\.|\(\?i\)|\(\?![^)]*\)", " ", rule["match"]))
            )
    return words


@pytest.fixture(scope="module")
def first_words():
    """The keywords that can follow some tokens, according to the grammar."""
    lark = build_lark()

    def after(*tokens):
        from lark import Token

        parser = lark.parse_interactive("", start="item")
        for token in tokens:
            parser.feed_token(Token(terminals().get(token, token), token))
        return {word for word in KEYWORDS if terminals()[word] in parser.accepts()}

    return after


def test_the_extension_colours_every_keyword_and_no_other_word():
    assert coloured() == KEYWORDS


def test_declarations_statements_and_steps_are_those_of_the_grammar(first_words):
    assert {*glossary.DECLARATIONS, *glossary.CHANGES} == first_words()
    assert coloured("other.declaration") == first_words()
    statements = first_words("play", ":", "_NL", "_INDENT")
    assert glossary.STATEMENTS.keys() - {"else"} == statements
    steps = first_words("example", "STRING", ":", "_NL", "_INDENT")
    assert glossary.STEPS.keys() == steps - statements
    assert steps <= coloured("control")


def test_every_built_in_is_explained():
    assert {*builtins.NAMES, *builtins.FUNCTIONS, *builtins.SUMMARIES} <= {
        *glossary.BUILT_IN_VALUES
    }
    manual = (ROOT / "docs/language.md").read_text(encoding="utf-8")
    in_manual = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", manual))))
    assert {*glossary.BUILT_IN_VALUES, *glossary.BUILT_IN_EFFECTS} <= in_manual


def test_the_manifest_names_files_that_exist_and_the_setting_that_is_read():
    manifest = read("package.json")
    [language], [grammar] = (manifest["contributes"][key] for key in ("languages", "grammars"))
    assert read(grammar["path"])["scopeName"] == grammar["scopeName"]
    assert read(language["configuration"])["comments"] == {"lineComment": "#"}
    assert (language["id"], language["extensions"]) == (grammar["language"], [".ngl"])
    code = (EXTENSION / manifest["main"]).read_text(encoding="utf-8")
    setting = ".".join(re.search(r'getConfiguration\("(\w+)"\)\.get\("(\w+)"\)', code).groups())
    # A folder's own settings must not be able to choose which program runs.
    assert manifest["contributes"]["configuration"]["properties"][setting]["scope"] == "machine"


def test_the_extension_serves_only_real_and_new_files():
    code = (EXTENSION / "extension.js").read_text(encoding="utf-8")
    assert re.search(r'documentSelector: \["file", "untitled"\].*scheme', code)
