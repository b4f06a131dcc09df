"""`python -m nightdsl` is the same as `nightdsl`."""

from nightdsl.cli.app import main

if __name__ == "__main__":
    main()
