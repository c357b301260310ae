"""Boards and [map] tables, read, checked and written."""
