"""Scenario files, read and written, and the counters that they may name."""
