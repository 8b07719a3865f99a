"""Small puzzles with special tiles, made from a seed. Start with `plan.py`."""
