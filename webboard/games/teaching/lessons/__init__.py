"""Lessons: a position, and steps that the real engine plays."""
