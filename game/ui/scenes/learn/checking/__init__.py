"""Check my program: a learner's own search, checked on every save and replayed beside BFS."""
