"""Text to a `Record`. Whatever is wrong with it is a diagnostic that points at the line."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Any

from ...grammar.base.diagnostics import FileError, UsageError, mistake
from ...grammar.base.source import Source, Span
from ...grammar.base.words import did_you_mean
from ...grammar.loading.decoding import decode
from ...grammar.loading.files import RECORD_WORDS
from ...grammar.loading.loader import Bundle
from ..api.events import Chance
from ..api.seeds import SEED_LIMIT
from ..api.state import Outcome, Played
from .writer import LAST_LINE, VERSION, Record, Step

# The largest rules that load, and several times the moves of the longest game that may be played.
RECORD_BYTES = 20_000_000

_NAME = r'"(?:[^"\\]|\\.)*+"|[^",:]++'
_LINE = re.compile(rf"(?P<key>[A-Za-z]+)\s*+(?P<subject>{_NAME})?\s*:\s*(?P<value>.*)")
_ITEM = re.compile(rf"\s*+({_NAME})\s*(?:,|$)")
_FIRST_LINE = re.compile(rf"{RECORD_WORDS}\s+([0-9]{{1,9}})", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_CHANCES = ("shuffle", "roll", "draw")
_WITH_SUBJECT = ("set", "table", "seat", *_CHANCES)
_NUMBERS = {"players": (1, 1000), "seed": (0, SEED_LIMIT - 1), "generator": (0, 2**64 - 1)}
_ONCE = ("game", "rules", "example", "bots", "ending", "winners", "scores", *_NUMBERS)
_KEYS = ("with", "file", *_ONCE, *_WITH_SUBJECT)
_RESTORE = "Mend the line, or find another copy of the record."


def read_record(path: str | os.PathLike[str]) -> Record:
    name = Path(path).as_posix()
    try:
        with Path(path).open("rb") as file:
            data = file.read(RECORD_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise UsageError(f"There is no file called `{name}`.") from None
    except OSError as error:
        if Path(path).is_dir():
            raise UsageError(f"`{name}` is a folder. Name a record in it.") from None
        raise mistake("unreadable", None, f"{name} cannot be read: {error.strerror}.") from None
    if len(data) > RECORD_BYTES:
        message = f"{name} is too large. A record may hold at most {RECORD_BYTES:,} bytes."
        raise mistake("file-too-large", None, message)
    return parse_record(decode(data, name), name)


def starts_as_record(start: bytes) -> bool:
    """By its first words, in any encoding."""
    return RECORD_WORDS.encode() in start.replace(b"\0", b"").lower()[:40]


def looks_like_record(path: Path) -> bool:
    with path.open("rb") as file:
        return starts_as_record(file.read(200))


def parse_record(text: str, name: str = "record") -> Record:
    text = re.sub(r"\r*\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return _Reader(Source(name, text)).read()


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._at = source.start
        self._facts: dict[str, Any] = {}
        self._places: dict[str, Span] = {}
        self._settings: dict[str, dict[str, str]] = {"set": {}, "table": {}}
        self._variants: list[str] = []
        self._files: dict[str, list[str]] = {}
        self._open_file: list[str] | None = None
        self._steps: list[Step] = []
        self._spans: list[Span] = []

    def read(self) -> Record:
        lines = [
            (self._source.whole_line(number), line.lstrip())
            for number, line in enumerate(self._source.text.split("\n"), 1)
            if line.strip() and not line.lstrip().startswith("#")
        ]
        self._check_version(*(lines[0] if lines else (None, "")))
        ends = [index for index, (_, line) in enumerate(lines) if _words(line) == LAST_LINE]
        if not ends:
            raise mistake(
                "truncated-record",
                lines[-1][0],
                "The record stops here, and the rest of it is missing.",
                f"Find another copy. To use as much as there is, delete this line if it is "
                f"incomplete, and add the line `{LAST_LINE}`.",
            )
        for self._at, line in lines[1 : ends[0]]:
            self._read_line(line)
        if ends[0] + 1 < len(lines):
            self._at = lines[ends[0] + 1][0]
            raise self._damaged(f"There is more after `{LAST_LINE}`. A file holds one record.")
        self._at = lines[-1][0]
        return self._record()

    def _check_version(self, at: Span | None, line: str) -> None:
        found = _FIRST_LINE.fullmatch(_words(line))
        if not found or int(found[1]) == 0:
            is_rules = self._source.name.lower().endswith(".ngl")
            raise mistake(
                "not-a-record",
                at,
                f"{self._source.name} is {'not a record' if at else 'empty'}. "
                f"A record begins with `{RECORD_WORDS} {VERSION}`.",
                ("This looks like a game's rules. " if is_rules else "")
                + "`nightdsl run GAME --record FILE` makes one.",
            )
        if int(found[1]) > VERSION:
            raise mistake(
                "newer-record",
                at,
                f"This record is of version {found[1]}, and this nightdsl reads up to {VERSION}.",
                "Install a newer nightdsl.",
            )

    def _read_line(self, line: str) -> None:
        if line.startswith("|"):
            if self._open_file is None:
                raise self._damaged("This is a line of a file, but no `file:` line comes first.")
            self._open_file.append(line[2:] if line[1:2] in " \xa0" else line[1:])
            return
        self._open_file = None
        found = _LINE.fullmatch(line.rstrip())
        if not found:
            raise self._damaged("This line should look like `seed: 7` or `seat 1: pass`.")
        key, subject, value = found["key"].lower(), found["subject"], found["value"]
        if key not in _KEYS:
            raise self._damaged(f"No line of a record begins `{key}`.", did_you_mean(key, _KEYS))
        if (key in _WITH_SUBJECT) != bool(subject):
            shape = "a name or number" if key in _WITH_SUBJECT else "nothing"
            raise self._damaged(f"There should be {shape} between `{key}` and the colon.")
        if key == "seat" or key in _CHANCES:
            self._read_step(key, subject, value)
        elif key in self._settings:
            self._put(self._settings[key], self._name(subject), self._name(value))
        elif key == "with":
            self._variants.append(self._name(value))
        elif key == "file":
            self._open_file = []
            self._put(self._files, self._name(value), self._open_file)
        else:
            self._put(self._facts, key, self._fact(key, value))
            self._places[key] = self._at

    def _read_step(self, key: Any, subject: str, value: str) -> None:
        if "ending" in self._facts:
            raise self._damaged("This happens after the game's ending.")
        if key != "seat":
            self._steps.append(Chance(key, self._name(subject), self._names(value)))
        elif value:
            self._steps.append(Played(self._seat(subject), value))
        else:
            raise self._damaged("The move is missing from this line.")
        self._spans.append(self._at)

    def _fact(self, key: str, value: str) -> object:
        if key in _NUMBERS:
            return self._number(value, *_NUMBERS[key])
        if key == "winners":
            return tuple(sorted(map(self._seat, self._names(value))))
        if key == "scores":
            return tuple(self._number(score, -(2**63), 2**63) for score in self._names(value))
        return value if key == "bots" else self._name(value)

    def _record(self) -> Record:
        facts = self._facts
        outcome = ("ending", "winners", "scores")
        has_outcome = any(key in facts for key in outcome)
        for key in ("players", "rules", "seed", *(outcome if has_outcome else ())):
            if key not in facts:
                raise self._damaged(f"The record has no `{key}:` line.", "Find another copy.")
        last = self._places.get("ending", self._at)
        for key, name in [("rules", facts["rules"]), *(("with", name) for name in self._variants)]:
            if name not in self._files:
                self._at = self._places.get(key, self._at)
                raise self._damaged(f"The rules are in `{name}`, but the record has no such file.")
        files = tuple((name, "\n".join(lines)) for name, lines in self._files.items())
        return Record(
            title=facts.get("game", ""),
            bundle=Bundle(files, facts["rules"], tuple(self._variants)),
            players=facts["players"],
            options=self._settings["set"],
            seed=facts["seed"],
            example=facts.get("example"),
            bots=facts.get("bots"),
            table=self._settings["table"],
            steps=tuple(self._steps),
            result=Outcome(*(facts[key] for key in outcome)) if has_outcome else None,
            generator=facts.get("generator"),
            spans=(*self._spans, last),
        )

    def _put(self, known: dict[str, Any], name: str, value: object) -> None:
        if name in known:
            raise self._damaged(f"The record gives `{name}` twice.")
        known[name] = value

    def _seat(self, text: str) -> int:
        return self._number(text, 1, self._facts.get("players", _NUMBERS["players"][1])) - 1

    def _number(self, text: str, least: int, most: int) -> int:
        digits = text.strip().replace("−", "-")
        if not re.fullmatch("[-+]?[0-9]{1,20}", digits) or not least <= int(digits) <= most:
            bounds = f" from {least} to {most}" if least >= 0 else ""
            raise self._damaged(f"`{text.strip()[:40]}` should be a whole number{bounds}.")
        return int(digits)

    def _name(self, text: str) -> str:
        text = text.strip()
        if not text.startswith('"'):
            return text
        try:
            name: str = json.loads(text)
        except ValueError:
            raise self._damaged("A name in quotes on this line is not closed properly.") from None
        return _SURROGATE.sub("\ufffd", name)

    def _names(self, text: str) -> tuple[str, ...]:
        names, position = [], 0
        while position < len(text):
            found = _ITEM.match(text, position)
            if not found:
                raise self._damaged("This line should be a list, with commas between its items.")
            names.append(self._name(found[1]))
            position = found.end()
        return tuple(names)

    def _damaged(self, message: str, hint: str = "") -> FileError:
        return mistake("damaged-record", self._at, message, hint or _RESTORE)


def _words(line: str) -> str:
    return " ".join(line.lower().split())
