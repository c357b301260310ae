"""What is kept: the database, saved games and the shelf."""
