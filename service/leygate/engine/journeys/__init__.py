"""Whole journeys: the attempts that follow a mishap, and the chain that they make."""
