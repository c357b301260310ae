"""Close Combat and Melee (A11)."""
