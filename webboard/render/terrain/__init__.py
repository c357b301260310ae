"""The ground as cached SVG blocks, one set to a palette."""
