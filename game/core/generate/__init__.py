"""Making mazes from seeds. Start with `generators.py`; `recipe.py` is what the rest of the game calls."""
