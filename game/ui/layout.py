"""The font sizes and the spacing of the whole interface."""

# Lengths are in units. A window is always at least 800 by 600 of them.
SMALL, BODY, LARGE, HEADING, DISPLAY = 13, 15, 18, 24, 40
GAP, MARGIN, RADIUS = 12, 24, 10
ROW = 40  # the height of a button
HEADER, STATUS, FOOTER = 66, 28, 50
UPPER, LOWER = 26, 50  # the header's two lines
