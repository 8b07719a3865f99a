"""Checking a learner's own search. Start with checking.py."""
