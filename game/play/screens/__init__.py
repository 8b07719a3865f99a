"""The menu, and the screens of a run. `modes.py` has all that differs between one way to play and another."""
