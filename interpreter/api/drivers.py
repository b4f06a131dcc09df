"""What a `State` runs inside the engine. Each driver is compiled only when it is first needed."""

from __future__ import annotations

from ..core.nodes import Mode
from ..core.program import Program
from ..kernel.resample import resample
from ..kernel.view import view
from ..wasm import Array, Driver, Export, Workspace

TOLD: tuple[Mode, ...] = ("tracking", "narrating")


class Table(Workspace):
    dictating: list[int]  # one element: whether the host wants a say in chance
    chances: list[int]  # one element: how many chance outcomes the last move had


def play_move(g: Table, code: int, dictating: int) -> int:
    g.dictating[0] = dictating
    g.chances[0] = 0
    g.moved[0] = 0
    return g.advance(code)


def note_chance(g: Table, template: int, subject: int, value: int) -> int:
    g.chances[0] += 1
    if g.dictating[0]:
        return g.ask_host(template, subject, value)
    return value


def playing(_: Program) -> Driver:
    fields = {"dictating": Array(1), "chances": Array(1)}
    return Driver({"play": Export(play_move, TOLD, is_brief=True)}, fields, note_chance)


def looking(_: Program) -> Driver:
    exports = {"view": Export(view, is_brief=True), "score": Export("score", is_brief=True)}
    return Driver(exports)


def scoring(_: Program) -> Driver:
    return Driver({"score_parts": Export("score_parts", is_brief=True)})


def asking(_: Program) -> Driver:
    return Driver({name: Export(name, is_brief=True) for name in ("list_moves", "why_not")})


def resampling(_: Program) -> Driver:
    return Driver({"resample": Export(resample, {"tracking"}, is_brief=True)})
