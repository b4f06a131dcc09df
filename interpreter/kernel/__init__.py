"""What every game needs at run time: shuffling, moving cards, knowledge, views and resampling.

These functions are compiled into each game's module, so they keep to a small subset of Python:
each takes the `Machine` as `g` and then integers, and nothing recurses or allocates. The `wasm`
package lists the whole subset. They are also ordinary Python, which is how the tests watch them.

    machine, events         what `g` is, and the form of what it emits
    zones, cards            where a zone's parts are, and moving cards
    chance                  shuffles, rolls and blind draws
    turns                   the order of play
    kept                    cards and lists that rules keep under names
    picks, sealed           picking several things, and moves that are chosen at once
    paths, tiles            maps, and laying tiles
    knowledge, evidence     what each viewer knows, and what the rules have disclosed
    view                    all that one viewer may know of a position
    resample, inference     making up a world that fits the knowledge, and then the evidence
"""
