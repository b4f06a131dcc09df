"""A value as a spreadsheet's user types it, to the same as an .ngl table would have it."""

from __future__ import annotations

import re
from collections.abc import Collection

from ..base.diagnostics import Diagnostic
from ..syntax import nodes as s

_MONTH = (
    r"(?:jan|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|ju[nil]|giu|lug|aug|ago|aoû|se[pt]|o[ckut]t"
    r"|nov|de[czs]|déc|dic|ene|gen)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l)?\.?"
)
_DATE = re.compile(
    rf"""(?: \d{{1,2}} (?:[-/]|\.\ ?|\ ) {_MONTH} (?:[-/ ]\d{{2,4}})?
           | {_MONTH} [-/ ] \d{{1,4}} (?:,?\ \d{{4}})?
           | \d{{1,4}} ([-/.]) \d{{1,2}} \1 \d{{1,4}}
           | (?:\d{{4}}年)? \d{{1,2}}月\d{{1,2}}日
         ) (?:[ T]\d{{1,2}}:\d\d.*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_TWO_NUMBERS = re.compile(r"(\d{1,2})[-/](\d{1,2})")
_FORMULA_ERROR = re.compile(
    r"#(?:REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!|UNCALCULATED!|#{2,})|Err:\d+"
)
# A whole number as a cell's format may show it: `2.00`, or for minus two `(2)` and `2-`.
_FORMATTED = re.compile(r"(-?\d{1,10})(?:[.,]00?)?|\((\d{1,10})(?:[.,]00?)?\)|(\d{1,10})-")
# A number in a format that is not read. `1.000` is one or a thousand, depending on the country.
_DRESSED = re.compile(
    r"[-(]?(?:[$€£¥] ?-?)?\d+(?:[.,'’ ]\d+)*(?:E[-+]\d\d+| ?[%$€£¥])?\)?", re.IGNORECASE
)
_SLASHED = re.compile(r"[-+]?\d+(?: ?/ ?[-+]?\d+)+")
_BLANKS = ("-", "--", "–", "—", "n/a")
_WORD = r"[^\W\d][\w'’]*(?:[ -][\w'’]+)*"
_ITEM = rf"(?:{_WORD}|[-+]?\d+)"
_LIST = re.compile(rf"{_ITEM}(?:(?:, |; ?|,(?!\d)){_ITEM})+")


def whole_number(text: str) -> str | None:
    """`+2` and `2.00` give `2`, and `(2)` gives `-2`. None if it is not a whole number."""
    number = _FORMATTED.fullmatch(text.removeprefix("+"))
    return number and str(int(number[1] or f"-{number[2] or number[3]}"))


def respelt(text: str, constants: Collection[str]) -> str:
    """A hyphen is a minus only beside one of the game's own `constants`."""
    if text.lower() in _BLANKS:
        return ""
    if text.lower().startswith("each ") or _DATE.fullmatch(text):
        return text
    if _LIST.fullmatch(text):
        return " or ".join(_as_one(item.strip(), constants) for item in re.split("[,;]", text))
    if " or " in text:
        return " or ".join(_as_one(item, constants) for item in text.split(" or "))
    return _as_one(text, constants)


def _as_one(item: str, constants: Collection[str]) -> str:
    is_sum = any(
        word in constants or word in ("to", "of", "mod") for word in re.findall(r"\w+", item)
    )
    if re.fullmatch(_WORD, item) and not is_sum:
        return re.sub(r"\W+", "_", item)
    return whole_number(item) or item


def is_failed_formula(text: str) -> bool:
    return _FORMULA_ERROR.fullmatch(text) is not None


def fault_in(cell: s.Cell) -> Diagnostic | None:
    """What a spreadsheet does to values, and what could be read in more than one way."""
    text, at = cell.text, cell.span
    if is_failed_formula(text):
        message = f"`{text}` stands for a formula that has no value."
        return Diagnostic(
            "formula-error", at, message, "Mend the cell in the spreadsheet, and save it again."
        )
    if pair := _TWO_NUMBERS.fullmatch(text):
        one, other = int(pair[1]), int(pair[2])
        hint = f"Write `{one} or {other}` for either number, or `{one} to {other}` for a range."
        return Diagnostic("date-in-cell", at, f"A spreadsheet takes `{text}` for a date.", hint)
    if _DATE.fullmatch(text):
        hint = "It does that to `2/5` and `2-5`. Write `2 or 5`, or `2 to 5`, instead."
        return Diagnostic(
            "date-in-cell", at, f"The spreadsheet has turned this cell into a date, `{text}`.", hint
        )
    if _SLASHED.fullmatch(text):
        either = " or ".join(str(int(number)) for number in text.split("/"))
        hint = f"For any one of them write `{either}`. Separate figures need a column each."
        return Diagnostic(
            "number-format",
            at,
            f"`{text}` could be a fraction, a choice or separate figures.",
            hint,
        )
    if _DRESSED.fullmatch(text) and not (text.removeprefix("-").isdigit() or whole_number(text)):
        hint = (
            "Write digits alone, such as `1500`, or give the column a plainer number format. "
            "For either of two numbers, write `2 or 5`."
        )
        return Diagnostic("number-format", at, f"`{text}` is not a plain whole number.", hint)
    return None
