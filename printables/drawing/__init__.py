"""One set of drawing code, with a PDF and an SVG back end."""
