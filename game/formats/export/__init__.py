"""Writing mazes as files, pictures and web pages. Start with `writing.py`."""
