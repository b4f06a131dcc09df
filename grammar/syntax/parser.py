"""Tokens to the syntax tree, through the Lark grammar in `ngl.lark`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from importlib.resources import files
from typing import Any, cast

import lark

from ..base.diagnostics import Diagnostic, FileError, mistake
from ..base.source import Source, Span
from . import nodes as syntax
from .builder import Builder
from .scanner import Token, scan_declaration, scan_line, split_declarations
from .syntax_errors import unexpected

# Far beyond what anyone writes, and well short of where Python's stack would overflow.
NESTING_LIMIT = 60

_PLACING = {"move", "deal", "reveal"}
_PREFIXES = {"any", "no", "not", "if"}
_INFIXES = {"to", "of", "in", "where", "with", "without"}
_WHOLE_PHRASES = {"stop", "unlisted"}  # keywords that end a line where a name also could

# These stand where a game's names can, and so are keywords only before the rest of their phrase.
_LEADS_TO = {"DIFFERENT": ["from"], "ANYONE": ["in", "may"], "EVERYONE": ["in", "at"]}


class _NoLexer(lark.lexer.Lexer):
    """Tokens are fed one at a time instead: a word's meaning depends on the parser's state."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: Any) -> Iterator[lark.Token]:
        return iter(())


def grammar_text() -> str:
    return files(__package__).joinpath("ngl.lark").read_text(encoding="utf-8")


def build_lark(*, strict: bool = False, cache_file: str | None = None) -> lark.Lark:
    return lark.Lark(
        grammar_text(),
        parser="lalr",
        lexer=_NoLexer,
        start=["item", "cell"],
        propagate_positions=True,
        strict=strict,
        cache=cache_file or False,
    )


# A host that has a disk may put a quicker way here, before anything is parsed.
lark_builder: Callable[[], lark.Lark] = build_lark


@cache
def _lark() -> lark.Lark:
    return lark_builder()


@cache
def terminals() -> dict[str, str]:
    """Each keyword and symbol of the grammar, and Lark's name for it."""
    return {terminal.pattern.value: terminal.name for terminal in _lark().terminals}


def parse(source: Source) -> tuple[syntax.Item, ...]:
    """A whole file. Raises `FileError` with the first mistake in each declaration."""
    items, diagnostics = parse_what_can_be(source)
    if diagnostics:
        raise FileError(diagnostics)
    return items


def parse_what_can_be(source: Source) -> tuple[tuple[syntax.Item, ...], list[Diagnostic]]:
    items: list[syntax.Item] = []
    diagnostics: list[Diagnostic] = []
    for lines in split_declarations(source):
        try:
            items.append(cast("syntax.Item", _parse(scan_declaration(lines, source), "item")))
        except FileError as error:
            diagnostics += error.diagnostics
    return tuple(items), diagnostics


def parse_fragment(text: str, at: Span) -> syntax.Expr | syntax.Each:
    """A table cell, a gap in a sentence, or an option's value, which starts at `at`."""
    tokens = scan_line(text.replace("\n", " "), at.source, at.line, at.column)
    if not tokens:
        raise mistake("syntax", at, "Something is missing here.")
    return cast("syntax.Expr | syntax.Each", _parse(tokens, "cell"))


def _is_name_here(token: Token, following: Token | None) -> bool:
    """Whether a word that could be a keyword or a name is being used as a name."""
    word = token.text.lower()
    if following is None or following.kind == "_NL":
        return word not in _WHOLE_PHRASES
    touching = following.span.column == token.span.end_column
    if following.text == "(" and touching:
        return word not in _PREFIXES
    return following.text in ("=", "+=", "-=", ",", ")", "of")


def _can_start_value(token: Token | None) -> bool:
    """Whether a token can begin a value, and not only carry one on."""
    if token is None or token.kind not in ("WORD", "SYMBOL"):
        return token is not None and token.kind != "_NL"
    return token.text in "([" if token.kind == "SYMBOL" else token.text.lower() not in _INFIXES


def _terminal(token: Token, following: Token | None, parser: Any) -> str:
    if token.kind == "SYMBOL":
        return terminals()[token.text]
    if token.kind != "WORD":
        return token.kind
    keyword = terminals().get(token.text.lower(), "NAME")
    choices = parser.choices()  # Quick, but may hold more than the parser would take.
    if keyword not in choices:
        return "NAME"
    after = following.text.lower() if following else ""
    if keyword == "ANY" and "NOT" not in choices and after != "number":
        return "NAME"
    if after not in _LEADS_TO.get(keyword, [after]):
        return "NAME"
    if keyword == "WHETHER" and not _can_start_value(following):
        return "NAME"
    could_be_name = "NAME" in choices and _is_name_here(token, following)
    return "NAME" if could_be_name and _accepts_name(parser) else keyword


def _accepts_name(parser: Any) -> bool:
    """Try one on a copy. Lark's own `accepts` tries every terminal, which was half of parsing."""
    trial = parser.copy(deepcopy_values=False)
    trial.parser_state.parse_conf = copy(trial.parser_state.parse_conf)
    trial.parser_state.parse_conf.callbacks = {}
    try:
        trial.feed_token(lark.Token("NAME", ""))
    except lark.UnexpectedToken:
        return False
    return True


def _parse(tokens: list[Token], start: str) -> object:
    parser: Any = _lark().parse_interactive("", start=start)  # Lark leaves its methods untyped.
    placing, brackets = False, 0
    for index, token in enumerate(tokens):
        kind = _terminal(token, tokens[index + 1] if index + 1 < len(tokens) else None, parser)
        word = token.text.lower()
        brackets += (word in ("(", "[")) - (word in (")", "]"))
        if placing and word == "to" and brackets == 0:
            kind, placing = "_ONTO", False
        elif kind != "NAME" and (word in _PLACING or kind == "_NL"):
            placing = kind != "_NL"
        span = token.span
        fed = lark.Token(
            kind, token.text, 0, span.line, span.column, span.end_line, span.end_column, 0
        )
        try:
            parser.feed_token(fed)
        except lark.UnexpectedToken:
            raise unexpected(tokens, index, parser.accepts(), terminals()) from None
    try:
        tree = parser.feed_eof()
    except lark.UnexpectedToken:
        raise mistake("syntax", tokens[-1].span, "Something is missing after this.") from None
    _check_nesting(tree, tokens[0].span)
    return Builder(tokens[0].span.source, parse_fragment).build(tree)


def _check_nesting(tree: object, at: Span) -> None:
    level = [tree]
    for _ in range(NESTING_LIMIT):
        level = [child for node in level if isinstance(node, lark.Tree) for child in node.children]
    if level:
        raise mistake(
            "too-deep",
            at,
            f"This is nested more than {NESTING_LIMIT} levels deep.",
            "Give its parts names, with `let` or `effect`.",
        )
