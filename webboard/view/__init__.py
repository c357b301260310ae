"""What each role may know, and the order that it is drafting."""
