"""The language that the game speaks, and the wording that the window and the terminal share."""
