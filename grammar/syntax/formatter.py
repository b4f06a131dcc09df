"""The one layout of an .ngl file. Lines break where the author broke them, and comments stay."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from attrs import frozen

from ..base.diagnostics import Error, FileError
from ..base.source import Source, indent_of
from ..base.words import width
from . import nodes as s
from .cells import is_ruled, split_row
from .parser import parse
from .scanner import Token, scan_declaration, scan_line, split_declarations
from .trees import nodes_in
from .typography import check_indents

_INDENT = "    "
# A longer cell sticks out, and does not push every other row of its table apart.
_WIDEST_COLUMN = 80


@frozen
class _Line:
    depth: int
    text: str


def format_source(source: Source) -> str:
    """Raises `FileError` if the file does not parse. The result always says the same."""
    check_indents(source)
    items = parse(source)
    roles = dict(_roles(items))
    code: dict[int, _Line] = {}
    for declaration in split_declarations(source):
        code |= _declaration(declaration, source, roles)
    text = "".join(f"{line}\n" for line in _with_comments(source.text.split("\n"), code))
    try:
        is_same = parse(Source(source.name, text)) == items
    except FileError:
        is_same = False
    if not is_same:
        raise Error(f"Laying out {source.name} would change what it says, so it is left as it is.")
    return text


def _roles(items: Sequence[s.Item]) -> Iterator[tuple[tuple[int, int], str]]:
    """Where the names and the minus signs of negative numbers are, which only parsing can tell."""
    for node in nodes_in(tuple(items)):
        if isinstance(node, s.Name):
            yield (node.span.line, node.span.column), "name"
        elif isinstance(node, s.Prefix) and node.op == "-":
            yield (node.span.line, node.span.column), "sign"


def _declaration(
    lines: list[tuple[int, str]], source: Source, roles: Mapping[tuple[int, int], str]
) -> dict[int, _Line]:
    starts, depth, is_start = {}, 0, True
    for token in scan_declaration(lines, source):
        depth += (token.kind == "_INDENT") - (token.kind == "_DEDENT")
        if is_start and token.text:
            starts[token.span.line] = depth
        is_start = not token.text
    laid_out = {}
    for is_table, group in groupby(lines, key=lambda line: line[1].lstrip().startswith("|")):
        numbered = dict(group)
        if is_table:
            new = _table(list(numbered.values()))
        else:
            new = [_spaced(scan_line(line, source, n), roles) for n, line in numbered.items()]
        for number, text in zip(numbered, new, strict=True):
            depth = starts.get(number, depth)
            carries_on = number not in starts and text[0] not in ")]"
            laid_out[number] = _Line(depth + carries_on, text)
    return laid_out


def _spaced(tokens: Sequence[Token], roles: Mapping[tuple[int, int], str]) -> str:
    text, last, last_role = "", "", ""
    for token in tokens:
        role = roles.get((token.span.line, token.span.column), "")
        word = token.text
        if token.kind == "COMMENT":
            return f"{text}  {word.rstrip()}"
        if token.kind in ("WORD", "STAND_IN") and role != "name":
            word = word.lower()
        touches = (
            last in ("", "(", "[")
            or word in (")", "]", ",", ":")
            or last_role == "sign"
            or (word == "(" and last_role == "name")
        )
        text += word if touches else f" {word}"
        last, last_role = word, role
    return text


def _table(lines: Sequence[str]) -> list[str]:
    rows, comments = [], []
    for line in lines:
        pieces, comment = split_row(line.strip())
        rows.append([piece.strip() for piece in pieces])
        comments.append(comment)
    are_ruled = [bool(n) and is_ruled(row) for n, row in enumerate(rows)]
    filled = (row for row, ruled in zip(rows, are_ruled, strict=True) if not ruled)
    widths = [
        max((size for size in map(width, column) if size <= _WIDEST_COLUMN), default=0)
        for column in zip_longest(*filled, fillvalue="")
    ]
    laid_out = []
    for row, comment, ruled in zip(rows, comments, are_ruled, strict=True):
        cells = [
            "-" * (size + 2) if ruled else f" {cell}{' ' * (size - width(cell))} "
            for cell, size in zip(row, widths, strict=False)
        ]
        laid_out.append("|".join(["", *cells, f"  {comment}" if comment else ""]))
    return laid_out


def _with_comments(original: Sequence[str], code: Mapping[int, _Line]) -> Iterator[str]:
    """A comment lines up with the line below it, unless it was indented to end the block above."""
    above, last = 0, 0
    for number in (*code, len(original) + 1):
        below = code[number].depth if number in code else 0
        next_indent = indent_of(original[number - 1]) if number in code else 0
        between = [
            line
            for is_blank, lines in groupby(original[last : number - 1], lambda x: not x.strip())
            for line in ([""] if is_blank else lines)
        ]
        if not last:
            between = between[1:] if between[:1] == [""] else between
        if number not in code and between[-1:] == [""]:
            between.pop()
        for line in between:
            depth = max(above, below) if indent_of(line) > next_indent else below
            above = depth if line else above
            yield _INDENT * depth + line.strip() if line else ""
        if number in code:
            yield _INDENT * below + code[number].text
        above, last = below, number
