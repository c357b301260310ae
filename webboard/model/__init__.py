"""What a game is made of: counters, the position, orders, steps and events. It plays no rule."""
