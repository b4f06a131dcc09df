"""The compiled engine: a `Program` and the functions that drive it, as one WebAssembly module.

A `Program` and a `Driver` enter. A `Module` leaves, which is plain data, or a `Runner` of it.

    subset      what the kernel's subset of Python may use; and `lanes`, its vector arithmetic
    nodes       what the compiler adds to the core
    translate   the kernel's subset of Python -> the core
    link        one build of each function for each set of modes and of constant arguments
    simplify    folds, inlines and unrolls; then `prune` drops what is left over
    encode      the core -> WebAssembly, with `dispatch`, `memory` and `binary`
    vectors     the operations of `lanes` -> WebAssembly's vector instructions
    module      puts it all together
    runtime     runs it in wasmtime, which is imported only then
    engine      is what the rest of the interpreter asks for all of this

Compiling your own functions
----------------------------

A call from Python can cost as much as a whole random game, so loops belong inside the module:

    class Tally(SearchState):                      # only for the type checker
        wins: list[int]
        bots: list[int]

    def play(g: Tally, first: int, games: int) -> int:
        for seed in range(first, first + games):
            try:
                count = start_game(g, seed)
                while count:
                    count = g.advance(bot_move(g, count, g.bots[g.state[TO_MOVE]]))
            except Halted:
                return seed
            for seat in range(g.seats):
                g.wins[seat] += (g.state[WINNERS] >> seat) & 1
        return -1

    def tally(program: Program) -> Driver:
        fields = {**bot_fields(program), "wins": Array(seats), "bots": Array(seats)}
        return Driver({"play": Export(play, {"tracking"})}, fields)

    runner = game.engine.new_runner(tally)
    runner.write("bots", [bot.code for bot in parse_bots("search:200", game.rules)])
    runner.call("play", 1, 1000)
    runner.read("wins")

`SearchState` and `bot_fields` are in `bots.search_state`, and the functions in `bots.choosing`.
They choose exactly as `make_bots` does. A search needs real moves to be made with
"tracking" on. Random bots do not, and are several times faster without it.

`g` has every field of `Machine` and `Workspace`, and your `fields`: an `Array` to read and write,
or an integer or tuple, which is a constant. The subset is top-level functions of 64-bit integers,
with or without `g`, that never recurse, and that use:

- `if`, `while`, `for` over `range`, `break`, `continue`, `return`, and assignment to one target;
- Python's integer operators, with divisors above 0, and nothing past 64 bits except within `wrap`;
- `min`, `max`, `abs`, `int`, `bool`, `len`, `math.isqrt`, `bit_length` (not of a negative number),
  the helpers in `core.bits`, `kernel.machine` and `lanes`,
  and integer constants of the function's module;
- `with modes(g, tracking=False):`, whose calls reach a build in other modes;
- `try: ... except Halted:`, which catches a failure of the rules.

Anything else raises `SubsetError`. Indexes are not checked.

A failure emits its event in every mode. Uncaught, it makes `Instance.call` raise `Halted`. Events
wait in memory for `take_events`; `g.emitted[0] = 0` drops them. Ctrl-C raises `KeyboardInterrupt`
from `call` at the next `g.advance`, and the arrays can still be read.

From JavaScript
---------------

A module imports nothing unless it calls `g.ask_host`. It exports `memory`, and each export by
name, taking and returning BigInts.
`Module.arrays[name]` is (address, length), for `new BigInt64Array(memory.buffer, address, length)`.
After a call, `halted[0]` is 1 if the rules failed, and `emitted[0]` integers of events lie at
`Module.events_at`; set it to 0 once they are read. Memory grows with the events, so make views
afresh after each call. `bots.exports.TABLE` has what a table needs; give it `bot_fields`, with a
`most_simulations` that suits a phone (the tree takes up to 128 bytes for each).
"""

from .engine import Engine, Recipe, Runner
from .module import Driver, Export, Module, compile_module
from .runtime import Instance, Stopped
from .subset import Array, Fields, Workspace, modes
from .translate import SubsetError

__all__ = [
    "Array",
    "Driver",
    "Engine",
    "Export",
    "Fields",
    "Instance",
    "Module",
    "Recipe",
    "Runner",
    "Stopped",
    "SubsetError",
    "Workspace",
    "compile_module",
    "modes",
]
