"""Making mazes from seeds. The game calls `recipe.py`; to learn, start with `edition1/generators.py`."""
