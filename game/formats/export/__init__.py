"""Writing mazes as files, pictures and worksheets. Start with `writing.py`."""
