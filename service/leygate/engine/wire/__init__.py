"""Requests and results. Nothing here imports the rest of the engine."""
