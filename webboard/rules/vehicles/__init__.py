"""What only vehicles have: turrets, crews, passengers, and the overrun."""
