"""Telling a designer what a playtest found.

Flags enter, and `studies` has the games played. A `Study` leaves, which is written as text, a web
page, JSON or CSV.

    studies                     each kind of playtest, for its command and the Python API
    flags, running              what the commands share: flags, progress and output
    findings, sweep_findings, balance_findings      results in plain words
    simulation, comparison, sweep, balance          each study as a `document.Document`
    people                      what people's records add to a simulation's
    parts, trust, scoring       what those have in common
    figures                     rounding
    variant_writer              settings, as a variant
    terminal, page with charts  a document as text, and as one HTML file
    data, csv_writer            each study as JSON, and as CSV

Estimates and their intervals are worked out in `interpreter.playtest`.
"""
