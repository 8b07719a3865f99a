"""Finding shortest routes. Start with `bfs.py`, which is breadth-first search as a textbook has it."""
