"""Squads and their weapons, between the fighting (A1.3, A4.43)."""
