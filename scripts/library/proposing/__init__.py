"""The inner search, compiled by numba. It has its own copy of the rules, so it only proposes puzzles."""
