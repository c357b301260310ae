"""The parts of a scenario file, a module to each. `cards/reader.py` puts them together."""
