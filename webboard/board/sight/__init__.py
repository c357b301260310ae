"""The rules of LOS, each in its own module. `board.los` puts them together."""
