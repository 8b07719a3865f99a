"""Reading mazes from text. `plain.py` reads whatever names no format."""
