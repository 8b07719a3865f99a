"""The menu, and the screens of a run. `modes.py` has one object for each way to play."""
