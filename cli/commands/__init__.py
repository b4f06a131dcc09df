"""One module for each command, named for it, with a typer function called `command`.

The first line of that function's docstring is its help. `nightdsl --help` imports every module
here, so each leaves its heavy imports until `command` runs.
"""
