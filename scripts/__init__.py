"""Scripts that make the assets and the pictures in the docs."""
