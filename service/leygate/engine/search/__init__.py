"""The search for the best routes over any ruleset's connections."""
