"""The game's pictures. They are drawn by code, so that they are sharp at any size."""
