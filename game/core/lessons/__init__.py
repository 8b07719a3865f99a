"""The lessons and their questions. Start with `course.py`."""
