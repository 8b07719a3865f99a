"""Playing a maze: a run, its review, fog and the daily maze."""
