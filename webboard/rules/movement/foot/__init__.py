"""What infantry pay and do in a move."""
