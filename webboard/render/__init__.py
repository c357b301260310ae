"""A view as SVG. The only place that imports svgwrite."""
