"""What only vehicles do: carrying passengers, and the overrun (D)."""
