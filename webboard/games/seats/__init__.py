"""Who sits at a game, when each is asked, and what is done for a seat unasked."""
