"""Reading a maze from SVG. Start with `reader.py`."""
