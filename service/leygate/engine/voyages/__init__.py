"""A ruleset's travel, and its legs checked, paid for and flown."""
