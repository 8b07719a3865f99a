"""The screens that check one program, or a whole class."""
