"""Listening on a port, and who is let in."""
