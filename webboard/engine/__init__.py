"""A function of state, order and dice, and the only place that knows every rule."""
