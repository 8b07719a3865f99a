"""The player's database."""
