"""Pictures and tables onto any QPainter: the screen, an image, an SVG or a PDF."""
