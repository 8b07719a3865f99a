"""The window, widgets, input, the board and its pictures. It knows no feature's screens."""
