"""Asking the player how to read a file that leaves doubt. Start with `screen.py`."""
