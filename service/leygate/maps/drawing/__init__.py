"""Drawing a map as an SVG hex chart."""
