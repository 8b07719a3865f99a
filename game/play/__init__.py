"""The game: its modes, help and review. To follow a key press, start with `screens/walking.py`."""
