"""The main menu and the screens that it leads to."""
