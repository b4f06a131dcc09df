"""What stands at and around a place in a file. It reads text, since the line may be half typed."""

from __future__ import annotations

import re
from functools import cached_property

from attrs import frozen

from ...grammar.base.source import Source, Span
from ...grammar.syntax.names import KINDS
from ...grammar.syntax.scanner import split_declarations
from .symbols import Symbol

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"?|#.*')
_WORD = re.compile(r"[^\s\"#|{}()\[\],:=+*/<>.!?'’;-]+")
_BOUND = re.compile(r"\blet\s+(\w+)\s*=|(\w+)\s+in\b|[(,]\s*(\w+)\s*:")
_PARAMETERS = re.compile(r"\s*(?:replace\s+)?(?:let|effect)\s+\w+\(([^)]*)")
_ZONES, _VARIABLES = ("zone", "pile"), ("counter", "marker", "flag", "dice")
_ALIKE = {**dict.fromkeys(_ZONES, _ZONES), **dict.fromkeys(_VARIABLES, _VARIABLES)}
# What a line must end with for only some kinds of name to make sense next.
_WANTED = (
    (r"\bchoose(\s+\w+\s+or)*", ("action",)),
    (r"\b(can|alongside(\s+\w+\s*,)*)", ("action",)),
    (r"^set", ("option", "ruling")),
    (r"^overrule", ("ruling",)),
    (r"^\s*refuse\b.*\bby", ("rule",)),
    (r"^\s*expect\s+ending", ("ending",)),
    (r"^\s*shuffle", ("pile",)),
    (r"^\s*given", _ZONES),
    (r"^\s*roll", _VARIABLES),
    (r"^(\w+\s+rows\s+(to|in)|remove\s+rows\b.*\bfrom)", ("cards", "map", "tiles", "table")),
    (r"^(replace\s+)?rule\b[^:]*\bfor(\s+\w+\s*,)*", ("action", "combination")),
    (r"^[^:]*\b(before|after|instead\s+of)(\s+\w+\s*,)*", ("action", "effect", "card", "example")),
)


@frozen(slots=False)
class Cursor:
    source: Source
    line: int
    column: int

    @cached_property
    def text(self) -> str:
        return self.source.line(self.line)

    @cached_property
    def word(self) -> Span:
        """The word that the cursor is in or beside. It is empty if there is none."""
        at = self.column - 1
        found = next((w for w in _WORD.finditer(self.text) if w.start() <= at <= w.end()), None)
        return self._span(*(found.span() if found else (at, at)))

    @cached_property
    def quoted(self) -> Span | None:
        """The quoted text or the comment that the cursor is in, but not in a sentence's `{gap}`."""
        at = self.column - 1
        for found in _STRING_OR_COMMENT.finditer(self.text):
            is_closed = found[0][0] == '"' and len(found[0]) > 1 and found[0][-1] == '"'
            if found.start() < at <= found.end() - is_closed:
                so_far = self.text[found.start() : at].replace("{{", "")
                in_gap = found[0][0] == '"' and so_far.rfind("{") > so_far.rfind("}")
                return None if in_gap else self._span(*found.span())
        return None

    @cached_property
    def before(self) -> str:
        """The line up to the word or the quoted text, in lower case, with sentences emptied."""
        start = (self.quoted or self.word).column - 1
        return _STRING_OR_COMMENT.sub('""', self.text[:start]).lower()

    @property
    def starts_statement(self) -> bool:
        return self.before.isspace() or self.before.rstrip().endswith(":")

    @cached_property
    def declaration(self) -> list[tuple[int, str]]:
        """The numbered lines of the declaration that the cursor is in, or is carrying on."""
        above = [lines for lines in split_declarations(self.source) if lines[0][0] <= self.line]
        return above[-1] if above else []

    @property
    def keyword(self) -> str:
        """The first word of that declaration."""
        words = self.declaration[0][1].lower().split() if self.declaration else []
        return next((word for word in words if word != "replace"), "")

    def wanted_kinds(self) -> tuple[str, ...]:
        """The kinds of name that fit here. Empty if it is a value of any kind, or not known."""
        before = self.before.rstrip()
        kind = before.rpartition(" ")[2]
        is_label = re.search(r"^(replace|remove)\s+\w+$", before) or (
            self.keyword == "ruling" and re.search(r"(\bfor|,|^)\s+\w+$", before)
        )
        if is_label and kind in KINDS:
            return _ALIKE.get(kind, ("card text", "card") if kind == "card" else (kind,))
        return next((kinds for pattern, kinds in _WANTED if re.search(f"{pattern}$", before)), ())

    def local_names(self) -> list[Symbol]:
        """What the declaration seems to bind, the nearest first. `X in` may be only a test."""
        found = []
        for number, line in self.declaration:
            code = _STRING_OR_COMMENT.sub(lambda text: " " * len(text[0]), line)
            places = [each.span(each.lastindex or 0) for each in _BOUND.finditer(code)]
            if heading := _PARAMETERS.match(code):
                words = re.compile(r"\w+").finditer(code, *heading.span(1))
                places += [each.span() for each in words]
            whole = self.source.whole_line(number)
            for start, end in places if number <= self.line else ():
                at = Span(self.source, number, start + 1, number, end + 1)
                found.append(Symbol("local", line[start:end], at, whole))
        # The first mention binds a name, and later ones only test it.
        firsts = {each.name: each for each in reversed(found)}
        return [each for name, each in firsts.items() if name not in ("not", "alike", "more")]

    def _span(self, start: int, end: int) -> Span:
        return Span(self.source, self.line, start + 1, self.line, end + 1)
