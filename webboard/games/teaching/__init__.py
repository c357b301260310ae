"""The instructor's console, classes, worked examples and lessons."""
