"""What vehicles pay and do in a move."""
