"""Rolls, counts and searches the moves of any ruleset."""
