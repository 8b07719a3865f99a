"""The maze editor. Start with `screen.py`."""
