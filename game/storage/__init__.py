"""What lives on disk: the player's database, assets and translations."""
