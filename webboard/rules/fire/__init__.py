"""Fire on the Infantry Fire Table, and what it does."""
