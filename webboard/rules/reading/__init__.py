"""The parts of a scenario file, a module to each. `rules/reader.py` puts them together."""
