from __future__ import annotations

from typing import Annotated

import typer

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import counted
from ..arguments.options import GameName, Json, Players, Settings, Variants, open_game
from ..text.layout import aligned
from ..text.output import show, show_json

_EFFORTS = (1, 25, 250)


def command(
    game: GameName,
    length: Annotated[
        str,
        typer.Option(
            "--length",
            metavar="TIMES",
            help="Train this many times as long as usual. By default, 4.",
        ),
    ] = "4",
    against: Annotated[
        str,
        typer.Option(
            "--against",
            metavar="BOT",
            help="The bot or strategy to measure it by. By default, `search:200`.",
        ),
    ] = "search:200",
    games: Annotated[
        int,
        typer.Option(
            "--games", metavar="N", help="How many games to play at each effort. By default, 100."
        ),
    ] = 100,
    players: Players = None,
    settings: Settings = None,
    variants: Variants = None,
    json: Json = False,
) -> None:
    """Train the expert for longer, and show how well it plays at each effort."""
    from ...interpreter.bots.spec import BotSpec, parse_bot, parse_length
    from ...interpreter.bots.training.duels import Arena
    from ...interpreter.bots.training.experts import expert_for
    from ...interpreter.playtest.estimates import share
    from ...interpreter.playtest.sampling import check_games

    check_games(games)
    loaded, times = open_game(game, players, settings, variants), parse_length(length)
    rival = parse_bot(against, loaded.rules)
    if rival.kind == "expert":
        raise UsageError("--against takes `random`, `search:N` or a strategy.")
    expert = expert_for(loaded, times)
    bots = [BotSpec("expert", effort, length=times) for effort in _EFFORTS]
    arena = Arena(loaded, expert.learnt)
    duels = [arena.duel(bot, rival, games) for bot in bots]
    if not all(each.games for each in duels):
        raise UsageError(f"The rules failed in every game. See why: nightdsl check {game}")
    rates = [share(round(each.wins), each.games) for each in duels]
    rows = [
        {
            "bot": bot.name,
            "games": each.games,
            "wins": {"value": each.wins / each.games, "low": rate.low, "high": rate.high},
            "score": each.mean_score if loaded.program.has_score else None,
        }
        for bot, each, rate in zip(bots, duels, rates, strict=True)
    ]
    fair, is_lost = duels[0].fair_share, expert.falls_back
    if json:
        facts = {"against": rival.name, "fair_share": fair, "falls_back": is_lost}
        show_json({"title": loaded.title, **facts, "efforts": rows})
        return
    table = [("Bot", "Wins", "95% interval", "Games", "Mean score" * loaded.program.has_score)]
    for bot, each, rate in zip(bots, duels, rates, strict=True):
        interval, score = f"{rate.low:.0%} to {rate.high:.0%}", f"{each.mean_score:.1f}"
        won = f"{each.wins / each.games:.0%}"
        table.append((bot.name, won, interval, f"{each.games:,}", score * loaded.program.has_score))
    show(f"{loaded.title}, {counted(loaded.players, 'player')}, against {rival.name}")
    if duels[0].sides == 1:
        show("Both play each deal, and the one that does better wins it.")
    for line in aligned(table):
        show(f"  {line}".rstrip())
    show(f"An even share is {fair:.0%}. To seat this expert: --bots {bots[-1].name}")
