"""Maps: hexes, names, and what is hidden."""
