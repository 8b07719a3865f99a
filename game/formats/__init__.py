"""Reading mazes from files and writing them to files. Start with `reading.py` and `export/writing.py`."""
