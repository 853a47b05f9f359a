"""Counting a move on every fall of its dice, and adding up a route."""
