"""The designer's page. A game's files enter as they are saved, and all that follows leaves.

It runs on `cli.server`. Each module imports only those above it.

    messages        what the page may ask
    project         a game's files, and the rules that they and the page's changes come to
    desk            the game in progress, which outlives its rules
    explaining      why a move is or is not allowed
    saving          the two things that are ever written: a new variant, and an example
    trials          examples, checks and playtests, in processes that a newer change stops
    jobs            the commands that are buttons
    bench           holds those together, and follows the files
    designer        a connection

The scripts are in `cli/web/scripts/workbench`.
"""
