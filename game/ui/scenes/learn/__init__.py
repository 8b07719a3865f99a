"""The screens that show how mazes are searched and built."""
