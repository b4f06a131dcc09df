"""Saying what is wrong with a line that does not parse, in a designer's words."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from ..base.diagnostics import FileError, mistake
from ..base.words import did_you_mean, listed
from .scanner import Token

_DESCRIPTIONS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "a sentence in quotes",
    "TABLE_ROW": "a table row, such as `| name | number |`",
    "STAND_IN": "`stand-in`",
    "_ONTO": "`to`",
    "_NL": "the end of the line",
    "_INDENT": "an indented line",
}
# What may follow any value, and so says nothing about what this line needs.
_OPERATORS = {"+", "-", "*", "/", "mod", "<", "<=", ">", ">=", "is", "not", "and", "or", "where"}
_STATEMENTS = "move, deal, shuffle, reveal, roll, put, choose, say, if, repeat, for each or let"
_VISIBILITIES = (
    "After a comma, say who sees it: `face up`, `face down`, `seen by owner`, `seen by team` or "
    "`seen by others`."
)

# Words that people reach for, and what to write in their place.
_VERBS = {"draw": "To draw cards, write `deal 1 from deck to hand`."}
_FIRST_WORDS = {
    "change": "To change something in a variant, write `replace` before it.",
    "delete": "To take something out in a variant, write `remove` and its kind.",
    "deck": "A deck is declared like this: `pile deck, face down`.",
    "import": 'To bring in a library, write `use "pack"`.',
    "setup": "Setting up comes first under `play:`.",
}
_WORDS = {
    "the": "Leave out `the`.",
    "a": "Leave out `a`.",
    "an": "Leave out `an`.",
    "at": "Write `>=` for at least, and `<=` for at most.",
    "least": "Write `>=` for at least.",
    "most": "Write `highest` for the most, and `<=` for at most.",
    "up": "For up to 3, write `0 to 3`.",
    "fewest": "Write `lowest` for the fewest.",
    "more": "Write `>` for more than.",
    "less": "Write `<` for less than.",
    "fewer": "Write `<` for fewer than.",
    "equals": "Write `is` to compare two things.",
    "otherwise": "Write `else`.",
    "rule": "An action's rules come first, before its statements.",
    "cannot": "Write `not can`.",
    "elif": "Write `else if`.",
    "while": "Write `repeat until`, with the opposite condition.",
    "unless": "Write `if not`.",
    "return": "Write `stop` to leave an effect, and `move` to put cards back.",
}


def unexpected(
    tokens: Sequence[Token], index: int, accepted: Collection[str], terminals: Mapping[str, str]
) -> FileError:
    """`accepted` are the terminals that could have stood where `tokens[index]` does."""
    token, before = tokens[index], tokens[index - 1]
    words = sorted(text for text, name in terminals.items() if name in accepted)
    if index == 0 and token.kind == "WORD" and "game" in words:
        message = f"A declaration cannot start with `{token.text}`."
        return mistake("syntax", token.span, message, _first_word_hint(tokens, words))
    if index and before.text.lower() in _WORDS and ("+=" in words or {"(", "of"} <= set(words)):
        message = f"`{before.text}` does not belong here."
        return mistake("syntax", before.span, message, _WORDS[before.text.lower()])
    if action := _action_with_block(tokens, index):
        message = f"A block cannot follow the name of an action, `{action.text}`."
        hint = (
            f"Put its statements in `action {action.text}:`. Or for a choice made only here,"
            f' add its question: `may choose {action.text} "Will you?":`.'
        )
        return mistake("syntax", action.span, message, hint)
    if "+=" in words and "(" in words and token.kind != "_NL":
        keywords = [word for word in terminals if word.isalpha()]
        hint = (
            _VERBS.get(before.text.lower())
            or did_you_mean(before.text, keywords)
            or (
                f"Statements start with a word such as {_STATEMENTS}. To give an effect something, "
                f"use brackets: `{before.text}(...)`."
            )
        )
        return mistake("syntax", before.span, f"No statement starts with `{before.text}`.", hint)

    hint = _known_slip(tokens, index, words) or _expected(token, words, accepted)
    if token.kind in ("_NL", "_DEDENT"):
        return mistake("syntax", token.span, "This line ends too soon.", hint)
    if token.kind == "_INDENT":
        return mistake("syntax", token.span, "An indented block cannot follow this line.", hint)
    if before.kind == "_NL" and "_INDENT" in accepted:
        hint = "Indent the lines that belong to the `:` above."
    elif index and before.text and token.span.line > before.span.end_line:
        hint += " This line carries on from the one above, which has no `:` at its end."
    shown = token.text if len(token.text) < 40 else token.text[:37] + "..."
    return mistake("syntax", token.span, f"`{shown}` does not belong here.", hint.strip())


def _action_with_block(tokens: Sequence[Token], index: int) -> Token | None:
    """The name in `choose NAME:`, if that is on the line that went wrong and is no pick."""
    line = [x for x in tokens if x.span.line == tokens[index - 1].span.line]
    texts = [token.text.lower() for token in line]
    at = texts.index("choose") if "choose" in texts else len(texts)
    is_pick = "from" in texts[at:] or any(token.kind == "STRING" for token in line[at:])
    return line[at + 1] if texts[at + 2 : at + 3] == [":"] and not is_pick else None


def _first_word_hint(tokens: Sequence[Token], words: Sequence[str]) -> str:
    first = tokens[0].text
    if tokens[1].text == "=":
        return f"In a variant, write `set {first} =` to change an option. `let` names a value."
    return (
        _FIRST_WORDS.get(first.lower())
        or did_you_mean(first, words)
        or "Indent this line if it belongs to the one above. Declarations start with a word such "
        "as `cards`, `zone`, `action`, `play` or `ending`."
    )


def _known_slip(tokens: Sequence[Token], index: int, words: Sequence[str]) -> str:
    token, before, first = tokens[index], tokens[index - 1], tokens[0].text.lower()
    if token.text == "=" and "holds" in words:
        return "`given` is for a zone's cards. To set a counter, leave it out."
    if token.kind == "NUMBER" and before.text.lower() in ("player", "seat"):
        return f"For that player, write `seat({token.text})`."
    if token.kind == "WORD" and before.kind == "WORD" and first == "each":
        return f"In a list, a name has no spaces. Write `{before.text}_{token.text}`."
    if token.text == "=" and "," not in words:
        return "Write `is` to compare two things."
    if first in ("zone", "pile") and {",", "face", "up", "owner"}.intersection(words):
        return _VISIBILITIES
    if first == "add" and index == 1:
        return "To add something in a variant, just declare it, without `add`."
    if first in ("option", "ruling") and token.kind == "_NL":
        return "End it with a sentence in quotes, which says what it is for."
    if first == "counter" and token.text == "=":
        return "The starting value comes before the range: `counter dice = 3, 0 to 5`."
    if before.kind == "NUMBER" and token.kind == "WORD" and tokens[index - 2].text == "move":
        return f"For several copies, write `deal {before.text} from {token.text} in box to ...`."
    if token.text.lower() in ("in", ":") and tokens[index - 2].text.lower() == "choose":
        return "A choice with a block of its own starts a line. Move it to the next, and indent it."
    if first == "card" and token.kind == before.kind == "WORD" and ":" in words:
        return 'A name with a space goes in quotes: `card "Draw Two":`.'
    following = tokens[index + 1].text if index + 1 < len(tokens) else ""
    if (
        token.kind == before.kind == "WORD"
        and following == "of"
        and token.text.lower() not in _WORDS
    ):
        return f"A name has no spaces. If this is one, write `{before.text}_{token.text}`."
    return _WORDS.get(token.text.lower(), "")


def _expected(token: Token, words: Sequence[str], accepted: Collection[str]) -> str:
    if token.kind == "WORD" and (near := did_you_mean(token.text, words)):
        return near
    if {"+", "*"} <= set(words):
        words = [word for word in words if word not in {*_OPERATORS, "(", "of", "in", "to", "with"}]
    wanted = [f"`{word}`" for word in words]
    wanted += [text for name, text in _DESCRIPTIONS.items() if name in accepted]
    if {"NAME", "NUMBER"} <= set(accepted) and "(" in words:
        wanted = ["a statement" if "move" in words else "a value, such as a name or a number"]
    return f"Expected {listed(wanted[:8], 'or')}." if wanted else ""
