"""The playtest commands, for programs. Each gives what its `--json` prints."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, Unpack

from ...grammar.base.diagnostics import UsageError
from ...grammar.checker import Setting
from ...interpreter.api.parser_cache import use_parser_cache
from ...interpreter.api.seeds import check_seed
from ...interpreter.playtest.sampling import Session
from ...interpreter.playtest.settings import count
from ...interpreter.playtest.workers import Threads
from ..report import running, studies
from ..report.flags import PlaytestFlags
from ..report.parts import Origin

Name: TypeAlias = str | os.PathLike[str]


class Playtest(TypedDict, total=False):
    """The first three are as for `load`, and the rest as the flags of the same names."""

    players: int | None
    options: Mapping[str, Setting] | None
    variants: Sequence[Name]
    games: int | None
    bots: str | None
    seed: int
    jobs: int | None
    report: Name | None


def simulate(game: Name, *, records: Name | None = None, **how: Unpack[Playtest]) -> dict[str, Any]:
    folder = None if records is None else Path(records)
    return _study(lambda flags: studies.simulate(_quietly, flags, os.fspath(game), folder), how)


def compare(
    base: Name, others: Iterable[Name | Mapping[str, Setting]], **how: Unpack[Playtest]
) -> dict[str, Any]:
    """Each of the others is a game or a variant, or else options for the base."""
    changes = [_typed(x) if isinstance(x, Mapping) else os.fspath(x) for x in _listed(others)]
    if not changes:
        raise UsageError("Give at least one other set of rules to compare with.")
    return _study(lambda flags: studies.compare(_quietly, flags, os.fspath(base), changes), how)


def sweep(
    game: Name,
    vary: Mapping[str, Iterable[Setting]],
    *,
    aims: Iterable[str] = (),
    tries: int | None = None,
    **how: Unpack[Playtest],
) -> dict[str, Any]:
    varied = {name: list(dict.fromkeys(map(_word, _listed(x)))) for name, x in vary.items()}
    if count(varied) < 2:
        raise UsageError("A sweep needs at least two settings, as in `{'goal': range(3, 6)}`.")
    name, wanted = os.fspath(game), _listed(aims)
    return _study(lambda flags: studies.sweep(_quietly, flags, name, varied, wanted, tries), how)


def balance(game: Name, *, only: Iterable[str] = (), **how: Unpack[Playtest]) -> dict[str, Any]:
    names = _listed(only)
    return _study(lambda flags: studies.balance(_quietly, flags, os.fspath(game), names), how)


def _listed(things: Iterable[Any]) -> list[Any]:
    if isinstance(things, str | os.PathLike | Mapping):
        raise UsageError(f"This takes a list, as in `[{things!r}]`.")
    return list(things)


def _word(value: Setting) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _typed(options: Mapping[str, Setting]) -> dict[str, str]:
    return {name: _word(value) for name, value in options.items()}


@contextmanager
def _quietly(flags: PlaytestFlags, _: Origin) -> Iterator[Session]:
    with Threads(flags.jobs) as workers:
        yield (session := Session(workers))
    if session.stopped is not None:
        raise session.stopped


def _study(run: Callable[[PlaytestFlags], studies.Study], how: Playtest) -> dict[str, Any]:
    for name in how.keys() - Playtest.__annotations__.keys():
        raise TypeError(f"A playtest takes no `{name}`.")
    report = how.get("report")
    flags = PlaytestFlags(
        games=how.get("games"),
        players=how.get("players"),
        seed=check_seed(how.get("seed", 0)),
        settings=[f"{name}={value}" for name, value in _typed(how.get("options") or {}).items()],
        variants=list(map(os.fspath, _listed(how.get("variants", ())))),
        bots=how.get("bots"),
        jobs=how.get("jobs"),
        report=None if report is None else Path(report),
    )
    use_parser_cache()
    running.check_outputs(flags)
    running.write_outputs(study := run(flags), flags)
    return dict(json.loads(json.dumps(study.data())))  # Tuples become lists, as they do in JSON.
