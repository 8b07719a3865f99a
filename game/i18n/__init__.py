"""Translations, and the wording that the window and the terminal share."""
