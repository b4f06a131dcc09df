"""Where pygls treats a message otherwise than the protocol asks."""

from __future__ import annotations

from enum import Enum, EnumType
from typing import Any

from lsprotocol import types as lsp
from pygls.protocol import default_converter


def tolerant_converter() -> Any:
    """A newer editor may name kinds that pygls does not know. They are kept as plain values."""

    def member(value: object, kind: type[Enum]) -> object:
        try:
            return kind(value)
        except ValueError:
            return value

    converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(lsp).values():
        if isinstance(kind, EnumType):
            converter.register_structure_hook(kind, member)
    return converter
