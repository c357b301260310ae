"""Users' files as people really save them, and what is said of a bad one. Knows nothing of the game."""

from webboard.files.faults import BadFile
from webboard.files.text import decode, read_text

__all__ = ["BadFile", "decode", "read_text"]
