"""Defensive fire and what it does."""
