"""What a rule is written with: moves, the log, and harm to a ship."""
