"""Reading mazes from text. Start with `reader.py`."""
