"""Bytes to text, however an editor, a word processor or a spreadsheet saved them.

No step adds or removes a line, and only invisible characters are dropped, so a message's line and
column are where the designer sees them.
"""

from __future__ import annotations

import codecs
import re
import unicodedata

from ..base.diagnostics import FileError, mistake
from ..base.source import Source, Span

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
_SAVE_AS = "Save it as plain text in UTF-8. In a spreadsheet, choose CSV UTF-8."

_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_SPACE = re.compile("[\v\f\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# Not the two joiners, U+200C and U+200D, which are part of how Persian and emoji are spelt.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u2060\ufeff]")
# What a terminal would obey, and what would show a line in another order than it is read in.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, name: str) -> str:
    if data.startswith(_DOCUMENTS):
        raise mistake(
            "not-text", None, f"{name} is a document or a workbook, not plain text.", _SAVE_AS
        )
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    encoding = marked or _unmarked_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Guessing Windows-1252 for a file that is partly UTF-8 would garble the UTF-8 part.
        if not marked and encoding == "utf-8" and not _is_partly_utf8(data):
            try:
                return data.decode("cp1252")
            except UnicodeDecodeError:
                pass
        raise _undecodable(error, encoding, name) from None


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


def _unmarked_encoding(data: bytes) -> str:
    """Keywords, digits and separators are ASCII, so UTF-16 has a zero in every other byte."""
    start = data[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(2, len(start) // 16, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _is_partly_utf8(data: bytes) -> bool:
    """A pair such as `ß”` is valid UTF-8 by chance, so a few among many prove nothing."""
    good = sum(not c.isascii() for c in data.decode("utf-8", "ignore"))
    return good > 0 and good * 4 >= data.decode("utf-8", "replace").count("\ufffd")


def _undecodable(error: UnicodeDecodeError, encoding: str, name: str) -> FileError:
    def shown(data: bytes) -> str:
        text = _LINE_END.sub("\n", data.decode(encoding, "replace"))
        return _FORBIDDEN.sub("\ufffd", text)

    source = Source(name, shown(error.object))
    return mistake(
        "bad-encoding",
        _span_at(source, len(shown(error.object[: error.start]))),
        "This character cannot be read. The file is damaged, or mixes two encodings.",
        f"Type the character again. {_SAVE_AS}",
    )


def _span_at(source: Source, offset: int) -> Span:
    line = source.text.count("\n", 0, offset) + 1
    column = offset - source.text.rfind("\n", 0, offset)
    return Span(source, line, column, line, column + 1)
