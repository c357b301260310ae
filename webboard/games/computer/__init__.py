"""The computer opponent, and the processes in which it thinks."""
