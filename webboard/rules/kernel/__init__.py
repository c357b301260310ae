"""What every rule works with: the working copy, the dice, and what a role knows."""
