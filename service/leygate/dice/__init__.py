"""Dice: seeded, thrown at the table, and as distributions."""
