"""The mazes of the first release. A seed names a maze for ever, so what this makes must never change."""
