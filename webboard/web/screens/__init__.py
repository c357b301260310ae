"""What each connection is shown."""
