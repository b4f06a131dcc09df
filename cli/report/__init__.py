"""Telling a designer what a playtest found.

    flags, running              what the three commands share: flags, progress and output
    findings                    a simulation's results in plain words
    simulation, comparison, sweep, with parts       each study as a `document.Document`
    terminal, page with charts  a document as text, and as one HTML file
    data, csv_writer            each study as JSON, and as CSV

Figures are worked out in `interpreter.playtest`. Here they are only rounded and worded.
"""
