"""Reading the files that a GM already has into one map."""
