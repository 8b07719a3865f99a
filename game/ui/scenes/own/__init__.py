"""The player's own mazes: opening, drawing and saving them."""
