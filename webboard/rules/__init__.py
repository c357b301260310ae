"""The engine: a function of state, order and dice."""
