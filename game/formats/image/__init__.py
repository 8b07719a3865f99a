"""Reading mazes from pictures. Start with `reader.py`."""
