"""`planRoute`, `resolveCrossing` and `findReach` for any ruleset, and their words."""
