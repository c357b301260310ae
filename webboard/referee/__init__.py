"""What is done outside the rules: corrections, table talk, and the instructor's changes."""
