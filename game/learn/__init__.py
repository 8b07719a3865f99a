"""Learning how search works: Watch, the lessons and the worksheets."""
