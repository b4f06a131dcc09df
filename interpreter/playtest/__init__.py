"""Playtests: many games between bots, counted inside the compiled engine.

Checked games enter, and counts and intervals leave. Putting them into words is `cli.report`'s job.

    driver                  plays whole games and counts, inside the module
    batches, tally          one call's worth of games, and what they add up to
    workers, cluster        where batches are played: threads, or Dask
    lineups, budget         which bots play, and how many games by default
    sampling                cuts the work into batches, and merges them in order
    estimates, measures     the statistics
    coverage                the rules that came into play, and those that failed
    simulation, comparison, sweeps (with settings)      the three kinds of study

A result depends only on the rules, the bots, the seed and the number of games.
"""
