"""The command, for a process that has this Python but perhaps no `nightdsl` on its path."""

from .app import main

if __name__ == "__main__":
    main()
