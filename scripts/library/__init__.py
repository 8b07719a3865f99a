"""The program that finds the library's puzzles: run `search`, then `choose`, then `check`."""
