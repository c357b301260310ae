"""Seats, the lock, the store, standing orders and undo."""
