"""Fire at movers, and what it leaves behind (A8, A9.22)."""
