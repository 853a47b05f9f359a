"""The whole journey: every attempt that a crew makes until it is at its destination."""
