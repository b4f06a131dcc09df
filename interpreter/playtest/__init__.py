"""Playtests: many games between bots, counted inside the compiled engine.

Checked games enter, and counts and intervals leave. Putting them into words is `cli.report`'s job.

    driver, watching        play whole games and count, inside the module
    batches, tally          one call's worth of games, and what they add up to
    jobs, workers, cluster  where batches are played: threads, or Dask
    lineups, budget         which bots play, and how many games by default
    sampling                cuts the work into batches, and merges them in order
    estimates, measures     the statistics
    coverage, card_uses     the rules that came into play, and those that failed
    scoring                 where points came from, and when
    matches, trust          one bot against another, and how far to believe those in use
    people                  recorded games, counted as the bots' are

The studies:

    simulation              one set of rules
    comparison              what a change of rules did
    balance/                what each card, action and option is worth
    sweeps                  which setting is best, with `settings`, `aims` and `optimiser`
    sequential              a simulation or comparison, looked at as its games come in

A result depends only on the rules, the bots, the seed and the number of games. A sweep that
searches among its settings also depends on the version of Optuna.
"""
