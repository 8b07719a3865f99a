"""Mazes, rules, search and runs. No I/O, no clock, no global state."""
