"""The player's database: runs, drafts and settings."""
