"""The screens of a run: playing, the result and the review."""
