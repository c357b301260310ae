"""The `webboard` command with another beat: python -m tests.hurried SHORTEST LONGEST serve ..."""

import sys

from webboard.games import beat

if __name__ == "__main__":
    beat.BEAT = tuple(map(float, sys.argv[1:3]))  # before the server takes it as its default
    from webboard.cli import main

    main(sys.argv[3:])
