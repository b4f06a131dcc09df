"""Bytes to text, however an editor, a word processor or a spreadsheet saved them.

No step adds or removes a line, and only invisible characters are dropped, so a message's line and
column are where the designer sees them.
"""

from __future__ import annotations

import re
import unicodedata

import chardet

from ..base.diagnostics import mistake
from ..base.source import Source, Span

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]

_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_SPACE = re.compile("[\v\f\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# Not the two joiners, U+200C and U+200D, which are part of how Persian and emoji are spelt.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u2060\ufeff]")
# What a terminal would obey, and what would show a line in another order than it is read in.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, name: str) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        hint = "Save it as plain text in UTF-8. A workbook's name must end in .xlsx or .ods."
        raise mistake("not-text", None, f"{name} is damaged, or is not plain text.", hint) from None


def clean(text: str, name: str) -> str:
    """Plain line ends and spaces, and one spelling of each accent. It is safe to clean twice."""
    text = _INVISIBLE.sub("", _SPACE.sub(" ", _LINE_END.sub("\n", text.rstrip("\x1a"))))
    if found := _FORBIDDEN.search(text):
        shown = _FORBIDDEN.sub("\ufffd", text)
        raise mistake(
            "control-character",
            _span_at(Source(name, shown), found.start()),
            f"There is an invisible control character here (U+{ord(found[0]):04X}).",
            "Delete it. Such characters can take over a terminal, or disguise what a line says.",
        )
    return unicodedata.normalize("NFC", text)


def _span_at(source: Source, offset: int) -> Span:
    line = source.text.count("\n", 0, offset) + 1
    column = offset - source.text.rfind("\n", 0, offset)
    return Span(source, line, column, line, column + 1)
