"""Both engines share the lowering, so here Python is the judge of it.

Each seed makes up a position and some tests on cards and cells, written once in the language and
once in Python. The moves on offer must be the things that pass the Python.
"""

import random

import nightdsl
import pytest

COMPARISONS = {"is": "==", "is not": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
ACTIONS = 12


class Maker:
    """Makes pairs of (language, Python) about the thing `x`, from a domain's own pairs."""

    def __init__(self, chooser, numbers, tests):
        self.chooser, self.numbers, self.tests = chooser, numbers, tests

    def number(self, depth):
        pick = self.chooser.random()
        if depth == 0 or pick < 0.55:
            literal = str(self.chooser.randint(0, 9))
            return self.chooser.choice(
                [*self.numbers, *self.numbers, ("k", "k"), (literal, literal)]
            )
        (a, py_a), (b, py_b) = self.number(depth - 1), self.number(depth - 1)
        if pick < 0.7:
            test, py_test = self.test(depth - 1)
            return f"(if {test} then {a} else {b})", f"({py_a} if {py_test} else {py_b})"
        if pick < 0.8:
            return self.chooser.choice(
                [(f"({a} mod 3)", f"({py_a} % 3)"), (f"({a} / 2)", f"({py_a} // 2)")]
            )
        op = self.chooser.choice("+-*")
        return f"({a} {op} {b})", f"({py_a} {op} {py_b})"

    def test(self, depth):
        pick = self.chooser.random()
        if depth == 0 or pick < 0.2:
            return self.chooser.choice(self.tests)
        if pick < 0.55:
            (a, py_a), (b, py_b) = self.number(depth - 1), self.number(depth - 1)
            op = self.chooser.choice(list(COMPARISONS))
            return f"({a} {op} {b})", f"({py_a} {COMPARISONS[op]} {py_b})"
        (a, py_a), (b, py_b) = self.test(depth - 1), self.test(depth - 1)
        if pick < 0.65:
            return f"(not {a})", f"(not {py_a})"
        op = self.chooser.choice(["and", "or"])
        return f"({a} {op} {b})", f"({py_a} {op} {py_b})"


def check(tmp_path, maker, declarations, set_up, domain, things, world):
    tests = [maker.test(3) for _ in range(ACTIONS)]
    lines = ["players 2", f"counter k = {world['k']}", *declarations, "action wait"]
    for i, (test, _) in enumerate(tests):
        lines += [f"action by_rule{i}(x in {domain}):", f'    rule r{i} "No.": {test}']
        lines += [f"action counted{i}(n in [count(x in {domain} where {test})])"]
    offered = " or ".join(f"by_rule{i} or counted{i}" for i in range(ACTIONS))
    lines += ["play:", *set_up, f"    choose wait or {offered}", "ending over: nobody wins"]
    (tmp_path / "game.ngl").write_text("\n".join(lines))
    state = nightdsl.load(tmp_path / "game.ngl").start(0)
    moves = state.legal_moves()
    for i, (test, python) in enumerate(tests):
        passing = [name for name, x in things if eval(python, {**world, "x": x})]
        assert {m.args[0] for m in moves if m.action == f"by_rule{i}"} == set(passing), test
        assert [m.args[0] for m in moves if m.action == f"counted{i}"] == [str(len(passing))], test
        for name, _ in things[:3]:
            assert (state.why_not(f"by_rule{i} {name}") is None) == (name in passing), test


@pytest.mark.parametrize("seed", range(8))
def test_cards(tmp_path, seed):
    chooser = random.Random(seed)
    most = chooser.choice([5, 30])  # 30 makes more than 64 different cards
    faces = [(a, b) for a in range(1, most + 1) for b in range(1, 4)]
    hand = chooser.sample(faces * 2, 12)
    table = chooser.sample([face for face in faces if hand.count(face) < 2], 4)
    world = {"k": chooser.randint(-2, 8), "hand": hand, "table": table}
    numbers = [
        ("a of x", "x[0]"),
        ("b of x", "x[1]"),
        ("a of top of table", "table[-1][0]"),
        ("count(y in hand where b of y is b of x)", "sum(y[1] == x[1] for y in hand)"),
        ("total(b of y for y in table)", "sum(y[1] for y in table)"),
    ]
    tests = [
        ("(x in table)", "(x in table)"),
        ("(k > 3)", "(k > 3)"),
        ("(b of x in [1, k])", "(x[1] in [1, k])"),
        ("(any y in table where a of y > a of x)", "any(y[0] > x[0] for y in table)"),
        ("(any j in 1 to 3 where a of x is j + k)", "any(x[0] == j + k for j in (1, 2, 3))"),
    ]
    declarations = [
        'cards thing, 2 copies, named "c{a}x{b}":',
        "    | a | b |",
        f"    | each 1 to {most} | each 1 to 3 |",
        "zone hand, face up",
        "pile table, face up",
    ]
    set_up = [f"    move c{a}x{b} to {z}" for z in ("hand", "table") for a, b in world[z]]
    things = [(f"c{a}x{b}", (a, b)) for a, b in hand]
    check(tmp_path, Maker(chooser, numbers, tests), declarations, set_up, "hand", things, world)


@pytest.mark.parametrize("seed", range(8))
def test_cells(tmp_path, seed):
    chooser = random.Random(seed)
    columns, rows = chooser.choice([(4, 3), (8, 8), (9, 10), (1, 7), (13, 11)])
    cells = [(column, row) for row in range(1, rows + 1) for column in range(1, columns + 1)]
    taken = chooser.sample(cells, len(cells) * 2 // 3)
    mine, theirs = taken[::2], taken[1::2]

    def near(x):
        return [c for c in cells if max(abs(c[0] - x[0]), abs(c[1] - x[1])) == 1]

    def run_back(x, east, north):
        """Whether an unbroken run of their pieces leads from one of mine to here."""
        behind = (x[0] - east, x[1] - north)
        return x in theirs and (behind in mine or run_back(behind, east, north))

    def has_line(owned, length):
        return any(
            all((c + i * east, r + i * north) in owned for i in range(length))
            for c, r in owned
            for east, north in [(1, 0), (0, 1), (1, 1), (1, -1)]
        )

    world = {"k": chooser.randint(-2, 8), "mine": mine, "theirs": theirs, "near": near}
    world |= {"run_back": run_back, "has_line": has_line}
    numbers = [
        ("row of x", "x[1]"),
        ("column of x", "x[0]"),
        ("count(neighbours(x) in stone)", "sum(c in mine for c in near(x))"),
    ]
    tests = [
        ("(x is empty)", "(x not in mine + theirs)"),
        ("(owner of x is opponent)", "(x in theirs)"),
        ("(x in neighbours(stone))", "any(c in mine for c in near(x))"),
        ("(x in step(stone, south_west))", "((x[0] + 1, x[1] + 1) in mine)"),
        ("(x in reach(stone, stone of opponent, east))", "run_back(x, 1, 0)"),
        ("(x in reach(stone, stone of opponent, north_west))", "run_back(x, -1, 1)"),
        ("line(5, [stone, x])", "has_line({*mine, x}, 5)"),
    ]

    def name(cell):
        return f"{chr(96 + cell[0])}{cell[1]}"

    declarations = [f"board grid, {columns} by {rows}", "pieces stone per player"]
    set_up = [
        f"    put stone of seat({seat}) on {', '.join(map(name, owned))}"
        for seat, owned in ((1, mine), (2, theirs))
    ]
    things = [(name(cell), cell) for cell in cells]
    check(tmp_path, Maker(chooser, numbers, tests), declarations, set_up, "grid", things, world)
